import assert from 'node:assert/strict';
import { holds } from '../../../src/languages/csharp/extract/parse';
import { snapshotOf } from '../../support/project';
import { checkEdges, symbolsOf } from '../support';
import { withPets } from './support';

describe('C# names', () => {
  it('resolves block, nested and file-scoped namespaces, the nearest first', () =>
    checkEdges(`
      -- Outer.cs --
      namespace Shop { class Log { public static void Write() {} } namespace Money { class Rates { public static void Load() {} } } }
      -- Other.cs --
      namespace Other;
      class Log { public static void Write() {} }
      class Till { public static void Open() {} }
      -- Desk.cs --
      using Other;
      namespace Shop.Desk;
      class Checkout {
        void Run() {
          Log.Write(); // => Outer.cs#Log.Write, imports Outer.cs
          global::Other.Log.Write(); // => Other.cs#Log.Write
          Money.Rates.Load(); // => Rates.Load
          Till.Open(); // => Till.Open
        }
      }
    `));

  it('follows static, alias and global usings, the last within their project', () =>
    checkEdges(`
      -- Money/Money.csproj --
      <Project />
      -- Money/Rates.cs --
      namespace Money;
      public static class Rates { public static int Nightly() => 1; }
      public class Ledger { public void Add() {} }
      public class Box<T> { public T Item; }
      -- App/App.csproj --
      <Project />
      -- App/Usings.cs --
      global using Money;
      global using Book = Money.Ledger;
      -- App/Use.cs --
      using static Money.Rates;
      using M = Money;
      using Boxed = Money.Box<Money.Ledger>;
      class Use {
        void Run(Ledger a, Book b, M.Ledger c, Boxed d) {
          Nightly(); // => Rates.Nightly
          a.Add(); // => Ledger.Add
          b.Add(); // => Ledger.Add
          c.Add(); // => Ledger.Add
          d.Item.Add(); // => Ledger.Add
        }
      }
      -- Tool/Tool.csproj --
      <Project />
      -- Tool/Tool.cs --
      class Tool { void Run(Ledger ofSomeLibrary) { ofSomeLibrary.Add(); } }
    `));

  it('takes the usings that a project file declares', () =>
    checkEdges(`
      -- Money/Rates.cs --
      namespace Money;
      public static class Rates { public static int Nightly() => 1; public static int Twice(this int n) => n; }
      public class Ledger { public void Add() {} }
      -- Directory.Build.props --
      <Project><ItemGroup><Using Include="Money.Rates" Static="true" /></ItemGroup></Project>
      -- App/App.csproj --
      <Project><ItemGroup><Using Include="Money" /><Using Alias="Book" Include="Money.Ledger" /></ItemGroup></Project>
      -- App/Use.cs --
      class Use {
        void Run(Ledger a, Book b) {
          Nightly().Twice(); // => Rates.Nightly, Rates.Twice
          a.Add(); // => Ledger.Add
          b.Add(); // => Ledger.Add
        }
      }
    `));

  it('chooses between namesakes by project references, indirect ones too', () =>
    checkEdges(`
      -- src/Old/Old.csproj --
      <Project />
      -- src/Old/Clock.cs --
      namespace Time; public class Clock { public static void Tick() {} }
      -- lib/New/New.csproj --
      <Project />
      -- lib/New/Clock.cs --
      namespace Time; public class Clock { public static void Tick() {} }
      -- lib/Core/Core.csproj --
      <Project><ItemGroup><ProjectReference Include="../New/New.csproj" /></ItemGroup></Project>
      -- src/App/App.csproj --
      <Project><ItemGroup>
        <!-- <ProjectReference Include="../Old/Old.csproj" /> -->
        <ProjectReference Include="..\\..\\lib\\Core\\Core.csproj" />
      </ItemGroup></Project>
      -- src/App/Program.cs --
      Time.Clock.Tick(); // => lib/New/Clock.cs#Clock.Tick
    `));

  it('reports a project file that is cut short', async () => {
    const { problems } = await snapshotOf({
      'A/A.csproj': '<Project Sdk="Microsoft.NET.Sdk"><ItemGroup><Using Include="Mon',
      'A/A.cs': 'class A { Ledger ledger; }',
      'B/B.csproj': '<Project Sdk="Microsoft.NET.Sdk" />',
      'B/B.cs': 'class B { Ledger ledger; }',
    });
    assert.deepEqual(
      problems.map(({ file }) => file),
      ['A/A.csproj'],
    );
  });

  it('joins the parts of a partial type', () =>
    checkEdges(`
      -- Form.cs --
      class Base { protected void Paint() {} }
      partial class Form { void Show() { Build(); Paint(); } } // => Form.Build, Base.Paint
      ref partial struct Buffer { public void Clear() {} }
      -- Form.Designer.cs --
      partial class Form : Base { void Build() { Show(); new Buffer().Clear(); } } // => Form.Show, Buffer, Buffer.Clear
    `));

  it('follows constructors, overrides and explicit implementations', () =>
    withPets(`
      class Base {
        public Base() : this(1) {} // => Base, Base.Base(int)
        public Base(int n) {}
        public virtual void Run() {}
        public void Stop() {}
      }
      class Use : Base, IPet {
        Use() : base(2) {} // => Base, Base.Base(int)
        public override void Run() => base.Run(); // => Base.Run, overrides Base.Run
        public new void Stop() {} // => no overrides
        void IPet.Speak() {} // => overrides IPet.Speak
      }
    `));

  it('calls the half of a partial method that has the body, and a base that is named like an interface', () =>
    checkEdges(`
      -- A.cs --
      partial class Form { partial void Opened(); void Open() => Opened(); } // => B.cs#Form.Opened
      class IPhone { public IPhone(int model) {} }
      class Mine : IPhone { Mine() : base(1) {} } // => IPhone, IPhone.IPhone
      -- B.cs --
      partial class Form { partial void Opened() {} }
    `));

  it('reads attributes wherever they stand, with their constructors and properties', () =>
    checkEdges(`
      -- A.cs --
      [assembly: Mark] // => references Mark
      class Mark : System.Attribute {}
      class TagAttribute : System.Attribute { public TagAttribute(int n) {} public int Level { get; set; } }
      enum Size { [Mark] Small } // => references Mark
      class Use {
        [Tag(1, Level = 2)] void Run() {} // => references TagAttribute, references TagAttribute.TagAttribute, references TagAttribute.Level
        int Count { [Mark] get; } // => references Mark
      }
    `));

  it('sees reflection whatever the type’s variable is called', async () => {
    const { graph } = await snapshotOf({ 'A.cs': 'class A { void F() { t.GetMethod("F"); json.GetProperty("F"); } }' });
    assert.deepEqual(
      graph.file('A.cs')!.blindSpots.map(({ kind }) => kind),
      ['reflection'],
    );
  });

  it('reads every branch of an #if, inside an expression too', () =>
    withPets(`
      class Use {
      #if OLD
        void Run(Cat cat) => cat.Speak(); // => Cat.Speak
      #else
        void Run(Cat cat) => cat.Purr(); // => Cat.Purr
      #endif
        void Chain(Cat cat) {
          Run(cat); // => Use.Run(Cat)
          cat
      #if LOUD
            .Purr() // => Cat.Purr
      #endif
            .Speak(); // => Cat.Speak
        }
      }
    `));

  it('reads one of the branches that cannot stand together, and says so', async () => {
    const { graph } = await snapshotOf({
      'A.cs': `class A {
        void Old() {} void Modern() {} void Extra() {}
        void Run()
        #if NETFRAMEWORK || !NET8_0_OR_GREATER
          => Old();
        #else
          => Modern();
        #endif
        void Maybe()
        #if OPTION
          => Extra()
        #endif
        ;
      }`,
    });
    const { edges, blindSpots } = graph.file('A.cs')!;
    assert.deepEqual(edges.map(({ to }) => to).sort(), ['A.cs#A.Extra', 'A.cs#A.Modern']);
    assert.deepEqual(
      blindSpots.map(({ kind, line }) => `${kind} ${line}`),
      ['syntaxError 5'],
    );
  });

  it('evaluates conditions for a debug build of the newest .NET', () => {
    const taken = ['DEBUG', '!X', 'X || NET', '!(X || Y) && NET', 'NET || X && Y', 'X == false', '(X || NET) && !Y'];
    const left = [
      'X',
      '!NET',
      'NET && X',
      '!(X || NET)',
      'NET && !DEBUG',
      'NET != true',
      'X // NET',
      '(NET || X) && Y',
    ];
    assert.deepEqual([...taken, ...left].filter(holds), taken);
  });

  it('makes symbols of members, and of xUnit, NUnit and MSTest tests', async () => {
    const source = `
      -- ATests.cs --
      class ATests {
        int count; int Size { get; set; }
        [Fact] void A() {} [Xunit.Theory, InlineData(1)] void B(int n) {}
        [SetUp] void Open() {} [Test] void C() {} [TestCase(1)] void D(int n) {}
        [TestMethodAttribute] void E() {} [DataTestMethod] void E(int n) {}
      }`;
    assert.deepEqual(await symbolsOf(source, 'ATests.cs'), [
      'class ATests',
      'field ATests.count',
      'property ATests.Size',
      'test ATests.A',
      'test ATests.B',
      'method ATests.Open',
      'test ATests.C',
      'test ATests.D',
      'test ATests.E()',
      'test ATests.E(int)',
    ]);
  });
});
