import assert from 'node:assert/strict';
import { checkEdges, checkUpdates, symbolsOf } from '../support';

describe('C++', () => {
  it('looks through namespaces, aliases and usings, and in the namespaces of arguments', () =>
    checkEdges(`
      -- units.h --
      namespace shop { inline namespace v1 { int scale(int); } }
      namespace shop::log { int level(); struct Line {}; void flush(Line); }
      namespace other { int scale(int); }
      namespace logging = shop::log;
      -- main.cpp --
      #include "units.h"
      namespace shop { int a(int log) { return scale(log::level()); } } // => scale(int), level
      int b() { using other::scale; return scale(logging::level()); } // => scale(int)~2, level
      int c() { using namespace shop; return v1::scale(1); } // => scale(int)
      void d(shop::log::Line line) { flush(line); std::flush(line); } // => flush
    `));

  it('finds the global names of a namespace that a macro opens', () =>
    checkEdges(`
      -- lib.hpp --
      LIB_BEGIN_NAMESPACE
      int format(int);
      LIB_END_NAMESPACE
      -- own.hpp --
      int join(int);
      -- main.cpp --
      #include "lib.hpp"
      #include "own.hpp"
      int main() { return lib::format(boost::join(1)); } // => format
    `));

  it('joins a method to its definition, by overload, and gives its body the members of its class', () =>
    checkEdges(`
      -- cart.h --
      namespace shop {
      typedef int Money;
      class Cart {
       public:
        void add(Money price, int count = 1);
        void add(const char* name);
        static int made;
       private:
        struct State;
        State* state_;
      };
      }
      -- cart.cpp --
      #include "cart.h"
      using namespace shop;
      namespace shop { struct Cart::State { void touch() {} }; }
      int Cart::made = 0; // => references Cart, references cart.h#Cart.made
      void Cart::add(int price, int count) { state_->touch(); } // => Cart.State.touch
      void shop::Cart::add(const char* name) { add(made); } // => Cart.add(int,int)
    `));

  it('chooses an overload by conversions, constness and value category', () =>
    checkEdges(`
      -- a.cpp --
      struct Base {}; struct Item : Base {};
      struct Name { Name(const char*); };
      enum Kind { One };
      void f(int); void f(double); void f(Base*); void f(Item&); void f(Name); void f(bool*);
      struct Box { int get(); int get() const; void put(const Item&); void put(Item&&); int own() const; };
      int Box::own() const { return get(); } // => Box.get()const
      void use(Item item, Box box, const Box* fixed) {
        f(One); // => f(int)
        f(1.5f); // => f(double)
        f(&item); // => f(Base*)
        f(item); // => f(Item&)
        f("a"); // => f(Name)
        f(unknown()); // => ?f
        box.get(); // => Box.get()
        fixed->get(); // => Box.get()const
        box.put(item); // => Box.put(const Item&)
        box.put(std::move(item)); // => Box.put(Item&&)
      }
    `));

  it('dispatches a virtual method to the definitions of its overrides, and hides any other', async () => {
    const { graph } = await checkEdges(`
      -- bell.h --
      struct Bell { virtual int ring(); int weight(); };
      struct Chime : Bell {
        int ring(); // => overrides bell.cpp#Bell.ring
        int weight(); // => no overrides
      };
      struct Tiny : Chime { int ring() { return Chime::ring(); } }; // => bell.cpp#Chime.ring, overrides bell.cpp#Chime.ring
      -- bell.cpp --
      #include "bell.h"
      int Bell::ring() { return 1; }
      int Chime::ring() { return 2; }
    `);
    const overriding = graph.node('bell.cpp#Bell.ring')!.incoming.map(({ from }) => from.symbol.id);
    assert.deepEqual(overriding.sort(), ['bell.cpp#Chime.ring', 'bell.h#Chime.ring']);
    assert.ok(graph.node('bell.h#Tiny.ring')!.outgoing.find(({ kind }) => kind === 'calls')!.isStatic);
  });

  it('sees the constructors, destructors and operators that run without being named', () =>
    checkEdges(`
      -- a.cpp --
      struct Lock { Lock(int); ~Lock(); };
      struct Base { Base(int); ~Base(); };
      struct Money { Money operator+(Money) const; int operator()(int); int cents(); };
      bool operator<(const Money&, const Money&);
      struct Till : Base {
        Till() : Base(1), lock_(2) {} // => Base, Base.Base, Lock, Lock.Lock
        ~Till() {} // => Base.~Base
        Lock lock_;
      };
      void use(Money a, Money b, int id, Lock& held) {
        Lock lock(id); // => Lock, Lock.Lock, Lock.~Lock
        auto copy = Lock(held); // => Lock, Lock.~Lock
        delete new Till; // => Till, Till.Till, Till.~Till
        auto made = std::make_unique<Lock>(1); // => Lock, Lock.Lock
        (a + b).cents(); // => Money.operator+, Money.cents
        if (a < b || id < 2) a(1); // => operator<, Money.operator()
      }
    `));

  it('tells `...` from a `va_list`, and reads a constructor in the head of a loop', () =>
    checkEdges(`
      -- a.cpp --
      void fail(const char* format, va_list all) {}
      void fail(const char* format, ...) { va_list all; fail(format, all); } // => fail(const char*,va_list)
      struct Walk { Walk(int from); bool more(); };
      void use(int from) {
        fail("%s", strerror(from)); // => fail(const char*,...)
        for (Walk walk(from); walk.more();) {} // => Walk, Walk.Walk, Walk.more
      }
    `));

  it('follows auto, templates, smart pointers, containers and lambdas', () =>
    checkEdges(`
      -- a.cpp --
      struct Item { int price(); };
      template <class T> struct Box { typedef T Value; T* operator->(); T& get(); };
      template <class T> T& first(std::vector<T>& all);
      template <class T> int priceOf(T thing) { return thing.price(); } // => ?price
      using Index = std::map<int, std::shared_ptr<Item>>;
      void use(std::vector<Item>& items, Index index, Box<Item> box, Box<Item>::Value value, std::function<Item*()> make) {
        for (const auto& item : items) item.price(); // => Item.price
        for (auto& [key, item] : index) item->price(); // => Item.price
        Index::iterator found = index.find(1);
        found->second.get()->price(); // => Item.price
        index[1]->price(); // => Item.price
        first(items).price(); // => first, Item.price
        box->price(); // => Box.operator->, Item.price
        value.price(); // => Item.price
        make()->price(); // => Item.price
        auto pick = [&] { return &box.get(); }; // => Box.get
        pick()->price(); // => Item.price
        static_cast<Item*>(data)->price(); // => Item.price
        std::make_unique<std::pair<int, Index>>()->second[1]->price(); // => Item.price
        items.size();
      }
      void outside(absl::StatusOr<Item> item) { item->price(); } // => ~Item.price, ?price
    `));

  it('gives a test the members of its fixture', () =>
    checkEdges(`
      -- cart_test.cc --
      struct Cart { int total(); };
      class CartTest : public testing::Test { void SetUp() override {} Cart cart; };
      TEST_F(CartTest, Sums) { // => CartTest, CartTest.SetUp
        EXPECT_EQ(cart.total(), 1); // => Cart.total
      }
    `));

  it('names members by their class, and overloads by their parameters', async () => {
    const project = `
      -- a.cpp --
      namespace shop { class Cart { Cart(); ~Cart(); void add(int); void add(const Item& item) const; operator bool(); }; }
      void shop::Cart::add(int count) {}
      void Till::open() {}
    `;
    assert.deepEqual(await symbolsOf(project, 'a.cpp'), [
      'class Cart',
      'constructor Cart.Cart',
      'method Cart.~Cart',
      'method Cart.add(int)',
      'method Cart.add(const Item&)const',
      'method Cart.operator bool',
      'method Till.open',
    ]);
  });

  it('updates as a cold index would', () =>
    checkUpdates(
      {
        'a.hpp': 'namespace n { struct A { int m(int); }; }',
        'b.hpp': '#include "a.hpp"\nnamespace n { struct B : A { int m(int); }; }',
        'use.cpp': '#include "b.hpp"\nint use(n::B b, n::A* a) { return a->m(1) + b.m(2) + f(b) + (b == b); }',
      },
      [
        { 'a.cpp': '#include "a.hpp"\nint n::A::m(int) { return 1; }' },
        { 'a.hpp': 'namespace n { struct A { virtual int m(int); }; int f(A); }' },
        { 'b.cpp': '#include "b.hpp"\nusing namespace n;\nint B::m(int) { return 2; }' },
        { 'a.cpp': '#include "a.hpp"\nint n::A::m(long, int) { return 1; }\nint n::f(A) { return 0; }' },
        {
          'a.hpp':
            'namespace o { struct A { virtual int m(long, int = 0); bool operator==(A); }; } namespace n { using namespace o; }',
        },
      ],
    ));
});
