import { checkEdges } from '../support';

const SHAPES = `
      -- geo/Shape.java --
      package geo;
      public sealed interface Shape {
        record Point(int x) implements Shape { public int far() { return x; } }
        record Line<T>(Point from, T to) implements Shape {}
      }`;

describe('Java 21 to 25', () => {
  it('reads record patterns with qualified names and modifiers', () =>
    checkEdges(`${SHAPES}
      -- Use.java --
      import geo.Shape;
      class Use {
        int run(Object o) {
          if (o instanceof Shape.Point(final int x)) return x; // => references Shape, references Shape.Point
          return switch (o) {
            case geo.Shape /* a.b */ .Line<String>(Shape.Point p, _) when p.far() > 0 -> 1; // => references Shape, references Shape.Line, references Shape.Point, Shape.Point.far
            case final Shape.Point p -> p.far(); // => Shape.Point.far
            default -> "case a.B(".length();
          };
        }
      }`));

  it('reads a label with several unnamed patterns', () =>
    checkEdges(`${SHAPES}
      -- Use.java --
      import geo.Shape;
      class Use {
        boolean ready() { return true; }
        int run(Shape shape) {
          return switch (shape) {
            case Shape.Point _, Shape.Line(var _, _) when ready() -> 1; // => references Shape, references Shape.Point, references Shape.Line, Use.ready
            default -> 0;
          };
        }
      }`));

  it('calls the constructor that is named after other statements, and no other', () =>
    checkEdges(`
      -- Base.java --
      class Base {
        Base() {}
        Base(int n) {}
        static int check(int n) { return n; }
      }
      class Child extends Base {
        Child(int n) {
          int checked = check(n); // => Base.check
          super(checked); // => Base, Base.Base(int)
        }
        Child() {
          if (check(1) < 0) throw new Error(); // => Base.check
          this(1); // => Child, Child.Child(int)
        }
      }`));

  it('reads the methods and fields of a compact source file', () =>
    checkEdges(`
      -- Main.java --
      final Greeter greeter = new Greeter(); // => Greeter
      static String name() { return "you"; }
      void main() {
        this.greeter.greet(); // => references greeter, Greeter.greet
        IO.println(name()); // => name
      }
      class Greeter { String greet() { return name(); } } // => name`));

  it('imports what a module exports, and what it requires transitively', () =>
    checkEdges(`${SHAPES}
      -- geo/module-info.java --
      module com.geo { exports geo; }
      -- draw/module-info.java --
      module com.draw { requires transitive com.geo; }
      -- app/Use.java --
      package app;
      import module java.base;
      import module com.draw;
      class Use {
        int run(List<Shape.Point> points) { return points.get(0).far(); } // => Shape.Point.far
      }`));

  it('reads annotated varargs', () =>
    checkEdges(`
      -- Log.java --
      class Log {
        void write(String @Nullable ... parts) {}
        void run() { write("a", "b"); } // => Log.write
      }`));
});
