// The names that ./extract writes into facts and ./resolve reads.
import { fileNameOf } from '../../common/strings';
import { Flag, type FileFacts } from '../../facts/facts';
import { joinPath } from '../../linker/tracking/project';

/** Types are values, so every name is in both spaces. */
export const ANY_USE = Flag.Value | Flag.Type;

/** The methods whose first parameter is the class, although they have no `@classmethod`. */
export const TAKES_CLASS = /^__(new|init_subclass|class_getitem)__$/;

/** The member that gives a named tuple's items by position. */
export const ITEMS = '__items__';

/** A fixture is declared a second time under this name, so that a lookup for it finds nothing else. */
export const fixtureName = (name: string): string => `fixture:${name}`;
/** Automatic fixtures and hooks are all declared a second time under this name. */
export const AUTOMATIC = 'pytest:automatic';
/** The modules in a file's `pytest_plugins` are declared under this name. */
export const PLUGINS = 'pytest:plugins';

export const packageKey = (name: string): string => `py package ${name}`;

/** Provided by a file that changes `sys.path`. */
export const EDITS_PATH = 'py edits sys.path';
/** Provided by such a file for each folder that its strings may name. */
export const addedFolderKey = (name: string): string => `py adds ${name}`;

/**
 * A package announces its name, so that a repository's other projects can import it.
 * A file that changes `sys.path` announces what it may add there.
 */
export function providedBy({ path, mentions }: FileFacts, editsPath: boolean): string[] {
  const name = /(?:^|\/)([^/]+)\/__init__\.pyi?$/.exec(path)?.[1];
  const added = editsPath
    ? [EDITS_PATH, ...mentions.map(({ text }) => addedFolderKey(fileNameOf(joinPath(text))))]
    : [];
  return name ? [packageKey(name), ...added] : added;
}
