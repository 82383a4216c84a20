// What follows from the routes and edges of the fixtures `aspnet`, `mediatr` and `razor`.
import assert from 'node:assert/strict';
import { TestProject } from '../support/project';
import { fixture } from './support';

const impactOf = (project: TestProject, target: string) =>
  project.engine.ask('impact', { targets: [target], direction: 'dependents' });

async function reached(project: TestProject, target: string): Promise<string[]> {
  const { entries } = await project.engine.ask('entries', { origin: { targets: [target] } });
  return entries.map(({ label }) => label).sort();
}

async function usersOf(project: TestProject, id: string): Promise<string[]> {
  const { graph } = await project.snapshot();
  const users = graph.node(id)!.incoming.filter(({ kind }) => kind !== 'imports');
  return [...new Set(users.map(({ from }) => from.symbol.id))].sort();
}

describe('ASP.NET', () => {
  it('selects the tests of a route by their URLs, whatever their case and optional segments', async () => {
    const project = new TestProject(fixture('aspnet'));
    const testsOf = async (target: string) => (await impactOf(project, target)).testFiles;
    assert.deepEqual(await testsOf('Tides.At'), ['Tests/TideTests.cs']);
    assert.deepEqual(await testsOf('HomeController.Index'), ['Tests/HomeTests.cs']);
    assert.deepEqual(await testsOf('BoatsController.LaunchAsync'), ['Tests/BoatTests.cs']);
    assert.deepEqual(await testsOf('BoatsController.Flag'), []);
    // `launch` is no number, so it is not the `{id:int}` beside it.
    assert.deepEqual(await testsOf('FleetController.Sink'), []);
    assert.ok(!(await impactOf(project, 'BoatsController.Flag')).radius.open);
  });

  it('selects a test for every route if its requests cannot all be read', async () => {
    const test = (name: string, statement: string) => ({
      [`Tests/${name}Tests.cs`]: `public class ${name}Tests(WebApplicationFactory<Program> host) {
        [Fact] public void Runs(string given) {
          var client = host.CreateClient();
          var url = "/ping";
          client.GetAsync(url);
          ${statement}
        }
      }`,
    });
    const project = new TestProject({
      ...fixture('aspnet'),
      ...test('Read', ''),
      ...test('Assigned', 'url = given;'),
      ...test('Typed', 'new Harbour.BerthClient(client).Boats();'),
      ...test('Library', 'client.GetXmlAsync("/flag");'),
      ...test('Message', 'client.SendAsync(new HttpRequestMessage { RequestUri = new Uri(given) });'),
      ...test('Handler', 'host.Server.CreateHandler();'),
    });
    assert.deepEqual(
      (await impactOf(project, 'BoatsController.Flag')).testFiles,
      ['Assigned', 'Handler', 'Library', 'Message', 'Typed'].map((name) => `Tests/${name}Tests.cs`),
    );
  });

  it('leads from a constructor and from a setting to the routes that need them', async () => {
    const project = new TestProject(fixture('aspnet'));
    assert.deepEqual(await reached(project, 'Logbook.Logbook'), ['GET /v1/berths']);
    assert.ok(!(await impactOf(project, 'Watch.ExecuteAsync')).radius.open);
    assert.deepEqual(await usersOf(project, 'Harbour/appsettings.json#Motto'), ['Harbour/Berths.cs#Tides.Motto']);
    assert.ok(
      (await reached(project, 'Harbour/appsettings.json#Tides.Highest')).includes('GET /v1/tides/{day}/{hour}'),
    );
  });

  it('follows a builder through Startup, its branches and a variable that is extended', async () => {
    const { entries } = await new TestProject({
      'A.csproj': '<Project Sdk="Microsoft.NET.Sdk.Web" />',
      'Startup.cs': `class Startup {
        public void Configure(IApplicationBuilder app) {
          app.UseRouting().UseEndpoints(routes => {
            var group = routes.MapGroup("one");
            group = group.MapGroup("two");
            group.MapGet("a", Show);
          });
          app.Map("/inline", branch => branch.UseEndpoints(routes => routes.MapGet("b", Show)));
          app.Map("/named", Branch);
        }
        static void Branch(IApplicationBuilder branch) => branch.UseEndpoints(routes => routes.MapGet("c", Show));
        static void Show() {}
      }`,
    }).engine.ask('entries', {});
    assert.deepEqual(
      entries.map(({ path }) => path),
      ['/inline/b', '/named/c', '/one/two/a'],
    );
  });

  it('knows a path only in part where a convention or an attribute of the workspace may change it', async () => {
    const pathsWith = async (program: string, attribute: string) => {
      const { entries } = await new TestProject({
        'A.csproj': '<Project Sdk="Microsoft.NET.Sdk.Web" />',
        'Program.cs': `${program}
          public class VersionedAttribute(string template) : RouteAttribute("v1/" + template);
          [${attribute}("a")] public class AController : ControllerBase { [HttpGet("b")] public void B() {} }`,
      }).engine.ask('entries', {});
      return entries.map(({ path }) => path);
    };
    assert.deepEqual(await pathsWith('', 'Route'), ['/a/b']);
    assert.deepEqual(await pathsWith('', 'Versioned'), [undefined]);
    assert.deepEqual(await pathsWith('services.AddControllers(mvc => mvc.Conventions.Add(prefix));', 'Route'), [
      undefined,
    ]);
  });
});

describe('MediatR', () => {
  it('makes a handler depend on the behaviours and validators that fit its message', async () => {
    const project = new TestProject(fixture('mediatr'));
    const [deposit, withdraw] = ['Deposit', 'Withdraw'].map(
      (name) => `Handlers.cs#Payments.Handle(${name},CancellationToken)`,
    );
    assert.deepEqual(await usersOf(project, 'Behaviours.cs#InTransaction.Handle'), [deposit, withdraw]);
    assert.deepEqual(await usersOf(project, 'Behaviours.cs#DepositRules'), [deposit]);
    assert.deepEqual(await usersOf(project, 'Behaviours.cs#AddressRules'), ['Messages.cs#Address']);
    // The generic handler and the loop of `Save` have indirect edges, which are not among these.
    assert.deepEqual(await usersOf(project, withdraw), ['Counter.cs#Counter.Run']);
    assert.deepEqual(await usersOf(project, 'Handlers.cs#Warn.Handle'), ['Counter.cs#Account.Overdraw']);
    assert.deepEqual(await usersOf(project, 'Handlers.cs#File.Handle'), ['Counter.cs#Counter.Save']);
    assert.ok(!(await impactOf(project, 'BalanceHandler.Handle')).radius.open);
  });
});

describe('Razor', () => {
  it('leads from code to the pages and routes that show it', async () => {
    const project = new TestProject(fixture('razor'));
    const menus = ['/menu', '/menu/{Page}'];
    const pagesOf = async (target: string) =>
      (await reached(project, target)).map((label) => label.replace(/^page /, ''));
    assert.deepEqual(await pagesOf('Prices.InPence'), ['ANY /shop/Leaves/Index', ...menus].sort());
    assert.deepEqual(await pagesOf('Leaf.Origin'), ['ANY /shop/Leaves/First']);
    assert.deepEqual(await usersOf(project, 'Pantry.cs#Leaf.IsRare'), [
      'Components/Parts/Label.razor#Label',
      'Views/Leaves/Card.cshtml',
    ]);
    assert.deepEqual(await usersOf(project, 'Pantry.cs#Pantry.Count'), [
      'Pages/Orders/Index.cshtml.cs#OrdersModel.OnGet',
      'Views/Shared/_Layout.cshtml',
    ]);
    assert.deepEqual(await usersOf(project, 'Views/Shared/Card.cshtml'), []);
    assert.ok(
      (await usersOf(project, 'Components/Parts/Shelf.razor#Shelf.Title')).includes('Components/Menu.razor#Menu'),
    );
    assert.ok(!(await impactOf(project, 'Pantry.Refill')).radius.open);
  });

  it('selects the tests that may ask for a page, and no others', async () => {
    const project = new TestProject({
      ...fixture('razor'),
      'MenuTests.cs': 'class MenuTests(HttpClient client) { [Fact] void Opens() => client.GetAsync("/menu"); }',
      'OrderTests.cs': 'class OrderTests(HttpClient client) { [Fact] void Opens() => client.GetAsync("/orders/3"); }',
      'SumTests.cs': 'class SumTests { [Fact] void Adds() { } }',
    });
    const testsOf = async (target: string) => (await impactOf(project, target)).testFiles;
    assert.deepEqual(await testsOf('Components/Parts/Shelf.razor'), ['MenuTests.cs']);
    assert.deepEqual(await testsOf('Pages/Orders/Index.cshtml'), ['MenuTests.cs', 'OrderTests.cs']);
  });
});
