import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseFiles } from '../support/project';
import { linksOf, relayout } from './relayout';

const PROJECTS: Record<string, string> = {
  Python: `
    -- shop/__init__.py --
    from . import money
    -- shop/money.py --
    import typing
    from dataclasses import KW_ONLY, dataclass
    class Coin:
        def weigh(self): ...
    class Note:
        @classmethod
        def weigh(cls): ...
    Money: typing.TypeAlias = "Coin | Note"
    @dataclass
    class Purse:
        pair: tuple[Coin, Note]
        _: KW_ONLY
        limit: typing.ClassVar[int] = 3
    def is_coin(thing) -> typing.TypeGuard[Coin]: ...
    def count(purse: Purse, thing, money: Money, *rest, **named):
        last = Coin()
        for each in rest:
            last = Note()
            last = Coin()
        last.weigh()
        purse.pair[-1].weigh()
        money.weigh()
        if is_coin(thing):
            thing.weigh()
    -- shop/testing.py --
    import shop.money
    class Client(shop.money.Coin):
        def test_connection(self): ...
    -- tests/test_money.py --
    import pytest
    from unittest import mock
    from shop.money import (Coin, count)
    @pytest.fixture
    def coin():
        return Coin()
    @pytest.mark.parametrize(["amount", "other"], [(1, 2)])
    def test_count(coin, amount, other):
        with mock.patch("shop.money." "is_coin"):
            count(coin.weigh())
  `,
  'C and C++': `
    -- coin.h --
    #include "weighed.hpp"
    #define GRAMS(coin) weigh_coin(coin)
    struct coin { int (*flip)(struct coin *); int grams; };
    int weigh_coin(struct coin *coin);
    -- coin.c --
    #include "coin.h"
    static int flip(struct coin *coin) { return GRAMS(coin); }
    static struct coin penny = { .flip = flip };
    int weigh_coin(struct coin *coin) { return coin->flip(&penny); }
    -- weighed.hpp --
    namespace shop { class Weighed { public: virtual int weigh() const; Weighed(int grams); }; }
    -- count.cpp --
    #include "weighed.hpp"
    int shop::Weighed::weigh() const { return 1; }
    struct Count : shop::Weighed { Count() : Weighed(1) {} int weigh() const override { return Weighed::weigh(); } };
    int count(std::vector<Count>& all) { for (auto& each : all) each.weigh(); return Count().weigh(); }
  `,
  PHP: String.raw`
    -- money.php --
    <?php
    namespace Shop\Money;
    trait Flips { function flip() {} }
    class Coin {
      use Flips { flip as turn; }
      function __construct(private ?Coin $next = null) {}
      static function mint(): static { return new static(); }
      function weigh() { return $this->next->weigh(); }
    }
    -- tests/CountTest.php --
    <?php
    use Shop\Money\{Coin as Piece};
    class CountTest extends TestCase {
      /** @param Piece[] $coins */
      #[Group('money')]
      function testCount($coins, $thing) {
        foreach ($coins as $key => $coin) $coin->turn();
        if (!$thing instanceof Piece) return;
        array_map([$thing, 'flip'], [Piece::class]);
        (new Piece(next: Piece::mint()))->weigh();
        require __DIR__ . '/../money.php';
      }
    }
  `,
  TypeScript: `
    -- money.ts --
    export interface Weighed { weigh(): number }
    export enum Kind { Coin, Note }
    export abstract class Money<T> implements Weighed {
      static zero = 0;
      constructor(private readonly unit: T, public kind: Kind) {}
      abstract weigh(): number;
      get label(): T { return this.unit; }
    }
    export class Coin extends Money<string> {
      override weigh() { return Money.zero; }
      flip(): this { return this; }
    }
    export default function mint(...units: string[]) { return units.map((unit) => new Coin(unit, Kind.Coin)); }
    export const isCoin = (thing: unknown): thing is Coin => thing instanceof Coin;
    -- count.ts --
    import mint, { isCoin, type Weighed } from './money';
    import * as money from './money';
    export * from './money';
    export async function count(things: Weighed[], pair: [Weighed, money.Coin]) {
      for (const thing of things) {
        if (isCoin(thing)) thing.flip()?.weigh();
      }
      const [first] = mint('a');
      const { Coin } = await import('./money');
      return [first!.label, pair[1].flip(), new Coin('b')];
    }
  `,
  JavaScript: `
    -- money.js --
    function Coin() {}
    Coin.prototype.weigh = function () { return this.flip(); };
    Coin.prototype.flip = function () {};
    module.exports = { Coin, mint() { return new Coin(); } };
    module.exports.melt = (coin) => coin.weigh();
    -- money.test.js --
    const { mint } = require('./money');
    const money = require('./money');
    describe('money', () => {
      beforeEach(() => money.melt());
      it.each([1])('weighs', () => { mint().weigh(); });
    });
  `,
  Go: `
    -- go.mod --
    module example.com/shop
    -- money/money.go --
    package money
    type Weighed interface { Weigh() int }
    type Coin struct { Grams int }
    type Purse[T Weighed] struct { *Coin; items []T }
    const ( Small = iota; Large )
    func (c *Coin) Weigh() int { return c.Grams }
    func Mint(grams ...int) (*Coin, error) { return &Coin{Grams: Small}, nil }
    -- main.go --
    package main
    import cash "example.com/shop/money"
    func count(purse cash.Purse[*cash.Coin], all map[string]cash.Weighed) {
      coin, _ := cash.Mint(cash.Large)
      for _, each := range all {
        switch it := each.(type) {
        case *cash.Coin:
          it.Weigh()
        }
      }
      defer coin.Weigh()
      purse.Weigh()
    }
  `,
  Java: `
    -- shop/money/Coin.java --
    package shop.money;
    import java.util.List;
    public class Coin implements Comparable<Coin> {
      public static final int ZERO = 0;
      public record Pair(Coin left, Coin right) {}
      public enum Kind { SMALL, LARGE }
      public static Coin mint(int grams) { return new Coin(); }
      public static Coin mint(List<String> names, int[] grams, String... rest) { return mint(ZERO); }
      @Override public int compareTo(Coin other) { return weigh(); }
      public int weigh() { return 1; }
    }
    -- shop/Count.java --
    package shop;
    import static shop.money.Coin.mint;
    import shop.money.*;
    class Count extends Coin {
      @Override public int weigh() { return super.weigh(); }
      void run(java.util.List<Coin> coins, Object thing, Coin.Pair pair) {
        for (var coin : coins) coin.compareTo(mint(1));
        if (thing instanceof Coin found) found.weigh();
        coins.forEach(Coin::weigh);
        pair.left().weigh();
      }
    }
  `,
  Rust: `
    -- Cargo.toml --
    [package]
    name = "shop"
    -- src/money.rs --
    pub trait Weighed { fn weigh(&self) -> u32; }
    #[derive(Clone, Default)]
    pub struct Coin { pub grams: u32 }
    pub enum Money { Metal(Coin), Paper { value: u32 } }
    impl Coin { pub(crate) fn mint() -> Option<Self> { Some(Coin { grams: 1 }) } }
    impl Weighed for Coin { fn weigh(&self) -> u32 { self.grams } }
    -- src/lib.rs --
    mod money;
    use crate::money::{self as cash, Coin, Weighed};
    pub fn count<T: Weighed>(all: Vec<cash::Money>, other: &mut T) -> Option<u32> {
        for each in all {
            if let cash::Money::Metal(coin) = each { coin.weigh(); }
        }
        assert_eq!(other.weigh(), 1);
        Some(Coin::mint()?.weigh())
    }
    #[cfg(test)]
    mod tests {
        use super::*;
        #[test]
        fn mints() { Coin::mint(); }
    }
  `,
  'C#': `
    -- Coin.cs --
    namespace Shop.Money;
    public interface IWeighed { int Weigh(); }
    public record Pair(Coin Left, Coin Right);
    public partial class Coin : IWeighed {
      public int Grams { get; set; }
      public virtual int Weigh() => Grams;
      public static Coin Mint(int grams) => new Coin { Grams = grams };
      public static Coin Mint(string[] names, out int grams) { grams = 1; return Mint(grams); }
    }
    public static class Extras { public static void Flip(this Coin coin) {} }
    -- Count.cs --
    using System.Collections.Generic;
    using Shop.Money;
    using static Shop.Money.Coin;
    class Count : Coin {
      public override int Weigh() => base.Weigh();
      void Run(List<Coin> coins, object thing, Pair pair) {
        foreach (var coin in coins) coin.Flip();
        if (thing is Coin found) found.Weigh();
        pair.Left.Flip();
        Mint(1).Weigh();
      }
    }
  `,
};

describe('comments and layout', () => {
  for (const [language, project] of Object.entries(PROJECTS)) {
    it(`never change an edge in ${language}`, async () => {
      const files = parseFiles(project) as Record<string, string>;
      const expected = await linksOf(files);
      assert.ok(expected.some((line) => line.includes(' calls ')));
      const choices = fc.noBias(fc.array(fc.nat(), { minLength: 499, maxLength: 499 }));
      const keepsLinks = fc.asyncProperty(choices, async (chosen) => {
        const rewritten: Record<string, string> = {};
        for (const [path, text] of Object.entries(files)) rewritten[path] = await relayout(path, text, chosen);
        const actual = await linksOf(rewritten);
        const lost = expected.filter((line) => !actual.includes(line));
        const gained = actual.filter((line) => !expected.includes(line));
        if (lost.length || gained.length)
          assert.fail(
            [
              ...lost.map((line) => `- ${line}`),
              ...gained.map((line) => `+ ${line}`),
              ...Object.values(rewritten),
            ].join('\n'),
          );
      });
      await fc.assert(keepsLinks, { seed: 13, numRuns: 10, endOnFailure: true });
    });
  }
});
