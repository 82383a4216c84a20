import { checkEdges } from '../support';

/** Checks `source` as a file of the namespace `App`, beside a few types to call. */
export const withPets = (source: string) =>
  checkEdges(`
      -- Pets.cs --
      namespace Pets;
      public interface IPet { void Speak(); }
      public class Cat : IPet { // => implements IPet
        public void Speak() {} // => overrides IPet.Speak
        public Cat Purr() => this;
      }
      -- Use.cs --
      using System;
      using System.Collections.Generic;
      using System.Linq;
      using Library;
      using Pets;
      namespace App;${source}`);
