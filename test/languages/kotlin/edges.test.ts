import assert from 'node:assert/strict';
import { checkEdges, checkUpdates, symbolsOf } from '../support';

describe('Kotlin', () => {
  it('binds by imports, then the package, then star imports', () =>
    checkEdges(`
      -- Fares.kt --
      package money
      fun fare(zones: Int) = zones
      fun supplement() = 2
      private fun hidden() = 1
      object Rates { fun Int.doubled() = this * 2 }
      -- Local.kt --
      package desk
      fun fare(zones: Int) = zones
      -- Booking.kt --
      package desk
      import money.fare as listed
      import money.Rates.doubled
      import money.*
      fun quote() {
        fare(1) // => Local.kt#fare
        listed(1).doubled() // => Fares.kt#fare, Rates.doubled
        supplement() + money.supplement() // => supplement
        hidden() // => ?hidden
        println(java.util.UUID.randomUUID())
      }
    `));

  it('chooses an extension by its receiver, after the members that take the arguments', () =>
    checkEdges(`
      -- a.kt --
      open class Shape { fun scale(by: Int) {} }
      class Circle : Shape() // => Shape
      class Order
      fun Shape.scale(name: String) {}
      fun Shape.draw() {}
      fun Circle.draw() {}
      fun List<Order>.total() = 1
      fun List<Shape>.total() = 2
      fun Float.px() = this
      fun Double.px() = this
      val Shape.twin: Circle get() = TODO()
      fun use(shape: Shape, circle: Circle, orders: MutableList<Order>, width: Float) {
        shape.scale(1) // => Shape.scale
        shape.scale("big") // => scale
        shape.draw() // => draw(Shape)
        circle.draw() // => draw(Circle)
        shape.twin.draw() // => draw(Circle)
        orders.total() // => total(List)
        (width * 2).px() // => px(Float)
        missing.px() // => ?px
        missing.scale("big") // => ~scale, ?scale
      }
    `));

  it('looks through the receivers of lambdas, classes and companions in order', () =>
    checkEdges(`
      -- a.kt --
      class Brush { fun clean() {} }
      class Page { fun body(block: Body.(Brush) -> Unit) {} }
      class Body { fun clean() {} }
      fun page(title: String = "", block: Page.() -> Unit) = Page().block() // => Page
      open class Base { companion object { fun shared() {} } }
      class Studio(private val brush: Brush) : Base() { // => Base
        fun clean() {}
        fun key(id: Int, name: String) = key(id, 1.toShort()) // => Studio.Companion.key
        fun work() {
          brush.apply { clean() }.also { it.clean() } // => Brush.clean
          brush.let { run { it.clean() } } // => Brush.clean
          brush.let { clean() } // => Studio.clean
          with(brush) { this@Studio.clean() } // => Studio.clean
          page { body { // => page, Page.body
            clean() // => Body.clean
            it.clean() // => Brush.clean
            this.clean() // => Body.clean
          } }
          shared() // => Base.Companion.shared
        }
        class Nested { fun go() = clean() } // => clean
        inner class Inner { fun go() = clean() } // => Studio.clean
        companion object { private fun key(id: Int, kind: Short) = 1 }
      }
      fun clean() {}
    `));

  it('chooses overloads by names, defaults, trailing lambdas and types', () =>
    checkEdges(`
      -- a.kt --
      interface Sink { fun send(text: String, retries: Int = 1) }
      class Wire : Sink { override fun send(text: String, retries: Int) {} } // => overrides Sink.send
      fun put(id: Int) {}
      fun put(id: Long) {}
      fun put(name: String?, vararg tags: String) {}
      fun near(a: Float) {}
      fun near(a: Float?) {}
      fun retry(times: Int = 3, delay: Long = 0, action: (Wire) -> Unit) {}
      fun use(wire: Wire, maybe: Float?) {
        put(1) // => put(Int)
        put(1L) // => put(Long)
        put(null) // => put(String,String[])
        put(name = "a") // => put(String,String[])
        near(1f) // => near(Float)
        near(maybe) // => near(Float)~2
        retry(delay = 5) { it.send("a") } // => retry, Wire.send
      }
    `));

  it("tells Kotlin's types and members from the JVM's", () =>
    checkEdges(`
      -- a.kt --
      import kotlin.reflect.KClass
      class Lock
      fun Lock.wait() {}
      infix fun Int.and(mask: Long) = mask
      fun tag(type: Class<*>) {}
      fun tag(type: KClass<*>) {}
      fun add(vararg names: String) {}
      fun add(vararg locks: Lock) {}
      fun add(all: List<Lock>) {}
      fun use(lock: Lock, locks: Array<Lock>, flags: Int) {
        lock.wait() // => wait
        flags and 1
        flags and 1L // => and
        tag(Lock::class) // => tag(KClass)
        tag(Lock::class.java) // => tag(Class)
        add(*locks) // => add(Lock[])
      }
    `));

  it('binds an extension of the package although an import of outside code has its name', () =>
    checkEdges(`
      -- a.kt --
      import org.lib.total
      class Cart { fun size() = 1 }
      fun Cart.total() = 1
      fun use(cart: Cart) = cart.total() // => total
    `));

  it('binds the members of context parameters and context receivers', () =>
    checkEdges(`
      -- a.kt --
      class Cart { fun add() {} }
      class Till<T> { fun ring() = 1 }
      context(till: Till<List<Cart>>, cart: Cart)
      fun named() { cart.add(); till.ring() } // => Cart.add, Till.ring
      context(Cart, Till<Int>)
      fun unnamed() { add(); ring() } // => Cart.add, Till.ring
      context(till: Till<Int>)
      val rung get() = till.ring() // => Till.ring
      interface Builder {
        fun context(cart: Cart)
        fun build() {
          this.context(Cart()) // => Builder.context, Cart
          val done = true
        }
      }
    `));

  it('follows smart casts', () =>
    checkEdges(`
      -- a.kt --
      sealed interface Shape { fun area(): Int }
      class Circle : Shape { override fun area() = 1; fun roll() {} }
      class Square : Shape { override fun area() = 2; fun stack() {} }
      fun Shape.play() = when (this) {
        is Circle -> roll() // => Circle.roll
        is Square if this.area() > 1 -> stack() // => Square.area, Square.stack
        else -> {}
      }
      fun use(a: Shape, b: Any, c: Any, d: Any) {
        if (a is Circle && a.area() > 1) a.roll() // => Circle.area, Circle.roll
        when (a) { is Circle, is Square -> a.area() } // => Shape.area
        if (b !is Square) return
        b.stack() // => Square.stack
        require(c is Circle)
        c.roll() // => Circle.roll
        val square = d as? Square ?: return
        square.stack() // => Square.stack
        (if (b == c) Circle() else Square()).area() // => Circle, Square, Shape.area
      }
    `));

  it('binds constructors, objects, aliases, invoke and the members of data classes and enums', () =>
    checkEdges(`
      -- a.kt --
      data class Line(val item: Item, val count: Int = 1) {
        constructor() : this(Item()) // => Line, Line.Line(Item,Int), Item
      }
      class Item { fun sell() {} }
      typealias Row = Line
      object Till { operator fun invoke() = Item() } // => Item
      class Load { operator fun invoke(id: Int) = Item() } // => Item
      enum class Level { LOW; fun raise() {} } // => Level
      fun interface Hook { fun on(item: Item) }
      class Desk(private val load: Load) {
        fun use(line: Line) {
          Row(Item()) // => Line, Line.Line(Item,Int), Item, references Row
          line.copy(count = 2).item.sell() // => Line.Line(Item,Int), Item.sell
          val (item, _) = line // => Line.item
          item.sell() // => Item.sell
          Till().sell() // => Till.invoke, Item.sell
          load(1).sell() // => Load.invoke, Item.sell, references Desk.load
          Level.entries.first().raise() // => Level.raise
          Hook { it.sell() } // => Hook, Item.sell
        }
      }
    `));

  it('types values through collections, delegates and operators', () =>
    checkEdges(`
      -- a.kt --
      class Money { operator fun plus(other: Money) = this; operator fun get(i: Int) = this; infix fun per(n: Int) = this; fun show() {} }
      class Keep { operator fun getValue(a: Any?, b: Any?) = Money() } // => Money
      class Wallet(val all: List<Money>, val byName: Map<String, Money>, val some: Array<Money>) {
        val first by lazy { all[0] }
        val kept by Keep() // => Keep, Keep.getValue
        fun use() {
          for (each in all) each.show() // => Money.show
          for ((_, each) in byName) each.show() // => Money.show
          byName.forEach { (_, each) -> each.show() } // => Money.show
          byName["a"]?.show() // => Money.show
          some.map { it to 1 }.first().first.show() // => Money.show
          some[0].show() // => Money.show
          all.sortedWith(compareBy { it.show() }) // => Money.show
          (first + kept)[1].show() // => Money.plus, Money.get, Money.show
          (first per 2).show() // => Money.per, Money.show
          all.forEach(Money::show) // => references Money.show, references Money, references Wallet.all
        }
      }
    `));

  it('reads what the grammar gets wrong', () =>
    checkEdges(`
      -- a.kt --
      annotation class Tag(val value: String = "", val more: Array<String> = [])
      @Tag("a")
      fun <T> load(id: Int): Cart = TODO()
      @Tag("b")
      class Cart
        @Tag
        constructor(val open: Boolean) { fun isEmpty() = open }
      @Tag
      const val LIMIT = 1
      interface Sink { fun put() }
      class Log(sink: Sink) : Sink by sink {
        var size = 0
          get() = field
          @Tag set(value) { put() } // => Sink.put
        init { put() } // => Sink.put
      }
      fun get(path: String, block: () -> Unit) {}
      fun use(cart: Cart, dynamic: Cart, in1: Cart?, open: Cart) {
        if (!cart.isEmpty()) for (i in 1..2) dynamic.isEmpty() // => Cart.isEmpty
        in1?.isEmpty() // => Cart.isEmpty
        val other = in1 ?: load<Cart>(1) // => load
        get("/a") { open.isEmpty() } // => get, Cart.isEmpty
        load<Cart>(LIMIT).isEmpty() // => load, Cart.isEmpty
        println("over $LIMIT") // => references LIMIT
      }
    `));

  it('returns from a file that ends in an annotation', async () => {
    assert.deepEqual(await symbolsOf('-- a.kt --\nclass A\n@Tag', 'a.kt').then((all) => all.length <= 1), true);
  });

  it('names its symbols', async () => {
    const project = `
      -- a.kt --
      val limit = 1
      typealias Id = Int
      class Cart(val id: Id, size: Int) {
        val total get() = 1
        fun total(tax: Int) = 1
        companion object { const val MAX = 1 }
        fun \`with spaces\`() { fun local() {} }
      }`;
    assert.deepEqual(await symbolsOf(project, 'a.kt'), [
      'variable limit',
      'type Id',
      'class Cart',
      'constructor Cart.Cart',
      'field Cart.id',
      'property Cart.total~property',
      'method Cart.total(Int)',
      'class Cart.Companion',
      'field Cart.Companion.MAX',
      'method Cart.with spaces',
      'function Cart.with spaces.local',
    ]);
  });

  it('runs each actual declaration through the expected one', () =>
    checkEdges(`
      -- src/commonMain/kotlin/Clock.kt --
      expect fun now(): Long // => src/jvmMain/kotlin/Clock.kt#now
      fun use() = now() // => src/commonMain/kotlin/Clock.kt#now
      -- src/jvmMain/kotlin/Clock.kt --
      actual fun now(): Long = 1
    `));
});

describe('Kotlin and Java', () => {
  it("lets Kotlin use Java's classes, accessors and functional interfaces", () =>
    checkEdges(`
      -- shop/Owner.java --
      package shop;
      public class Owner {
        private Pet pet;
        public Pet getPet() { return pet; }
        public void setPet(Pet pet) {}
        public boolean isActive() { return true; }
        public String getURL() { return ""; }
        public static Owner find(long id) { return null; }
        public static Owner find(String name) { return null; }
        public void visit(Visitor visitor) {}
        public java.util.List<Pet> all() { return null; }
        protected void closed(Integer code) {}
      }
      -- shop/Visitor.java --
      package shop;
      public interface Visitor { void see(Pet pet); }
      -- shop/Pet.kt --
      package shop
      class Pet { fun feed() {} }
      class Heir : Owner() { // => Owner
        override fun closed(code: Int?) { pet.feed() } // => overrides Owner.closed, Pet.feed
      }
      fun use() {
        val owner = Owner.find(1) // => Owner.find(long)
        owner.pet.feed() // => references Owner.getPet, Pet.feed
        owner.pet = Pet() // => references Owner.setPet, Pet
        println(owner.isActive.toString() + owner.url) // => references Owner.isActive, references Owner.getURL
        owner.visit { it.feed() } // => Owner.visit, Pet.feed
        owner.all()[0].feed() // => Owner.all, Pet.feed
      }
    `));

  it("lets Java use Kotlin's properties, facades, objects and companions", () =>
    checkEdges(`
      -- shop/carts.kt --
      package shop
      open class Cart(var owner: String, val isOpen: Boolean = true) {
        open val twin = Till
        @JvmField val size = 1
        companion object {
          const val MAX = 1
          @JvmStatic fun empty() = Cart("") // => Cart, Cart.Cart
          fun full() {}
        }
      }
      object Till { fun ring() {} }
      fun Cart.total(tax: Int) = this
      @JvmName("sumOf") fun sum(each: (Cart) -> Unit) {}
      -- shop/Texts.kt --
      @file:JvmName("Texts")
      package shop
      val greeting = "hi"
      -- shop/Desk.java --
      package shop;
      class Desk extends Cart {
        Desk() { super("a"); } // => Cart, Cart.Cart
        public Till getTwin() { return null; } // => overrides Cart.twin
        void use(Cart cart) {
          cart.setOwner(cart.getOwner()); // => Cart.owner
          cart.getTwin().ring(); // => Cart.twin, Till.ring
          int n = cart.size + MAX; // => references Cart.size, references Cart.Companion.MAX
          Cart.empty().isOpen(); // => Cart.Companion.empty, Cart.isOpen
          Cart.Companion.full(); // => Cart.Companion.full
          Till.INSTANCE.ring(); // => Till.ring
          CartsKt.total(cart, 1).getOwner(); // => total, Cart.owner
          CartsKt.sumOf(each -> each.isOpen()); // => sum, Cart.isOpen
          Texts.getGreeting(); // => greeting
        }
      }
    `));

  it('narrows by an assertion, and leaves a member of `Any` unresolved where it misses a smart cast', () =>
    checkEdges(`
      -- a.kt --
      import org.lib.*
      class Fault : Exception() { fun code() = 1 }
      fun asserted(error: Throwable, value: Any) {
        assertIs<Fault>(error)
        error.code() // => Fault.code
        value.shouldBeInstanceOf<Fault>() // => ?shouldBeInstanceOf
        value.code() // => Fault.code
      }
      fun unseen(error: Throwable) {
        error.printStackTrace()
        val isFault = error is Fault
        if (isFault) error.code() // => ?code
      }
    `));

  it('takes a reference to a class for one to its constructors', () =>
    checkEdges(`
      -- a.kt --
      class Id(val raw: Long)
      val ids = listOf(1L).map(::Id) // => Id, references Id, references Id.Id
    `));

  it('invokes a property whose type is inferred', () =>
    checkEdges(`
      -- a.kt --
      class Load { operator fun invoke(id: Int) = id }
      fun total() = 1
      class Screen {
        val load = Load() // => Load
        val total = listOf(total()) // => total
        fun show() {
          load(1) // => Load.invoke
          this.load(2) // => Load.invoke
        }
      }
    `));

  it('binds the operators before a value, also at the start of a line', () =>
    checkEdges(`
      -- a.kt --
      class Tag {
        operator fun String.unaryPlus() {}
        operator fun plus(text: String) = this
        operator fun not() = this
        operator fun get(index: Int) = 1
        operator fun set(index: Int, value: Int) {}
        fun fill(other: Tag, isLong: Boolean) {
          val same = other
          +"a" // => Tag.unaryPlus
          +"b" // => Tag.unaryPlus
          if (!isLong)
            +"c" // => Tag.unaryPlus
          else
            +"d" // => Tag.unaryPlus
          println(other
            + "e") // => Tag.plus
          val pair = other to
            +"f" // => Tag.unaryPlus
          val opposite = !other // => Tag.not
          other[0]++ // => Tag.get, Tag.set
        }
      }
    `));

  it('reads backing fields, guards on one line, dollar prefixes and annotated types in brackets', () =>
    checkEdges(`
      -- a.kt --
      fun start() = 1
      class Counter(val name: String,
        field: Int = 1) {
        val all: List<Int>
          field = mutableListOf(start()) // => start
        val some: List<Int>
          field: MutableList<Int> = mutableListOf(start()) // => start
        fun size(x: Any) = when (x) { is String if start() > 0 -> 1; else -> 2 } // => start
        val template = $$"$\${start()}" // => start
        val text = $$"""\${start()}"""
        fun show(content: @Composable (() -> Unit)?) = start() // => start
      }
    `));

  it('keeps an update equal to a cold index', () =>
    checkUpdates(
      {
        'a.kt':
          'package p\nclass Cart { val item = Item() }\nclass Item { fun sell() {} }\nclass Box { fun sell() {} }',
        'b.kt': 'package p\nfun make() = Cart().apply { item.sell() }\nfun use() { make().total(); sell() }',
        'c.kt': 'package p\nfun Cart.total() {}',
        'D.java': 'package p;\nclass D { void go() { BKt.make().getItem().sell(); CKt.total(null); } }',
      },
      [
        {
          'a.kt':
            'package p\nclass Cart { val item = Box() }\nclass Item { fun sell() {} }\nclass Box { fun sell() {} }',
        },
        { 'c.kt': 'package p\nfun Box.total() {}\nfun sell() {}' },
        { 'c.kt': '@file:JvmName("Other")\npackage p\nfun Cart.total() {}' },
        { 'a.kt': 'package p\nclass Cart { private val item = 1\n fun total() {} }' },
        { 'b.kt': 'package p\nimport q.total\nfun make() = with(Cart()) { this }\nfun use() { make().total(1) }' },
        { 'e.kt': 'package q\nfun p.Cart.total(n: Int) {}' },
      ],
    ));
});
