import { checkFlows } from './support';

describe('data flow in Laravel', () => {
  const application = (body: string, others = {}) => ({
    'composer.json': '{ "require": { "laravel/framework": "^12" } }',
    'routes/web.php': `<?php Route::post('/lend', [Desk::class, 'lend']);`,
    'app/Bike.php': '<?php class Bike extends Illuminate\\Database\\Eloquent\\Model {}',
    'app/Desk.php': `<?php use Illuminate\\Support\\Facades\\{DB, Http, Log};
      class Desk { public function lend(Illuminate\\Http\\Request $request) { ${body} } }`,
    ...others,
  });

  it('follows the environment to a log, a client and a response', async () => {
    await checkFlows(application(`Log::info('key', ['key' => env('KEY')]); Http::post('/a', [env('TOKEN')]);`), [
      'FOUND io:env:KEY io:log',
      'FOUND io:env:TOKEN io:network',
    ]);
    await checkFlows(application(`return response()->json(['key' => env('KEY')]);`), ['FOUND io:env:KEY io:network']);
    await checkFlows(application(`Illuminate\\Support\\Str::lower(env('KEY')); Log::info('lent');`), [
      'NO_FLOW io:env:KEY io:log',
    ]);
    await checkFlows(application(`Illuminate\\Support\\Str::of(env('KEY'))->dump();`), ['UNKNOWN io:env:KEY io:log']);
  });

  it('follows a request to a query, and a row to a log', async () => {
    for (const query of [`DB::select($request->input('q'));`, `Bike::where('name', request('q'))->delete();`])
      await checkFlows(application(query), ['FOUND io:network io:database']);
    await checkFlows(application('Log::info(Bike::find(1));'), ['FOUND io:database io:log']);
  });

  it('does not rule out a way through the settings or a view', async () => {
    const settings = { 'config/shop.php': `<?php return ['key' => env('KEY')];` };
    await checkFlows(application(`Log::info(config('shop.key'));`, settings), ['UNKNOWN io:env:KEY io:log']);
    const view = (text: string) => ({ 'resources/views/a.blade.php': text });
    await checkFlows(application(`return view('a', ['key' => env('KEY')]);`, view('{{ Log::info($key) }}')), [
      'UNKNOWN io:env:KEY io:log',
    ]);
    await checkFlows(application(`return view('a');`, view(`{{ Log::info(env('KEY')) }}`)), [
      'UNKNOWN io:env:KEY io:log',
    ]);
  });
});

describe('data flow in Symfony', () => {
  const application = (body: string, others = {}) => ({
    'composer.json': '{ "require": { "symfony/framework-bundle": "^7" } }',
    'src/Desk.php': `<?php use Symfony\\Component\\{HttpFoundation\\Request, Routing\\Attribute\\Route};
      class Desk extends Symfony\\Bundle\\FrameworkBundle\\Controller\\AbstractController {
        public function __construct(private Doctrine\\ORM\\EntityManagerInterface $manager, private Psr\\Log\\LoggerInterface $out) {}
        #[Route('/lend')] public function lend(Request $request) { ${body} }
      }`,
    ...others,
  });

  it('follows a request to a query, and the environment to a response', async () => {
    await checkFlows(application(`$this->manager->createQuery($request->query->get('q'));`), [
      'FOUND io:network io:database',
    ]);
    await checkFlows(application(`return $this->json([getenv('KEY')]);`), ['FOUND io:env:KEY io:network']);
  });

  it('does not rule out a way through a parameter or a template', async () => {
    const services = { 'config/services.yaml': `parameters:\n  key: '%env(KEY)%'\n` };
    await checkFlows(application(`$this->out->info($this->getParameter('key'));`, services), [
      'UNKNOWN io:env:KEY io:log',
    ]);
    const template = { 'templates/a.html.twig': '{{ out.info(key) }}' };
    await checkFlows(
      application(`return $this->render('a.html.twig', ['key' => getenv('KEY'), 'out' => $this->out]);`, template),
      ['UNKNOWN io:env:KEY io:log'],
    );
  });
});
