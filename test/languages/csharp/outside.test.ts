import assert from 'node:assert/strict';
import { openAmong, spotLines, stringsIn } from '../outside';
import { checkEdges } from '../support';
import { withPets } from './support';

describe('C# and what lies outside its source', () => {
  it('binds the sources of a test’s cases', () =>
    checkEdges(`
      -- PriceTests.cs --
      class Rows { public static int[] All => null; }
      class PriceTests {
        static int[] Own() => null;
        [MemberData("Own")] // => references PriceTests.Own
        [MemberData("All", MemberType = typeof(Rows))] // => references Rows, references Rows.All
        [TestCaseSource(typeof(Rows), nameof(Rows.All))] // => references Rows, references Rows.All
        [DynamicData("All", typeof(Rows))] // => references Rows, references Rows.All
        [Trait("Own")] // => no references
        void Works(int n) {}
      }`));

  it('binds a type or member that a string names', () =>
    withPets(`
      class Use {
        string type = "Pets.Cat, Pets.Assembly"; // => references ~Cat
        string method = @"Pets.Cat.Purr"; // => references ~Cat.Purr
        string other = "Pets.Dog"; // => no references
      }`));

  it('keeps the paths in verbatim and interpolated strings', async () => {
    const source = String.raw`class A { string a = @"Data\a.json", b = $"{Root}/b.json"; }`;
    assert.deepEqual(await stringsIn({ 'A.cs': source }, 'A.cs'), ['a: Data/a.json', 'b: /b.json']);
  });

  it('constructs a type argument where a constraint or a library may', () =>
    checkEdges(`
      -- Use.cs --
      class Cart { public Cart() {} public Cart(int n) {} }
      class Pool<T> where T : new() { public T Take() => new T(); }
      class Use {
        T Make<T>() where T : new() => new T();
        void Skip<T>() {}
        Pool<Cart> pool; // => Cart, Cart.Cart()
        void Run(IServices services) {
          Make<Cart>(); // => Use.Make, Cart, Cart.Cart()
          Skip<Cart>(); // => Use.Skip
          services.AddScoped<Cart>(); // => references Cart, references ~Cart.Cart(), references ~Cart.Cart(int)
        }
      }`));

  it('has a blind spot where the constructed type is not known', async () => {
    const source = [
      'class Cart { void Add(Cart other) {} }',
      'class Use {',
      '  void Reset<T>(ref T item) where T : new() => item = new T();',
      '  void Lost(dynamic bag) => bag.Add(new());',
      '  void Known(Cart cart, Client client) { Cart next = new(); client.Send(new()); }',
      '  Client Client { get; } = new();',
      '  void Set() => Client.Configure(options => options.Address = new("a"));',
      '}',
    ].join('\n');
    assert.deepEqual(await spotLines({ 'Use.cs': source }, 'Use.cs', 'reflection'), [3, 4]);
  });

  it('takes no overload by guess where a lambda’s result decides', () =>
    withPets(`
      class Use {
        void Sum(Func<Cat, int> of) {}
        void Sum(Func<Cat, string> of) {}
        void Each(Action<Cat> visit) {}
        void Each<T>(Func<Cat, T> visit) {}
        void Run() {
          Sum(cat => cat.ToString()); // => ?Sum
          Each(cat => cat.Purr()); // => ?Each, Cat.Purr
        }
      }`));

  it('takes no missing namespace below one of the workspace for a library', async () => {
    const project = `
      -- App.csproj --
      <Project><ItemGroup><PackageReference Include="Shop.Payments" /></ItemGroup></Project>
      -- Use.cs --
      using Shop.Core;
      using Shop.Generated;
      using Shop.Payments.Cards;
      using Other.Library;
      using static Shop.Core.Use;
      namespace Shop.Core;
      class Use { void Run() => Shop.Generated.Mapper.Map(); } // => ?Map`;
    await checkEdges(project);
    assert.deepEqual(await spotLines(project, 'Use.cs', 'unresolvedImport'), [2]);
  });

  it('leaves open what a framework may find by an attribute on it or on its class', async () => {
    const project = `
      -- Api.cs --
      [ApiController] class Orders { public void List() {} void Unused() {} }
      class Guard { public void Invoke() {} }
      class Filter { public void Apply() {} }
      class Start { void Run(App app) { app.UseMiddleware<Guard>(); app.AddFilter(new Filter()); } }
      [Obsolete] class Plain { void Rest() {} [Parameter] public int Size { get; set; } }`;
    const open = ['Orders.List', 'Guard.Invoke', 'Filter.Apply', 'Plain.Size'];
    assert.deepEqual(await openAmong(project, [...open, 'Orders.Unused', 'Plain.Rest']), open);
  });
});
