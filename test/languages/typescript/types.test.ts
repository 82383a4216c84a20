import assert from 'node:assert/strict';
import { snapshotOf } from '../../support/project';
import { checkEdges } from '../support';

const PETS = `
      -- pets.ts --
      export class Cat { kind = 'cat' as const; speak() {} purr(): Cat { return this; } }
      export class Dog { kind = 'dog' as const; speak() {} fetch() {} }`;
const withPets = (source: string, path = 'use.ts') =>
  checkEdges(`${PETS}\n      -- ${path} --\n      import { Cat, Dog } from './pets';${source}`);

describe('TypeScript types', () => {
  it('types fields, parameter properties, getters, this and super', () =>
    withPets(`
      class Home {
        private dog = new Dog(); // => Dog
        constructor(protected readonly cat: Cat) {}
        get pet() { return this.cat; }
        wake() { this.dog.speak(); this.pet.purr().speak(); return this; } // => Dog.speak, Cat.purr, Cat.speak
        static open() { return new this(null!); } // => Home, Home.constructor
      }
      class Farm extends Home { // => extends Home
        constructor() { super(new Cat()); } // => Home, Home.constructor, Cat
        wake() { return super.wake(); } // => Home.wake, overrides Home.wake
        plough = () => this.wake().plough(); // => Farm.wake, Farm.plough
      }
      Home.open().wake(); // => Home.open, Home.wake
    `));

  it('does not take the first items of a long list for all of them', async () => {
    const items = [...Array(20).fill('new Cat()'), 'new Dog()'];
    const { graph } = await snapshotOf(`${PETS}
      -- use.ts --
      import { Cat, Dog } from './pets';
      for (const pet of [${items}]) pet.speak();`);
    assert.equal(graph.unresolvedNamed('speak').length, 1);
  });

  it('keeps a base class ahead of an interface that extends it', () =>
    checkEdges(`
      -- a.ts --
      interface Coded extends Error { code(): number }
      export class Failure extends Error implements Coded { // => implements Coded
        constructor() { super('no'); }
        code() { return 1; } // => overrides Coded.code
      }
    `));

  it('follows destructuring, aliases, casts and await', () =>
    withPets(`
      type Pair = { cat: Cat; dogs: Dog[] };
      async function load() { return { pair: {} as Pair }; }
      export async function run(value: unknown, { cat }: Readonly<Pair>) {
        const { pair: { dogs: [first] } } = await load(); // => load
        first.fetch(); // => Dog.fetch
        cat.speak(); // => Cat.speak
        (value as Pair['cat']).speak(); // => Cat.speak
        const [a, b] = await Promise.all([load(), Promise.resolve(first)]); // => load
        a.pair.cat.purr(); b.fetch(); // => Cat.purr, Dog.fetch
        (null! as Awaited<ReturnType<typeof load>>).pair.cat.purr(); // => Cat.purr
      }
      export const reload = load;
      reload(); // => reload, load
    `));

  it('narrows unions', () =>
    withPets(`
      declare function isCat(pet: unknown): pet is Cat;
      declare function assertDog(pet: unknown): asserts pet is Dog;
      export function run(pet: Cat | Dog, other: any) {
        pet.speak(); // => Cat.speak, Dog.speak
        if (pet instanceof Cat) pet.speak(); // => Cat.speak
        else pet.speak(); // => Dog.speak
        pet.speak(); // => Cat.speak, Dog.speak
        switch (pet.kind) { case 'dog': pet.speak(); } // => Dog.speak
        isCat(other) && other.speak(); // => isCat, Cat.speak
        other.speak(); // => ?speak
        assertDog(other); other.speak(); // => assertDog, Dog.speak
        if (pet.kind !== 'cat') return;
        pet.speak(); // => Cat.speak
        pet = new Dog(); pet.speak(); // => Dog, Dog.speak
      }
    `));

  it('infers generics, overloads and the parameters of callbacks', () =>
    withPets(`
      class Box<T> { constructor(public value: T) {} map<U>(f: (value: T) => U): Box<U> { return null!; } }
      declare function make<T>(kind: new () => T): T;
      declare function pick(kind: 'cat'): Cat;
      declare function pick(kind: 'dog'): Dog;
      declare function pipe<A, B>(value: A, step: (value: A) => B): B;
      declare function lift<A, B>(step: (value: A) => B): (value: A) => B;
      declare function each(visit: (this: Dog) => void): void;
      export function run<T extends Dog>(cat: Cat, dog: T) {
        new Box(cat).map((each) => each.purr()).value.speak(); // => Box, Box.constructor, Box.map, Cat.purr, Cat.speak
        make(Dog).speak(); // => make, Dog.speak
        pick('dog').speak(); // => pick, Dog.speak
        pipe(cat, lift((each) => each.purr())); // => pipe, lift, Cat.purr
        each(function () { this.fetch(); }); // => each, Dog.fetch
        dog.fetch(); // => Dog.fetch
      }
    `));

  it('knows the elements of standard containers', () =>
    withPets(`
      const tag = Symbol();
      export function run(cats: readonly Cat[], dogs: Map<string, Dog>, byName: Record<string, Cat>, held: { [tag]: Dog }) {
        cats.find((cat) => cat.purr())?.speak(); // => Cat.purr, Cat.speak
        for (const [, dog] of dogs) dog.fetch(); // => Dog.fetch
        [...dogs.values()].flatMap((dog) => [dog])[0].speak(); // => Dog.speak
        Object.values(byName).forEach((cat) => cat.speak()); // => Cat.speak
        new Set(cats).forEach((cat) => cat.purr()); // => Cat.purr
        held[tag].fetch(); // => Dog.fetch
      }
    `));

  it('gives a receiver from outside no edge and no gap, and an unknown one a gap', () =>
    withPets(`
      import { client, container } from 'library';
      export function run(names: string[], anything: any) {
        client.fetch(); client.open('x').speak(); names.pop(); globalThis.fetch('x');
        anything.fetch(); // => ?fetch
        client.wrap(new Dog()).fetch(); // => Dog, ?fetch
        container.get(Dog).fetch(); // => ~Dog.fetch, ?fetch
        container.get<Cat>('cat').purr(); // => ~Cat.purr, ?purr
        undeclared(); // => ?undeclared
      }
    `));

  it('reads JSDoc', () =>
    withPets(
      `
      /** @typedef {import('./pets').Dog} Hound */
      /** @import { Cat as Kitten } from './pets' */
      /**
       * @typedef {Object} Options
       * @property {Array.<Kitten>} cats the cats
       */
      /** @template T @param {T[]} items @returns {T} */
      function first(items) {}
      /**
       * @param {?Hound} dog
       * @param {Options} [options]
       * @param {function(Cat): void} visit
       */
      export function run(dog, { cats }, visit, other) {
        dog.fetch(); // => Dog.fetch
        first(cats).purr(); // => first, Cat.purr
        /** @type {Map<string, readonly Dog[]>} */
        const packs = other;
        packs.get('a').some((each) => each.speak()); // => Dog.speak
        return (/** @type {Cat} */ (other)).speak(); // => Cat.speak
      }
      class Home {
        constructor() { this.cat = new Cat(); this.wake = this.wake.bind(this); } // => Cat
        wake() { this.cat.speak(); this.wake(); } // => Cat.speak, Home.wake
      }
      let late;
      late = new Dog(); // => Dog
      export const later = () => late.fetch(); // => Dog.fetch
    `,
      'use.js',
    ));

  it('links decorators, JSX, values and object literals that implement a type', () =>
    withPets(
      `
      declare function tracked(...args: unknown[]): any;
      interface Visitor { visit(cat: Cat): void }
      const LIMIT = 3;
      @tracked // => tracked
      class Page { @tracked() draw() {} } // => tracked
      const List = (props: { onPick: (dog: Dog) => void }) => <ul />;
      function section() {}
      export const view = () => <section><List onPick={(dog) => dog.fetch()} /></section>; // => List, Dog.fetch
      export const visitor: Visitor = { visit(cat) { cat.purr(); } }; // => Cat.purr, overrides Visitor.visit
      export const limited = () => [LIMIT].map(section); // => references LIMIT, references section
    `,
      'use.tsx',
    ));

  it('sees the assignments that run before a use although they are written elsewhere', () =>
    checkEdges(`
      -- a.ts --
      class A { f() {} }
      class B { f() {} }
      function rounds(a: A, b: B, items: number[]) {
        let x: A | B = a;
        for (const _ of items) {
          x.f(); // => A.f, B.f
          x = b;
          x.f(); // => B.f
        }
      }
      function left(a: A, b: B, items: number[]) {
        let x: A | B = a;
        while (items.length) if (items[0]) { x = b; break; }
        x.f(); // => A.f, B.f
      }
      function handled(a: A, b: B) {
        let x: A | B = a;
        try { x = b; } catch { x.f(); } // => A.f, B.f
      }
      function captured(a: A, b: B) {
        let x: A | B = a;
        const later = [() => x.f()]; // => A.f, B.f
        x = b;
      }
      function shared(a: A, b: B, items: number[]) {
        let x: A | B = a;
        items.forEach(() => x.f()); // => A.f, B.f
        items.forEach(() => (x = b));
        x.f(); // => A.f, B.f
      }
    `));

  it('uses the type of a cast around a function, an import, an export or a callee', () =>
    checkEdges(`
      -- a.ts --
      interface T {}
      function run() {}
      class C { h = (() => {}) as T; } // => references T
      const m = require('./b') as T; // => references T
      const n: T = require('./b'); // => references T
      (run satisfies T)(); // => run, references T
      (0, run as T)(); // => run, references T
      export default run satisfies T; // => references T
      -- b.ts --
      export {};
    `));
});
