// The frameworks that a team describes itself, under `frameworks` in the settings file.
//
// They are read like a manifest, through the project, so an edit to them links every file again and needs no other care.
import { findNodeAtLocation, getNodeValue, parseTree, type JSONPath, type ParseError } from 'jsonc-parser';
import { inFolder } from '../../common/folders';
import { SETTINGS_FILE } from '../../common/settings';
import { lineAt, lineStartsOf } from '../../facts/positions';
import type { Project } from '../../linker/tracking/project';
import type { Framework } from '../schema';
import type * as Check from './check';

export const FRAMEWORKS_KEY = 'frameworks';

/** The settings file that holds for a file: that of its own mounted folder. */
export function settingsFileOf(file: string, project: Project): string {
  return inFolder(project.topOf(file), SETTINGS_FILE);
}

export function userFrameworksOf(file: string, project: Project): readonly Framework[] {
  const settingsFile = settingsFileOf(file, project);
  return project.cached(`frameworks of ${settingsFile}`, () => {
    const text = project.text(settingsFile);
    const root = text?.includes(FRAMEWORKS_KEY) ? validTree(text) : undefined;
    const written = root && findNodeAtLocation(root, [FRAMEWORKS_KEY]);
    if (!written) return [];
    // The validator is loaded only where there is something to validate.
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    const { checkFrameworks } = require('./check') as typeof Check;
    const { frameworks, faults } = checkFrameworks(getNodeValue(written));
    const lineStarts = lineStartsOf(text!);
    for (const { path, message } of faults) {
      // A field that is missing has no place of its own.
      const nearest = path.map((_, cut) => findNodeAtLocation(written, path.slice(0, path.length - cut))).find(Boolean);
      const line = lineAt(lineStarts, (nearest ?? written).offset);
      project.report(settingsFile, `line ${line}, ${shown([FRAMEWORKS_KEY, ...path])}: ${message}`);
    }
    return frameworks;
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
