// Whether a name in one folder of the workspace can mean a symbol of another. Between folders that know nothing of each
// other a shared name is a coincidence, and gives neither a possible edge nor a gap.
import { remember } from '../../common/collections';
import { isAtOrBelow } from '../../common/folders';
import { isOutsideRoot } from '../../common/paths';
import type { GraphNode } from '../../graph/graph';
import { perGraph } from '../../graph/per-graph';

const tableOf = perGraph((graph) => {
  const tops = new Set(['']);
  /** By language and top: that folder, and those that its files see or use. */
  const circles = new Map<string, { language: string; tops: Set<string> }>();
  for (const { folders, language } of graph.files()) {
    if (!folders) continue;
    tops.add(folders[0]!);
    const circle = remember(circles, `${language} ${folders[0]}`, () => ({ language, tops: new Set<string>() }));
    for (const top of folders) circle.tops.add(top);
  }
  return { tops: [...tops], circles: [...circles.values()] };
});

/**
 * Whether the file at `path` may use the target. Values also pass from a program to its libraries and between them, so
 * it is enough that some folder depends on both. A folder with no indexed file declares nothing, and may use any other.
 */
export function mayUseByName(path: string, { graph, file }: GraphNode): boolean {
  if (!isOutsideRoot(path) && !isOutsideRoot(file.path)) return true;
  const { tops, circles } = tableOf(graph);
  const [from, to] = [path, file.path].map((each) => tops.find((top) => isAtOrBelow(each, top)));
  if (from === undefined || to === undefined || from === to) return true;
  return circles.some((circle) => circle.language === file.language && circle.tops.has(from) && circle.tops.has(to));
}
