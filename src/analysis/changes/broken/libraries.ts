// In a language whose files see types without importing them by name, the linker takes an undeclared name for a
// library's type. The name of a removed type looks the same, so this decides which of the two it may be.
import { extname } from 'node:path/posix';
import { fileNameOf } from '../../../common/strings';
import { identifiersIn } from '../../../common/words';
import type { GraphNode } from '../../../graph/graph';
import type { Snapshot } from '../../../indexing/snapshot';
import { LANGUAGES } from '../../../languages/registry';
import type { Rules } from '../../../linker/rules';
import { successorOf, type Comparison } from '../compare/comparison';
import { bearsOnCode, roleOf } from '../../../common/file-roles';
import type { ChangedFile } from '../compare/sides';
import { spellingOf } from './spelling';
import { usesIn } from './uses';

/** Whether a library's type may have taken the place of this old one, in the file at `path`. */
export function libraryMaySupply(comparison: Comparison, type: GraphNode, path: string, rules: Rules): boolean {
  const { before, after, files } = comparison;
  const { id, file } = type.symbol;
  const declarations = before.facts(file)?.symbols.find((symbol) => symbol.id === id)?.declarations ?? [];
  if (declarations.some((each) => rules.modules.isPolyfill?.(each))) return true;
  return files.some((changed) => {
    if (['configuration', 'lockFile'].includes(roleOf(changed.path))) return gainedLines(changed);
    // A file that declares nothing can only be importing for others.
    const bearsOnUse = changed.path === path || after.graph.nodesIn(changed.path).length === 1;
    const had = importsOf(before, changed.path);
    return bearsOnUse && importsOf(after, changed.path).some((each) => !had.includes(each));
  });
}

/**
 * Whether a library's component or pipe may have taken over the name by which templates knew `target`. If its class was
 * edited and is still there, the edit explains the loss. Otherwise a new dependency or import of outside code may.
 */
export function libraryMayReplace(comparison: Comparison, target: GraphNode): boolean {
  const { before, after, files } = comparison;
  const type = target.symbol.kind === 'class' ? target : (target.parent ?? target);
  const isEdited = files.some(({ path }) => path === type.symbol.file);
  if (isEdited && successorOf(comparison, type)) return false;
  return files.some((changed) => {
    if (['configuration', 'lockFile'].includes(roleOf(changed.path))) return gainedLines(changed);
    const had = importsOf(before, changed.path);
    const uses = usesIn(after, changed.path).filter(({ reference }) => reference.role === 'import');
    return uses.some(({ links, spelling }) => !links.length && !had.includes(spelling));
  });
}

/**
 * Whether what was removed may still be there for whatever loads it by its name: in a new dependency, or in a file that is
 * not indexed and has its name or its format.
 */
export function mayComeFromElsewhere({ after, files }: Comparison, { symbol }: GraphNode): boolean {
  const isManifest = (path: string): boolean =>
    LANGUAGES.some(({ runners }) => runners.manifest.test(fileNameOf(path)));
  return files.some((changed) => {
    if (isManifest(changed.path)) return gainedLines(changed);
    const isUnindexed = changed.status !== 'removed' && !after.graph.file(changed.path);
    const name = fileNameOf(changed.path);
    return isUnindexed && (name.startsWith(`${symbol.name}.`) || extname(name) === extname(symbol.file));
  });
}

/**
 * Whether a global name may still be defined where the index does not see it: by the build, by code that is not indexed,
 * or by a new line at the top level of a file, where a macro may declare it.
 */
export function buildMaySupply({ after, files }: Comparison, { symbol }: GraphNode): boolean {
  return files.some((changed) =>
    after.graph.file(changed.path)
      ? newLinesOf(changed).some(
          (line) => /^[A-Z][A-Z\d_]*\(/.test(line) && identifiersIn(line).some((word) => symbol.name.includes(word)),
        )
      : bearsOnCode(changed.path) && gainedLines(changed),
  );
}

function gainedLines(changed: ChangedFile): boolean {
  return newLinesOf(changed).length > 0;
}

function newLinesOf({ before = '', after = '' }: ChangedFile): string[] {
  const had = new Set(before.split('\n'));
  return after.split('\n').filter((line) => !had.has(line));
}

function importsOf(snapshot: Snapshot, path: string): string[] {
  const references = snapshot.facts(path)?.references ?? [];
  return references.flatMap(({ role, expression }) => (role === 'import' ? spellingOf(expression) : []));
}
