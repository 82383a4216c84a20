import { fileNameOf } from '../../../common/strings';
import { classNamesIn, isNested } from '../../../runners/classes';
import { distinct, withoutExtension } from '../../../runners/paths';
import type { Workspace } from '../../../runners/workspace';

const PACKAGE = /^[ \t]*package\s+([^\s;]+)\s*(?:;|\/[/*]|$)/m;

/** The full names of the test classes of these files, and a pattern for the nested classes of each that has any. */
export function testClassesOf(files: readonly string[], workspace: Workspace): string[] {
  return distinct(
    files.flatMap((path) => {
      const prefix =
        PACKAGE.exec(workspace.text(path) ?? '')?.[1]
          ?.replaceAll('`', '')
          .concat('.') ?? '';
      const declared = classNamesIn(path, workspace);
      const names = declared.length ? declared : [withoutExtension(fileNameOf(path))];
      const hasNested = workspace.graph.nodesIn(path).some((node) => node.symbol.kind === 'class' && isNested(node));
      return names.flatMap((name) => (hasNested ? [prefix + name, `${prefix}${name}$*`] : prefix + name));
    }),
  );
}
