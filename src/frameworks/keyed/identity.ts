// Which key or scope an expression is.
//
// Rows from different files meet at a key, so every way to one value has to end at the same `Key`. A string is known by its
// text. Any other value is followed through imports, variables and the results of functions to where it was made, and is
// known by the class, function or variable that is declared there. What cannot be followed, such as a parameter, is unknown.
import { UNKNOWN_VALUE } from '../../facts/expressions';
import { packageOf } from '../../facts/api-patterns';
import { Flag, type Call, type Declaration, type Expression, type Scope } from '../../facts/facts';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { isBuiltin, optionsOf, type Type } from '../../linker/inference/types';
import { Entry } from '../../linker/tracking/outline';
import { HOLE, withHoles } from '../keys';
import { lastName } from '../patterns';
import type { Match, Reader } from '../selectors';
import { isUnknown, isWhole, UNKNOWN_KEY, type Key } from './rows';

/** How far a value is followed back. */
const MAX_DEPTH = 10;
const MAX_ALTERNATIVES = 32;
const NAME_MEMBER = /^(name|queue|queueName|method)$/i;
const UNKNOWN: Key[] = [UNKNOWN_KEY];

/** Libraries offer one value under several paths, such as `django.contrib.auth.user_logged_in` and its `signals`. */
export const outsideKey = (path: string): Key => ({ kind: 'outside', name: `${packageOf(path)}.${lastName(path)}` });

export class Identities {
  constructor(private readonly reader: Reader) {}

  /** The alternatives. Empty for null, and `UNKNOWN_KEY` is among them if the value may be one that is not known. */
  keysOf(values: readonly Expression[], depth = 0): Key[] {
    return distinct(values.flatMap((value) => (depth > MAX_DEPTH ? UNKNOWN : this.of(value, depth + 1))));
  }

  /**
   * Like `keysOf`, but an object of a workspace class is known by that class, since its own methods call it `this`. So is
   * what a library makes for a class, as in `Loan.objects.filter(…)`.
   */
  scopesOf(values: readonly Expression[]): Key[] {
    return distinct(
      values.flatMap((value) => {
        const classes = optionsOf(this.reader.inference.values.of(value)).map((type) => this.ofType(type));
        if (classes.every((keys) => keys.length)) return classes.flat();
        const keys = this.of(value, 0);
        return keys.some((key) => isUnknown(key) || key.kind === 'outside')
          ? (this.ofClassBefore(value) ?? keys)
          : keys;
      }),
    );
  }

  private of(value: Expression, depth: number): Key[] {
    const { inference, literals } = this.reader;
    const texts = literals.textsOf(value).map(withHoles);
    if (texts.some((text) => text !== HOLE)) return texts.map((name) => ({ kind: 'text', name }));
    switch (value.kind) {
      case 'nothing':
        return [];
      case 'name':
      case 'member':
      case 'declared': {
        const { matches, rest } = inference.names.resolve(value, Flag.Value);
        const ours = declarationsOf(matches).filter((each) => !isBuiltin(each));
        if (ours.length) return ours.flatMap((declaration) => this.ofDeclaration(declaration, depth));
        // An object that a rule has stand for its name, such as a queue, also has that name as a member.
        const named = value.kind === 'member' && NAME_MEMBER.test(value.name) ? this.keysOf([value.object], depth) : [];
        if (named.length && named.every((key) => key.kind === 'text' && isWhole(key))) return named;
        return rest === 'unknown' ? UNKNOWN : this.ofOutside(value);
      }
      case 'call':
        return this.ofResult(value, depth);
      case 'list':
        return this.keysOf(value.items, depth);
      case 'item':
        // The first of several results, beside an error.
        return value.position || value.of.kind !== 'call'
          ? UNKNOWN
          : (this.givenBy(this.reader.matchCall(value.of), depth) ?? UNKNOWN);
      case 'await':
        return this.keysOf([value.of], depth);
      case 'union':
        return this.keysOf(value.options, depth);
      case 'element':
        return this.keysOf(literals.itemsOf(value.of), depth);
      default:
        return UNKNOWN;
    }
  }

  /** What is read from an outside object, such as `job.name` or `settings.USER_MODEL`, may be any value. */
  private ofOutside(value: Expression): Key[] {
    const paths = value.kind === 'member' && /^[A-Z_]+$/.test(value.name) ? [] : this.reader.paths.of(value);
    const isNamed = paths.length > 0 && paths.every((path) => !/[([]/.test(path));
    return isNamed ? paths.map(outsideKey) : UNKNOWN;
  }

  private ofDeclaration(declaration: Declaration, depth: number): Key[] {
    const { kind, scope, signature, symbol, annotations = [] } = declaration;
    const { project } = this.reader.inference;
    project.read(scope.file, Entry.contents);
    const given = this.givenBy(
      annotations.flatMap((each) => this.reader.matchAnnotation(each, 'standsFor')),
      depth,
    );
    if (given) return given;
    if (kind === 'class') return symbol ? [this.ofClass(declaration)] : UNKNOWN;
    // A function in the place of a value, as in `forwardRef(() => Orders)`, stands for its result.
    if (kind === 'function' && (!symbol || declaration.flags & Flag.Getter))
      return this.keysOf([signature?.returns ?? UNKNOWN_VALUE], depth);
    const own: Key[] = [{ kind: 'symbol', name: idOf(declaration) }];
    if (kind === 'function') return own;
    if (kind !== 'variable') return UNKNOWN;
    const value = declaration.initializer ?? declaration.value;
    if (!value) return scope.owner?.symbol?.kind === 'enum' ? own : UNKNOWN;
    if (value.kind === 'call' && isConstruction(value)) return this.givenBy(this.reader.matchCall(value), depth) ?? own;
    // A language may wrap the call to give the variable a type of its own, as TypeScript does for `Symbol.for('Oven')`.
    const [wrapped] = value.kind === 'special' ? value.operands : [];
    const shared = wrapped?.kind === 'call' && this.givenBy(this.reader.matchCall(wrapped), depth);
    if (shared && !shared.some(isUnknown)) return shared;
    const keys = this.keysOf([value], depth);
    // A variable that gets its value once for the whole program is one key wherever it is used, whatever that value is.
    const isMadeOnce = value.kind !== 'name' && value.kind !== 'element' && isProgramWide(declaration);
    return isMadeOnce && keys.length && keys.every(isUnknown) ? own : keys;
  }

  private ofResult(call: Call, depth: number): Key[] {
    const { calls, project } = this.reader.inference;
    const given = this.givenBy(this.reader.matchCall(call), depth);
    if (given) return given;
    const callees = declarationsOf(calls.resolveCallee(call).matches).filter(nodeOf);
    if (!callees.length) return UNKNOWN;
    return callees.flatMap((callee) => {
      const { kind, scope, name, signature } = callee;
      if (kind === 'class') return [this.ofClass(callee)];
      project.read(scope.file, Entry.result(name));
      project.read(scope.file, Entry.contents);
      return this.keysOf([signature?.returns ?? UNKNOWN_VALUE], depth);
    });
  }

  /** The key that a `standsFor` rule gives, if one of these is such a rule. */
  private givenBy(matches: readonly Match[], depth: number): Key[] | undefined {
    const match = matches.find(({ rule }) => rule.standsFor);
    if (!match) return undefined;
    const values = this.reader.select(match.rule.standsFor, match).filter((value) => !this.reader.isRecord(value));
    // An empty name asks the library to make one up, so two such values are not the same.
    return values.length ? this.keysOf(values, depth).map((key) => (key.name ? key : UNKNOWN_KEY)) : UNKNOWN;
  }

  private ofClass(shape: Declaration): Key {
    const { hierarchy } = this.reader.inference;
    const name = idOf(shape);
    const bases = hierarchy
      .orderOf(hierarchy.instanceOf(shape).shape)
      .flatMap((each) => (each.kind === 'instance' && nodeOf(each.shape)?.id) || [])
      .filter((id) => id !== name);
    return { kind: 'symbol', name, bases };
  }

  /** Empty unless the type is a class of the workspace, an instance of one, or a library's generic that holds one. */
  private ofType(type: Type): Key[] {
    const inner = type.kind === 'class' ? type.instance : type;
    const instance = inner.kind === 'self' || inner.kind === 'super' ? inner.instance : inner;
    if (instance.kind !== 'instance') return [];
    const { shape, args } = instance;
    if (isBuiltin(shape)) return args.size === 1 ? this.ofType([...args.values()][0]!) : [];
    if (shape.symbol?.kind !== 'class') return [];
    const isExact = type.kind === 'class' && inner.kind === 'instance';
    return this.ofDeclaration(shape, 0).map((key) => (isExact || isUnknown(key) ? key : { ...key, orSubclass: true }));
  }

  /** The classes that may be at the start of `Loan.objects`, or of a chain of calls on that. */
  private ofClassBefore(value: Expression): Key[] | undefined {
    let attribute = value;
    while (attribute.kind === 'call' && attribute.callee.kind === 'member') attribute = attribute.callee.object;
    if (attribute.kind !== 'member') return undefined;
    const { object } = attribute;
    const type = this.reader.inference.values.of(object);
    const isOutsideClass = type.kind === 'outside' && 'name' in object && /^[A-Z][a-z]/.test(object.name);
    const options = optionsOf(type);
    const keys = options.some(({ kind }) => kind === 'class')
      ? options.flatMap((option) => (option.kind === 'class' ? this.ofType(option) : UNKNOWN))
      : isOutsideClass
        ? this.of(object, 0)
        : [];
    return keys.length ? keys : undefined;
  }
}

/** Where classes are called as functions are, a capital letter tells them apart. */
function isConstruction({ form, callee }: Call): boolean {
  return form === 'new' || ('name' in callee && /^[A-Z]/.test(callee.name));
}

function isProgramWide({ scope, flags }: Declaration): boolean {
  if (scope.owner?.symbol?.kind === 'class' && !(flags & Flag.Static)) return false;
  for (let outer: Scope | undefined = scope; outer; outer = outer.parent)
    if (outer.owner?.kind === 'function') return false;
  return true;
}

/** No id has a position in it. Two locals of one name in one function are therefore taken for the same. */
function idOf({ symbol, scope, name }: Declaration): string {
  if (symbol) return symbol.id;
  let outer: Scope | undefined = scope;
  while (outer && !outer.owner?.symbol) outer = outer.parent;
  return `${outer?.owner?.symbol?.id ?? `${scope.file.path}#`}:${name}`;
}

function distinct(keys: readonly Key[]): Key[] {
  const all = [...new Map(keys.map((key) => [JSON.stringify(key), key])).values()];
  return all.length > MAX_ALTERNATIVES ? UNKNOWN : all;
}
