import { copyMap } from '../../common/collections';
import { Flag, type Declaration, type FileFacts, type Scope } from '../../facts/facts';

/** Stands for the receiver among type arguments. */
export const RECEIVER = Symbol('receiver');
export type TypeArguments = ReadonlyMap<Declaration | typeof RECEIVER, Type>;
export const NO_ARGUMENTS: TypeArguments = new Map();

export interface InstanceType {
  kind: 'instance';
  /** The first declaration of the class. */
  shape: Declaration;
  args: TypeArguments;
}

export interface FunctionType {
  kind: 'function';
  /** An overloaded function has several declarations. */
  declarations: readonly Declaration[];
  args: TypeArguments;
  /** The function was read from an object, which fills its receiver parameter. */
  isBound: boolean;
}

export interface ModuleType {
  kind: 'module';
  /** The language's own name for the module, such as a path or a package name. */
  key: string;
  file: FileFacts | undefined;
  /** The modules that the same import loads on other platforms, or under test. */
  variants?: readonly ModuleType[];
}

/** The type of a value from outside the workspace. The name, where it is kept, tells overloads apart. */
export interface OutsideType {
  kind: 'outside';
  name?: string;
  described?: Described;
}

/** What a library's rules know of an outside value (../libraries.ts). Inference only carries it along. */
export interface Described {
  /** Which of the library's types it has. */
  type: string;
  /** The class of the workspace that it is about, such as the class of the rows that a query yields. */
  subject: Type | undefined;
  /** The classes of the workspace whose members it has too. */
  mixes: readonly Type[];
}

/** One of a language's operators on types, such as a conditional type, at one place where it is written. */
export interface TypeOperation {
  /** Where it is written. It needs the arguments of no type parameters but those that can be named there. */
  readonly scope: Scope;
  /** The result for these type arguments. It is a `ComputedType` again for as long as it needs further ones. */
  apply(args: TypeArguments): Type;
  /** The type whose members the result has, as far as these arguments tell. */
  apparent(args: TypeArguments): Type;
  /** The type of a member, where that is not what `apparent` declares for it. */
  memberType?(name: string, args: TypeArguments): Type;
}

export interface ComputedType {
  kind: 'computed';
  operation: TypeOperation;
  args: TypeArguments;
}

/** What is known about a value. */
export type Type =
  | InstanceType
  | FunctionType
  | ModuleType
  | ComputedType
  /** Inference could not find the type. Unlike an outside value, this may be an object of the workspace. */
  | { kind: 'unknown' }
  | OutsideType
  | { kind: 'nothing' }
  | { kind: 'text'; text: string }
  /** A class or namespace itself. */
  | { kind: 'class'; instance: Type }
  | { kind: 'tuple'; items: readonly Type[] }
  | { kind: 'union'; options: readonly Type[] }
  | { kind: 'intersection'; options: readonly Type[] }
  /** A type parameter, or the type of a parameter that has none written. A call or a member access fills it in. */
  | { kind: 'variable'; declaration: Declaration }
  /** The receiver in a method of `instance`: that class or any subclass. */
  | { kind: 'self'; instance: InstanceType }
  /** The receiver as `super` gives it: member lookup skips the first `skip` classes of its order. */
  | { kind: 'super'; instance: InstanceType; isStatic: boolean; skip: number }
  /** `object[key]` as a type, waiting for the variables in it. */
  | { kind: 'lookup'; object: Type; key: Type };

export const UNKNOWN: Type = { kind: 'unknown' };
export const OUTSIDE_TYPE: Type = { kind: 'outside' };
export const NOTHING: Type = { kind: 'nothing' };

/** Inference can generate ever more types from a few generic declarations, so a union of such types is cut early. */
const MAX_OPTIONS = 24;
/** A union of different classes or strings is only as long as its source text, so it gets a higher limit. */
const MAX_DISTINCT_OPTIONS = 400;
const MAX_COMPARED_DEPTH = 4;

export function merged(first: TypeArguments, second: TypeArguments): TypeArguments {
  return copyMap(second, copyMap(first));
}

export function optionsOf(type: Type): readonly Type[] {
  return type.kind === 'union' ? type.options : [type];
}

/** A module and its variants, with the module itself first. */
export function variantsOf(module: ModuleType): readonly ModuleType[] {
  return module.variants ? [{ ...module, variants: undefined }, ...module.variants] : [module];
}

export function union(types: readonly Type[]): Type {
  if (types.length === 1) return types[0]!;
  const options: Type[] = [];
  for (const type of types) {
    const hasRoom =
      type.kind === 'union' ? type.options.every((option) => addOption(options, option)) : addOption(options, type);
    if (!hasRoom) return { kind: 'union', options: [...options, UNKNOWN] };
  }
  return options.length > 1 ? { kind: 'union', options } : (options[0] ?? NOTHING);
}

function addOption(options: Type[], option: Type): boolean {
  if (option.kind === 'nothing') return true;
  for (let i = 0; i < options.length; i++) if (sameType(option, options[i]!)) return true;
  const limit = options.length < MAX_OPTIONS || !isDistinct(option, options) ? MAX_OPTIONS : MAX_DISTINCT_OPTIONS;
  return options.length < limit && options.push(option) > 0;
}

function isDistinct(option: Type, options: readonly Type[]): boolean {
  if (option.kind !== 'instance') return option.kind === 'text';
  return !options.some((other) => other.kind === 'instance' && other.shape === option.shape);
}

export function intersection(types: readonly Type[]): Type {
  if (types.length === 1) return types[0]!;
  const known: Type[] = [];
  for (const type of types) {
    if (type.kind === 'intersection') for (const option of type.options) known.push(option);
    else if (type.kind !== 'nothing') known.push(type);
  }
  return known.length > 1 ? { kind: 'intersection', options: known } : (known[0] ?? NOTHING);
}

export function mapOptions(type: Type, map: (option: Type) => Type): Type {
  return type.kind === 'union' ? union(type.options.map(map)) : map(type);
}

/** Whether nothing useful is known. */
export function isVague(type: Type): boolean {
  if (type.kind === 'variable') return type.declaration.kind === 'parameter';
  return type.kind === 'unknown' || type.kind === 'nothing';
}

export function sameType(a: Type, b: Type, depth = 0): boolean {
  if (a === b) return true;
  if (depth > MAX_COMPARED_DEPTH) return false;
  switch (a.kind) {
    case 'instance':
      return b.kind === 'instance' && a.shape === b.shape && sameArguments(a.args, b.args, depth);
    case 'function':
      return b.kind === 'function' && a.declarations[0] === b.declarations[0] && sameArguments(a.args, b.args, depth);
    case 'computed':
      return b.kind === 'computed' && a.operation === b.operation && sameArguments(a.args, b.args, depth);
    case 'module':
      return b.kind === 'module' && a.key === b.key;
    case 'outside':
      return b.kind === 'outside' && a.name === b.name && sameDescribed(a.described, b.described, depth);
    case 'text':
      return b.kind === 'text' && a.text === b.text;
    case 'variable':
      return b.kind === 'variable' && a.declaration === b.declaration;
    case 'class':
      return b.kind === 'class' && sameType(a.instance, b.instance, depth);
    case 'self':
      return b.kind === 'self' && a.instance.shape === b.instance.shape;
    case 'tuple':
      return b.kind === 'tuple' && sameList(a.items, b.items, depth);
    case 'union':
    case 'intersection':
      return b.kind === a.kind && sameList(a.options, b.options, depth);
    default:
      return false;
  }
}

function sameDescribed(a: Described | undefined, b: Described | undefined, depth: number): boolean {
  if (!a || !b) return a === b;
  return a.type === b.type && sameList([a.subject ?? NOTHING, ...a.mixes], [b.subject ?? NOTHING, ...b.mixes], depth);
}

function sameList(a: readonly Type[], b: readonly Type[], depth: number): boolean {
  return a.length === b.length && a.every((type, index) => sameType(type, b[index]!, depth + 1));
}

function sameArguments(a: TypeArguments, b: TypeArguments, depth: number): boolean {
  if (a.size !== b.size) return false;
  for (const [key, type] of a) {
    const other = b.get(key);
    if (!other || !sameType(type, other, depth + 1)) return false;
  }
  return true;
}

/** Whether a declaration is in a prelude, which describes the standard library and has no nodes in the graph. */
export function isBuiltin(declaration: Declaration): boolean {
  return declaration.scope.file.path[0] === '<';
}

export function isInterface(declaration: Declaration): boolean {
  return (declaration.flags & (Flag.Interface | Flag.Structural)) !== 0;
}

/** Whether a declaration is structural or local. It can then mention any type variable of the code around it. */
export function isInline({ flags, scope }: Declaration): boolean {
  return (flags & Flag.Structural) !== 0 || scope.kind === 'local';
}

export function isMethod({ kind, flags }: Declaration): boolean {
  return kind === 'function' && !(flags & Flag.Getter);
}

/** Whether the type waits for type arguments, so that nothing can be computed from it yet. */
export function isPending(type: Type): boolean {
  if (type.kind === 'computed') return !type.operation.memberType || isPending(type.operation.apparent(type.args));
  return type.kind === 'variable' || type.kind === 'self' || type.kind === 'lookup';
}
