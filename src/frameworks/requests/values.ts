// Follows an expression to the values that it may have, through variables, fields, records and the results of the
// workspace's own functions.
//
// linker/literals.ts stops at a parameter and at a call. A URL is usually put together behind both, as in
// `get(urlOf('/orders'))`, so here each value carries the arguments that its function was called with.
import { UNKNOWN_VALUE } from '../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression, type Member, type Name } from '../../facts/facts';
import { assignArguments, writtenParameters } from '../../linker/inference/arguments';
import type { Inference } from '../../linker/inference/inference';
import { declarationsOf } from '../../linker/inference/names';
import { isBuiltin } from '../../linker/inference/types';
import { Entry } from '../../linker/tracking/outline';
import { resultOf } from '../declarations';

/** By parameter, the argument that it holds. */
export type Bindings = ReadonlyMap<Declaration, Value>;

export interface Value {
  expression: Expression;
  bindings: Bindings;
  /** It stands for whatever the running program, or a subclass, may put in the place of a first value. */
  isReplacement?: true;
}

/** By name, what the fields of `self` hold in the instances of one class. */
export type Fields = ReadonlyMap<string, Value[]>;

interface Callee {
  callee: Declaration;
  isBound: boolean;
  bindings: Bindings;
}

export const NO_BINDINGS: Bindings = new Map();
export const UNKNOWN: Value = { expression: UNKNOWN_VALUE, bindings: NO_BINDINGS };

/** The names of the things that hold a URL, or the name of a route. */
export const NAMES_URL = /url|uri|path|endpoint|route|href|view_?name/i;

/** The outside functions whose result runs their first argument. */
const KEEPS_FUNCTION = /^(useCallback|memoize|debounce|throttle|cache)$/;

/** These bound the work for one request. What lies beyond them is unknown. */
const MAX_STEPS = 1500;
const MAX_DEPTH = 40;

export class Values {
  /** The parameters that were read, with an argument or without one. */
  readonly parameters = new Set<Declaration>();
  private steps = 0;

  constructor(
    private readonly inference: Inference,
    private readonly fields?: Fields,
  ) {}

  /** Literals, records, calls of outside code, and the names whose value is not known. Empty for null. */
  of(value: Value, depth = 0): Value[] {
    if (depth > MAX_DEPTH || ++this.steps > MAX_STEPS) return [UNKNOWN];
    const { expression, bindings } = value;
    const follow = (inner: Expression): Value[] => this.of({ expression: inner, bindings }, depth + 1);
    if (value.isReplacement) return [value];
    switch (expression.kind) {
      case 'nothing':
        return [];
      case 'name':
        return expression.narrowed ? follow(expression.narrowed) : this.ofNamed(expression, bindings, depth);
      case 'member':
        return expression.narrowed ? follow(expression.narrowed) : this.ofMember(expression, bindings, depth);
      case 'declared':
        return isRecord(value) ? [value] : this.ofDeclaration(expression.declaration, value, depth);
      case 'refined':
        return follow(expression.test.kind === 'assigned' ? expression.test.value : expression.of);
      case 'union':
        return expression.options.flatMap(follow);
      case 'await':
        return follow(expression.of);
      case 'element':
        return follow(expression.of).flatMap((list) => this.itemsOf(list, undefined, depth));
      case 'item':
        return follow(expression.of).flatMap((list) => this.itemsOf(list, expression.position, depth));
      case 'index':
        return follow(expression.key).flatMap(({ expression: key }) => {
          const text = wordIn(key);
          const entries =
            text === undefined ? [] : this.entryOf({ expression: expression.object, bindings }, text, depth);
          return entries.length ? entries.flatMap((entry) => this.of(entry, depth + 1)) : UNKNOWN;
        });
      case 'call':
        return this.ofResult(expression, value, depth);
      case 'special': {
        const meant = this.inference.rules.types.standsFor?.(expression.operator, expression.operands) ?? [];
        return meant.length ? meant.flatMap(follow) : [value];
      }
      default:
        return [value];
    }
  }

  /** What a record may have under a key. Empty if it lacks the key, or is a text. */
  entryOf(record: Value, key: string, depth = 0): Value[] {
    return this.of(record, depth + 1).flatMap(({ expression, bindings, isReplacement }): Value[] => {
      const spread = (inner: Expression): Value[] => this.entryOf({ expression: inner, bindings }, key, depth + 1);
      if (expression.kind === 'string' || expression.kind === 'text') return [];
      if (expression.kind === 'record') {
        return expression.entries.flatMap(({ key: written, value }) => {
          if (written.kind === 'element') return spread(written.of);
          const word = wordIn(written);
          return word === undefined ? UNKNOWN : word === key ? { expression: value, bindings } : [];
        });
      }
      if (expression.kind !== 'declared' || !expression.declaration.members) return [{ ...UNKNOWN, isReplacement }];
      const { names } = this.inference;
      const { members } = expression.declaration;
      const own = names.declared(members, key).map(({ value = UNKNOWN_VALUE }) => ({ expression: value, bindings }));
      const spreads = (names.wildcardsOf(members) ?? []).flatMap(spread);
      // A spread of unknown options seldom overrides what is written beside it.
      const weakened = (each: Value): Value =>
        own.length && each.expression === UNKNOWN_VALUE ? { ...each, isReplacement: true } : each;
      return [...own, ...spreads.map(weakened)];
    });
  }

  /**
   * The workspace's functions that a call runs.
   * @param followsValues Whether to look behind a variable or an entry whose type is not known, which is slower.
   */
  functionsCalledBy(call: Call, outer: Bindings, followsValues: boolean): Callee[] {
    const chosen = this.inference.calls.chosenFor(call).filter(({ declaration }) => isOurFunction(declaration));
    if (chosen.length || !followsValues)
      return chosen.map(({ declaration, isBound }) => ({ callee: declaration, isBound, bindings: outer }));
    return this.of({ expression: call.callee, bindings: outer }).flatMap(({ expression, bindings }) => {
      const isKept =
        expression.kind === 'call' && 'name' in expression.callee && KEEPS_FUNCTION.test(expression.callee.name);
      const value = isKept ? expression.args[0] : expression;
      const callee = value?.kind === 'declared' ? value.declaration : undefined;
      return callee && isOurFunction(callee) ? { callee, isBound: true, bindings } : [];
    });
  }

  /** The same, each with its parameters bound. */
  calleesOf(call: Call, outer: Bindings, followsValues: boolean): Callee[] {
    return this.functionsCalledBy(call, outer, followsValues).map(({ callee, isBound, bindings: around }) => {
      const parameters = writtenParameters(callee, isBound);
      const taken = assignArguments(parameters, call).parameters;
      const isSpread = call.labels?.some((label) => label.startsWith('*'));
      // A nested function sees the arguments of the one around it.
      const bindings = new Map(around);
      for (const parameter of parameters) {
        const argument = parameter.flags & Flag.Rest ? UNKNOWN_VALUE : call.args[taken.indexOf(parameter)];
        const byDefault = isSpread ? UNKNOWN_VALUE : (parameter.value ?? parameter.initializer ?? { kind: 'nothing' });
        const expression = parameter.flags & Flag.KeywordRest ? keywordsIn(call, taken) : (argument ?? byDefault);
        bindings.set(parameter, { expression, bindings: outer });
      }
      return { callee, isBound, bindings };
    });
  }

  private ofMember(member: Member, bindings: Bindings, depth: number): Value[] {
    const { object, name } = member;
    const completed = this.fields?.get(name);
    if (completed && this.isSelf(object)) return completed.flatMap((each) => this.of(each, depth + 1));
    const records = ['name', 'member', 'call', 'declared'].includes(object.kind)
      ? this.of({ expression: object, bindings }, depth + 1)
      : [];
    if (!records.some(isRecord)) return this.ofNamed(member, bindings, depth);
    const named: Value = { expression: member, bindings };
    return records
      .flatMap((record) => (isRecord(record) ? this.entryOf(record, name, depth) : { ...record, ...named }))
      .flatMap((entry) => (entry.expression === member ? entry : this.of(entry, depth + 1)));
  }

  /** In some languages that is a method's first parameter. */
  private isSelf(value: Expression): boolean {
    if (value.kind !== 'name') return value.kind === 'self';
    const declarations = declarationsOf(this.inference.names.resolve(value, Flag.Value).matches);
    return declarations.some(({ flags }) => flags & Flag.Receiver);
  }

  private ofNamed(named: Name | Member, bindings: Bindings, depth: number): Value[] {
    const asked: Value = { expression: named, bindings };
    const declarations = declarationsOf(this.inference.names.resolve(named, Flag.Value).matches);
    if (!declarations.length || declarations.some(isBuiltin)) return [asked];
    const values = declarations.flatMap((declaration) => this.ofDeclaration(declaration, asked, depth));
    if (named.kind !== 'member' || named.object.kind !== 'self') return values;
    // A field that is null is there for a subclass to set. One that overrides a URL has a row of its own (./overrides.ts).
    if (!values.length) return [asked];
    return NAMES_URL.test(named.name) ? values : [...values, { ...asked, isReplacement: true }];
  }

  /** @param asked What led here, which stands for the value where that is not known. */
  private ofDeclaration(declaration: Declaration, asked: Value, depth: number): Value[] {
    const { kind, flags, scope, initializer, value } = declaration;
    const { bindings } = asked;
    if (kind === 'parameter') {
      this.parameters.add(declaration);
      const argument = bindings.get(declaration);
      return argument ? this.of(argument, depth + 1) : [asked];
    }
    if (kind === 'function' && flags & Flag.Getter) return this.returnedBy(declaration, bindings, depth) ?? [asked];
    this.inference.project.read(scope.file, Entry.contents);
    const written = kind === 'variable' ? (initializer ?? value) : undefined;
    if (!written) return [asked];
    const values = this.of({ expression: written, bindings }, depth + 1);
    // Each assignment to a field of `self` is a declaration, so together they give all its values.
    const isComplete = flags & (Flag.Constant | Flag.Assigned) || scope.owner?.symbol?.kind === 'enum';
    return isComplete ? values : [...values, { ...asked, isReplacement: true }];
  }

  private ofResult(call: Call, asked: Value, depth: number): Value[] {
    const callees = call.form === 'new' ? [] : this.calleesOf(call, asked.bindings, false);
    if (!callees.length) return [asked];
    return callees.flatMap(({ callee, bindings }) => this.returnedBy(callee, bindings, depth) ?? asked);
  }

  private returnedBy(callee: Declaration, bindings: Bindings, depth: number): Value[] | undefined {
    const expression = resultOf(callee, this.inference);
    const values = expression ? this.of({ expression, bindings }, depth + 1) : [];
    return values.length ? values : undefined;
  }

  private itemsOf({ expression: list, bindings }: Value, position: number | undefined, depth: number): Value[] {
    if (list.kind !== 'list' && list.kind !== 'tuple') return [UNKNOWN];
    const items = position === undefined ? list.items : [list.items.at(position) ?? UNKNOWN_VALUE];
    return items.flatMap((expression) => this.of({ expression, bindings }, depth + 1));
  }
}

const isOurFunction = (callee: Declaration): boolean => callee.kind === 'function' && !isBuiltin(callee);

export function isRecord({ expression }: Value): boolean {
  const { kind } = expression;
  return kind === 'record' || (kind === 'declared' && (expression.declaration.flags & Flag.Structural) !== 0);
}

function wordIn(expression: Expression): string | undefined {
  return expression.kind === 'text' || (expression.kind === 'string' && !expression.spans)
    ? expression.text
    : undefined;
}

/** The keyword arguments that no named parameter takes, as a record. */
function keywordsIn({ args, labels = [] }: Call, taken: readonly (Declaration | undefined)[]): Expression {
  const entries = args.flatMap((value, index) => {
    const label = labels[index];
    if (!label || label === '*' || taken[index]) return [];
    const key: Expression = label === '**' ? { kind: 'element', of: value } : { kind: 'text', text: label };
    return { key, value };
  });
  return { kind: 'record', entries, inferredAs: UNKNOWN_VALUE };
}
