// A file's rows in the `callback` channel: which functions it passes to whom, and what its own functions do with their
// parameters. indexing/joins/callbacks.ts describes the rows and turns them into edges.
import { beforeReplacing, UNLESS_REPLACED } from '../../facts/expressions';
import {
  Flag,
  type Call,
  type Declaration,
  type Expression,
  type Reference,
  type SymbolFacts,
  type Write,
} from '../../facts/facts';
import { siteAt } from '../../facts/positions';
import type { FileEdge } from '../../graph/model';
import type { Row } from '../../graph/rows';
import { writtenParameters } from '../inference/arguments';
import type { Inference } from '../inference/inference';
import { declarationsOf } from '../inference/names';
import { valuesAfterCalls } from '../inference/reassigned-fields';
import { isBuiltin, isMethod, optionsOf, type Type } from '../inference/types';
import { runsForCaller } from './callback-names';
import { nodeOf, targetsOf, type EdgeList } from './edge-list';
import { bypassesOverrides } from './references';

/** How far a value is followed back, through variables and alternatives. */
const MAX_DEPTH = 6;

/** The key by which a field or a global variable takes a function, as if that were its one parameter. */
const STORED = '=';

/** What an expression may be: a function of the workspace or, if it has a key, a parameter of that function. */
interface Origin {
  symbol: SymbolFacts;
  parameterKey?: string;
}

type Columns = Pick<Row, 'role' | 'owner'> & Partial<Pick<Row, 'key' | 'target' | 'targetKey' | 'isStatic'>>;

export function callbackRowsOf(inference: Inference, edges: EdgeList, linked: readonly FileEdge[]): Row[] {
  const collector = new CallbackRows(inference, edges);
  for (const reference of inference.file.references) if (reference.role === 'call') collector.addCall(reference);
  for (const edge of linked) if (edge.kind === 'overrides') collector.addOverride(edge);
  if (inference.rules.calls.followsStoredFunctions)
    for (const write of inference.file.writes) collector.addWrite(write);
  return collector.rows;
}

class CallbackRows {
  readonly rows: Row[] = [];
  private valueCallOffsets: Set<number> | undefined;

  constructor(
    private readonly inference: Inference,
    private readonly edges: EdgeList,
  ) {}

  addCall(reference: Reference): void {
    const call = reference.expression as Call;
    this.addCallOfParameter(call, reference);
    for (const { id } of this.inference.rules.calls.followsStoredFunctions ? this.storesNamedBy(call.callee) : [])
      this.add(reference, { role: 'calls', owner: id, key: STORED });
    this.noteCallsByOutsideCode(call, reference);
    for (let index = 0; index < call.args.length; index++) {
      const label = call.labels?.[index];
      if (label === '*' || label === '**') continue;
      // After a spread, the position of an argument is not known.
      if (!label && call.labels?.slice(0, index).includes('*')) continue;
      const origins = this.originsOf(call.args[index]!, reference.from);
      if (origins.length) this.addArgument(origins, label || index, reference);
    }
  }

  /** An override receives the arguments of the calls that name the member which it overrides. */
  addOverride({ from, inherited, to }: FileEdge): void {
    const symbol = this.inference.file.symbols[from]!;
    if (!inherited && !symbol.declarations.some((each) => writtenParameters(functionIn(each), true).length)) return;
    this.add({ from: symbol, at: symbol.at }, { role: 'overrides', owner: to, target: inherited ?? symbol.id });
  }

  addWrite(write: Write): void {
    const origins = this.originsOf(write.value, write.from);
    for (const store of origins.length ? this.storesNamedBy(write.target) : [])
      this.addOrigins(origins, store, STORED, true, write);
  }

  /** The fields and global variables that an expression names, if they can hold a function. */
  private storesNamedBy(named: Expression): SymbolFacts[] {
    if (named.kind !== 'name' && named.kind !== 'member' && named.kind !== 'declared') return [];
    const variables = declarationsOf(this.inference.names.resolve(named, Flag.Value).matches).filter(isVariable);
    return variables.flatMap((each) => (each.type ? targetsOf(each, this.inference) : []));
  }

  private addCallOfParameter(call: Call, reference: Reference): void {
    const { callee } = call;
    const isByMethod = callee.kind === 'member' && this.inference.rules.calls.runsFunctionsByMethod;
    const called = isByMethod ? callee.object : callee;
    if (called.kind !== 'name' && called.kind !== 'declared') return;
    // A callee is looked up in its own space. Where methods and values have separate names, as in Java, `run()` does
    // not call a parameter named `run`.
    if (!isByMethod && !declarationsOf(this.inference.calls.resolveCallee(call).matches).some(isVariable)) return;
    for (const { symbol, parameterKey } of this.originsOf(called, reference.from)) {
      if (!parameterKey || (isByMethod && !this.runsReceiver(call, called, reference))) continue;
      // The site is the name that stands for the function. In `task.run()`, `run` names the method of an interface.
      this.add({ ...reference, ...reference.receiver }, { role: 'calls', owner: symbol.id, key: parameterKey });
      // The join may not see every function that arrives here, so the call stays a gap for `path`.
      if (isByMethod && !this.isValueCall(reference)) this.edges.addMention(reference, callee.name, 'valueCall', true);
    }
  }

  /**
   * `items.forEach(job)` calls whatever `job` holds, but in code that has no rows. Such a call stays a gap for `path`.
   * A value of unknown type counts only if the callee is known to run callbacks, or `len(items)` would be a gap too.
   */
  private noteCallsByOutsideCode(call: Call, reference: Reference): void {
    const { callee, args } = call;
    if (!args.length || (callee.kind !== 'name' && callee.kind !== 'member')) return;
    const { calls, names, rules, values } = this.inference;
    if (declarationsOf(calls.resolveCallee(call).matches).some(nodeOf)) return;
    const isCallback = (type: Type): boolean =>
      type.kind === 'function' ||
      (this.mayBeFunction(type) &&
        (runsForCaller(callee.name, rules.calls) || calls.candidatesOf(type, false).length > 0));
    for (const arg of args) {
      if (arg.kind !== 'name' && arg.kind !== 'member' && arg.kind !== 'declared') continue;
      const named =
        arg.kind === 'declared' ? [arg.declaration] : declarationsOf(names.resolve(arg, Flag.Value).matches);
      const variable = named.find(isVariable);
      if (variable && optionsOf(values.of(arg)).some(isCallback))
        this.edges.addMention(reference, variable.name, 'valueCall');
    }
  }

  /** Whether the method that is called is the one by which the receiver runs as a function, as in `task.run()`. */
  private runsReceiver(call: Call, receiver: Expression, reference: Reference): boolean {
    if (this.isValueCall(reference)) return true;
    const { calls, values } = this.inference;
    const named = declarationsOf(calls.resolveCallee(call).matches);
    return calls.candidatesOf(values.of(receiver), false).some(({ declaration }) => named.includes(declaration));
  }

  private isValueCall(reference: Reference): boolean {
    this.valueCallOffsets ??= new Set(this.inference.file.valueCalls.map(({ at }) => at));
    return this.valueCallOffsets.has(reference.at);
  }

  /** @param argumentKey The argument's keyword, or its position as it is written. */
  private addArgument(origins: readonly Origin[], argumentKey: string | number, reference: Reference): void {
    const isStatic = bypassesOverrides(reference.expression, this.inference);
    for (const [callee, lead] of this.calleesOf(reference.expression as Call)) {
      if (typeof argumentKey === 'number' && argumentKey < lead) continue;
      const key = typeof argumentKey === 'number' ? String(argumentKey - lead) : argumentKey;
      this.addOrigins(origins, callee, key, isStatic, reference);
    }
  }

  private addOrigins(
    origins: readonly Origin[],
    taker: SymbolFacts,
    key: string,
    isStatic: boolean,
    site: Pick<Reference, 'from' | 'at'>,
  ): void {
    for (const { symbol, parameterKey } of origins) {
      this.add(
        site,
        parameterKey
          ? { role: 'forwards', owner: symbol.id, key: parameterKey, target: taker.id, targetKey: key, isStatic }
          : { role: 'passes', owner: taker.id, key, target: symbol.id, isStatic },
      );
    }
  }

  /**
   * The symbols that a call runs, each with how far the written arguments are ahead of its parameters: 1 in
   * `Base.run(self, f)`, and -1 for an extension method that is called on its receiver.
   */
  private calleesOf(call: Call): Map<SymbolFacts, number> {
    const { calls, rules } = this.inference;
    const callees = new Map<SymbolFacts, number>();
    const named = declarationsOf(calls.resolveCallee(call).matches);
    if (named.length && named.every(isBuiltin)) return callees;
    const chosen = calls.chosenFor(call);
    // Overloads that could not be told apart leave the call unresolved.
    if (rules.calls.overloads === 'best' && chosen.length > 1) return callees;
    for (const { declaration, isBound } of chosen) {
      const symbol = nodeOf(declaration);
      if (!symbol) continue;
      // An extension method is found through a copy of its declaration, in which the first parameter is the receiver.
      const own = symbol.declarations.includes(declaration) ? declaration : (symbol.declarations[0] ?? declaration);
      const lead = writtenParameters(declaration, isBound).length - writtenParameters(own, true).length;
      for (const target of targetsOf(declaration, this.inference)) callees.set(target, lead);
    }
    // A variable or a field with the type of a function is called under its own symbol, and can be overridden.
    for (const declaration of callees.size ? [] : named) {
      const symbol = declaration.kind === 'variable' && nodeOf(declaration);
      if (symbol) callees.set(symbol, 0);
    }
    return callees;
  }

  /** @param holder The symbol whose code holds the expression. */
  private originsOf(expression: Expression, holder: SymbolFacts): Origin[] {
    const origins: Origin[] = [];
    this.collectOrigins(expression, holder, origins, 0);
    return origins;
  }

  private collectOrigins(expression: Expression, holder: SymbolFacts, origins: Origin[], depth: number): void {
    if (depth > MAX_DEPTH) return;
    const { names, values } = this.inference;
    switch (expression.kind) {
      case 'name':
      case 'member':
        if (expression.narrowed) return this.collectOrigins(expression.narrowed, holder, origins, depth + 1);
        for (const declaration of declarationsOf(names.resolve(expression, Flag.Value).matches))
          this.collectDeclared(declaration, expression, holder, origins, depth);
        return;
      case 'declared':
        return this.collectDeclared(expression.declaration, expression, holder, origins, depth);
      case 'refined': {
        const { test, of } = expression;
        if (test.kind === 'assigned') return this.collectOrigins(test.value, holder, origins, depth + 1);
        for (const each of test.kind === 'stale' ? valuesAfterCalls(of, test, this.inference) : [of])
          this.collectOrigins(each, holder, origins, depth);
        return;
      }
      case 'union':
        for (const option of expression.options) this.collectOrigins(option, holder, origins, depth + 1);
        return;
      case 'special': {
        if (expression.operator === UNLESS_REPLACED)
          return this.collectOrigins(beforeReplacing(expression), holder, origins, depth);
        // A language may have an operator that makes a value of a method or function, as `this::save` and `&save` do.
        const { runsFunctionsByMethod, followsStoredFunctions } = this.inference.rules.calls;
        const type = runsFunctionsByMethod || followsStoredFunctions ? values.of(expression) : undefined;
        if (type?.kind === 'function' && new Set(type.declarations.map(nodeOf)).size === 1)
          this.collectDeclared(type.declarations[0]!, expression, holder, origins, depth);
      }
    }
  }

  private collectDeclared(
    declaration: Declaration,
    named: Expression,
    holder: SymbolFacts,
    origins: Origin[],
    depth: number,
  ): void {
    const { kind, flags, value } = declaration;
    let found: Origin[] = [];
    if (kind === 'parameter') {
      const origin = parameterOrigin(declaration, holder);
      if (origin && optionsOf(this.inference.values.of(named)).some((type) => this.mayBeFunction(type)))
        found = [origin];
    } else if (isMethod(functionIn(declaration))) {
      // An anonymous function has no symbol. What it calls counts as called by the symbol around it.
      found = targetsOf(declaration, this.inference).map((symbol) => ({ symbol }));
    } else if (kind === 'variable' && value && !(flags & Flag.Assigned)) {
      return this.collectOrigins(value, holder, origins, depth + 1);
    }
    for (const origin of found)
      if (!origins.some((each) => each.symbol === origin.symbol && each.parameterKey === origin.parameterKey))
        origins.push(origin);
  }

  /** Most parameters that are handed on hold strings, numbers and objects, and need no row. */
  private mayBeFunction(type: Type): boolean {
    if (type.kind !== 'instance') return type.kind !== 'text' && type.kind !== 'tuple' && type.kind !== 'nothing';
    const { calls, rules } = this.inference;
    const { root, function: anyFunction, outside } = rules.vocabulary;
    if (isBuiltin(type.shape) && [root, anyFunction, outside].includes(type.shape.name)) return true;
    return calls.candidatesOf(type, false).length > 0;
  }

  private add({ from, at }: Pick<Reference, 'from' | 'at'>, columns: Columns): void {
    const { role, owner, key = '', target = '', targetKey = '', isStatic = false } = columns;
    const { line, column } = siteAt(this.inference.file.lineStarts, at);
    const channel = 'callback';
    this.rows.push({ channel, role, from: from.index, owner, key, target, targetKey, isStatic, line, column });
  }
}

const isVariable = ({ kind }: Declaration): boolean => kind === 'parameter' || kind === 'variable';

/** The function that a variable is initialized with on the spot, or else the declaration itself. */
function functionIn(declaration: Declaration): Declaration {
  const { kind, value } = declaration;
  const inner = kind === 'variable' && value?.kind === 'declared' ? value.declaration : undefined;
  return inner?.kind === 'function' && !inner.symbol ? inner : declaration;
}

/** Undefined unless the parameter takes one argument, and belongs to `holder` or to a symbol around it. */
function parameterOrigin(parameter: Declaration, holder: SymbolFacts): Origin | undefined {
  const { flags, name, scope } = parameter;
  const { owner } = scope;
  if (!owner || flags & (Flag.Rest | Flag.KeywordRest | Flag.Receiver)) return undefined;
  let symbol: SymbolFacts | undefined = holder;
  while (symbol && !symbol.declarations.some((each) => functionIn(each) === owner)) symbol = symbol.parent;
  const position = writtenParameters(owner, true).indexOf(parameter);
  if (!symbol || position < 0) return undefined;
  const keys = flags & Flag.KeywordOnly ? [name] : flags & Flag.PositionalOnly ? [position] : [position, name];
  return { symbol, parameterKey: keys.join(' ') };
}
