// Test classes, for the languages whose runners select by class.
import type { GraphNode } from '../graph/graph';
import { SymbolFlag } from '../graph/model';
import type { PackedFile } from '../graph/packed/packed-file';
import { declaresTests, type Workspace } from './workspace';

/** The classes of a file, nested ones included, that a runner can instantiate. */
function concreteClassesIn(path: string, workspace: Workspace): GraphNode[] {
  return workspace.graph
    .nodesIn(path)
    .filter(({ symbol }) => symbol.kind === 'class' && !(symbol.flags & SymbolFlag.Abstract));
}

export function isNested({ parent }: GraphNode): boolean {
  return parent?.symbol.kind === 'class' || parent?.symbol.kind === 'interface';
}

function inheritsTests(type: GraphNode): boolean {
  const ancestors = new Set([type]);
  for (const each of ancestors) {
    if (each !== type && holdsTests(each)) return true;
    for (const { kind, to } of each.outgoing) if (kind === 'extends' || kind === 'implements') ancestors.add(to);
  }
  return false;
}

function holdsTests(type: GraphNode): boolean {
  return type.children.some((member) => member.symbol.kind === 'test' || hasOwnTestMark(member) || holdsTests(member));
}

/** Whether a method has an annotation or attribute of the workspace that marks tests, directly or through others. */
function hasOwnTestMark(method: GraphNode): boolean {
  if (method.symbol.kind !== 'method' || !(method.symbol.flags & SymbolFlag.Annotated)) return false;
  const marks = new Set([method]);
  for (const { outgoing } of marks) {
    for (const { kind, to } of outgoing) {
      if (kind !== 'references' && kind !== 'extends') continue;
      if (!(to.symbol.flags & SymbolFlag.AnnotationType)) continue;
      if (to.symbol.flags & SymbolFlag.MarksTests) return true;
      marks.add(to);
    }
  }
  return false;
}

/**
 * Whether a file has a class that declares or inherits tests.
 * @param mayHideTests Whether the file may get tests in a way that the graph does not show, as from a library's class.
 */
export function hasTestClass(file: PackedFile, workspace: Workspace, mayHideTests: () => boolean): boolean {
  if (!file.isTest && !declaresTests(file)) return false;
  const classes = concreteClassesIn(file.path, workspace);
  return classes.some((type) => holdsTests(type) || inheritsTests(type)) || (classes.length > 0 && mayHideTests());
}

/** The names of the outermost classes of a test file. */
export function classNamesIn(path: string, workspace: Workspace): string[] {
  const outermost = workspace.graph.nodesIn(path).filter((node) => node.symbol.kind === 'class' && !isNested(node));
  const withTests = outermost.filter((type) => holdsTests(type) || inheritsTests(type));
  return (withTests.length ? withTests : outermost).map(({ symbol }) => symbol.name);
}
