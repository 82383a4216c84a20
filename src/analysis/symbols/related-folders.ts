import { RelatedFolders } from '../../common/related-folders';
import type { GraphNode } from '../../graph/graph';
import { perGraph } from '../../graph/per-graph';
import { platformOf } from '../../languages/registry';

const relatedIn = perGraph(
  (graph) =>
    new RelatedFolders(() =>
      graph.files().map(({ folders, language }) => ({ folders, language: platformOf(language) })),
    ),
);

/** Whether a name in the file at `path` can mean the target. In an unrelated folder it gives no possible edge and no gap. */
export function mayUseByName(path: string, { graph, file }: GraphNode): boolean {
  return relatedIn(graph).has(path, file.path, platformOf(file.language));
}
