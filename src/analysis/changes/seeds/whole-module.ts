// Code that holds a module as a value depends on all that it exports, without an edge to any of it.
import { declarationsNamed } from '../../../facts/scopes';
import type { GraphNode } from '../../../graph/graph';
import { directImporters, importingFiles } from '../../walk/imports';
import type { Snapshot } from '../../../indexing/snapshot';
import { Flag, type Expression } from '../../../facts/facts';
import { siteAt } from '../../../facts/positions';
import { hostLanguageOf } from '../../../documents/registry';
import { rootOf } from '../broken/spelling';

/** A module can be re-exported under a name (`export * as ops`), and that name again through a barrel file. */
const MAX_HOPS = 3;
const NAMED_MEMBER = /\s*[?!]?\./y;

/** The places that pick a member of the module by a computed name, go through its members, or pass it on. */
export function wholeUsesOf(snapshot: Snapshot, path: string): { user: GraphNode; sites: number[] }[] {
  if (!hostLanguageOf(path).traits.modulesAreValues) return [];
  const { graph } = snapshot;
  const modules = withStarExporters(snapshot, path);
  return importingFiles(graph, modules, MAX_HOPS).flatMap((file) => {
    const [facts, text] = [snapshot.facts(file.path)!, snapshot.text(file.path) ?? ''];
    const held = facts.references.filter(({ role, expression, at }) => {
      if ((role !== 'value' && role !== 'typeQuery') || (expression.kind !== 'name' && expression.kind !== 'member'))
        return false;
      NAMED_MEMBER.lastIndex = at + expression.name.length;
      return isImported(expression) && !NAMED_MEMBER.test(text) && namesOneOf(snapshot, file.path, expression, modules);
    });
    const searches = file.blindSpots.filter(({ within }) => within?.some((id) => modules.has(id)));
    return [
      ...held.map(({ from, at }) => ({ from: from.index, ...siteAt(facts.lineStarts, at) })),
      ...searches.map(({ from, line }) => ({ from, line, column: 1 })),
    ].map(({ from, line, column }) => ({ user: graph.nodeIn(file.path, from), sites: [line, column] }));
  });
}

function withStarExporters(snapshot: Snapshot, path: string): Set<string> {
  const modules = new Set([path]);
  for (const module of modules) {
    for (const importer of directImporters(snapshot.graph, module)) {
      const { exports, scope } = snapshot.facts(importer)!;
      if ((exports ?? scope).wildcards?.some((each) => namesOneOf(snapshot, importer, each, modules)))
        modules.add(importer);
    }
  }
  return modules;
}

function isImported(expression: Expression): boolean {
  const root = rootOf(expression);
  if (root.kind !== 'name') return root.kind === 'module';
  const [declaration] = declarationsNamed(root);
  return declaration?.kind === 'alias' || declaration?.value?.kind === 'module';
}

function namesOneOf(snapshot: Snapshot, from: string, expression: Expression, modules: Set<string>): boolean {
  const { names, values } = snapshot.linker().inferenceFor(from);
  const type =
    expression.kind === 'module'
      ? names.module(expression.specifier, expression.file)
      : values.ofResolution(names.resolve(expression, Flag.Value));
  return type.kind === 'module' && type.file !== undefined && modules.has(type.file.path);
}
