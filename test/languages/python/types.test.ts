import { snapshotOf } from '../../support/project';
import assert from 'node:assert/strict';
import { SymbolFlag } from '../../../src/graph/model';
import { checkEdges, symbolsOf } from '../support';

const withPets = (source: string) =>
  checkEdges(`
      -- pets.py --
      class Cat:
          def speak(self): ...
          def purr(self): return self
      class Dog:
          def speak(self): ...
          def fetch(self): ...
      -- use.py --
      from typing import *
      from pets import Cat, Dog${source}`);

describe('Python types', () => {
  it('types self, cls, assigned fields and properties', () =>
    withPets(`
      class Home:
          kind = Dog
          def __init__(self):
              self.cat = Cat() # => Cat
          @property
          def pet(self): return self.cat
          @classmethod
          def open(cls): return cls() # => Home, Home.__init__
          def wake(self):
              self.pet.purr().speak() # => Cat.purr, Cat.speak
              self.kind().fetch() # => Home.kind, Dog, Dog.fetch
              return
      class Farm(Home): # => extends Home
          def plough(self): ...
      Farm.open().plough() # => Home.open, Farm.plough
      Farm() # => Farm, Home.__init__
    `));

  it('follows the method resolution order, and joins a mixin to the base that it overrides', async () => {
    const { graph } = await checkEdges(`
      -- a.py --
      class Base:
          def save(self): ...
          def load(self): ...
      class Left(Base): ...
      class Right(Base):
          def save(self): ... # => overrides Base.save
      class Mixin:
          def load(self): self.save() # => ?save
      class Both(Mixin, Left, Right):
          def save(self):
              super().save() # => Right.save
              super(Right, self).save() # => Base.save
              self.load() # => Mixin.load
    `);
    const overridden = graph.node('a.py#Mixin.load')!.outgoing.map(({ kind, to }) => `${kind} ${to.symbol.id}`);
    assert.deepEqual(overridden, ['calls a.py#Both.save', 'overrides a.py#Base.load']);
  });

  it('follows assignments and tests through a function', () =>
    withPets(`
      def run(pet: Cat | Dog, other, flag, fallback=Dog()): # => Dog
          pet.speak() # => Cat.speak, Dog.speak
          if isinstance(pet, Cat):
              pet.speak() # => Cat.speak
          other.speak() # => ?speak
          fallback.fetch() # => ~Dog.fetch, ?fetch
          other = Cat() # => Cat
          other.speak() # => Cat.speak
          if flag:
              other = Dog() # => Dog
          other.speak() # => Cat.speak, Dog.speak
          match flag:
              case Dog() as dog:
                  dog.speak() # => Dog.speak
          assert not isinstance(pet, Cat)
          pet.speak() # => Dog.speak
    `));

  it('knows containers, generics, await and context managers', () =>
    withPets(`
      from contextlib import contextmanager
      import copy
      T = TypeVar("T")
      class Box(Generic[T]):
          def get(self) -> T: ...
          def again(self) -> Self: ...
      def make(kind: Type[T]) -> T: ...
      def same(value): return value
      async def load() -> Optional[Cat]: ...
      @contextmanager
      def kennel():
          yield Dog() # => Dog
      def each(visit: Callable[[Dog], None]): ...
      async def run(cats: List[Cat], dogs: dict[str, Dog], box: Box[Dog], anything):
          [cat.purr() for cat in sorted(cats, key=lambda each: each.speak())] # => Cat.purr, Cat.speak
          for index, (name, dog) in enumerate(dogs.items()):
              dog.fetch() # => Dog.fetch
          box.again().get().speak() # => Box.again, Box.get, Dog.speak
          make(Cat).speak() # => make, Cat.speak
          same(copy.copy(dogs["a"])).speak() # => same, Dog.speak
          (await load()).purr() # => load, Cat.purr
          cast("Dog", anything).speak() # => Dog.speak
          each(lambda dog: dog.fetch()) # => each, Dog.fetch
          with kennel() as dog: # => kennel
              return [*dog.speak()], [*same(cats)] # => Dog.speak, same
    `));

  it('gives a receiver from outside no edge and no gap, and trusts no table of many kinds', () =>
    withPets(`
      import requests, threading
      class Worker(threading.Thread):
          def go(self): self.fetch()
      class Fish: ...
      class Bird: ...
      KINDS = {"a": Cat, "b": Dog, "c": Fish, "d": Bird}
      def run(name):
          requests.Session().fetch(); {}.get(name); "a".join([])
          KINDS[name]().speak() # => ?speak
    `));

  it("reads a name in a class's body as the outer one until the class binds it", () =>
    withPets(`
      class Row:
          Cat: Cat # => references Cat
          def feed(self): self.Cat.purr() # => Cat.purr
    `));

  it('knows the constructors that dataclasses and named tuples get', async () => {
    const snapshot = await withPets(`
      from dataclasses import dataclass, field
      class Pair(NamedTuple):
          cat: Cat
          dog: Dog
      @dataclass
      class Home:
          rooms: list = field(init=False)
          cat: Cat
          size: int = 1
      @dataclass
      class Farm(Home):
          dog: Dog = None
      def run(pair: Pair):
          cat, dog = pair
          dog.speak() # => Dog.speak
          Home(cat), Farm(cat, 2, dog), Home() # => Home, Farm
    `);
    const text = snapshot.text('use.py')!;
    const misfits = ['Home(cat)', 'Farm(cat', 'Home()'].map((call) =>
      snapshot.linker().misfit('use.py', text.indexOf(call)),
    );
    assert.deepEqual(misfits, [undefined, undefined, 'lacks the argument `cat`']);
  });

  it('marks the class and methods that a base from outside may use', async () => {
    const { graph } = await withPets(`
      import threading
      class Worker(threading.Thread): # => no references
          def run(self): Cat() # => Cat
          def __rest(self): ...
    `);
    const marked = [...graph.nodes()].filter(({ symbol }) => symbol.flags & SymbolFlag.ForLibrary);
    assert.deepEqual(
      marked.map(({ symbol }) => symbol.id),
      ['use.py#Worker', 'use.py#Worker.run'],
    );
  });

  it('loses nothing to what the grammar rejects', () =>
    checkEdges(`
      -- a.py --
      lazy import b
      class Box[T = int]:
          def open(self):
              return (b.
        one() + # => one
        b.one()) # => one
          def close(self): self.open() # => Box.open
      -- b.py --
      def one(): ...
    `));

  it('makes symbols of tests, and links their fixtures', async () => {
    const project = `
      -- conftest.py --
      import pytest
      class Cart:
          def total(self): ...
      @pytest.fixture
      def cart():
          yield Cart() # => Cart
      -- tests/test_cart.py --
      import pytest, unittest
      @pytest.fixture(name="cart")
      def filled(cart): return cart # => cart
      @pytest.mark.parametrize("size", [1])
      def test_total(cart, size, tmp_path): # => filled
          cart.total() # => Cart.total
      class CartTest(unittest.TestCase):
          def setUp(self): ...
          def test_empty(self): ...
    `;
    await checkEdges(project);
    assert.deepEqual(await symbolsOf(project, 'tests/test_cart.py'), [
      'function filled',
      'test test_total',
      'class CartTest',
      'method CartTest.setUp',
      'test CartTest.test_empty',
    ]);
  });
});

describe('an assignment through `type(self)`', () => {
  it('declares no alias of a type', async () => {
    const { graph } = await snapshotOf({ 'a.py': 'class A:\n    def count(self):\n        type(self).calls = 1\n' });
    assert.deepEqual(
      graph.nodesIn('a.py').map(({ symbol }) => symbol.id),
      ['a.py', 'a.py#A', 'a.py#A.count'],
    );
  });

  it('sees the assignments that run before a use although they are written elsewhere', () =>
    checkEdges(`
      -- a.py --
      class A:
          def f(self): ...
      class B:
          def f(self): ...
      def rounds(a: A, b: B, items):
          x = a
          for _ in items:
              x.f() # => A.f, B.f
              x = b
              x.f() # => B.f
      def skipped(a: A, b: B, items):
          x = a
          for item in items:
              if item:
                  x = b
                  continue
          x.f() # => A.f, B.f
      def handled(a: A, b: B):
          x = a
          try:
              x = b
          except ValueError:
              x.f() # => A.f, B.f
      def cleaned(a: A, b: B):
          x = a
          try:
              x = b
              return
          finally:
              x.f() # => A.f, B.f
      def captured(a: A, b: B):
          x = a
          later = [lambda: x.f()] # => A.f, B.f
          x = b
      def shared(a: A, b: B):
          x = a
          def swap():
              nonlocal x
              x = b
          x.f() # => A.f, B.f
    `));

  it('takes no undeclared exception for a built-in one', () =>
    checkEdges(`
      -- a.py --
      def pay():
          raise KeyError()
          raise PaymentError() # => ?PaymentError
    `));
});
