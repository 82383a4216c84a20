import { checkEdges } from '../support';

const PETS = `
      -- pets.ts --
      export class Cat { kind = 'cat' as const; speak() {} }
      export class Dog { kind = 'dog' as const; speak() {} }
      export class Basket { open() {} }
      export class Kennel { open() {} }
      export class Home { cat: Cat; feed() {} }`;
const withPets = (source: string) =>
  checkEdges(`${PETS}\n      -- use.ts --\n      import { Basket, Cat, Dog, Home, Kennel } from './pets';${source}`);

describe('TypeScript types that are computed', () => {
  it('chooses a branch by a tag or a missing member, and keeps both where it cannot tell', () =>
    withPets(`
      type BedOf<T> = T extends { kind: 'cat' } ? Basket : T extends { kind: 'dog' } ? Kennel : never;
      type Fed<T> = T extends { dinner: string } ? Basket : Kennel;
      type MaybeFed<T> = T extends { dinner?: string } ? Basket : never;
      function use<T>(cat: BedOf<Cat>, dog: BedOf<Dog>, both: BedOf<Cat | Dog>, any: BedOf<T>, a: Fed<Cat>, b: MaybeFed<Cat>) {
        cat.open(); // => Basket.open
        dog.open(); // => Kennel.open
        both.open(); // => Basket.open, Kennel.open
        any.open(); // => Basket.open, Kennel.open
        a.open(); // => Kennel.open
        b.open(); // => Basket.open
      }
    `));

  it('infers from promises, results and parameters', () =>
    withPets(`
      type Inside<T> = T extends Promise<infer U> ? U : never;
      type Made<T> = T extends (...args: any[]) => infer R ? R : never;
      type All<U> = (U extends any ? (each: U) => void : never) extends (each: infer I) => void ? I : never;
      function use(cat: Inside<Promise<Cat>>, dog: Made<() => Dog>, all: All<Cat | Kennel>) {
        cat.speak(); // => Cat.speak
        dog.speak(); // => Dog.speak
        all.speak(); all.open(); // => Cat.speak, Kennel.open
      }
    `));

  it('gives each member of a mapped type its own type', () =>
    withPets(`
      type Beds<T> = { [K in keyof T]: T[K] extends { kind: 'dog' } ? Kennel : never };
      type Lazy<T> = { [K in keyof T]: Promise<T[K]> };
      declare function lazy<T>(value: T): Lazy<T>;
      async function use(beds: Beds<{ rex: Dog }>, home: Home) {
        beds.rex.open(); // => Kennel.open
        (await lazy(home).cat).speak(); // => lazy, Cat.speak
      }
    `));

  it('finds a member by a unique symbol, and joins the fields of an intersection', () =>
    withPets(`
      const key = Symbol();
      interface Rooms { [key]: { bed: Basket } }
      function use(room: Rooms[typeof key] & { bed: Cat }) {
        room.bed.open(); room.bed.speak(); // => Basket.open, Cat.speak
      }
    `));

  it('ends on a type that never does', () =>
    withPets(`
      type Deeper<T> = T extends object ? Deeper<T[]> | Deeper<Set<T>> : Cat;
      function use(deep: Deeper<Home>, dog: Dog) {
        deep.purr(); // => ?purr
        dog.speak(); // => Dog.speak
      }
    `));
});

describe("a library's generic that holds a type of the workspace", () => {
  it('hands that type to callbacks, and back from hooks', () =>
    withPets(`
      import { create, createContext, useContext, useSelector, type Hook, type Stream } from 'library';
      const useHome = create<Home>()(() => {});
      const useTyped: Hook<Home> = useSelector;
      const context = createContext<Home>(null);
      function use(dogs: Stream<Dog>) {
        useHome((home) => home.feed()); // => useHome, ~Home.feed, ?feed
        useTyped((home) => home.cat).speak(); // => useTyped, ~Cat.speak, ?speak
        useContext(context).feed(); // => ~Home.feed, ?feed
        dogs.subscribe((dog) => dog.speak()); // => ?subscribe, ~Dog.speak, ?speak
        dogs.pipe(useSelector).subscribe((other) => other.speak()); // => ?pipe, ?subscribe, ?speak
        dogs.reduce((sum, second) => second.speak()); // => ?reduce, ?speak
      }
    `));
});
