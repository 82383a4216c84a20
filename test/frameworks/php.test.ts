// What the fixtures of Laravel and Symfony cannot show: which tests are selected, when a radius is closed, and broken uses.
import assert from 'node:assert/strict';
import { brokenIn, review } from '../analysis/changes/support';
import { snapshotOf, TestProject } from '../support/project';
import { routesIn } from './support';

function askerOf(files: Record<string, string>) {
  let project: TestProject;
  before(() => void (project = new TestProject(files)));
  return async (target: string) => {
    const { testFiles, gaps } = await project.engine.ask('impact', { targets: [target], direction: 'dependents' });
    return { tests: testFiles.map((path) => /(\w+)Test\.php/.exec(path)![1]).sort(), isOpen: gaps.length > 0 };
  };
}

describe('an application of Laravel', () => {
  const test = (name: string, statement: string) => ({
    [`tests/${name}Test.php`]: `<?php class ${name}Test extends Illuminate\\Foundation\\Testing\\TestCase {
      public function testIt($url) { ${statement} } }`,
  });
  const files = {
    'composer.json': '{ "require": { "laravel/framework": "^12" } }',
    'bootstrap/app.php': `<?php use Illuminate\\Foundation\\Application;
      return Application::configure()->withRouting(web: __DIR__ . '/../routes/web.php')->create();`,
    'routes/web.php': `<?php Route::middleware(Guard::class)->group(function () {
      Route::get('/hours', [Desk::class, 'hours'])->name('desk.hours');
      Route::delete('/loans', Returns::class);
    });`,
    'app/Desk.php': `<?php use Illuminate\\Routing\\Controller;
      class Desk extends Controller {
        public function __construct(private Clock $clock) {}
        public function hours() { return view('hours', ['clock' => $this->clock]); }
      }
      class Returns extends Controller { public function __invoke() { Oil::dispatch(); } }`,
    'app/Clock.php': '<?php class Clock { public function __construct() {} public function opening() {} }',
    'app/Guard.php': '<?php class Guard { public function handle() {} }',
    'app/Oil.php': `<?php class Oil { use Illuminate\\Foundation\\Bus\\Dispatchable; public function handle(Bike $bike) { $bike->ride(); } }`,
    'app/Bike.php': `<?php class Bike extends Illuminate\\Database\\Eloquent\\Model {
      public function parts() { return $this->hasMany(Bike::class); }
      public function getWheelSizeAttribute() {}
      public function ride() {}
    }`,
    'app/Policies/BikePolicy.php': '<?php class BikePolicy { public function lend() {} }',
    'resources/views/hours.blade.php': '{{ $clock->opening() }}',
    'config/view.php': `<?php return ['paths' => [base_path('resources/views')]];`,
    ...test('Hours', `$this->get(route('desk.hours'));`),
    ...test('Returns', `$this->deleteJson('loans');`),
    ...test('Spoofed', `$this->post('/loans', ['_method' => 'DELETE']);`),
    ...test('Computed', '$this->get($url);'),
    ...test('Followed', `$this->followingRedirects()->delete('/loans');`),
    ...test('Idle', `require 'config/view.php';`),
  };
  const impactOf = askerOf(files);

  it('selects the tests that may request a route, and closes its radius', async () => {
    for (const target of ['Desk.hours', 'Desk.__construct', 'Clock.opening', 'Clock.__construct'])
      assert.deepEqual(await impactOf(target), { tests: ['Computed', 'Followed', 'Hours'], isOpen: false }, target);
    for (const target of ['Returns.__invoke', 'Oil.handle'])
      assert.deepEqual(await impactOf(target), { tests: ['Followed', 'Returns', 'Spoofed'], isOpen: false }, target);
  });

  it('selects the tests of a view by its routes, although the settings name its folder', async () => {
    assert.deepEqual((await impactOf('resources/views/hours.blade.php')).tests, ['Computed', 'Followed', 'Hours']);
  });

  it('leaves open what the framework may find by a name', async () => {
    for (const target of ['Bike.parts', 'Bike.getWheelSizeAttribute', 'BikePolicy.lend'])
      assert.equal((await impactOf(target)).isOpen, true, target);
    assert.equal((await impactOf('Bike.ride')).isOpen, false);
    assert.ok((await impactOf('BikePolicy.lend')).tests.includes('Idle'));
  });

  it('is broken where it names a view or a route that is gone', async () => {
    assert.deepEqual(brokenIn(await review(files, {}, 'resources/views/hours.blade.php')), ['app/Desk.php:4']);
    const renamed = { 'routes/web.php': files['routes/web.php'].replace('desk.hours', 'desk.open') };
    assert.deepEqual(brokenIn(await review(files, renamed)), ['tests/HoursTest.php:2']);
  });

  it('has the routes of a provider, through its methods and a computed path', async () => {
    const snapshot = await snapshotOf({
      'composer.json': files['composer.json'],
      'app/Routes.php': `<?php class Routes extends Illuminate\\Foundation\\Support\\Providers\\RouteServiceProvider {
        public function boot() { $this->routes(fn () => Route::prefix('api')->group(fn () => $this->versions(1))); }
        private function versions($number) { Route::group([], base_path("routes/v$number.php")); }
        public function map() { Route::get('up', 'Nowhere@up'); }
      }`,
      'routes/v1.php': `<?php Route::get('a', fn () => 1);`,
    });
    assert.deepEqual(routesIn(snapshot), ['GET /api/a  routes/v1.php', 'GET /up  app/Routes.php#Routes.map']);
  });
});

describe('an application of Symfony', () => {
  const test = (name: string, statement: string) => ({
    [`tests/${name}Test.php`]: `<?php class ${name}Test extends Symfony\\Bundle\\FrameworkBundle\\Test\\WebTestCase {
      public function testIt() { $client = static::createClient(); ${statement} } }`,
  });
  const files = {
    'composer.json': '{ "require": { "symfony/framework-bundle": "^7" } }',
    'config/routes.yaml': 'app:\n  resource: ../src/\n',
    'config/services.yaml': `services:\n  App\\Mailer:\n    factory: ['@App\\Mailers', make]\n`,
    'src/Desk.php': `<?php use Symfony\\Component\\Routing\\Attribute\\Route;
      class Desk extends Symfony\\Bundle\\FrameworkBundle\\Controller\\AbstractController {
        #[Route('/hours', methods: 'GET')] public function hours() { return $this->render('hours.html.twig'); }
        #[Route('/loans', methods: 'POST')] public function lend() {}
      }`,
    'src/Money.php': `<?php class Money extends Twig\\Extension\\AbstractExtension {
      public function getFilters(): array { return [new Twig\\TwigFilter('money', [$this, 'format'])]; }
      public function format() {}
    }`,
    'src/Mailers.php': '<?php namespace App; class Mailers { public function make() {} }',
    'src/Locale.php': `<?php class Locale {
      #[Symfony\\Component\\EventDispatcher\\Attribute\\AsEventListener('kernel.request')] public function choose() {}
    }`,
    'templates/hours.html.twig': '{{ 1|money }}',
    ...test('Hours', `$client->request('GET', '/hours');`),
    ...test('Loans', `$client->request('POST', '/loans');`),
    ...test('Form', `$client->request('GET', '/hours'); $client->submitForm('Lend');`),
  };
  const impactOf = askerOf(files);

  it('selects the tests that may request a route, and closes its radius', async () => {
    for (const target of ['Desk.hours', 'Money.format', 'templates/hours.html.twig'])
      assert.deepEqual(await impactOf(target), { tests: ['Form', 'Hours'], isOpen: false }, target);
    assert.deepEqual(await impactOf('Desk.lend'), { tests: ['Form', 'Loans'], isOpen: false });
  });

  it('selects all tests for what the kernel or the container may run', async () => {
    for (const target of ['Locale.choose', 'Mailers.make', 'config/services.yaml'])
      assert.deepEqual(await impactOf(target), { tests: ['Form', 'Hours', 'Loans'], isOpen: true }, target);
  });

  it('is broken where a template uses a filter that is gone', async () => {
    const renamed = { 'src/Money.php': files['src/Money.php'].replace("'money'", "'cash'") };
    assert.deepEqual(brokenIn(await review(files, renamed)), ['templates/hours.html.twig:1']);
  });
});

describe("a chain of Laravel's attributes", () => {
  it('may have `where` after another', async () => {
    const snapshot = await snapshotOf({
      'composer.json': '{ "require": { "laravel/framework": "^12" } }',
      'bootstrap/app.php': `<?php use Illuminate\\Foundation\\Application;
        return Application::configure()->withRouting(web: __DIR__ . '/../routes/web.php')->create();`,
      'routes/web.php': `<?php class Desk { public function hours() {} }
        Route::prefix('{lang}')->where(['lang' => 'en'])->group(function () { Route::get('hours', [Desk::class, 'hours']); });`,
    });
    assert.deepEqual(routesIn(snapshot), ['GET /{lang}/hours  routes/web.php#Desk.hours']);
  });
});
