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
