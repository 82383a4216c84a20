import assert from 'node:assert/strict';
import { brokenIn, changesIn, review } from '../analysis/changes/support';
import { checkEdges } from '../languages/support';
import { parseFiles, snapshotOf } from '../support/project';

const SHOP = `
  -- App/App.csproj --
  <Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><RootNamespace>Shop</RootNamespace></PropertyGroup></Project>
  -- App/Till.cs --
  namespace Shop;
  public class Till {
    public int Sum() => 0;
    public bool IsOpen() => true;
    public Till[] Others() => [];
  }`;

describe('Razor files', () => {
  it('have the edges of their code, and none for their text', () =>
    checkEdges(`${SHOP}
      -- App/Parts/_Imports.razor --
      @namespace Shop.Ui
      -- App/Parts/Small/Badge.razor --
      @code { [Parameter] public int Count { get; set; } }
      -- App/Pages/Front.razor --
      @using Shop.Ui.Small
      @inject Till Till
      <p>Till.Sum() a@Till.Sum() @@Till.Sum() @* @Till.Sum() *@ isn't code</p>
      <p title="a @Till.Sum() b">@Till.Others()[0].Sum().</p> <!-- => Till.Sum, Till.Others, Till.Sum -->
      @foreach (var each in Till.Others()) // => Till.Others
      {
        var isSmall = each.Sum() < 2; // => Till.Sum
        <text>it's } @each.Sum()</text> // => Till.Sum
        <br>
        @:don't @each.IsOpen() <!-- => Till.IsOpen -->
        if (isSmall) { <Badge Count="each.Sum()" /> } // => Till.Sum, references Badge, references Badge.Count
      }
      @try { <b>@($"{(true ? ")" : "")}" + Till.Sum())</b> } // => Till.Sum
      catch (Exception error) when (Till.IsOpen()) { <i>@error.Message</i> } <!-- => Till.IsOpen -->
      @switch (1) { case 1: <Shop.Ui.Small.Badge @bind-Count="count" /> break; } <!-- => references Badge, references Badge.Count, references Front.count -->
      <script>if (a <b) { c('@Till.Sum()') }</script> <!-- => Till.Sum -->
      @code {
        int count;
        RenderFragment Piece => @<b>@Till.Sum()</b>; // => Till.Sum
      }`));

  it('break where their code names what is gone, and not where a word may be text', async () => {
    const files = parseFiles(`${SHOP}
      -- App/Views/Home/Index.cshtml --
      @using Shop
      @model Till
      <p>Model.Sum()</p>
      <p>@Model.Sum()</p>
      -- App/Front.razor --
      @inject Till Till
      <Badge Title="Sum"
        Count="Till.Sum()" />`) as Record<string, string>;
    const renamed = await review(files, { 'App/Till.cs': files['App/Till.cs'].replace('Sum', 'Total') });
    assert.deepEqual(brokenIn(renamed).sort(), ['App/Front.razor:3', 'App/Views/Home/Index.cshtml:4']);
  });

  describe('with a component or a page', () => {
    const files = parseFiles(`${SHOP}
      -- App/_Imports.razor --
      @using Shop
      -- App/Badge.razor --
      @code { [Parameter] public int Count { get; set; } }
      -- App/Front.razor --
      <Badge
        Count="3" />
      <a @onclick="() => Pick()">@Color.Red</a>
      -- App/Front.razor.cs --
      namespace Shop;
      public partial class Front { void Pick() {} Color Color { get; } }
      -- App/Pages/Index.cshtml --
      @page
      @{
        @model Shop.IndexModel
      }
      @Model.Title
      @Model.User
      -- App/Pages/Index.cshtml.cs --
      namespace Shop;
      public class IndexModel : PageModel { public string Title { get; } public string User { get; } }`) as Record<
      string,
      string
    >;
    const edit = (file: string, from: string, to: string) => ({
      [`App/${file}`]: files[`App/${file}`].replace(from, to),
    });
    const brokenBy = async (edits: Record<string, string>, ...deleted: string[]) =>
      brokenIn(await review(files, edits, ...deleted)).sort();

    it('break where a parameter, a member or the component is gone', async () => {
      const renamed = {
        ...edit('Badge.razor', 'Count', 'Number'),
        ...edit('Front.razor.cs', 'Pick', 'Choose'),
        ...edit('Pages/Index.cshtml.cs', 'Title', 'Heading'),
      };
      assert.deepEqual(await brokenBy(renamed), ['App/Front.razor:2', 'App/Front.razor:3', 'App/Pages/Index.cshtml:5']);
      assert.deepEqual(await brokenBy({}, 'App/Badge.razor'), ['App/Front.razor:1']);
    });

    it('do not break where a base, a library or another parameter may take the name', async () => {
      const harmless = {
        ...edit('Badge.razor', '] public int Count', '(CaptureUnmatchedValues = true)] public object Rest'),
        ...edit('Front.razor.cs', 'Color Color { get; }', ''),
        ...edit('Pages/Index.cshtml.cs', 'public string User { get; }', ''),
      };
      assert.deepEqual(await brokenBy(harmless), []);
      const inherited = {
        ...edit('Front.razor.cs', 'void Pick() {}', ''),
        ...edit('_Imports.razor', 'Shop', 'Shop\n@inherits Picker'),
      };
      assert.deepEqual(await brokenBy(inherited), []);
      assert.deepEqual(await brokenBy(edit('_Imports.razor', 'Shop', 'Widgets'), 'App/Badge.razor'), []);
    });

    it('cannot be checked while a block is half typed', async () => {
      const { unchecked } = await review(files, edit('Pages/Index.cshtml', '@Model.Title', '@if (Model.Ti'));
      assert.deepEqual(
        unchecked.map(({ file }) => file),
        ['App/Pages/Index.cshtml'],
      );
    });
  });

  it('leave a gap where a removed view is still named, unless another takes its place', async () => {
    const files = parseFiles(`${SHOP}
      -- App/Views/Home/Index.cshtml --
      <partial name="_Row" />
      <partial name="_Foot" />
      -- App/Views/Home/_Foot.cshtml --
      <p>Home</p>
      -- App/Views/Shared/_Foot.cshtml --
      <p>Any</p>
      -- App/Views/Shared/_Row.cshtml --
      <p>A row</p>`) as Record<string, string>;
    const gapsWithout = async (view: string, edits = {}) => {
      const { gaps } = await review(files, edits, `App/Views/${view}.cshtml`);
      return gaps.filter(({ reason }) => reason.includes('was removed')).map(({ file, line }) => `${file}:${line}`);
    };
    assert.deepEqual(await gapsWithout('Shared/_Row'), ['App/Views/Home/Index.cshtml:1']);
    assert.deepEqual(await gapsWithout('Shared/_Row', { 'App/Views/Home/Index.cshtml': '<p>None</p>' }), []);
    assert.deepEqual(await gapsWithout('Home/_Foot'), []);
  });

  it('leave a gap where a removed or renamed view is still named by code that the change edits too', async () => {
    const controller = (result: string) => `using Microsoft.AspNetCore.Mvc;
      public class HomeController : Controller {
        public IActionResult Index() => ${result};
      }`;
    const [INDEX, ROW, CONTROLLER] = ['Views/Home/Index.cshtml', 'Views/Shared/_Row.cshtml', 'HomeController.cs'].map(
      (path) => `App/${path}`,
    );
    const files = {
      ...(parseFiles(SHOP) as Record<string, string>),
      [CONTROLLER]: controller('View()'),
      [INDEX]: '<partial name="_Row" />',
      [ROW]: '<p>A row</p>',
    };
    const gapsAfter = async (edits: Record<string, string>, removed: string) => {
      const { gaps } = await review(files, edits, removed);
      return gaps.filter(({ reason }) => reason.includes('was removed')).map(({ file, line }) => `${file}:${line}`);
    };
    assert.deepEqual(await gapsAfter({ [INDEX]: '<h1>Home</h1>\n<partial name="_Row" />' }, ROW), [`${INDEX}:2`]);
    assert.deepEqual(await gapsAfter({ [INDEX]: '<partial name="_Row" model="1" />' }, ROW), [`${INDEX}:1`]);
    assert.deepEqual(await gapsAfter({ 'App/Views/Shared/_Line.cshtml': files[ROW] }, ROW), [`${INDEX}:1`]);
    assert.deepEqual(await gapsAfter({ [CONTROLLER]: controller('View(1)') }, INDEX), [`${CONTROLLER}:3`]);
    assert.deepEqual(await gapsAfter({ [CONTROLLER]: controller('Ok()') }, INDEX), []);
  });

  it('are compared member by member, without their comments and layout', async () => {
    const before = '<p>a</p>\n@code {\n  int One() => 1;\n  int Two() => 2;\n}\n';
    const after = '\uFEFF<p>a</p> @* why *@\r\n@code {\r\n  int One()  =>  1;\r\n  int Two() => 3;\r\n}\r\n';
    assert.deepEqual(changesIn(await review({ 'A.razor': before }, { 'A.razor': after })), ['body A.razor#A.Two']);
  });

  it('say so where a block never ends, or is nested too deeply', async () => {
    const { graph, skipped } = await snapshotOf({
      'A.razor': '@if (true) { <p>',
      'B.razor': '@if (true) { <p>'.repeat(500),
    });
    assert.equal(graph.file('A.razor')!.blindSpots[0].kind, 'syntaxError');
    assert.match(skipped.find(({ file }) => file === 'B.razor')!.reason, /nested more than 100 deep/);
  });
});
