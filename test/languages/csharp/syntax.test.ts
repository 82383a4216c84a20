import assert from 'node:assert/strict';
import { checkEdges, symbolsOf } from '../support';
import { withPets } from './support';

describe('C# 12 to 14', () => {
  it('reads null-conditional assignments', () =>
    withPets(`
      class Home {
        public Cat Pet;
        void Run(Home? home, Cat[]? cats, Cat cat) {
          home?.Pet = cat.Purr(); // => references Home.Pet, Cat.Purr
          cats?[0] ??= cat.Purr(); // => Cat.Purr
        }
      }`));

  it('finds the members of extension blocks', () =>
    withPets(`
      static class Extras {
        extension(Cat cat) {
          public void Nap() { cat.Speak(); } // => Cat.Speak
        }
        extension<T>(List<T> items) where T : IPet {
          public T Head => items[0];
        }
        extension(Cat) {
          public static Cat Stray(int age) => new Cat(); // => Cat
        }
      }
      class Use {
        void Run(Cat cat, List<Cat> cats) {
          cat.Nap(); // => Extras.Nap
          Extras.Nap(cat); // => Extras.Nap
          cats.Head.Purr(); // => references Extras.Head, Cat.Purr
          Cat.Stray(1).Speak(); // => Extras.Stray, Cat.Speak
        }
      }`));

  it('reads params collections, and modifiers on the untyped parameters of a lambda', () =>
    withPets(`
      delegate bool Find(string name, out Cat cat);
      class Use {
        void Feed(params List<Cat> cats) { cats[0].Speak(); } // => Cat.Speak
        void Feed(int a, int b) {}
        void Run<T>(Cat cat) where T : allows ref struct {
          Feed(cat, cat); // => Use.Feed(List<Cat>)
          Find find = (name, out found) => found.Purr() != null; // => Cat.Purr
        }
      }`));

  it('reads slice and positional patterns, empty collections and contextual keywords as names', () =>
    withPets(`
      record Pair(Cat A, Cat B);
      class Use {
        Cat[] Run(Cat[] cats, object o, bool async) {
          if (cats is [var first, .. var rest]) rest[0].Speak(); // => Cat.Speak
          if (o is Pair(Cat a, _) { B: not null } pair) pair.B.Purr(); // => references Pair, references Cat, references Pair.B, Cat.Purr
          async = false;
          return async ? [] : [cats[0].Purr()]; // => Cat.Purr
        }
      }`));

  it('reads a file-based program', () =>
    checkEdges(`
      -- run.cs --
      #!/usr/bin/env dotnet
      #:package Humanizer@2.14.1
      using System;
      Greet(nameof(List<>)); // => Greet
      void Greet(string name) {}`));

  it('names compound assignment operators apart from the plain ones', async () => {
    const source = `
      -- Sum.cs --
      class Sum {
        public static Sum operator +(Sum a, int b) => a;
        public void operator +=(int b) {}
      }`;
    assert.deepEqual(await symbolsOf(source, 'Sum.cs'), [
      'class Sum',
      'method Sum.operator +',
      'method Sum.operator +=',
    ]);
  });
});
