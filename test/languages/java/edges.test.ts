import assert from 'node:assert/strict';
import { snapshotOf } from '../../support/project';
import { checkEdges, symbolsOf } from '../support';

const withPets = (source: string) =>
  checkEdges(`
      -- src/pets/Pet.java --
      package pets;
      public interface Pet { void speak(); }
      -- src/pets/Cat.java --
      package pets;
      public class Cat implements Pet { // => implements Pet
        public void speak() {} // => overrides Pet.speak
        public Cat purr() { return this; }
      }
      -- src/app/Use.java --
      package app;
      import java.util.*;
      import pets.*;${source}`);

describe('Java', () => {
  it('resolves packages, and single, static and wildcard imports in their order', () =>
    checkEdges(`
      -- a/src/main/java/desk/Checkout.java --
      package desk;
      import static money.Rates.nightly;
      import static money.Rates.*;
      import money.Printer;
      import money.*;
      class Checkout {
        void run(Printer printer, Ledger ledger) { // => imports b/src/main/java/desk/Ledger.java
          printer.print(); // => b/src/main/java/money/Printer.java#Printer.print
          ledger.add(nightly() + taxed() + money.Rates.taxed()); // => b/src/main/java/desk/Ledger.java#Ledger.add, Rates.nightly, Rates.taxed
        }
      }
      -- b/src/main/java/desk/Printer.java --
      package desk;
      class Printer { void print() {} }
      -- b/src/main/java/desk/Ledger.java --
      package desk;
      class Ledger { void add(int n) {} }
      -- b/src/main/java/money/Ledger.java --
      package money;
      public class Ledger { public void add(int n) {} }
      -- b/src/main/java/money/Printer.java --
      package money;
      public class Printer { public void print() {} }
      -- b/src/main/java/money/Rates.java --
      package money;
      public class Rates { public static int nightly() { return 1; } public static int taxed() { return 2; } }
    `));

  it('chooses overloads by count and by type, inherited ones too', () =>
    withPets(`
      import org.lib.Color;
      import org.lib.Shape;
      class Base { void put(Pet pet) {} }
      class Use extends Base { // => Base
        void put() {}
        void put(int n) {}
        void put(double n) {}
        void put(String text) {}
        void put(Object any) {}
        void put(int first, int... more) {}
        void draw(Color color) {}
        void draw(Shape shape) {}
        void run(Cat cat, short small, Long boxed, Shape shape) {
          put(); // => Use.put()
          put(small + 1); // => Use.put(int)
          put(small * 0.5f); // => Use.put(double)
          put("a" + small); // => Use.put(String)
          put(cat); // => Base.put
          put(boxed); // => Use.put(Object)
          put(1, 2, 3); // => Use.put(int,int[])
          draw(shape); // => Use.draw(Shape)
          draw(org.lib.Things.any()); // => ?draw
        }
      }
    `));

  it('prefers a passed array, a visible overload, and one without varargs', () =>
    withPets(`
      import org.lib.*;
      class Use {
        void log(Object one) {}
        void log(Object... all) {}
        void at(Level level, Pet pet) {}
        void at(Level level, Object... all) {}
        void run(Cat cat, Object[] all) {
          log(all); // => Use.log(Object[])
          at(Level.INFO, cat); // => Use.at(Level,Pet)
          Vet.see(cat); // => Vet.see(Object)
        }
      }
      -- src/app/Vet.java --
      package app;
      class Vet { static void see(Object any) {} private static void see(pets.Cat cat) {} }
    `));

  it('follows constructors, nested and anonymous classes', () =>
    withPets(`
      class Base { Base() {} Base(int n) { this(); } } // => Base, Base.Base()
      class Plain extends Base {} // => Base, Base.Base()
      class Use extends Base {
        Cat cat;
        Use() { super(1); } // => Base, Base.Base(int)
        void speak() {}
        class Inner { void run() { speak(); Use.this.cat.purr(); } } // => Use.speak, Cat.purr
        void run() {
          cat.speak(); // => Cat.speak
          Pet cat = new Pet() { // => Pet
            public void speak() { speak(); } // => Use.run.speak, overrides Pet.speak
          };
          cat.speak(); // => Pet.speak
          new Plain(); // => Plain
          this.new Inner().run(); // => Use.Inner, Use.Inner.run
        }
      }
    `));

  it('takes a method reference for the method, where a field has its name', () =>
    checkEdges(`
      -- Tag.java --
      class Tag {
        String text;
        String text() { return ""; }
        java.util.function.Supplier<String> later() { return this::text; } // => references Tag.text
      }`));

  it('infers generics, var, lambdas and method references', () =>
    withPets(`
      import java.util.stream.*;
      interface Visitor<T> { void visit(T item); }
      class Box<T extends Pet> { T item; void each(Visitor<T> visitor) { item.speak(); } } // => Pet.speak
      class Use {
        static <T> T first(List<? extends T> items) { return null; }
        void run(List<Cat> cats, Map<String, Box<Cat>> boxes, Cat[] more, Object any) {
          var cat = first(cats); // => Use.first
          cat.purr(); // => Cat.purr
          for (var entry : boxes.entrySet()) entry.getValue().each(each -> each.purr()); // => Box.each, Cat.purr
          cats.stream().map(Cat::purr).findFirst().get().speak(); // => references Cat, references Cat.purr, Cat.speak
          more[0].speak(); // => Cat.speak
          if (any instanceof Pet pet) pet.speak(); // => Pet.speak
          cats.add(cat); any.toString();
        }
      }
    `));

  it('reads records and enums', () =>
    withPets(`
      record Home(Cat cat) {}
      enum Size { SMALL, LARGE; Cat pet() { return null; } } // => Size
      class Use {
        void run(Size size) {
          new Home(null).cat().purr(); // => Home, Home.cat, Cat.purr
          Size.values()[0].pet().speak(); // => Size.pet, Cat.speak
          switch (size) { case SMALL -> {} } // => references Size.SMALL
        }
      }
    `));

  it('doubts what a library may hand back or define', () =>
    withPets(`
      import org.lib.*;
      class Skin { protected void layout() {} }
      class Use extends Skin { // => Skin
        void own() {}
        void run(Provider<Cat> provider, Widget widget) {
          provider.get().purr(); // => ~Cat.purr, ?purr
          provider.other().purr(); // => ?purr
          widget.speak();
        }
        class Pane extends Widget { void run() { own(); layout(); } } // => Use.own, ?layout
      }
    `));

  it('doubts what an undescribed member of a collection hands back', () =>
    withPets(`
      class Cats extends ArrayList<Cat> {}
      class Use {
        void run(TreeMap<String, Cat> named, Cats cats, Deque<String> names) {
          named.firstEntry().getValue().purr(); // => ?getValue, ?purr
          cats.removeLast().purr(); // => ?purr
          names.reversed().getFirst().trim();
        }
      }
    `));

  it('does not take a method from a package that is imported whole', () =>
    withPets(`
      import org.lib.*;
      class Use extends Adapter<Cat> { void run() { item(0).purr(); } } // => ?item, ?purr
    `));

  it('keeps a record’s own constructor beside a written one of its length', () =>
    withPets(`
      record Home(Cat cat, int rooms) { Home(String a, String b) { this(null, 1); } } // => Home
      class Use {
        Object a = new Home(null, 1); // => Home
        Object b = new Home("", ""); // => Home, Home.Home
      }
    `));

  it('takes a constructor reference for making the class', () =>
    withPets(`
      class Box { Box() {} Box(int size) {} }
      class Use {
        Supplier<Object> plain = Cat::new; // => Cat
        IntFunction<Object> sized = Box::new; // => Box, ?Box, references Box, references Box.Box(), references Box.Box(int)
      }
    `));

  it('ends a pattern’s variable where the compiler does', () =>
    withPets(`
      class Use {
        Cat pet;
        void run(Object any) {
          if (any instanceof Pet pet) pet.speak(); // => Pet.speak
          pet.speak(); // => Cat.speak
          if (any instanceof Cat cat) {} else { return; }
          cat.purr(); // => Cat.purr
          if (!(any instanceof Pet pet)) return;
          pet.speak(); // => Pet.speak
        }
      }
    `));

  it('reads the elements of annotations, and a module’s services', () =>
    withPets(`
      @interface Tag {
        int value();
        Class<?> type() default Cat.class; // => references Cat
      }
      @Tag(1) class One {} // => references Tag, references Tag.value
      @Tag(type = Pet.class) class Two {} // => references Tag, references Tag.type, references Pet
      -- src/module-info.java --
      module app { provides pets.Pet with pets.Cat; } // => references Pet, references Cat
    `));

  it('leads from the accessors that Lombok writes to their fields', () =>
    withPets(`
      import lombok.*;
      @Data @Builder @AllArgsConstructor class Home extends org.lib.Entity {
        Cat cat; boolean isWarm; int rooms; static int count;
        Home(String a, String b, String c) {}
        int getRooms() { return 1; }
      }
      class Flat { @Getter @With Cat cat; @Value("key") int floor; }
      class Use {
        void run(Home home, Flat flat) {
          home.getCat().purr(); // => Home.cat, Cat.purr
          home.setWarm(home.isWarm()); // => Home.isWarm
          home.getRooms(); home.getCount(); // => Home.getRooms
          flat.withCat(null).getFloor(); // => Flat.cat, ?getFloor
          new Home(null, true, 1); // => Home
        }
      }
    `));

  it('leads from the builders and fluent accessors that Lombok writes to their fields', () =>
    withPets(`
      import lombok.*;
      import java.util.List;
      @Builder(toBuilder = true) @Slf4j class Home {
        Cat cat; @Singular List<Cat> strays; static int count;
        void air() { log.info("a"); }
      }
      @SuperBuilder class House { int rooms; }
      @SuperBuilder class Farm extends House { int acres; void plough() {} } // => House
      class Shed {
        int size;
        @Builder(builderMethodName = "plan", setterPrefix = "with") Shed(int size, int price) {}
      }
      @Data @Accessors(fluent = true, prefix = "m") @AllArgsConstructor(staticName = "of") class Tent { Cat mGuard; }
      class Use {
        void run(Home home, Tent tent) {
          Home.builder().cat(null).build().air(); // => Home, Home.cat, Home.air
          home.toBuilder().stray(null).clearStrays(); // => Home.strays
          home.toBuilder().count(1); // => ?count
          Farm.builder().rooms(1).acres(2).build().plough(); // => Farm, House.rooms, Farm.acres, Farm.plough
          Shed.plan().withSize(1).build(); // => Shed.size, Shed.Shed
          tent.guard(null).guard().purr(); // => Tent.mGuard, Cat.purr
          Tent.of(null).guard(); // => Tent, Tent.mGuard
        }
      }
    `));

  it('sees reflection whatever the class’s variable is called', async () => {
    const { graph } = await snapshotOf({
      'A.java': 'class A { void f(Class<?> c, R r) { c.getMethod("f"); r.getField(1); } }',
    });
    assert.deepEqual(
      graph.file('A.java')!.blindSpots.map(({ kind }) => kind),
      ['reflection'],
    );
  });

  it('makes symbols of JUnit and TestNG tests', async () => {
    const symbols = await symbolsOf(
      `
      -- src/test/java/ATest.java --
      class ATest { @BeforeEach void open() {} @org.junit.Test void adds() {} @ParameterizedTest void takes(int n) {} }
      @Test class BTest { public void works() {} private void helps() {} }
      `,
      'src/test/java/ATest.java',
    );
    assert.deepEqual(symbols, [
      'class ATest',
      'method ATest.open',
      'test ATest.adds',
      'test ATest.takes',
      'class BTest',
      'test BTest.works',
      'method BTest.helps',
    ]);
  });
});
