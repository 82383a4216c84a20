import assert from 'node:assert/strict';
import { impactOf } from '../../../src/analysis/impact/impact';
import { findPath } from '../../../src/analysis/impact/path';
import { resolveSeeds } from '../../../src/analysis/targets/targets';
import { selectTests } from '../../../src/analysis/tests';
import type { Snapshot } from '../../../src/indexing/snapshot';
import { snapshotOf } from '../../support/project';

describe('a class that fits an interface without naming it', () => {
  let snapshot: Snapshot;
  before(async () => {
    snapshot = await snapshotOf(`
      -- sink.ts --
      export interface Closable { close(): void }
      export interface Sink extends Closable { write(text: string): void; flush?(): void; unused?(): void }
      export interface Options { id: string; label?: string }
      export function drain(sink: Sink, options?: Options) { sink.write(options!.id); sink.flush?.(); sink.close(); }
      -- files.ts --
      export function encode() {}
      export class Plain { id = ''; write() { encode(); } close() {} unused() {} private flush() {} }
      export class Half { write() {} }
      export class Base { write() {} }
      export class Whole extends Base { close() {} }
      export class Apart { write() {} close() {} }
      export const apart = () => new Apart();
      -- named.ts --
      import type { Sink } from './sink';
      export class Named implements Sink { write() {} close() {} }
      -- main.ts --
      import { Half, Plain, Whole } from './files';
      import { drain } from './sink';
      export const make = () => new Plain();
      export function main() { drain(make()); drain(new Whole()); new Half(); }
      -- plain.test.ts --
      import { Plain } from './files';
      import { drain } from './sink';
      class Double { write() {} close() {} }
      it('drains', () => { const plain = new Plain(); plain.write(); drain(new Double()); });
      -- main.test.ts --
      import { main } from './main';
      it('runs', () => main());
      -- Sink.java --
      interface Sink { void emit(); }
      class Printer { public void emit() {} }
      class Main { void run(Sink sink) { sink.emit(); new Printer(); } }
    `);
  });
  const seeds = (target: string) => resolveSeeds(snapshot, [target]);
  const gapsOf = (target: string) =>
    impactOf(snapshot, seeds(target), { direction: 'dependents' }).gaps.map(({ file, line, summary }) =>
      [file, line, summary].join(' '),
    );

  it('gives a gap at the member of the interface, own or inherited', () => {
    assert.deepEqual(gapsOf('Plain.write'), ['sink.ts 2 1 interface member that it may implement']);
    assert.deepEqual(gapsOf('Plain.close'), ['sink.ts 1 1 interface member that it may implement']);
    assert.deepEqual(gapsOf('Base.write'), ['sink.ts 2 1 interface member that it may implement']);
    assert.deepEqual(gapsOf('encode'), ['sink.ts 2 1 interface member that a dependent may implement']);
  });

  const QUIET = {
    'Half.write': 'a required member is missing',
    'Apart.write': 'no code has both the class and the interface',
    'Named.write': 'the class does name it',
    'Plain.flush': 'the member is private',
    'Plain.unused': 'nothing uses the member of the interface',
    'Plain.id': 'one field is all that they share',
    'Double.write': 'a test double would stand behind the product',
    'Printer.emit': 'the language is not TypeScript',
  };
  for (const [target, why] of Object.entries(QUIET)) {
    it(`gives none where ${why}`, () => assert.deepEqual(gapsOf(target), []));
  }

  it('leaves a path through the interface open', () => {
    const verdict = (to: string) => findPath(snapshot, seeds('drain'), seeds(to)).verdict;
    assert.deepEqual([verdict('encode'), verdict('Half.write')], ['UNKNOWN', 'NO_PATH']);
  });

  it('selects the tests that call through the interface', () => {
    assert.deepEqual(selectTests(snapshot, seeds('Plain.write')).testFiles, ['main.test.ts', 'plain.test.ts']);
  });
});
