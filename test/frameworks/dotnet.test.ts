// What follows from the routes and edges of the fixtures `aspnet`, `mediatr` and `razor`.
import assert from 'node:assert/strict';
import { brokenIn, review } from '../analysis/changes/support';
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

const WEB = {
  'App/App.csproj': `<Project Sdk="Microsoft.NET.Sdk.Web">
    <PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>
  </Project>`,
};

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

  it('selects a test for the page that it is redirected to, and for one that a catch-all route fits too', async () => {
    const test = (name: string, url: string) => ({
      [`Tests/${name}.cs`]: `class ${name}(HttpClient client) { [Fact] void Opens() => client.GetAsync("${url}"); }`,
    });
    const program = `var app = WebApplication.Create();
        app.MapGet("/old", Shop.Old);
        app.MapGet("/new", Shop.New);
        app.MapGet("/{slug}", Shop.Any);
        app.MapGet("/sign", Shop.Sign);
        app.MapGet("/account/login", Shop.Login);
        static class Shop {
          public static object Old() => Results.Redirect("/new");
          public static void New() {}
          public static void Any() {}
          public static void Login() {}
          public static void Sign(AuthenticationBuilder schemes) => schemes.AddCookie();
        }`;
    const project = new TestProject({
      ...WEB,
      'App/Program.cs': program,
      'App/Pages/Pay.cshtml': '@page\n@model PayModel',
      'App/Pages/Pay.cshtml.cs':
        'public class PayModel : PageModel { public object OnGet() => RedirectToPage("Paid"); }',
      'App/Pages/Paid.cshtml': '@page',
      'App/Pages/Menu.cshtml': '@page',
      ...test('OldTests', '/old'),
      ...test('PayTests', '/pay'),
      ...test('MenuTests', '/menu'),
      ...test('SignTests', '/sign'),
    });
    const testsOf = async (target: string) =>
      (await impactOf(project, target)).testFiles.map((file) => file.slice(6, -8));
    assert.deepEqual(await testsOf('App/Pages/Paid.cshtml'), ['Pay']);
    assert.deepEqual(await testsOf('App/Pages/Menu.cshtml'), ['Menu', 'Pay']);
    assert.deepEqual(await testsOf('Shop.New'), ['Old', 'Pay']);
    assert.deepEqual(await testsOf('Shop.Login'), ['Pay', 'Sign']);
    project.write({ 'App/Program.cs': program.replace('AddCookie()', 'AddCookie(o => o.LoginPath = "/new")') });
    assert.deepEqual(await testsOf('Shop.New'), ['Old', 'Pay', 'Sign']);
  });

  it('gives an override the route of the overload that it overrides, and leaves the other its own', async () => {
    const { entries } = await new TestProject({
      ...WEB,
      'App/Controllers.cs': `public abstract class Lookup : ControllerBase {
          [HttpGet("number")] public virtual void Find(int key) {}
          [HttpGet("name")] public virtual void Find(string key) {}
        }
        [Route("a")] public class AController : Lookup { public override void Find(string key) {} }`,
    }).engine.ask('entries', {});
    assert.deepEqual(
      entries.map(({ label, id }) => `${label} ${id.split('#')[1]}`),
      ['GET /a/name AController.Find', 'GET /a/number Lookup.Find(int)'],
    );
  });

  it('keeps the routes of many controllers whole and apart', async () => {
    const controllers = Array.from(
      { length: 40 },
      (_, n) => `[Route("c${n}")] public class C${n}Controller : ControllerBase { [HttpGet] public void Get() {} }`,
    );
    const project = new TestProject({ ...WEB, 'App/Controllers.cs': controllers.join('\n') });
    assert.deepEqual(await reached(project, 'C7Controller'), ['GET /c7']);
  });

  it('follows names that a transformer respells, the page for errors, and methods in the namespaces of the SDK', async () => {
    const project = new TestProject({
      ...WEB,
      'App/Program.cs': `var builder = WebApplication.CreateBuilder(args);
        builder.AddShop();
        builder.Services.AddMvc(mvc => mvc.Conventions.Add(new RouteTokenTransformerConvention(slugs)));
        builder.Services.AddRazorPages(pages => pages.Conventions.Add(new PageRouteTransformerConvention(slugs)));
        var app = builder.Build();
        app.UseExceptionHandler("/oops");
        app.MapGet("/oops", Shop.Oops);
        app.MapGet("/order/{name}", Shop.Named);
        app.MapControllerRoute("default", "{controller:slugify=Home}/{action:slugify=Index}");
        public partial class Program;`,
      'App/Shop.cs': `namespace Microsoft.Extensions.Hosting;
        public static class Shop {
          public static void AddShop(this IHostApplicationBuilder builder) {}
          public static void Oops() {}
          public static void Named() {}
        }
        [Route("[controller]/[action]")] public class OrderController : Controller {
          public void MyOrders() {}
          public void OldOrders() {}
        }
        public class HomeController : Controller { public void AboutUs() {} }`,
      'App/Pages/PriceList.cshtml': '@page',
      'Tests/OrderTests.cs': `public class OrderTests(WebApplicationFactory<Program> host) {
        [Fact] public void Lists() => host.CreateClient().GetAsync("/order/my-orders");
      }`,
    });
    for (const target of ['MyOrders', 'Oops', 'AddShop'])
      assert.deepEqual((await impactOf(project, target)).testFiles, ['Tests/OrderTests.cs'], target);
    assert.deepEqual((await impactOf(project, 'OldOrders')).testFiles, []);
    const { entries } = await project.engine.ask('entries', {});
    assert.deepEqual(
      entries.flatMap(({ path }) => path ?? []),
      ['/oops', '/order/{name}'],
    );
    assert.deepEqual(await reached(project, 'AboutUs'), ['ANY …/Home/AboutUs/…']);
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

  it('leaves a handler exposed whose message only a library may send', async () => {
    const project = new TestProject({
      ...WEB,
      'App/Events.cs': `using MediatR;
        class Left : DomainEventBase;
        class Member : EntityBase { void Leave() => RegisterDomainEvent(new Left()); }
        class Farewell : INotificationHandler<Left> { public void Handle(Left left) {} }
        class Audit : INotificationHandler<INotification> { public void Handle(INotification any) {} }`,
    });
    assert.deepEqual(await usersOf(project, 'App/Events.cs#Farewell.Handle'), ['App/Events.cs#Member.Leave']);
    assert.deepEqual(await usersOf(project, 'App/Events.cs#Audit.Handle'), []);
    for (const target of ['Farewell.Handle', 'Audit.Handle'])
      assert.match((await impactOf(project, target)).gaps[0].reason, /no product code is seen to send/);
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

  it('closes the radius of a handler that a page has, and of a layout that is named by its path', async () => {
    const project = new TestProject({
      ...WEB,
      'App/Pages/Index.cshtml': '@page\n@{\n  Layout = "/Pages/_Frame.cshtml";\n  @model Shown\n}',
      'App/Pages/_Frame.cshtml': '@RenderBody()',
      'App/Models.cs': `public class Shown : PageModel { public void OnGet() {} }
        public class Unseen : PageModel { public void OnGet() {} }`,
    });
    const isOpen = async (target: string) => (await impactOf(project, target)).radius.open;
    assert.deepEqual(await reached(project, 'Shown.OnGet'), ['GET /', 'GET /Index']);
    assert.ok(!(await isOpen('Shown.OnGet')));
    assert.ok(!(await isOpen('App/Pages/_Frame.cshtml')));
    assert.ok(await isOpen('Unseen.OnGet'));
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

describe('Entity Framework', () => {
  it('does not take the name of an entity in a migration for a use', async () => {
    const builds = (name: string) => `{ void Build(ModelBuilder model) => model.Entity("Shop.${name}"); }`;
    const project = new TestProject({
      ...WEB,
      'App/Shop.cs': 'namespace Shop; class Order { public Order() {} } class Line;',
      'App/First.cs': 'using Microsoft.EntityFrameworkCore.Migrations; partial class First : Migration;',
      'App/First.Designer.cs': `using Microsoft.EntityFrameworkCore; partial class First ${builds('Order')}`,
      'App/Till.cs': `using Microsoft.EntityFrameworkCore; class Till : DbContext ${builds('Line')}`,
    });
    assert.ok(!(await impactOf(project, 'App/Shop.cs#Order')).radius.open);
    assert.deepEqual(await usersOf(project, 'App/Shop.cs#Line'), ['App/Till.cs#Till.Build']);
  });
});

describe('XAML', () => {
  it('may give a partial class the base that its code leaves out', async () => {
    const pages = (base: string) => ({
      'Shelf.xaml.cs': `partial class Shelf${base} { void Open() => base.Show(); }`,
      'Till.cs': `partial class Till${base} { void Open() => base.Show(); }`,
    });
    const before = {
      ...pages(' : Screen'),
      'Screen.cs': 'class Screen { public void Show() {} }',
      'Shelf.xaml': '<Screen x:Class="Shelf" />',
    };
    assert.deepEqual(brokenIn(await review(before, pages(''))), ['Till.cs:1']);
  });
});
