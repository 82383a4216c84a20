// Tells the classes that add to a gem from the application's own. Gems are not read, so only a name can show that
// `class Faraday::Connection` replaces methods which the gem calls.
import type { Declaration } from '../../../facts/facts';
import { declarationsIn } from '../../../facts/scopes';
import type { Inference } from '../../../linker/inference/inference';
import { packages } from '../manifests';
import { possibleNamesOf } from '../names';

/** The gem `sax-machine` has the namespace `SAXMachine`. */
const keyOf = (name: string): string => name.replace(/[-_]/g, '').toLowerCase();

/** Whether a class with methods is named after a gem that the workspace needs and does not hold, or lies in such a namespace. */
export function isInNamespaceOfGem(shape: Declaration, { project }: Inference): boolean {
  if (!shape.name || !declarationsIn(shape.members!).some(({ kind }) => kind === 'function')) return false;
  const namespace = keyOf(possibleNamesOf(shape).at(-1)!.split('::')[0]!);
  const outsideGems = project.cached('ruby outside gems', () => {
    const manifests = packages.manifests(project);
    const own = new Set(manifests.flatMap(({ names }) => names.map(keyOf)));
    return new Set(manifests.flatMap(({ needs }) => needs.map(keyOf)).filter((gem) => !own.has(gem)));
  });
  return outsideGems.has(namespace);
}
