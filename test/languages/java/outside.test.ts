import assert from 'node:assert/strict';
import { SymbolFlag } from '../../../src/graph/model';
import { snapshotOf, TestProject } from '../../support/project';
import { openAmong, spotLines } from '../outside';
import { checkEdges, checkUpdates } from '../support';

const ROWS = `
      -- shop/Rows.java --
      package shop;
      class Rows {
        Rows() {}
        static int[] prices(int n) { return null; }
        static class Inner { static int[] ALL; }
      }`;

describe('Java and what lies outside its source', () => {
  it('binds the sources of a parameterized test', () =>
    checkEdges(`${ROWS}
      -- shop/PriceTest.java --
      package shop;
      class PriceTest {
        static int[] rows() { return null; }
        static int[] same() { return null; }
        static int[] CASES;
        @MethodSource({ "rows", "shop.Rows#prices(int)" }) // => references PriceTest.rows, references ~Rows.prices
        void first(int n) {}
        @MethodSource // => references PriceTest.same()
        void same(int n) {}
        @FieldSource(value = { "CASES", "shop.Rows$Inner#ALL" }) // => references PriceTest.CASES, references ~Rows.Inner.ALL
        void third(int n) {}
        @Test(dataProvider = "prices", dataProviderClass = Rows.class) // => references Rows, references Rows.prices
        void fourth(int n) {}
      }`));

  it('binds a class that a string names, with its constructors', () =>
    checkEdges(`${ROWS}
      -- Load.java --
      class Load {
        String known = "shop.Rows"; // => references ~Rows, references ~Rows.Rows
        String other = "shop.Rows.missing" + "other.Rows"; // => no references
      }`));

  it('links a string again when what it names comes or goes', () =>
    checkUpdates({ 'Load.java': 'class Load { String name = "shop.Cart#total"; }' }, [
      { 'Cart.java': 'package shop; class Cart {}' },
      { 'Cart.java': 'package shop; class Cart { void total() {} }' },
      { 'Cart.java': 'package other; class Cart { void total() {} }' },
    ]));

  it('takes no missing class below a package of the workspace for a library', async () => {
    const project = `${ROWS}
      -- Use.java --
      import shop.Rows;
      import shop.generated.Mapper;
      import shop.dto.*;
      import shopping.Library;
      class Use { void run() { Mapper.map(); Library.get(); } } // => ?map`;
    await checkEdges(project);
    assert.deepEqual(await spotLines(project, 'Use.java', 'unresolvedImport'), [2, 3]);
  });

  it('leaves open what a framework may find by an annotation on it or on its class', async () => {
    const project = `
      -- pom.xml --
      <project />
      -- Beans.java --
      @Entity class Pet { public String getName() { return ""; } private void unused() {} }
      @Deprecated @Data class Plain { public int getAge() { return 1; } void rest() {} @Inject Pet pet; }`;
    const open = ['Pet.getName', 'Plain.getAge', 'Plain.pet'];
    assert.deepEqual(await openAmong(project, [...open, 'Pet.unused', 'Plain.rest']), open);
  });

  it('knows that the standard library calls the methods of its own interfaces', async () => {
    const { graph } = await snapshotOf({
      'Task.java': 'class Task implements Runnable { public void run() {} void help() {} } class Own { void run() {} }',
    });
    const implicit = [...graph.nodes()].filter(({ symbol }) => symbol.flags & SymbolFlag.Implicit);
    assert.deepEqual(
      implicit.map(({ symbol }) => symbol.id),
      ['Task.java#Task.run'],
    );
  });

  it('doubts a call on a field of a library’s generic base', async () => {
    const { engine } = new TestProject({
      'Cart.java': 'class Cart { void checkOut() {} }',
      'Page.java': 'import ui.View; class Page extends View<Cart> { void show() { model.checkOut(); } }',
    });
    const { gaps } = await engine.ask('impact', { targets: ['Cart.checkOut'] });
    assert.match(JSON.stringify(gaps), /Page\.java/);
  });
});
