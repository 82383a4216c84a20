// A small web application, on a framework that has no rules. Only that calls the view, so
// the radius of the view and of `price` is open.
import assert from 'node:assert/strict';
import { TestProject, type Files } from './project';

export const WEB_APP = `
  -- requirements.txt --
  quart
  pytest
  -- shop/__init__.py --
  -- shop/__main__.py --
  from shop.app import app

  app.run()
  -- shop/money.py --
  def price(count):
      return count * 2
  -- shop/app.py --
  from quart import Quart

  from shop.money import price

  app = Quart(__name__)


  @app.route("/cart")
  def show_cart():
      return str(price(3))
  -- tests/test_pages.py --
  from shop.app import app


  def test_page():
      assert app.test_client().get("/cart").status_code == 200
`;

export const TEMPLATE = {
  'shop/cart.html': '<h1>Cart</h1>\n',
  'shop/page.py': 'def load():\n    return open("shop/cart.html").read()\n',
};

export const VIEW = 'shop/app.py#show_cart';

export function webApp(more: Files = {}): TestProject {
  const project = new TestProject(WEB_APP, { git: true });
  project.write(more);
  project.commit();
  return project;
}

export function editView(project: TestProject): void {
  const text = project.git('show', 'HEAD:shop/app.py');
  project.write({ 'shop/app.py': text.replace('str(price(3))', 'str(price(3)), 500') });
}

/** Test files that start the application in a process, so that only widening selects them. */
export function pageTests(count: number): Record<string, string> {
  const text = 'import subprocess\n\n\ndef test_page():\n    subprocess.run(["quart", "routes"])\n';
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [`tests/test_page_${n}.py`, text]));
}

export function assertLowerBound(text: string): void {
  assert.match(text, /at least/);
  assert.doesNotMatch(text, /isolated|no dependents|no tests|\b0 test files|quick review|no other file/i);
}
