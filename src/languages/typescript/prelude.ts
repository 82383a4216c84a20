/**
 * The parts of the standard library that can hold or return a workspace's own types. A member that is not listed counts
 * as built in, and gives an outside value. `__element` and `__awaited` say what iterating and awaiting give.
 * `__Signal` and `__Ref` stand for libraries' containers (resolve/reactive.ts), and the functions after them are
 * those that the compilers of Vue and Svelte supply.
 */
export const PRELUDE = `
declare class Object {
  toString(): string; hasOwnProperty(key): boolean; valueOf(): any; isPrototypeOf(value): boolean;
  static assign<T, U, V>(target: T, first?: U, second?: V, ...more): T & U & V;
  static freeze<T>(value: T): T; static seal<T>(value: T): T;
  static create(prototype): any; static getPrototypeOf(value): any;
  static defineProperty<T>(value: T, key, descriptor): T; static setPrototypeOf<T>(value: T, prototype): T;
  static keys(value): string[];
  static values<T>(value: T): T[any][];
  static entries<T>(value: T): [string, T[any]][];
  static fromEntries<V>(entries: Iterable<[any, V]>): Record<string, V>;
}
declare class Function {
  bind(receiver, ...args): this; call(receiver, ...args): ReturnType<this>; apply(receiver, args?): ReturnType<this>;
  name: string; length: number; prototype: InstanceType<this>;
}
declare class String implements Iterable<string> {
  split(separator, limit?): string[]; match(pattern): string[]; length: number;
  replace(pattern, by: (match: string, ...groups: string[]) => string): string;
  replaceAll(pattern, by: (match: string, ...groups: string[]) => string): string;
}
declare class Number {} declare class Boolean {} declare class Symbol {} declare class RegExp {} declare class Date {}
declare class Error { message: string; name: string; stack: string; cause: any }
declare namespace JSON { function parse(text, reviver?): any; function stringify(...args): string }
interface Window {} declare const window: Window, globalThis: Window, global: Window;
declare function structuredClone<T>(value: T): T;

type Partial<T> = T; type Required<T> = T; type Readonly<T> = T; type NonNullable<T> = T; type NoInfer<T> = T;
type Pick<T, K> = T; type Omit<T, K> = T; type Exclude<T, U> = T; type Extract<T, U> = T;
type Record<K, V> = { [key: string]: V };
type ReturnType<F> = F['()']; type InstanceType<C> = C['new()']; type Awaited<T> = T['__awaited'];
type Parameters<F> = any[]; type ConstructorParameters<F> = any[]; type ThisType<T> = {};
type ReadonlyArray<T> = Array<T>; type ArrayLike<T> = Array<T>;
type ReadonlyMap<K, V> = Map<K, V>; type ReadonlySet<T> = Set<T>;
type Iterator<T> = Generator<T>; type IterableIterator<T> = Generator<T>; type IteratorObject<T> = Generator<T>;
type AsyncIterable<T> = Iterable<T>; type AsyncIterator<T> = Generator<T>;
type AsyncIterableIterator<T> = Generator<T>; type AsyncGenerator<T> = Generator<T>;
type IteratorResult<T> = { done: boolean; value: T };
type Thenable<T> = PromiseLike<T>;

interface Iterable<T> { __element: T }
interface Generator<T> extends Iterable<T> { next(value?): IteratorResult<T>; toArray(): T[] }
interface PromiseLike<T> {
  __awaited: T;
  then<A = T, B = never>(done?: (value: T) => A, failed?: (reason: any) => B): Promise<Awaited<A> | Awaited<B>>;
}
declare class Promise<T> implements PromiseLike<T> {
  constructor(run: (resolve: (value?: T) => void, reject: (reason?: any) => void) => void);
  catch<B = never>(failed: (reason: any) => B): Promise<T | Awaited<B>>;
  finally(run): Promise<T>;
  static resolve<T>(value?: T): Promise<Awaited<T>>;
  static reject(reason?): Promise<never>;
  static all<A, B>(values: [A, B]): Promise<[Awaited<A>, Awaited<B>]>;
  static all<A, B, C>(values: [A, B, C]): Promise<[Awaited<A>, Awaited<B>, Awaited<C>]>;
  static all<T>(values: Iterable<T>): Promise<Awaited<T>[]>;
  static allSettled<T>(values: Iterable<T>): Promise<{ status: string; value: Awaited<T>; reason: any }[]>;
  static race<T>(values: Iterable<T>): Promise<Awaited<T>>;
  static any<T>(values: Iterable<T>): Promise<Awaited<T>>;
}
type __Visit<T, R> = (value: T, index: number, all: T[]) => R;
declare class Array<T> implements Iterable<T> {
  [index: number]: T;
  length: number;
  constructor(...items);
  static isArray(value): value is any[];
  static from<T>(items: Iterable<T>): T[];
  static from<T, U>(items: Iterable<T>, map: (value: T, index: number) => U): U[];
  static of<T>(...items: T[]): T[];
  at(index): T; pop(): T; shift(): T; push(...items: T[]): number; unshift(...items: T[]): number; join(separator?): string;
  slice(...args): T[]; splice(start, count?, ...items: T[]): T[]; concat(...items): T[]; with(index, item: T): T[];
  reverse(): T[]; toReversed(): T[]; toSpliced(...args): T[]; fill<U>(value: U, ...args): (T | U)[];
  sort(compare?: (a: T, b: T) => number): T[]; toSorted(compare?: (a: T, b: T) => number): T[];
  forEach(visit: __Visit<T, void>, receiver?): void;
  some(test: __Visit<T, any>, receiver?): boolean; every(test: __Visit<T, any>, receiver?): boolean;
  map<U>(map: __Visit<T, U>, receiver?): U[];
  flatMap<U>(map: __Visit<T, U[] | U>, receiver?): U[];
  flat(depth?): T[any][];
  filter<S = T>(test: (value: T, index: number, all: T[]) => value is S, receiver?): S[];
  find<S = T>(test: (value: T, index: number, all: T[]) => value is S, receiver?): S;
  findLast<S = T>(test: (value: T, index: number, all: T[]) => value is S, receiver?): S;
  findIndex(test: __Visit<T, any>): number; findLastIndex(test: __Visit<T, any>): number;
  reduce<U = T>(step: (result: U, value: T, index: number) => U, start?: U): U;
  reduceRight<U = T>(step: (result: U, value: T, index: number) => U, start?: U): U;
  keys(): Generator<number>; values(): Generator<T>; entries(): Generator<[number, T]>;
}
declare class Map<K, V> implements Iterable<[K, V]> {
  constructor(entries?: Iterable<[K, V]>);
  static groupBy<K, T>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]>;
  get(key: K): V; set(key: K, value: V): this;
  forEach(visit: (value: V, key: K, all: Map<K, V>) => void, receiver?): void;
  keys(): Generator<K>; values(): Generator<V>; entries(): Generator<[K, V]>;
}
declare class WeakMap<K, V> { constructor(entries?: Iterable<[K, V]>); get(key: K): V; set(key: K, value: V): this }
declare class Set<T> implements Iterable<T> {
  constructor(items?: Iterable<T>);
  add(item: T): this;
  forEach(visit: (value: T, same: T, all: Set<T>) => void, receiver?): void;
  keys(): Generator<T>; values(): Generator<T>; entries(): Generator<[T, T]>;
  union(other): Set<T>; intersection(other): Set<T>; difference(other): Set<T>;
}
interface __Signal<T> { (): T; set(value: T): void; update(change: (value: T) => T): void; asReadonly(): __Signal<T> }
interface __Ref<T> { value: T }
declare function defineProps<T>(...args): T; declare function withDefaults<T>(props: T, defaults): T;
declare function defineModel<T>(...args): __Ref<T>;
declare function defineEmits(...args); declare function defineExpose(...args);
declare function defineOptions(...args); declare function defineSlots(...args);
declare function $state<T>(value?: T): T; declare namespace $state { function raw<T>(value?: T): T; function snapshot<T>(value: T): T }
declare function $derived<T>(value: T): T; declare namespace $derived { function by<T>(compute: () => T): T }
declare function $effect(run); declare namespace $effect { function pre(run); function root(run) }
declare function $props<T>(): T; declare function $bindable<T>(value?: T): T;
declare class WeakSet<T> {}
declare class WeakRef<T> { constructor(target: T); deref(): T }
`;
