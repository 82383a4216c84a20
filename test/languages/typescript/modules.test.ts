import assert from 'node:assert/strict';
import { snapshotOf } from '../../support/project';
import { checkEdges } from '../support';

describe('TypeScript modules', () => {
  it('follows barrels, renames, default and namespace exports', () =>
    checkEdges(`
      -- app.ts --
      import { sum, text, type Price as Cost } from './lib'; // => imports lib/index.ts, imports lib/text.ts, imports total, imports Price
      import shout from './lib/text.js';
      export const pay = (cost: Cost) => sum(); // => total, references Price
      export const rehearse = (sum: () => void) => sum();
      text.center(); // => center
      shout(); // => default
      -- lib/index.ts --
      export * from './money';
      export * as text from './text';
      -- lib/money.ts --
      export { default as sum } from './sum';
      export * from './index';
      export interface Price {}
      -- lib/sum.ts --
      export default function total() {}
      -- lib/text.ts --
      export function center() {}
      export default () => {};
    `));

  it('reads paths, baseUrl, extends and references, with comments', () =>
    checkEdges(`
      -- tsconfig.base.json --
      { // shared
        "compilerOptions": { "baseUrl": "libs", "paths": { "@/*": ["common/*"], "@/theme/*": ["skin/*"], }, }, }
      -- web/tsconfig.json --
      { "files": [], "references": [{ "path": "./tsconfig.app.json" }] }
      -- web/tsconfig.app.json --
      { "extends": "../tsconfig.base" }
      -- web/main.ts --
      import { today } from '@/clock';
      import { accent } from '@/theme/palette';
      import { plain } from 'plain';
      today(); // => today
      accent(); // => libs/skin/palette.ts#accent
      plain(); // => plain
      -- libs/common/clock.ts --
      export function today() {}
      -- libs/common/theme/palette.ts --
      export function accent() {}
      -- libs/skin/palette.ts --
      export function accent() {}
      -- libs/plain.ts --
      export function plain() {}
    `));

  it('maps a workspace package through exports and imports, and built output back to its source', () =>
    checkEdges(`
      -- app/package.json --
      { "name": "app", "imports": { "#util/*": "./src/util/*.js" } }
      -- app/src/main.ts --
      import { quote } from '@shop/pricing';
      import { rate } from '@shop/pricing/tax';
      import { pad } from '#util/pad';
      import { join } from 'path';
      quote(rate(pad(join()))); // => quote, rate, pad
      -- app/src/util/pad.ts --
      export function pad() {}
      -- app/src/path.ts --
      export function join() {}
      -- pricing/package.json --
      { "name": "@shop/pricing", "exports": { ".": { "types": "./dist/index.d.ts", "import": "./dist/esm/index.mjs" }, "./tax": "./built/vat.js" } }
      -- pricing/tsconfig.json --
      { "compilerOptions": { "outDir": "built", "rootDir": "code" } }
      -- pricing/src/index.ts --
      export function quote() {}
      -- pricing/code/vat.ts --
      export function rate() {}
    `));

  it('merges namespaces, interfaces and augmentations', () =>
    checkEdges(`
      -- shape.ts --
      export interface Shape { area(): number }
      export interface Shape { name(): string }
      export namespace Shape { export function unit(): Shape { return make(); } } // => Shape.make
      export namespace Shape { export function make(): Shape {} }
      export namespace Deep.Down { export function dig() {} }
      -- extra.ts --
      declare module './shape' { interface Shape { draw(): void } }
      declare global { interface Window { bridge: { ping(): void } & Bridge } function log(): void }
      export interface Bridge { send(): void }
      -- use.ts --
      import { Shape, Deep } from './shape';
      Shape.unit().name(); // => Shape.unit, Shape.name
      Shape.make().draw(); // => Shape.make, Shape.draw
      Deep.Down.dig(); // => Deep.Down.dig
      window.bridge.send(); // => Bridge.send
      log(); // => log
      globalThis.log(); // => log
    `));

  it('follows dynamic imports', () =>
    checkEdges(`
      -- main.ts --
      export async function run() {
        const { render: draw } = await import('./pdf');
        draw(); // => render
        (await import('./pdf')).render(); // => render
        import('./pdf').then((pdf) => pdf.render()); // => render
      }
      -- pdf.ts --
      export function render() {}
    `));

  it('reads CommonJS in its usual shapes', () =>
    checkEdges(`
      -- app.js --
      const slugify = require('./slug');
      const { clip: teaser, pad } = require('./text');
      const stamp = require('./dates').stamp;
      const all = require('./all');
      const helpers = require('./helpers');
      slugify(); // => toSlug
      slugify.strict(); // => strict
      teaser(pad(stamp())); // => shorten, pad, stamp
      all.slug(); // => slug, references toSlug
      helpers.list.flatten(); // => list.flatten
      helpers.first(); // => first
      -- slug.js --
      module.exports = function toSlug() {};
      module.exports.strict = () => {};
      -- text.js --
      function shorten() {}
      module.exports = { clip: shorten, pad() {} };
      -- dates.js --
      exports.stamp = function () { return exports.now(); }; // => now
      exports.now = () => 0;
      -- all.js --
      exports.slug = require('./slug');
      -- helpers.js --
      const helpers = module.exports;
      helpers.first = () => {};
      helpers.list = {};
      helpers.list.flatten = function () {};
    `));

  it('reads constructor functions and prototypes', () =>
    checkEdges(`
      -- shapes.js --
      function Pen() {}
      Pen.prototype.stroke = function () {};
      function Shape() { this.pen = new Pen(); } // => Pen
      Shape.prototype = { draw() { this.pen.stroke(); } }; // => Pen.stroke
      Shape.kind = function () {};
      function Circle() { Shape.call(this); } // => Shape
      Circle.prototype = Object.create(Shape.prototype); // => extends Shape
      Circle.prototype.fill = function () { this.draw(); this.constructor.kind(); }; // => Shape.draw, Shape.kind
      new Circle().fill(); // => Circle, Circle.fill
      module.exports = Circle;
    `));

  it('reads the scripts of Vue and Svelte files, and the names in their markup', () =>
    checkEdges(`
      -- Page.vue --
      <template>
        <price-tag :value="total(3)" /> <!-- => Tag.svelte, total -->
        <p @click="save">{{ 'total()' }} {{ item.total() }}</p> <!-- => references save, ?total -->
      </template>
      <script setup lang="ts">
      import PriceTag from './Tag.svelte';
      import { total } from './money';
      const save = (): number => total(1); // => total
      </script>
      -- Tag.svelte --
      <script>
        import * as money from './money';
      </script>
      <b>{money.total(2)}</b> <!-- => total -->
      -- Options.vue --
      <template><b @click="reset()" /></template> <!-- => default.reset -->
      <script>export default { methods: { reset() {} } };</script>
      -- money.ts --
      export function total(n: number) { return n; }
    `));

  it('names what it cannot follow', async () => {
    const { graph, problems } = await snapshotOf(`
      -- tsconfig.json --
      { "extends": "./tsconfig.json", "compilerOptions": }
      -- src/a.ts --
      import './gone';
      import './style.css';
      import 'react';
      export const load = (name: string) => import('./plugins/' + name);
      const handlers = { onSave() {} };
      export const fire = (event: string) => handlers[\`on\${event}\`]();
    `);
    assert.deepEqual(
      graph.file('src/a.ts')!.blindSpots.map(({ line, kind, prefix }) => [line, kind, prefix]),
      [
        [1, 'unresolvedImport', undefined],
        [4, 'dynamicImport', 'src/plugins/'],
        [6, 'reflection', 'on'],
      ],
    );
    assert.match(
      problems.map(({ file, reason }) => `${file}: ${reason}`).join('\n'),
      /tsconfig.json: not valid JSON at line 1/,
    );
    assert.match(problems.map(({ reason }) => reason).join('\n'), /leads back to itself/);
  });
});
