import assert from 'node:assert/strict';
import type { Call } from '../../../src/facts/facts';
import { ApiPaths } from '../../../src/linker/api-paths';
import { Literals } from '../../../src/linker/literals';
import { maskSource } from '../../../src/secrets/mask';
import { snapshotOf, TestProject } from '../../support/project';
import { openAmong } from '../outside';
import { checkEdges } from '../support';

describe('PHP and what lies outside its source', () => {
  it('gives API paths, annotations and texts', async () => {
    const snapshot = await snapshotOf({
      'a.php': String.raw`<?php
        namespace App;
        use Web\{Route, Request, Controller};
        class Pages extends Controller {
          const BASE = '/shop';
          /** @Route("/old", methods={"GET"}) */
          #[Route(self::BASE . "/$id", name: 'show')]
          function show(Request $request) {
            Route::get($request->input());
            $this->render(view());
          }
        }`,
    });
    const inference = snapshot.linker().inferenceFor('a.php');
    const [paths, literals] = [new ApiPaths(inference), new Literals(inference)];
    const calls = inference.file.references.filter(({ role }) => role === 'call');
    assert.deepEqual(
      calls.flatMap(({ expression }) => paths.ofCallee(expression as Call)),
      ['Web.Route', 'Web.Route.get', 'Web.Request().input', 'Web.Controller().render', 'view'],
    );
    const { annotations } = inference.file.symbols.find(({ name }) => name === 'show').declarations[0];
    assert.deepEqual(
      annotations.map((each) => [paths.ofAnnotation(each), each.call.labels, literals.textsOf(each.call.args[0])]),
      [
        [['Web.Route'], ['', 'methods'], [['/old']]],
        [['Web.Route'], ['', 'name'], [['/shop/', undefined]]],
      ],
    );
  });

  it('leaves open what outside code may run', async () => {
    const files = {
      'a.php': String.raw`<?php
        namespace App;
        class Plain { function idle() {} }
        class Job extends \Queue\Job { function handle() {} }
        class Listener { function heard() {} }
        class Pages { #[\Web\Route('/')] function index() {} function posted() {} function sorted() {} }
        class Named { function loaded() {} }
        function hook() {}
        function listeners() { return ['saved' => [Listener::class]]; }
        function boot(Pages $pages, array $rows) {
          \Web\Router::post('/', [$pages, 'posted']);
          usort($rows, [$pages, 'sorted']);
          register_shutdown_function(hook(...));
          return 'App\Named::loaded';
        }`,
    };
    const open = ['handle', 'heard', 'index', 'posted', 'loaded', 'hook'];
    assert.deepEqual(await openAmong(files, ['idle', ...open]), open);
  });

  it('links a function, a class or a method that a string names', () =>
    checkEdges(String.raw`
      -- a.php --
      <?php
      function shop_start() {}
      function user() {}
      class Shop_Widget {}
      class ShopFront {}
      defined('SHOP_ROOT') or define('SHOP_ROOT', '/'); // => no references
      function boot($row) {
        add_action('init', 'shop_start'); // => references ~shop_start
        add_action('init', 'user'); // => references ~user
        register_widget('Shop_Widget'); // => references ~Shop_Widget
        $table = ['start' => 'shop_start']; // => references ~shop_start
        $options = ['callback' => 'user']; // => references ~user
        constant('SHOP_ROOT'); // => references SHOP_ROOT
        $data = ['shop_start' => $row['shop_start'], 'role' => 'user', 'title' => 'ShopFront']; // => no references
        session('user', function_exists('shop_start'), $row === 'shop_start'); // => no references
      }
      -- b.php --
      <?php
      namespace shop;
      function stop() { return defined('SHOP_ROOT'); } // => references SHOP_ROOT
      class Till {
        static function close() {}
        function boot() {
          add_action('end', __NAMESPACE__ . '\stop'); // => references ~stop
          add_action('end', 'shop\stop'); // => references ~stop
          add_action('end', __CLASS__ . '::close'); // => references Till.close
          add_action('end', 'self::close'); // => references Till.close
        }
      }
    `));

  it('leaves open what a computed pair may run', async () => {
    const files = {
      'a.php': `<?php
        class Own { function first() {} function run($name) { $run = [$this, $name]; $run(); } }
        class Sorter { function second() {} }
        class Data { function idle() {} }
        function sorted(Sorter $sorter, Data $data, $rows, $by) { usort($rows, [$sorter, $by]); return [$data, $by]; }`,
    };
    const open = ['first', 'second'];
    assert.deepEqual(await openAmong(files, ['idle', ...open]), open);
  });

  it("gives a gap for a method that Composer's scripts name", async () => {
    const { engine } = new TestProject({
      'composer.json': String.raw`{ "scripts": { "post-install-cmd": "App\\Setup::run" } }`,
      'a.php': '<?php namespace App; class Setup { static function run() {} }',
    });
    const { gaps } = await engine.ask('impact', { targets: ['Setup.run'] });
    assert.deepEqual(
      gaps.map(({ file }) => file),
      ['composer.json'],
    );
  });

  it("leaves out Composer's folder of packages, and no other of its name", async () => {
    const { graph } = await snapshotOf({
      'vendor/composer/installed.json': '{}',
      'vendor/a/b/Lib.php': '<?php class Lib {}',
      'src/vendor/Own.php': '<?php class Own {}',
    });
    assert.deepEqual(
      graph.files().map(({ path }) => path),
      ['src/vendor/Own.php'],
    );
  });

  it('masks credentials in each way that PHP writes them', () => {
    const word = ['Tr0ub', 'ad0rX'].join('');
    const lines = [
      `define('DB_PASSWORD', '${word}');`,
      `$config = ['password' => '${word}'];`,
      `$config['db']['password'] = '${word}';`,
      `$password = "${word}";`,
      `$this->apiKey = '${word}';`,
      `$password = env('DB_PASSWORD', '${word}');`,
      `$secret = getenv('SECRET') ?: '${word}';`,
      `class A { private const API_TOKEN = '${word}'; }`,
      `#[Sensitive] function login(string $password = '${word}') {}`,
      `connect(user: 'ann', password: '${word}');`,
      `$password = <<<'TEXT'\n${word}\nTEXT;`,
      `new mysqli('db', 'root', '${word}');`,
      `new PDO('mysql:host=db', 'root', '${word}');`,
    ];
    for (const path of ['a.php', 'a.phtml'])
      assert.deepEqual(
        lines.filter((line) => maskSource(path, `<?php\n${line}\n`).includes(word)),
        [],
      );
  });
});
