// The frameworks and libraries that a team describes itself, under `frameworks` and `libraries` in the settings file.
//
// They are read like a manifest, through the project, so an edit to them links every file again and needs no other care.
import { findNodeAtLocation, getNodeValue, parseTree, type JSONPath, type ParseError } from 'jsonc-parser';
import { inFolder } from '../../common/folders';
import { SETTINGS_FILE } from '../../common/settings';
import { lineAt, lineStartsOf } from '../../facts/positions';
import type { Project } from '../../linker/tracking/project';
import type { Library } from '../libraries/schema';
import type { Framework } from '../schema';
import type * as Check from './check';
import type * as CheckLibraries from './check-libraries';

export const FRAMEWORKS_KEY = 'frameworks';
export const LIBRARIES_KEY = 'libraries';

/** The settings file that holds for a file: that of its own mounted folder. */
export function settingsFileOf(file: string, project: Project): string {
  return inFolder(project.topOf(file), SETTINGS_FILE);
}

// The validators are loaded only where there is something to validate.
/* eslint-disable @typescript-eslint/no-require-imports */
export function userFrameworksOf(file: string, project: Project): readonly Framework[] {
  return listAt(FRAMEWORKS_KEY, file, project, (written) =>
    (require('./check') as typeof Check).checkFrameworks(written),
  );
}

export function userLibrariesOf(file: string, project: Project): readonly Library[] {
  return listAt(LIBRARIES_KEY, file, project, (written) =>
    (require('./check-libraries') as typeof CheckLibraries).checkLibraries(written),
  );
}
/* eslint-enable @typescript-eslint/no-require-imports */

/** The items of a list in the settings that pass the check. The faults of the others are reported with their lines. */
function listAt<Item>(
  key: string,
  file: string,
  project: Project,
  check: (written: unknown) => { accepted: Item[]; faults: Check.Fault[] },
): readonly Item[] {
  const settingsFile = settingsFileOf(file, project);
  return project.cached(`${key} of ${settingsFile}`, () => {
    const text = project.text(settingsFile);
    const root = text?.includes(key) ? validTree(text) : undefined;
    const written = root && findNodeAtLocation(root, [key]);
    if (!written) return [];
    const { accepted, faults } = check(getNodeValue(written));
    const lineStarts = lineStartsOf(text!);
    for (const { path, message } of faults) {
      // A field that is missing has no place of its own.
      const nearest = path.map((_, cut) => findNodeAtLocation(written, path.slice(0, path.length - cut))).find(Boolean);
      const line = lineAt(lineStarts, (nearest ?? written).offset);
      project.report(settingsFile, `line ${line}, ${shown([key, ...path])}: ${message}`);
    }
    return accepted;
  });
}

/** A file that is not valid JSON is reported with the other settings, and none of it is used. */
function validTree(text: string): ReturnType<typeof parseTree> {
  const errors: ParseError[] = [];
  try {
    const root = parseTree(text, errors, { allowTrailingComma: true });
    return errors.length ? undefined : root;
  } catch {
    // It is nested too deeply for the parser.
    return undefined;
  }
}

function shown(path: JSONPath): string {
  return path.map((step, index) => (typeof step === 'number' ? `[${step}]` : index ? `.${step}` : step)).join('');
}
