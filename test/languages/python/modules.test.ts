import assert from 'node:assert/strict';
import { snapshotOf } from '../../support/project';
import { checkEdges } from '../support';

describe('Python modules', () => {
  it('follows relative imports, re-exports, star imports and __all__', () =>
    checkEdges(`
      -- main.py --
      import radio.dial as dial
      import radio
      from radio import mute, seek
      seek(mute()) # => find, radio/volume.py#mute
      radio.echo(radio.dial.find(), dial.find()) # => echo, find
      -- radio/__init__.py --
      from . import dial
      from .dial import find as seek
      from .volume import *
      from .effects import *
      -- radio/dial.py --
      def find():
          from ..radio.volume import mute
          mute() # => radio/volume.py#mute
      -- radio/volume.py --
      def mute(): ...
      -- radio/effects.py --
      __all__ = ["echo"]
      def echo(): ...
      def mute(): ...
    `));

  it('finds src layouts, sibling projects and namespace packages, and not the standard library', () =>
    checkEdges(`
      -- api/pyproject.toml --
      -- api/src/api/__init__.py --
      -- api/src/api/json.py --
      def dumps(): ...
      -- api/src/api/views.py --
      import json
      from core.money import total
      from acme.tax.rates import rate
      def show():
          json.dumps(total(rate())) # => total, rate
      -- api/tests/test_views.py --
      from api.views import show
      def test_show():
          show() # => show
      -- libs/core/core/__init__.py --
      -- libs/core/core/money.py --
      def total(): ...
      -- libs/tax/setup.py --
      -- libs/tax/src/acme/tax/rates.py --
      def rate(): ...
    `));

  it('reads imports under try and TYPE_CHECKING', () =>
    checkEdges(`
      -- a.py --
      from typing import TYPE_CHECKING
      if TYPE_CHECKING:
          from b import Cart
      try:
          from b import fast as encode
      except ImportError:
          def encode(): ...
      def run(cart: "list[Cart] | None"): # => references Cart
          encode(cart[0].total()) # => fast, encode, Cart.total
      -- b.py --
      def fast(): ...
      class Cart:
          def total(self): ...
    `));

  it('names what it cannot follow', async () => {
    const { graph } = await snapshotOf(`
      -- a.py --
      import importlib, os
      from .gone import x
      class Visitor:
          def visit(self, kind):
              getattr(os, kind)
              getattr(self, "visit_" + kind)()
              importlib.import_module(f"plugins.{kind}")
    `);
    assert.deepEqual(
      graph.file('a.py')!.blindSpots.map(({ line, kind, prefix, within }) => [line, kind, prefix, within]),
      [
        [2, 'unresolvedImport', undefined, undefined],
        [6, 'reflection', 'visit_', ['a.py#Visitor']],
        [7, 'dynamicImport', 'plugins/', undefined],
      ],
    );
  });
});
