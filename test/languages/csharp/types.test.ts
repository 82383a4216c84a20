import { withPets } from './support';

describe('C# types', () => {
  it('follows properties, indexers, events and initializers', () =>
    withPets(`
      class Home {
        public Cat Pet { get; set; }
        public Cat this[int index] => Pet.Purr(); // => Cat.Purr, references Home.Pet, references Cat
        public event Action<Cat> Fed;
        Cat Guest { set { value.Purr(); } } // => Cat.Purr
        void Run(Home home) {
          home?.Pet.Speak(); // => Cat.Speak, references Home.Pet
          home[0].Speak(); // => Cat.Speak
          Fed += cat => cat.Purr(); // => Cat.Purr
          Fed(null); // => Home.Fed
          var other = new Home { Pet = new() }; // => Home, Cat, references Home.Pet
        }
      }
    `));

  it('infers generics, lambdas, LINQ and await', () =>
    withPets(`
      class Box { public static Box<T> Of<T>(T item) => null; }
      class Box<T> where T : IPet { public T Item; void Run() => Item.Speak(); } // => IPet.Speak
      class Use {
        async Task<Cat> Load() => null;
        async void Run(List<Cat> cats, Dictionary<string, Cat> named) {
          Box.Of(cats[0]).Item.Purr(); // => Box.Of, Cat.Purr
          cats.Select(cat => cat.Purr()).First().Speak(); // => Cat.Purr, Cat.Speak
          foreach (var (name, cat) in named) cat.Purr(); // => Cat.Purr
          (from each in cats select each.Purr()).Last().Speak(); // => Cat.Purr, Cat.Speak
          (await Load().ConfigureAwait(false)).Purr(); // => Use.Load, Cat.Purr
          Local().Speak(); // => Use.Run.Local, Cat.Speak
          Cat Local() => null;
          Func<Task<Cat>> later = Load; // => references Use.Load, references Cat
        }
      }
    `));

  it('reads records, primary constructors and tuples', () =>
    withPets(`
      record Home(Cat Pet, int Rooms);
      class Use(Cat own) {
        (Cat Pet, int Age) Oldest() => default;
        void Run(Home home) {
          own.Purr(); // => Cat.Purr
          (new Home(own, 1) with { Rooms = 2 }).Pet.Purr(); // => Home, Cat.Purr, references Home.Rooms, references Home.Pet
          var (pet, _) = home;
          pet.Speak(); // => Cat.Speak
          Oldest().Pet.Purr(); // => Use.Oldest, Cat.Purr
        }
      }
    `));

  it('types what patterns, out var and new() declare', () =>
    withPets(`
      class Home { public Cat Pet; public Home(int rooms) {} }
      class Use {
        bool Find(out Cat cat) => true;
        void Visit(Home home) {}
        Home Build() => new(1); // => Home, Home.Home
        void Run(object any, Dictionary<int, Cat> cats) {
          if (any is Cat cat) cat.Purr(); // => Cat.Purr
          if (any is Home { Pet: var inner }) inner.Purr(); // => Cat.Purr
          var result = any switch { Home { Pet: { } some } => some.Purr(), _ => null }; // => Cat.Purr
          switch (any) { case IPet pet when pet != null: pet.Speak(); break; } // => IPet.Speak
          if (Find(out var found)) found.Purr(); // => Use.Find, Cat.Purr
          if (cats.TryGetValue(1, out var kept)) kept.Purr(); // => Cat.Purr
          Visit(new(2)); // => Use.Visit, Home, Home.Home
        }
      }
    `));

  it('types new() as an argument, an entry and what is yielded', () =>
    withPets(`
      class Use {
        IEnumerable<Cat> All(List<Cat> cats) {
          cats.Add(new()); // => Cat
          var a = new Dictionary<int, Cat> { { 1, new() } }; // => Cat
          var b = new Dictionary<int, Cat> { [1] = new() }; // => Cat
          yield return new(); // => Cat
        }
      }
    `));

  it('follows collection initializers, nested properties of patterns and the field keyword', () =>
    withPets(`
      class Home { public Home Next; public Cat Pet; public void Add(Cat cat) {} public void Add(int rooms) {} }
      class Use {
        Cat Guest { get => field.Purr(); } // => Cat.Purr
        void Run(object any, Cat cat) {
          var home = new Home { cat }; // => Home, Home.Add(Cat)
          if (any is Home { Next.Pet: var pet }) pet.Purr(); // => Cat.Purr, references Home, references Home.Next, references Home.Pet
        }
      }
      class Old { IPet field; Cat Guest { set => field.Speak(); } } // => IPet.Speak
    `));

  it('takes an operator’s result from its declaration', () =>
    withPets(`
      struct Span { public void Show() {} }
      struct Day {
        public void Show() {}
        public static Span operator -(Day a, Day b) => default;
        public static Day operator -(Day a, Span b) => default;
      }
      class Use {
        void Run(Day day, Span span) {
          (day - day).Show(); // => Span.Show
          (day - span).Show(); // => Day.Show
        }
      }
    `));

  it('doubts an undescribed member of a collection, and a static member of a type parameter', () =>
    withPets(`
      interface IMade<T> { static abstract T Make(); }
      class Use {
        void Run<T>(List<Cat> cats, List<string> names) where T : IMade<T> {
          cats.ToImmutableList()[0].Purr(); // => ?Purr
          names.ToImmutableList()[0].Trim();
          T.Make(); // => ?Make
        }
      }
    `));

  it('looks through a nullable struct', () =>
    withPets(`
      struct Point { public Point(int x) {} public Point Move() => new Point(); } // => Point
      class Use {
        void Run(Point? point, Cat? cat) {
          point?.Move(); // => Point.Move
          point.Value.Move(); // => Point.Move
          (point ?? default).Move(); // => Point.Move
          point.GetValueOrDefault().Move(); // => Point.Move
          cat!.Purr(); // => Cat.Purr
        }
      }
    `));

  it('doubts what a library may hand back, and what is dynamic', () =>
    withPets(`
      class Use {
        void Run(Mock<Cat> mock, Widget widget, dynamic any) {
          mock.Object.Purr(); // => ~Cat.Purr, ?Purr
          mock.Other().Purr(); // => ?Purr
          any.Purr(); // => ?Purr
          widget.Speak();
        }
      }
    `));
});
