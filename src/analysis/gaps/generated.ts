// Code that a build generates is not read, but it can only use the names that its generator was given.
import { bearsOnCode } from '../../common/file-roles';
import type { GraphNode } from '../../graph/graph';
import type { Snapshot } from '../../indexing/snapshot';
import { folderOf } from '../../linker/tracking/project';
import { isUnder } from '../../runners/paths';
import type { Spot } from './blind-spots';
import { remember } from '../../common/collections';
import { perSnapshot } from '../memo';
import { namedAs } from '../symbols/possible';
import { projectOf } from '../symbols/projects';
import { isMember } from '../symbols/symbols';
import { importersOf } from '../walk/imports';
import { isCommonName } from './common-names';

/** Without `$`, which marks a variable in a grammar or a template. */
const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;

const wordsBySpot = perSnapshot(() => new Map<Spot, Set<string>>());

/** Whether the generated code at a blind spot may name a symbol that lies within its bounds. */
export function mayBeGenerated(snapshot: Snapshot, spot: Spot, target: GraphNode): boolean {
  if (target.file === spot.from.file) return true;
  const words = remember(wordsBySpot(snapshot), spot, () => {
    const texts = generatorFiles(snapshot, spot).map((path) => snapshot.text(path) ?? '');
    return new Set(texts.flatMap((text) => text.match(WORD) ?? []));
  });
  const named = namedAs(target);
  if (!named || !words.has(named.symbol.name)) return false;
  // Nearly every generator uses words such as `new` or `write` itself, so a member's type must be named too.
  return !isMember(named) || !isCommonName(named.symbol.name) || words.has(named.parent!.symbol.name);
}

/**
 * The files that the generator may consist of or read: the file that includes the generated code, the project's code
 * that is not part of the program (its build scripts), and the grammars, schemas and templates beside either. Code that
 * imports the program, such as an example, is left out because it is built after the generator has run.
 */
function generatorFiles(snapshot: Snapshot, { from, within }: Spot): string[] {
  const { graph } = snapshot;
  const project = projectOf(snapshot, from.file.path, from.file.language) ?? snapshot.folders.topOf(from.file.path)!;
  const program = new Set(within);
  const paths = snapshot.paths().filter((path) => isUnder(path, project));
  const builtLater = importersOf(graph, [from.file.path]);
  const code = paths.filter(
    (path) => graph.file(path)?.isTest === false && (program.has(path) || !builtLater.has(path)),
  );
  const folders = new Set(code.map(folderOf));
  return [
    from.file.path,
    ...code.filter((path) => !program.has(path)),
    ...paths.filter((path) => !graph.file(path) && bearsOnCode(path) && folders.has(folderOf(path))),
  ];
}
