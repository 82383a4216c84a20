import assert from 'node:assert/strict';
import { checkEdges, symbolsOf } from '../support';

describe('TypeScript syntax', () => {
  it('loses nothing to what the grammar rejects', () =>
    checkEdges(`
      -- lib.ts --
      export class Box<T> { open() {} }
      export function f<T>(...args: unknown[]): Box<T> { return null!; }
      -- a.ts --
      export type * from './lib';
      export { f } from './lib' with { type: 'js' };
      import defer * as lib from './lib';
      type Hint = \`use \\\`class\\\` here\`;
      export interface Stream<in out A, out B> { read(): A }
      export interface Attributes {
        id?: string
        in?: Stream<1, 1>
        instanceof(): void
      }
      export const named = (a: Attributes) => a.in!.read() + a.instanceof(); // => Stream.read, Attributes.instanceof
      export class Store { static accessor size = lib.f(); } // => f
      export const map: {
        <A>(self: A): Stream<A, A>
        /** Curried. */
        <A, B>(
          self: A
        ): Stream<A, B>
        <A>(): void
      } = lib.f(); // => f
      export function use(box: import('./lib').Box<string>, boxes: import('./lib').Box<string>[]) {
        box.open(); // => Box.open
        for (using each of boxes) each.open(); // => Box.open
        lib.f<typeof import('./lib')>(); // => f
        map(1).read(); // => map, Stream.read
      }
      -- b.tsx --
      import { f } from './lib';
      export const view = () => <a href="?a=1&b=2">salt & pepper {f()}</a>; // => f
    `));

  it('loses nothing to what the grammar misreads', () =>
    checkEdges(`
      -- a.ts --
      class Box { open() { return 1; } }
      function f<T>(...args: unknown[]): Box { return null!; }
      export async function run(box?: Box) {
        (await f<string>(1)).open(); // => f, Box.open
        if (!f<string>(1)) return; // => f
        using held = f(); // => f
        held.open(); // => Box.open
        f<Box>\`text\`; // => f
        return 1 - box!.open(); // => Box.open
      }
    `));

  it('names symbols by their enclosing declarations', async () => {
    const symbols = await symbolsOf(
      `
      -- a.ts --
      export function f(a: string): void;
      export function f(a: unknown) { const local = 1; const inner = () => {}; }
      export class A { static make() {} make() {} get size() { return 1; } set size(n) {} constructor(private id: string) {} }
      export interface Port { open(): void }
      export const Port = Symbol();
      export enum Side { Left }
      export const api = { get() {}, data: 1 };
      `,
      'a.ts',
    );
    assert.deepEqual(symbols, [
      'function f',
      'function f.inner',
      'class A',
      'method A.make',
      'method A.make~2',
      'property A.size',
      'constructor A.constructor',
      'field A.id',
      'interface Port',
      'method Port.open',
      'enum Side',
      'field Side.Left',
      'variable api',
      'method api.get',
    ]);
  });

  it('gives a method the plain id where a field shares its name', async () => {
    const symbols = await symbolsOf('-- a.ts --\nclass A { static size = 1; size() {} }', 'a.ts');
    assert.deepEqual(symbols, ['class A', 'field A.size~field', 'method A.size']);
  });

  it('makes symbols of test cases', async () => {
    const symbols = await symbolsOf(
      `
      -- cart.test.ts --
      describe('cart', () => {
        beforeEach(() => {});
        it.only('adds', function () {});
        test.each([1])('takes %d', () => {});
        it('adds', () => {});
      });
      test('plain', { timeout: 1 }, async (t) => { await t.test('inner', () => {}); /a/.test('a'); });
      `,
      'cart.test.ts',
    );
    assert.deepEqual(symbols, [
      'suite cart',
      'test cart.adds',
      'test cart.takes %d',
      'test cart.adds~2',
      'test plain',
      'test plain.inner',
    ]);
  });
});
