import { classNamesIn, isNested } from '../../../runners/classes';
import { distinct, nameOf, withoutExtension } from '../../../runners/paths';
import type { Workspace } from '../../../runners/workspace';

/** The full names of the test classes of these files, and a pattern for the nested classes of each that has any. */
export function testClassesOf(files: readonly string[], workspace: Workspace): string[] {
  return distinct(
    files.flatMap((path) => {
      const prefix = /^[ \t]*package\s+([^\s;]+)\s*;/m.exec(workspace.text(path) ?? '')?.[1]?.concat('.') ?? '';
      const declared = classNamesIn(path, workspace);
      const names = declared.length ? declared : [withoutExtension(nameOf(path))];
      const hasNested = workspace.graph.nodesIn(path).some((node) => node.symbol.kind === 'class' && isNested(node));
      return names.flatMap((name) => (hasNested ? [prefix + name, `${prefix}${name}$*`] : prefix + name));
    }),
  );
}
