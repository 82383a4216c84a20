// Each ecosystem across folders. `lib` declares a function, `app` uses it, and only a manifest lets the use cross.
import assert from 'node:assert/strict';
import { crossingEdges, TestFolders } from '../support/folders';
import { parseFiles } from '../support/project';

interface Ecosystem {
  code: string;
  /** From the folders' parent. */
  user: string;
  target: string;
  /** Manifests with which the use crosses, and others with which it must not. */
  declared: Record<string, Record<string, string>>;
  nearMisses: Record<string, Record<string, string>>;
}

const json = JSON.stringify;
const pom = (group: string, artifact: string, rest = '') =>
  `<project><groupId>${group}</groupId><artifactId>${artifact}</artifactId>${rest}</project>`;
const dependencies = (group: string) =>
  `<dependencies><dependency><groupId>${group}</groupId><artifactId>cart</artifactId></dependency></dependencies>`;
const csproj = (item: string) => `<Project><ItemGroup>${item}</ItemGroup></Project>`;
const crate = (rest: string) => `[package]\nname = "app"\n[dependencies]\n${rest}\n`;

const ECOSYSTEMS: Record<string, Ecosystem> = {
  npm: {
    code: `
      -- lib/package.json --
      { "name": "cart", "version": "3.0.0", "main": "dist/index.js" }
      -- lib/src/index.ts --
      export function totalPrice() {}
      -- app/pay.ts --
      import { totalPrice } from 'cart';
      export function pay() { totalPrice(); }
    `,
    user: 'app/pay.ts#pay',
    target: 'lib/src/index.ts#totalPrice',
    declared: {
      'a version': { 'app/package.json': json({ dependencies: { cart: '^2.0.0' } }) },
      'a path': { 'app/package.json': json({ dependencies: { cart: 'file:../lib' } }) },
      'an alias': {
        'app/package.json': json({ dependencies: { cart: 'npm:@shop/cart@1' } }),
        'lib/package.json': json({ name: '@shop/cart', main: 'dist/index.js' }),
      },
      'the paths of a tsconfig': {
        'app/tsconfig.json': json({ compilerOptions: { paths: { cart: ['../lib/src'] } } }),
      },
    },
    nearMisses: {
      'no dependency': { 'app/package.json': json({ name: 'app' }) },
      'a private application of that name': {
        'app/package.json': json({ dependencies: { cart: '^2.0.0' } }),
        'lib/package.json': json({ name: 'cart', private: true, main: 'dist/index.js' }),
      },
      "a test's sample of that name": {
        'app/package.json': json({ dependencies: { cart: '^2.0.0' } }),
        'lib/package.json': json({ name: 'other' }),
        'lib/test/fixtures/package.json': json({ name: 'cart', main: '../../src/index.ts' }),
      },
    },
  },
  Python: {
    code: `
      -- lib/pyproject.toml --
      [project]
      name = "Shop_Cart"
      -- lib/src/cart/__init__.py --
      def total_price(): pass
      -- app/pay.py --
      from cart import total_price
      def pay(): total_price()
    `,
    user: 'app/pay.py#pay',
    target: 'lib/src/cart/__init__.py#total_price',
    declared: {
      'pyproject.toml': { 'app/pyproject.toml': '[project]\nname = "app"\ndependencies = ["shop-cart>=1"]\n' },
      'an editable path': { 'app/requirements.txt': '-e ../lib\n' },
      'setup.py': { 'app/setup.py': 'setup(name="app", install_requires=["six[x]", "shop.cart"])\n' },
    },
    nearMisses: {
      'no manifest': {},
      'a distribution named as the module': { 'app/requirements.txt': 'cart\n' },
      'another string of setup.py': { 'app/setup.py': 'setup(name="app", keywords=["shop-cart"])\n' },
      'a module of its own': { 'app/requirements.txt': 'shop-cart\n', 'app/cart.py': 'def total_price(): pass\n' },
    },
  },
  Go: {
    code: `
      -- lib/go.mod --
      module example.com/cart
      -- lib/cart.go --
      package cart
      func TotalPrice() {}
      -- app/pay.go --
      package app
      import "example.com/cart"
      func Pay() { cart.TotalPrice() }
    `,
    user: 'app/pay.go#Pay',
    target: 'lib/cart.go#TotalPrice',
    declared: {
      require: { 'app/go.mod': 'module example.com/app\nrequire example.com/cart v1.2.0\n' },
      replace: { 'app/go.mod': 'module app\nrequire example.com/cart v0.0.0\nreplace example.com/cart => ../lib\n' },
      'go.work': { 'app/go.mod': 'module app\n', 'app/go.work': 'use (\n.\n../lib\n)\n' },
    },
    nearMisses: {
      'no requirement': { 'app/go.mod': 'module example.com/app\n' },
      'a fork in its place': {
        'app/go.mod': 'module app\nrequire example.com/cart v1.0.0\nreplace example.com/cart => fork.org/cart v1.0.0\n',
      },
    },
  },
  'Maven and Gradle': {
    code: `
      -- lib/pom.xml --
      ${pom('com.shop', 'cart')}
      -- lib/src/main/java/com/shop/Cart.java --
      package com.shop;
      public class Cart { public static void totalPrice() {} }
      -- app/src/main/java/com/shop/Pay.java --
      package com.shop;
      class Pay { void pay() { Cart.totalPrice(); } }
    `,
    user: 'app/src/main/java/com/shop/Pay.java#Pay.pay',
    target: 'lib/src/main/java/com/shop/Cart.java#Cart.totalPrice',
    declared: {
      'pom.xml': { 'app/pom.xml': pom('com.shop', 'app', dependencies('${project.groupId}')) },
      'Gradle on both sides': {
        'app/build.gradle.kts': 'dependencies { implementation("com.shop:cart:1.0") }',
        'lib/pom.xml': '',
        'lib/build.gradle': "group = 'com.shop'\n",
        'lib/settings.gradle': "rootProject.name = 'cart'\n",
      },
      'a version catalog': { 'app/gradle/libs.versions.toml': '[libraries]\ncart = { module = "com.shop:cart" }\n' },
      'an included build': { 'app/settings.gradle': "includeBuild '../lib'\n" },
    },
    nearMisses: {
      'the same package alone': { 'app/pom.xml': pom('com.shop', 'app') },
      'another group': { 'app/pom.xml': pom('com.shop', 'app', dependencies('org.other')) },
      'a managed version': {
        'app/pom.xml': pom('a', 'b', `<dependencyManagement>${dependencies('com.shop')}</dependencyManagement>`),
      },
      'a comment': { 'app/build.gradle': "// implementation 'com.shop:cart:1.0'\n" },
      'a dependency in another ecosystem': { 'app/package.json': json({ dependencies: { cart: 'file:../lib' } }) },
    },
  },
  Composer: {
    code: `
      -- lib/composer.json --
      { "name": "shop/cart" }
      -- lib/Cart.php --
      <?php namespace Shop; function totalPrice() {}
      -- app/Pay.php --
      <?php namespace Shop; function pay() { totalPrice(); }
    `,
    user: 'app/Pay.php#pay',
    target: 'lib/Cart.php#totalPrice',
    declared: {
      'a package': { 'app/composer.json': json({ require: { 'shop/cart': '^1' } }) },
      'a path': { 'app/composer.json': json({ repositories: [{ type: 'path', url: '../lib' }] }) },
    },
    nearMisses: { 'another vendor': { 'app/composer.json': json({ require: { 'other/cart': '^1' } }) } },
  },
  NuGet: {
    code: `
      -- lib/Cart.csproj --
      <Project><PropertyGroup><PackageId>Shop.Cart</PackageId></PropertyGroup></Project>
      -- lib/Cart.cs --
      namespace Shop;
      public class Cart { public static void TotalPrice() {} }
      -- app/Till.cs --
      namespace Shop;
      class Till { void Pay() { Cart.TotalPrice(); } }
    `,
    user: 'app/Till.cs#Till.Pay',
    target: 'lib/Cart.cs#Cart.TotalPrice',
    declared: {
      'a package': { 'app/App.csproj': csproj('<PackageReference Include="shop.cart" Version="1.0" />') },
      'a project': { 'app/App.csproj': csproj('<ProjectReference Include="..\\lib\\Cart.csproj" />') },
    },
    nearMisses: {
      'the same namespace alone': { 'app/App.csproj': csproj('') },
      "the project's name in place of the package's": {
        'app/App.csproj': csproj('<PackageReference Include="Cart" />'),
      },
    },
  },
  Cargo: {
    code: `
      -- lib/Cargo.toml --
      [package]
      name = "shop-cart"
      -- lib/src/lib.rs --
      pub fn total_price() {}
      -- app/src/lib.rs --
      pub fn pay() { shop_cart::total_price(); }
    `,
    user: 'app/src/lib.rs#pay',
    target: 'lib/src/lib.rs#total_price',
    declared: {
      'a version': { 'app/Cargo.toml': crate('shop-cart = "1"') },
      'a path': { 'app/Cargo.toml': crate('shop-cart = { path = "../lib" }') },
    },
    nearMisses: {
      'no dependency': { 'app/Cargo.toml': crate('') },
      'another package under that name': {
        'app/Cargo.toml': crate('shop-cart = { package = "other", version = "1" }'),
      },
    },
  },
};

const from = (root: string, id: string) => (id.startsWith(`${root}/`) ? id.slice(root.length + 1) : `../${id}`);
const ORDERS = [
  ['app', 'lib'],
  ['lib', 'app'],
];

/** The files of `app` that the answer for the target names, in its symbols, its possible symbols and its gaps. */
async function filesOfAppIn(workspace: TestFolders, target: string): Promise<string[]> {
  const engine = workspace.engine(['lib', 'app'], { useGit: false });
  const { nodes, gaps } = await engine.ask('impact', { targets: [from('lib', target)], possible: true });
  return [...nodes, ...gaps].map(({ file }) => file).filter((file) => file.startsWith('../app'));
}

for (const [name, { code, user, target, declared, nearMisses }] of Object.entries(ECOSYSTEMS)) {
  describe(`${name} across folders`, () => {
    for (const [how, manifests] of Object.entries(declared)) {
      it(`crosses by ${how}, whichever folder is the root`, async () => {
        const workspace = new TestFolders({ ...parseFiles(code), ...manifests });
        for (const order of ORDERS) {
          const edges = crossingEdges(await workspace.snapshot(order));
          assert.ok(edges.includes(`${from(order[0], user)} -> ${from(order[0], target)}`), `${order}: ${edges}`);
        }
      });
    }
    for (const [how, manifests] of Object.entries(nearMisses)) {
      it(`does not cross by ${how}`, async () => {
        const workspace = new TestFolders({ ...parseFiles(code), ...manifests });
        for (const order of ORDERS) assert.deepEqual(crossingEdges(await workspace.snapshot(order)), []);
        assert.deepEqual(await filesOfAppIn(workspace, target), []);
      });
    }
  });
}

describe('names across folders', () => {
  it("keeps a script's global, an untraced call, a string and a configuration file in their own folder", async () => {
    const workspace = new TestFolders(`
      -- lib/cart.js --
      function totalPrice() {}
      -- app/pay.js --
      function pay(cart, name) { totalPrice(); cart.totalPrice(); return cart['total' + name]('totalPrice'); }
      -- app/jobs.yml --
      run: cart.totalPrice
    `);
    for (const order of ORDERS) assert.deepEqual(crossingEdges(await workspace.snapshot(order)), []);
    assert.deepEqual(await filesOfAppIn(workspace, 'lib/cart.js#totalPrice'), []);
  });

  it('keeps an untraced call as a gap in a folder that depends on the target', async () => {
    const workspace = new TestFolders(`
      -- lib/package.json --
      { "name": "cart" }
      -- lib/index.js --
      export class Cart { totalPrice() {} }
      -- app/package.json --
      { "dependencies": { "cart": "1" } }
      -- app/pay.js --
      export function pay(cart) { cart.totalPrice(); }
    `);
    assert.ok((await filesOfAppIn(workspace, 'lib/index.js#Cart.totalPrice')).includes('../app/pay.js'));
  });

  it("reads a bundler's aliases from `__dirname`, within another folder and back into the root", async () => {
    const workspace = new TestFolders(`
      -- lib/cart.ts --
      export function totalPrice() {}
      -- app/package.json --
      {}
      -- app/vite.config.ts --
      import { resolve } from 'path';
      export default { resolve: { alias: { '@': resolve(__dirname, 'src'), shared: resolve(__dirname, '../lib') } } };
      -- app/src/tax.ts --
      export function tax() {}
      -- app/src/pay.ts --
      import { totalPrice } from 'shared/cart';
      import { tax } from '@/tax';
      export function pay() { totalPrice(); tax(); }
    `);
    for (const order of ORDERS) {
      const pay = (await workspace.snapshot(order)).graph.node(from(order[0], 'app/src/pay.ts#pay'))!;
      const expected = ['lib/cart.ts#totalPrice', 'app/src/tax.ts#tax'].map((id) => from(order[0], id));
      assert.deepEqual(pay.outgoing.map(({ to }) => to.symbol.id).sort(), expected.sort());
    }
  });

  it('lets an untraced call in Kotlin mean a method of a Java library that it depends on', async () => {
    const workspace = new TestFolders({
      'lib/pom.xml': pom('com.shop', 'cart'),
      'lib/Cart.java': 'package com.shop;\npublic class Cart { public void totalPrice() {} }',
      'app/pom.xml': pom('com.shop', 'app', dependencies('com.shop')),
      'app/Pay.kt': 'package com.shop\nfun pay(cart: Generated) { cart.totalPrice() }',
    });
    assert.notDeepEqual(await filesOfAppIn(workspace, 'lib/Cart.java#Cart.totalPrice'), []);
  });

  it('does not read a name from the folder that two mounted ones lie in', async () => {
    const workspace = new TestFolders({
      'root/a.ts': '',
      'team/lib/cart.py': 'def total(): pass\n',
      'team/app/pay.py': 'from lib.cart import total\nSCRIPT = "lib/cart.py"\ndef pay(): total()\n',
    });
    assert.deepEqual(crossingEdges(await workspace.snapshot(['root', 'team/app', 'team/lib'])), []);
  });

  it("lets a Go type satisfy the interface of a module that requires it, and no stranger's", async () => {
    const pricer = 'package app\ntype Pricer interface { TotalPrice() int }\n';
    const workspace = new TestFolders({
      'lib/go.mod': 'module example.com/cart\n',
      'lib/cart.go': 'package cart\ntype Cart struct{}\nfunc (Cart) TotalPrice() int { return 0 }\n',
      'app/go.mod': 'module example.com/app\nrequire example.com/cart v1.0.0\n',
      'app/app.go': pricer,
      'stranger/go.mod': 'module example.com/stranger\n',
      'stranger/app.go': pricer,
    });
    assert.deepEqual(crossingEdges(await workspace.snapshot(['stranger', 'app', 'lib'])), [
      '../lib/cart.go#Cart -> ../app/app.go#Pricer',
      '../lib/cart.go#Cart.TotalPrice -> ../app/app.go#Pricer.TotalPrice',
    ]);
  });

  it('follows a value through a dependency of a dependency, between folders at different depths', async () => {
    const workspace = new TestFolders(`
      -- a/core/package.json --
      { "name": "core" }
      -- a/core/index.ts --
      export class Money { round() {} }
      -- b/c/cart/package.json --
      { "name": "cart", "dependencies": { "core": "file:../../../a/core" } }
      -- b/c/cart/index.ts --
      import { Money } from 'core';
      export const total = () => new Money();
      -- a/app/package.json --
      { "dependencies": { "cart": "1" } }
      -- a/app/pay.ts --
      import { total } from 'cart';
      export const pay = () => total().round();
    `);
    const fromApp = crossingEdges(await workspace.snapshot(['a/app', 'b/c/cart', 'a/core']));
    assert.ok(fromApp.includes('pay.ts#pay -> ../core/index.ts#Money.round'), String(fromApp));
    const fromCore = crossingEdges(await workspace.snapshot(['a/core', 'b/c/cart', 'a/app']));
    assert.ok(fromCore.includes('../app/pay.ts#pay -> index.ts#Money.round'), String(fromCore));
  });
});
