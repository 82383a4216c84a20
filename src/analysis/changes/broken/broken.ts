// Broken uses: the uses that certainly cannot work after a change. A gate can fail on them, so a use is reported only
// when no other explanation is left.
//
// Each file whose links may differ is checked by comparing its uses on the old and the new side. Uses are matched by
// their spelling and their enclosing symbol, since lines move. A use can break in three ways:
// - Its name resolved exactly before the change, and resolves to nothing after it (`leftBehind`, missing.ts). For
//   example, `total` is deleted and `pay` still calls it.
// - Its definition is gone, and only a prototype is left (`leftWithPrototype`).
// - It is a call whose arguments do not fit the parameters (`misfit`). For example, `total` gains a required parameter.
//
// Failing imports (failing-imports.ts), the effects of additions (../additions), classes that no longer fit their bases
// (./inheritance), and keys and routes that lost their handlers (lost-keys.ts, routes.ts) are added to these.
// A finding is dropped if the code may work anyway (dynamic-names.ts, call-excuses.ts, libraries.ts). If a syntax error or
// a skipped file could explain it (damage.ts), it is reported as unchecked (unchecked.ts). So is a call of a removed method
// that only a base or a macro which we cannot read could still answer (`leftToUnreadCode`).

import { groupBy, remember } from '../../../common/collections';
import { compareText } from '../../../common/order';
import { declarationsNamed } from '../../../facts/scopes';
import type { GraphNode, Link } from '../../../graph/graph';
import { SymbolFlag, type Gap } from '../../../graph/model';
import { definitionsOf } from '../../symbols/relations';
import { hasFlag, isMember, isTestCode, labelOf } from '../../symbols/symbols';
import type { Call, Expression, Reference } from '../../../facts/facts';
import type { Linker } from '../../../linker/linker';
import { siteAt } from '../../../facts/positions';
import { hostLanguageOf } from '../../../documents/registry';
import type { Effect } from '../additions/model';
import { mayFitAnyway } from './call-excuses';
import { relinkedFiles, successorOf, type Comparison } from '../compare/comparison';
import { Damage } from './damage';
import { DynamicNames } from './dynamic-names';
import type { FailingImport } from './failing-imports';
import { brokenInheritance } from './inheritance';
import { buildMaySupply, libraryMaySupply } from './libraries';
import { lostKeys } from './lost-keys';
import { MissingNames } from './missing';
import { NamedUseCheck } from './named-uses';
import type { Broken } from '../model';
import { isWithin } from '../../../common/ranges';
import { brokenRoutes } from './routes';
import { namedBy, rootOf } from './spelling';
import { findUnchecked, type Obstacle } from './unchecked';
import { isExact, usesIn, type FailingUse, type Use } from './uses';
import { lostTemplateNames } from './templates';

/** The roles of the references that are checked. A string that names a file or a symbol does not have to resolve. */
const CHECKED_ROLES = new Set<Reference['role']>(['call', 'value', 'write', 'type', 'import', 'extends', 'implements']);

interface Checks {
  /** The uses that certainly cannot work after the change. */
  broken: Broken[];
  unchecked: Gap[];
}

/** What looks like a broken use, unless a file that could not be read is to blame. */
interface Finding extends FailingUse {
  /** True if the name resolves to nothing, and false if it resolves to something that the use does not fit. */
  isLoss: boolean;
  /** Code that we cannot read may still make the use work. */
  isUncertain?: boolean;
}

export function checkUses(
  comparison: Comparison,
  effects: readonly Effect[],
  imports: readonly FailingImport[],
): Checks {
  const { after } = comparison;
  const damage = new Damage(comparison);
  const ofAdditions = effects.flatMap(({ holder, at, problem }) =>
    problem ? [{ holder, at, ...problem, isLoss: false }] : [],
  );
  const ofUses = findingsOf(comparison);
  const isNew = ({ holder, at }: FailingUse): boolean =>
    !ofUses.some((each) => each.holder === holder && each.at === at);
  const ofImports = imports.filter((each) => each.isCertain && isNew(each)).map((each) => ({ ...each, isLoss: false }));
  // A client of a method that left its contract may also have lost the generated method that it calls.
  const ofKeys = lostKeys(comparison)
    .filter(isNew)
    .map((each) => ({ ...each, isLoss: true }));
  const ofTemplates = lostTemplateNames(comparison).map((each) => ({ ...each, isLoss: true }));
  // A request that no route can take is among the lost keys already.
  const ofStructure = [...brokenInheritance(comparison), ...brokenRoutes(comparison)]
    .filter((each) => isNew(each) && !ofKeys.some(({ holder, at }) => holder === each.holder && at === each.at))
    .map((each) => ({ ...each, isLoss: true }));
  const broken: Broken[] = [];
  const obstacles: Obstacle[] = [];
  const uncertain: Gap[] = [];
  const findings: Finding[] = [...ofUses, ...ofImports, ...ofAdditions, ...ofTemplates, ...ofKeys, ...ofStructure];
  for (const finding of findings) {
    const { holder, at, target, reason, isUncertain } = finding;
    const { file, id: from } = holder.symbol;
    const culprit = culpritOf(finding, comparison, damage);
    const site = siteAt(after.facts(file)!.lineStarts, at);
    if (culprit) obstacles.push({ file: culprit, name: labelOf(target) });
    else if (isUncertain) uncertain.push({ file, line: site.line, reason });
    else broken.push({ file, ...site, id: target.symbol.id, from, reason });
  }
  return {
    broken: broken.sort((a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column),
    unchecked: findUnchecked(comparison, damage, obstacles, uncertain),
  };
}

/** A file that was not read, or only partly, and that may make a working use look broken. */
function culpritOf({ holder, at, target, isLoss }: Finding, { after }: Comparison, damage: Damage): string | undefined {
  const { file } = target.symbol;
  if (after.skipped.some((each) => each.file === file)) return file;
  return isLoss
    ? damage.behindLoss(holder.symbol.file, at, target)
    : damage.behindMisfit(holder.symbol.file, at, target);
}

function findingsOf(comparison: Comparison): Finding[] {
  const { before, after, changes } = comparison;
  const reshaped = reshapedSymbols(comparison);
  const edited = new Set(changes.flatMap(({ after: node }) => node ?? []));
  const files = new Map(relinkedFiles(comparison).map(([was, is]) => [is.symbol.file, was.symbol.file]));
  for (const { symbol } of [...edited, ...[...reshaped].flatMap(({ incoming }) => incoming.map(({ from }) => from))]) {
    if (!files.has(symbol.file)) files.set(symbol.file, symbol.file);
  }
  const findings: Finding[] = [];
  const [oldLinker, linker] = [before.linker(), after.linker()];
  const namedUses = new NamedUseCheck(comparison, oldLinker, linker);
  const shared: Shared = {
    comparison,
    reshaped,
    edited,
    dynamicNames: new DynamicNames(comparison),
    namedUses,
    oldLinker,
    linker,
  };
  for (const [path, oldPath] of changes.length ? files : []) {
    const check = new FileCheck(shared, path, usesIn(before, oldPath));
    findings.push(...namedUses.lostIn(path, oldPath).map((each) => ({ ...each, isLoss: true })));
    const lostModules = new Set<Expression>();
    for (const use of usesIn(after, path)) {
      const { role, expression, at } = use.reference;
      // One finding covers all the names that a statement imports from a module that is gone.
      const root = rootOf(expression);
      if (!CHECKED_ROLES.has(role) || (role === 'import' && lostModules.has(root))) continue;
      const loss = use.links.length ? check.leftWithPrototype(use) : check.leftBehind(use);
      const problem = loss ?? (use.links.length ? check.misfit(use) : undefined);
      const doubt = problem || use.links.length ? undefined : check.leftToUnreadCode(use);
      if (doubt) findings.push({ ...doubt, holder: use.from, at, isLoss: true, isUncertain: true });
      if (!problem) continue;
      if (root === expression && root.kind === 'module') lostModules.add(root);
      findings.push({ ...problem, holder: use.from, at, isLoss: !!loss });
    }
  }
  return findings;
}

/** The symbols whose parameters may have changed. A class is among them when its constructor or its fields change. */
function reshapedSymbols(comparison: Comparison): Set<GraphNode> {
  const reshaped = new Set<GraphNode>();
  for (const { change, before, after } of comparison.changes) {
    // A prototype holds the default arguments, while the calls lead to its definitions.
    if (after && change !== 'body') for (const each of [after, ...definitionsOf(after)]) reshaped.add(each);
    const { symbol, parent } = (after ?? before)!;
    const owner = after ? parent : parent && successorOf(comparison, parent);
    if (owner?.symbol.kind === 'class' && (symbol.kind === 'constructor' || symbol.kind === 'field'))
      reshaped.add(owner);
  }
  return reshaped;
}

type Problem = Pick<FailingUse, 'target' | 'reason'>;

/** What the checks of all files share. */
interface Shared {
  comparison: Comparison;
  reshaped: Set<GraphNode>;
  /** The new and the edited symbols, which may hold new calls. */
  edited: Set<GraphNode>;
  dynamicNames: DynamicNames;
  namedUses: NamedUseCheck;
  oldLinker: Linker;
  linker: Linker;
}

class FileCheck {
  private readonly comparison: Comparison;
  private readonly oldUses: Map<string, Use[]>;
  /** By spelling, and then by what their enclosing symbol has become. */
  private readonly oldUsesByHolder = new Map<string, Map<GraphNode | undefined, Use[]>>();
  private missing: MissingNames | undefined;

  constructor(
    private readonly shared: Shared,
    private readonly path: string,
    oldUses: Use[],
  ) {
    this.comparison = shared.comparison;
    this.oldUses = groupBy(oldUses, ({ spelling }) => spelling);
  }

  leftBehind(use: Use): Problem | undefined {
    const { reference } = use;
    const earlier = this.earlier(use);
    // Elsewhere in the file the same words may have had another receiver, unless they start with a name.
    const isPlain = namedBy(reference).kind === 'name' || rootOf(namedBy(reference)).kind === 'module';
    const namesakes = earlier.length || !isPlain ? earlier : (this.oldUses.get(use.spelling) ?? []);
    if (!namesakes.length || !namesakes.every(({ links }) => links.length && links.every(isExact))) return undefined;
    const target = mainTarget(namesakes[0]!.links);
    this.missing ??= new MissingNames(
      this.comparison,
      this.shared.linker.inferenceFor(this.path),
      this.shared.dynamicNames,
      this.shared.namedUses,
    );
    if (!this.missing.isCertain(reference, target)) return undefined;
    const { modules } = hostLanguageOf(this.path).rules;
    if (modules.testsForName?.(this.comparison.after.text(this.path) ?? '', target.symbol.name)) return undefined;
    const successor = successorOf(this.comparison, target);
    return { target: successor ?? target, reason: this.whyLeftBehind(reference, target, successor) };
  }

  leftToUnreadCode(use: Use): Problem | undefined {
    const { comparison, path, shared } = this;
    const { reference } = use;
    const { members } = hostLanguageOf(path).rules;
    if (!members.leavesInherited || reference.role !== 'call') return undefined;
    // An implied call, as of a callback by its name, need not be bound here, but still needs its method when it runs.
    if (reference.binding && (reference.expression as Call).form !== 'implied') return undefined;
    const named = namedBy(reference);
    const isNamed = ({ symbol }: GraphNode): boolean =>
      symbol.kind === 'method' && 'name' in named && symbol.name === named.name;
    const had = this.earlier(use).flatMap(({ links }) => links.map(({ to }) => to));
    const target = had.find((each) => isNamed(each) && !successorOf(comparison, each));
    if (!target) return undefined;

    const { id, file, name } = target.symbol;
    const { spans } = comparison.before.facts(file)!.symbols.find((symbol) => symbol.id === id)!;
    const source = spans.map(({ start, end }) => comparison.before.text(file)?.slice(start, end)).join();
    const excused = comparison.parsed.get(path)?.after?.constructs.excused ?? [];
    if (members.leavesInherited(name, source) || isWithin(excused, reference.at)) return undefined;
    if (shared.dynamicNames.mayWorkWithout(reference, comparison.after.facts(path)!, target, undefined))
      return undefined;
    const unless = 'so the call fails unless a base class or a macro that is not read supplies the method';
    return { target, reason: `\`${labelOf(target)}\` is called here and was removed from ${file}, ${unless}` };
  }

  leftWithPrototype(use: Use): Problem | undefined {
    const { comparison, path } = this;
    if (use.reference.binding || !use.links.every(({ to }) => hasFlag(to, SymbolFlag.Prototype))) return undefined;
    const had = this.earlier(use).flatMap(({ links }) => links);
    const isGone = ({ to }: Link): boolean => {
      const successor = successorOf(comparison, to);
      return !hasFlag(to, SymbolFlag.Prototype) && (!successor || hasFlag(successor, SymbolFlag.Private));
    };
    if (!had.length || !had.every((link) => isExact(link) && isGone(link))) return undefined;
    const target = mainTarget(had);
    const { rules } = this.shared.linker.inferenceFor(path);
    if (buildMaySupply(comparison, target) || libraryMaySupply(comparison, target, path, rules)) return undefined;
    const fate = successorOf(comparison, target) ? 'was made private to' : 'was removed from';
    return { target, reason: `uses \`${labelOf(target)}\`, whose definition ${fate} ${target.symbol.file}` };
  }

  misfit(use: Use): Problem | undefined {
    const { reference, links, from } = use;
    if (reference.role !== 'call' || !links.every(isExact)) return undefined;
    const earlier = this.earlier(use).filter((each) => each.reference.role === 'call');
    const targets = new Set(links.map(({ to }) => to));
    const isRebound = earlier.some((each) =>
      each.links.some(({ to }) => !targets.has(successorOf(this.comparison, to)!)),
    );
    const alike = earlier.filter((each) => shapeOf(each.reference) === shapeOf(reference));
    const isNew = !alike.length && this.shared.edited.has(from);
    if (!isNew && !isRebound && !links.some(({ to }) => this.shared.reshaped.has(to))) return undefined;
    const problem = this.shared.linker.misfit(this.path, reference.at);
    if (!problem) return undefined;

    const fitted = (each: Use): boolean =>
      each.links.length > 0 && !this.shared.oldLinker.misfit(each.from.symbol.file, each.reference.at);
    if (alike.length ? !alike.every(fitted) : this.isExcused(use)) return undefined;
    const inference = this.shared.linker.inferenceFor(this.path);
    if (mayFitAnyway(reference.expression as Call, !alike.length, inference, this.comparison.after)) return undefined;
    const target = links.find(({ to }) => to.symbol.kind === 'constructor')?.to ?? mainTarget(links);
    return { target, reason: `the call of \`${labelOf(target)}\` ${problem}` };
  }

  /** Whether a new call may be wrong on purpose, or did not fit before the change either and has only moved. */
  private isExcused({ reference, from, spelling }: Use): boolean {
    const excused = this.comparison.parsed.get(this.path)?.after?.constructs.excused ?? [];
    // Where a wrong call is an error only when it runs, a test may be looking for that error.
    if (
      isWithin(excused, reference.at) ||
      (isTestCode(from) && !hostLanguageOf(this.path).traits.isCheckedBeforeRunning)
    )
      return true;
    return (this.oldUses.get(spelling) ?? []).some(
      (old) =>
        old.reference.role === 'call' &&
        shapeOf(old.reference) === shapeOf(reference) &&
        this.shared.oldLinker.misfit(old.from.symbol.file, old.reference.at),
    );
  }

  /** The old uses with the same spelling in the same symbol. */
  private earlier({ spelling, from }: Use): Use[] {
    const byHolder = remember(this.oldUsesByHolder, spelling, () =>
      groupBy(this.oldUses.get(spelling) ?? [], (each) => successorOf(this.comparison, each.from)),
    );
    return byHolder.get(from) ?? [];
  }

  private whyLeftBehind(reference: Reference, target: GraphNode, successor: GraphNode | undefined): string {
    const verb = reference.role === 'import' ? 'imports' : reference.role === 'call' ? 'calls' : 'uses';
    const what = `${verb} \`${target.parent ? labelOf(target) : target.symbol.file}\``;
    if (!successor) return `${what}, which was removed${target.parent ? ` from ${target.symbol.file}` : ''}`;
    if (successor.symbol.id !== target.symbol.id) return `${what}, which moved to ${successor.symbol.id}`;
    const named = namedBy(reference);
    if (named.kind === 'module') return `${what} by a path that no longer leads there`;
    if (reference.binding === 'registered') return `${what}, which is no longer available here under this name`;
    if (target.parent?.parent || isMember(target))
      return `${what}, which is no longer a member of what stands before the dot`;
    const isUndeclared = named.kind === 'name' && !declarationsNamed(named).length;
    return `${what}, which is no longer ${isUndeclared ? 'imported here' : 'exported by the module that it is imported from'}`;
  }
}

/** Picks the symbol that the use names: a class before its constructor, and a variable before the function in it. */
function mainTarget(links: readonly Link[]): GraphNode {
  const rank = ({ symbol }: GraphNode): number =>
    symbol.kind === 'variable' ? 0 : symbol.kind === 'constructor' ? 2 : 1;
  return links.map(({ to }) => to).sort((a, b) => rank(a) - rank(b) || compareText(a.symbol.id, b.symbol.id))[0]!;
}

function shapeOf({ expression }: Reference): string {
  const { args, labels } = expression as Call;
  return `${args.length} ${labels?.join() ?? ''}`;
}
