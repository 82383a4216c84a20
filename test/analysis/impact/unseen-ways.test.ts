import assert from 'node:assert/strict';
import { TestFolders } from '../../support/folders';
import { TestProject } from '../../support/project';

describe('ways to a symbol that have no edge', () => {
  it('leave a path open through a template whose name is computed', async () => {
    const { engine } = new TestProject(`
      -- requirements.txt --
      flask
      -- app.py --
      from flask import render_template
      def home(): return render_template('home.html')
      def any_page(name): return render_template(name)
      def other(): pass
      -- main.py --
      from app import home
      home()
      -- templates/home.html --
      <p>{{ 1 }}</p>
    `);
    const verdictFrom = async (from: string) => (await engine.ask('path', { from, to: 'templates/home.html' })).verdict;
    assert.deepEqual([await verdictFrom('any_page'), await verdictFrom('other')], ['UNKNOWN', 'NO_PATH']);
  });

  it('select the tests of each folder for namesakes in unrelated folders', async () => {
    const folder = (name: string) => ({
      [`${name}/package.json`]: '{}',
      [`${name}/cart.ts`]: 'export class Cart { sumUp() {} }\n',
      [`${name}/cart.test.ts`]: `import { Cart } from './cart';
        const pay = (cart) => cart.sumUp();
        it('pays', () => pay(new Cart()));`,
    });
    const engine = new TestFolders({ ...folder('api'), ...folder('site') }).engine(['api', 'site']);
    const testsOf = async (target: string) => (await engine.ask('tests', { targets: [target] })).testFiles;
    assert.deepEqual(await testsOf('cart.ts#Cart.sumUp'), ['cart.test.ts']);
    assert.deepEqual(await testsOf('../site/cart.ts#Cart.sumUp'), ['../site/cart.test.ts']);
  });
});
