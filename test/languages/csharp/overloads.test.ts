import { checkEdges } from '../support';
import { withPets } from './support';

describe('C# overloads', () => {
  it('finds no extension of an interface, named like its member, on a class that lacks the interface', () =>
    checkEdges(`
      -- a.cs --
      interface I<T> { T Go(); }
      static class E { public static int Go<T>(this I<T> v) => 1; } // => references I
      class B { void Run() { this.Go(); } } // => ?Go`));

  it('are chosen by count, type and name of the arguments', () =>
    withPets(`
      class Use {
        void Put() {}
        void Put(int n) {}
        void Put(int? n) {}
        void Put(double n) {}
        void Put(IPet pet) {}
        void Put(object any) {}
        void Put(string text, bool loud = false) {}
        void Draw(Color color) {}
        void Draw(Shape shape) {}
        void Run(Cat cat, short small, int? maybe, Shape shape) {
          Put(); // => Use.Put()
          Put(small + 1); // => Use.Put(int)
          Put(maybe); // => Use.Put(int?)
          Put(maybe ?? 0); // => Use.Put(int)
          Put(small * 0.5f); // => Use.Put(double)
          Put(cat); // => Use.Put(IPet)
          Put(true); // => Use.Put(object)
          Put(loud: true, text: null); // => Use.Put(string,bool)
          Draw(shape); // => Use.Draw(Shape)
          Draw(Things.Any()); // => ?Draw
        }
      }
    `));

  it('are not held up by an argument that all take alike, nor by what the caller cannot see', () =>
    withPets(`
      class Use : ICollection<Cat> {
        void Format(Culture culture, object one) {}
        void Format(Culture culture, params object[] all) {}
        public void Add(object any) {}
        void ICollection<Cat>.Add(Cat cat) {}
        public override bool Equals(object other) => Equals(other, null);
        void At(DateTime time) {}
        void At(DateTime? time) {}
        void Run(Use use, Cat cat, DateTime time) {
          Format(Culture.Invariant, cat); // => Use.Format(Culture,object)
          use.Add(cat); // => Use.Add(object)
          Vet.See(cat); // => Vet.See(object)
          At(cat == null ? (DateTime?)null : time); // => Use.At(DateTime?)
        }
      }
      -- Vet.cs --
      class Vet { public static void See(object any) {} static void See(Pets.Cat cat) {} }
    `));

  it('agree in ref and out', () =>
    withPets(`
      class Use {
        void Read(ref int n) {}
        void Read(int n) {}
        void Take(string text) {}
        void Take(out Cat cat) {}
        void Run(int n) {
          Read(ref n); // => Use.Read(int&)
          Read(n); // => Use.Read(int)
          Take(out var cat); // => Use.Take(Cat&)
          Take(out _); // => Use.Take(Cat&)
        }
      }
    `));

  it('rank a type parameter between the very type and a wider one', () =>
    withPets(`
      class Use<TOwn> {
        void Log(object any) {}
        void Log<T>(T value) {}
        void Log(params object[] values) {}
        void Find() {}
        void Find<T>(int depth = 0) {}
        void Keep(TOwn own) {}
        void Keep(IPet pet) {}
        void Run(Cat cat, object any, object[] all, TOwn own) {
          Log(cat); // => Use.Log<T>(T)
          Log(any); // => Use.Log(object)
          Log(all); // => Use.Log(object[])
          Log([cat]); // => Use.Log(object[])
          Find(); // => Use.Find()
          Find<Cat>(); // => Use.Find<T>(int)
          Keep(cat); // => Use.Keep(IPet)
          Keep(own); // => Use.Keep(TOwn)
        }
      }
    `));

  it('follow type arguments, spans and implicit operators', () =>
    withPets(`
      struct Meters { public static implicit operator Meters(int n) => default; }
      class Use {
        void Sum(IEnumerable<int> all) {}
        void Sum(IEnumerable<IPet> all) {}
        void Show(Meters length) {}
        void Show(ReadOnlySpan<char> text) {}
        void Open(List<File> all) {}
        void Open(List<Folder> all) {}
        void Run(List<Cat> cats, string text, List<Folder> folders) {
          Open(folders); // => Use.Open(List<Folder>)
          Show($@"move ""{text}"""); // => Use.Show(ReadOnlySpan<char>)
          Sum(cats); // => Use.Sum(IEnumerable<IPet>)
          Show(1); // => Use.Show(Meters)
          Show(new[] { 1 }[0]); // => Use.Show(Meters)
          Show(text); // => Use.Show(ReadOnlySpan<char>)
          Show(text.AsSpan()[1..]); // => Use.Show(ReadOnlySpan<char>)
          Show(stackalloc char[4]); // => Use.Show(ReadOnlySpan<char>)
        }
      }
    `));

  it('tell delegates apart by what the function returns', () =>
    withPets(`
      class Use {
        void Do(Action work) {}
        void Do<T>(Func<T> work) {}
        void Do(Func<Task> work) {}
        void Each(Cat cat, CancellationToken token) {}
        void Each(Cat cat, Action<Cat> visit) {}
        void Run(Cat cat) {
          Do(() => cat.Speak()); // => Use.Do(Action), Cat.Speak
          Do(() => { cat.Purr(); }); // => Use.Do(Action), Cat.Purr
          Do(cat.Speak); // => Use.Do(Action)
          Do(() => cat.Purr()); // => Use.Do<T>(Func<T>), Cat.Purr
          Do(async () => { await Task.Yield(); }); // => Use.Do(Func<Task>)
          Each(cat, each => each.Purr()); // => Use.Each(Cat,Action<Cat>), Cat.Purr
        }
      }
    `));
});

describe('C# extension methods', () => {
  it('are found by namespace and receiver, after the methods of the receiver', () =>
    withPets(`
      class Dog { public void Feed(object any) {} }
      static class More {
        public static void Feed(this IPet pet) {}
        public static void Feed(this Dog dog, int grams) {}
        public static void Feed(this Dog dog) {}
        public static T Second<T>(this IEnumerable<T> all) => default;
        public static void Add<T>(this List<T> all) {}
        public static void Add(this List<string> all) {}
        public static void Twice(this long n) {}
        public static void Twice(this object any) {}
      }
      class Use {
        void Run(Cat cat, Dog dog, List<Cat> cats, List<string> names) {
          cat.Feed(); // => More.Feed(IPet)
          More.Feed(cat); // => More.Feed(IPet)
          dog.Feed(1); // => Dog.Feed
          dog.Feed(); // => More.Feed(Dog)
          cats.Second().Purr(); // => More.Second, Cat.Purr
          cats.Add(); // => More.Add<T>(List<T>)
          names.Add(); // => More.Add(List<string>)
          1.Twice(); // => More.Twice(object)
          cat.Hide(); // => ?Hide
        }
      }
      -- Hidden.cs --
      namespace Hidden;
      static class Extras { public static void Hide(this Pets.Cat cat) {} }
    `));

  it("leave a call that they cannot take to the library's own method", () =>
    withPets(`
      static class More {
        public static void Append(this StringBuilder text, Cat cat) {}
        public static bool StartsWith(this string text, Cat cat) => true;
        public static bool EndsWith(this ReadOnlySpan<char> text, string end) => true;
      }
      class Use {
        void Run(StringBuilder builder, string text, Cat cat) {
          builder.Append('c'); // => ?Append
          text.StartsWith(cat); // => More.StartsWith
          text.StartsWith("a");
          text.EndsWith("a");
        }
      }
    `));

  it('are only possible where they stand in for a method that old frameworks lack', () =>
    withPets(`
      static class More {
      #if !NET6_0_OR_GREATER
        public static bool EndsWith(this string text, char end) => true;
        public static void Feed(this Cat cat) {}
      #endif
      }
      class Use { void Run(Cat cat) { "a".EndsWith('a'); cat.Feed(); } } // => ?EndsWith, More.Feed
    `));

  it("are not guessed under a name of LINQ's", () =>
    withPets(`
      static class More { public static void Select(this Cat cat, object choice) {} }
      class Use { void Run(dynamic any) => any.Select(1); } // => ?Select
    `));

  it("are only likely where the library's own method may take the call", () =>
    withPets(`
      static class More { public static bool Has(this Json json, string key) => true; }
      class Use { bool Run(Json json) => json.Has("a"); } // => ~More.Has, ?Has
    `));
});
