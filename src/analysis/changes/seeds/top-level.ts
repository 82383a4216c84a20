// What a change to a file's imports or top-level code can affect.
import type { GraphNode, Link } from '../../../graph/graph';
import { toSites } from '../../../graph/model';
import { importersOf } from '../../walk/imports';
import type { Expression, FileFacts, Scope } from '../../../facts/facts';
import { siteAt } from '../../../facts/positions';
import { relinkedFiles, successorOf, type Comparison } from '../compare/comparison';
import { NO_CODE } from '../compare/fingerprint';
import { changesLoadEffects } from './load-effects';
import { namedBy, rootOf, spellingOf } from '../broken/spelling';
import { hasReorderedRegistrations } from '../compare/symbol-changes';
import { wholeUsesOf } from './whole-module';

/** A symbol in which a name now means something else, although its own text may be what it was. */
export interface Rebound extends Pick<Link, 'kind' | 'sites'> {
  user: GraphNode;
}

interface LostTarget {
  oldFile: string;
  target: GraphNode;
  rebound: Rebound;
}

/** Whether the code that runs when the file is loaded differs, imports for their side effects included. */
export function changesTopLevelCode(comparison: Comparison, before?: GraphNode, after?: GraphNode): boolean {
  const was = (before && comparison.oldPrints.get(before.symbol.id)?.body) ?? NO_CODE;
  const is = (after && comparison.newPrints.get(after.symbol.id)?.body) ?? NO_CODE;
  const oldEffects = before ? sideEffectImports(comparison.before.facts(before.symbol.file)!) : [];
  const newEffects = after ? sideEffectImports(comparison.after.facts(after.symbol.file)!) : [];
  if (was !== is || oldEffects.join() !== newEffects.join()) return true;
  if (!before || !after) return false;
  return hasReorderedRegistrations(before, after) || changesLoadEffects(comparison, before, after);
}

/** The file's variables that its top-level code names, and so may fill or alter. */
export function variablesUsedBy(file: GraphNode): GraphNode[] {
  return file.outgoing.map(({ to }) => to).filter((to) => to.file === file.file && to.symbol.kind === 'variable');
}

/** Finds the users of names whose import or export changed. */
export class Rebindings {
  private readonly edited: Set<GraphNode | undefined>;
  private lost: LostTarget[] | undefined;

  constructor(private readonly comparison: Comparison) {
    // Edited symbols are seeds already, so they are not reported as users here.
    this.edited = new Set(comparison.changes.filter(({ after }) => after?.parent).map(({ after }) => after));
  }

  causedBy(before: GraphNode, after: GraphNode): Rebound[] {
    const facts = this.comparison.after.facts(after.symbol.file)!;
    const [was, is] = [bindingsOf(this.comparison.before.facts(before.symbol.file)!), bindingsOf(facts)];
    const names = new Set([...was.keys(), ...is.keys()].filter((name) => was.get(name) !== is.get(name)));
    // What a file exports need not be a binding: `module.exports = { f }`.
    const dropped = new Set(before.outgoing.map(({ to }) => successorOf(this.comparison, to)));
    for (const { to } of after.outgoing) dropped.delete(to);
    if (!names.size && !dropped.size) return [];
    const affected = importersOf(this.comparison.before.graph, [before.symbol.file]).add(before.symbol.file);
    const lost = this.lostTargets().filter(
      ({ oldFile, target }) => affected.has(oldFile) && (names.size || dropped.has(target)),
    );
    // In a language where every import is also an export, a new import is seldom meant as an export.
    const isExport = (name: string): boolean => (facts.exports ? name.startsWith('export ') : was.has(name));
    const wholeUses = dropped.size || [...names].some(isExport) ? wholeUsesOf(this.comparison.after, facts.path) : [];
    return [
      ...this.unresolvedUses(facts, names),
      ...lost.map(({ rebound }) => rebound),
      ...wholeUses.map((use): Rebound => ({ ...use, kind: 'references' })),
    ];
  }

  /** Uses of a changed name that the graph cannot compare, because on one side the name refers to outside code. */
  private unresolvedUses(facts: FileFacts, names: Set<string>): Rebound[] {
    const { before, after } = this.comparison;
    return facts.references.flatMap((reference): Rebound[] => {
      const named = namedBy(reference);
      const root = rootOf(named);
      const user = after.graph.node(reference.from.id)!;
      if (reference.role === 'import' || root.kind !== 'name' || !names.has(root.name) || this.edited.has(user))
        return [];
      const { line, column } = siteAt(facts.lineStarts, reference.at);
      const link = user.outgoing.find(({ sites }) =>
        toSites(sites).some((site) => site.line === line && site.column === column),
      );
      const oldLinks = before.graph.node(user.symbol.id)?.outgoing ?? [];
      if (link && oldLinks.some(({ to }) => successorOf(this.comparison, to) === link.to)) return [];
      return [{ user, kind: reference.role === 'call' ? 'calls' : 'references', sites: [line, column] }];
    });
  }

  /** Unchanged symbols that have lost their edge to a symbol which still exists. */
  private lostTargets(): LostTarget[] {
    const { comparison } = this;
    return (this.lost ??= relinkedFiles(comparison).flatMap(([{ symbol }]) =>
      comparison.before.graph.nodesIn(symbol.file).flatMap((oldUser) => {
        const user = successorOf(comparison, oldUser);
        if (!user || this.edited.has(user)) return [];
        const targets = new Set(user.outgoing.map(({ to }) => to));
        return oldUser.outgoing.flatMap(({ kind, to, sites }) => {
          const target = successorOf(comparison, to);
          if (kind === 'imports' || !target?.parent || targets.has(target)) return [];
          const shift = user.symbol.line - oldUser.symbol.line;
          const shifted = sites.map((value, i) => (i % 2 ? value : value + shift));
          return [{ oldFile: symbol.file, target, rebound: { user, kind, sites: shifted } }];
        });
      }),
    ));
  }
}

/** Each name that the file imports or exports, with what it stands for. */
function bindingsOf({ scope, exports }: FileFacts): Map<string, string> {
  const bindings = new Map<string, string>();
  for (const [prefix, each] of [['', scope] as const, ['export ', exports] as const]) {
    for (const [name, value] of each ? aliasesIn(each) : []) {
      bindings.set(prefix + name, `${bindings.get(prefix + name) ?? ''} ${spellingOf(value)}`);
    }
  }
  return bindings;
}

function aliasesIn({ names, wildcards = [] }: Scope): [string, Expression][] {
  const aliases = [...names.values()].flat().filter(({ kind, value }) => kind === 'alias' && value);
  return [
    ...aliases.map(({ name, value }): [string, Expression] => [name, value!]),
    ...wildcards.map((value): [string, Expression] => ['*', value]),
  ];
}

function sideEffectImports({ references, scope, exports }: FileFacts): string[] {
  const named = [scope, exports].flatMap((each) => (each ? aliasesIn(each) : [])).map(([, value]) => rootOf(value));
  const specifiers = named.flatMap((root) => (root.kind === 'module' ? [root.specifier] : []));
  // `import a.b` names the module `a`.
  const isNamed = (specifier: string): boolean =>
    specifiers.some((each) => specifier === each || specifier.startsWith(`${each}.`));
  return references.flatMap(({ role, from, expression }) =>
    role === 'import' && !from.index && expression.kind === 'module' && !isNamed(expression.specifier)
      ? [expression.specifier]
      : [],
  );
}
