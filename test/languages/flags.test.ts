// What analysis needs of a declaration is in its flags, however its signature is spelled or clipped.
import assert from 'node:assert/strict';
import { moduleOf } from '../../src/analysis/symbols/symbols';
import { SymbolFlag } from '../../src/graph/model';
import { snapshotOf } from '../support/project';

async function namesWith(flag: keyof typeof SymbolFlag, project: string): Promise<string[]> {
  const { graph } = await snapshotOf(project);
  return [...graph.nodes()].flatMap(({ symbol }) => (symbol.flags & SymbolFlag[flag] ? symbol.name : [])).sort();
}

describe("a symbol's flags", () => {
  it('say that a field has a value, even one too long to show', async () => {
    const long = `"${'long '.repeat(60)}"`;
    const project = `
      -- A.java --
      class A { String javaField = ${long}; String none; }
      -- a.cs --
      class A { string csharpField = ${long}; string none; }
      -- a.py --
      class A:
          python_field = ${long}
          none: str
      -- a.ts --
      class A { typescriptField = ${long}; none: <T = string>(value: T) => void; }
      -- a.go --
      package a
      type A struct { None int \`check:"min=3"\` }
    `;
    assert.deepEqual(await namesWith('HasValue', project), [
      'csharpField',
      'javaField',
      'python_field',
      'typescriptField',
    ]);
  });

  it('say that a member is optional or protected', async () => {
    const project = `
      -- a.ts --
      interface Shape { label?: string; draw?(): void; scale(scale?: number): void; 'z-index'?: number }
      class Box { protected width = 1; constructor(protected height: number, private depth: number) {} }
    `;
    assert.deepEqual(await namesWith('Optional', project), ['draw', 'label', 'z-index']);
    assert.deepEqual(await namesWith('Protected', project), ['height', 'width']);
  });

  it('say that a class is abstract or an annotation', async () => {
    const project = `
      -- Base.java --
      abstract class Base {} class /* not abstract */ Plain {} @Test @interface Slow {} @interface Note {}
      -- Root.cs --
      abstract class Root {} class FastAttribute : FactAttribute {}
    `;
    assert.deepEqual(await namesWith('Abstract', project), ['Base', 'Root']);
    assert.deepEqual(await namesWith('AnnotationType', project), ['FastAttribute', 'Note', 'Slow']);
    assert.deepEqual(await namesWith('MarksTests', project), ['FastAttribute', 'Slow']);
  });
});

describe('the module of a file', () => {
  it("is its folder only under its own language's name for that", () => {
    const paths = ['a/index.ts', 'a/__init__.py', 'a/mod.rs', 'a/index.py', 'a/mod.go', 'index.ts'];
    assert.deepEqual(paths.map(moduleOf), ['a', 'a', 'a', 'a/index', 'a/mod', 'index']);
  });
});
