import assert from 'node:assert/strict';
import { TestProject, type Files } from '../../support/project';
import { checkEdges, checkUpdates } from '../support';

const impact = (files: Files, target: string) =>
  new TestProject(files).engine.ask('impact', { targets: [target], direction: 'dependents', depth: 4 });

/** The direct users of a target, with `~` before those that are only likely. */
async function usersOf(files: Files, target: string): Promise<string[]> {
  const { nodes } = await impact(files, target);
  return nodes
    .filter(({ depth }) => depth === 1)
    .map(({ label, confidence }) => (confidence === 'exact' ? label : `~${label}`))
    .sort();
}

describe('C++ constructors that no code names', () => {
  const LOCK = {
    'lock.h': 'struct Lock { Lock(); explicit Lock(int); };',
    'lock.cc': '#include "lock.h"\nLock::Lock() {}\nLock::Lock(int) {}',
  };

  it('runs the default constructors of bases, fields and elements', async () => {
    const use = `#include "lock.h"
      struct Plain { Lock lock; };
      struct Heir : Lock {};
      struct Nested { Plain all[2]; };
      struct Pointing { Lock *lock; static Lock shared; std::unique_ptr<Lock> owned; };
      struct Silent { Silent() {} Lock lock; };
      struct Listing { Listing() : lock(1) {} Lock lock; };
      struct Apart : Lock { Apart(); };
      Apart::Apart() {}
      void field() { Plain plain; }
      void base() { new Heir; }
      void nested() { std::make_unique<Nested>(); }
      void array() { Lock locks[2][3]; }
      void map() { std::map<int, Lock> locks; }
      template <class T> T *make() { return new T; }
      void made() { make<Lock>(); }
      void neither(Plain &given) { Pointing pointing; Lock *locks[2]; std::vector<Lock *> all; }`;
    assert.deepEqual(await usersOf({ ...LOCK, 'use.cc': use }, 'lock.cc:2'), [
      'Apart.Apart',
      'Silent.Silent',
      'array',
      'base',
      'field',
      'nested',
      '~made',
      '~map',
    ]);
  });

  it('likely runs every constructor of a class that a template is given', async () => {
    const use = `#include "lock.h"
      template <class T> T *make(int size) { return new T(size); }
      template <class T> T like(T model) { return T(1); }
      template <class T> void show(T value) { print(value); }
      template <class T> struct Pool { static T get() { return T(1); } };
      struct Holder { Pool<Lock> pool; };
      struct Heir : Pool<Lock> { void inherited() { get(); } };
      void written() { make<Lock>(1); }
      void deduced(Lock lock) { like(lock); }
      void method(Pool<Lock> &pool) { pool.get(); }
      void scoped() { Pool<Lock>::get(); }
      void field() { Holder holder; }
      void inPlace(std::map<int, Lock> &locks) { locks.try_emplace(1, 2); }
      void outsideFunction() { lib::Make<Lock>(1); }
      void outsideClass() { QSharedPointer<Lock>::create(1); }
      void neither(Lock lock, std::vector<Lock> &all) { show(lock); Lock other; all.size(); std::get<Lock>(all); }`;
    assert.deepEqual(await usersOf({ ...LOCK, 'use.cc': use }, 'lock.cc:3'), [
      '~Heir.inherited',
      '~deduced',
      '~field',
      '~inPlace',
      '~method',
      '~outsideClass',
      '~outsideFunction',
      '~scoped',
      '~written',
    ]);
  });

  const RELAYS = `#include "lock.h"
      template <class T> T like(T model) { return T(1); }
      template <class T> T *clone(T *model) { return new T(1); }
      template <class T> struct Pool { Pool(T model) { T made(1); } };
      template <class T> void relay(T value) { like(value); }
      template <class T> void twice(const T &value) { auto copy = value; relay(std::move(copy)); }
      template <class T> void point(T value) { clone(value); }
      template <class... T> void pack(T... values) { relay(values...); }
      template <class T> void pool(T value) { Pool all(value); }
      template <class M, class T> void ask(M maker, T value) { maker.make(value); }
      void brief(auto value) { like(value); }
      void typed(auto value) { decltype(value) made(1); }
      template <class T> void show(T value) { print(value); show(value); like(1); }
      template <class T> void showBoth(T value, Lock &plain) { show(value); }`;
  const RELAYED = `#include "relays.h"
      void once(Lock &lock) { relay(lock); }
      void further(Lock &lock) { twice(lock); }
      void pointer(Lock *lock) { point(lock); }
      void packed(Lock &lock) { pack(lock); }
      void deduced(Lock &lock) { pool(lock); }
      void dependent(Lock &lock) { ask(1, lock); }
      void abbreviated(Lock &lock) { brief(lock); }
      void declared(Lock &lock) { typed(lock); }
      void lambda(Lock &lock) { auto run = [](auto value) { like(value); }; run(lock); }
      void neither(Lock &lock) { show(lock); showBoth(lock, lock); }`;

  it('follows a class through templates that only hand it on', async () => {
    assert.deepEqual(await usersOf({ ...LOCK, 'relays.h': RELAYS, 'use.cc': RELAYED }, 'lock.cc:3'), [
      '~abbreviated',
      '~declared',
      '~deduced',
      '~dependent',
      '~further',
      '~lambda',
      '~once',
      '~packed',
      '~pointer',
    ]);
  });

  it('follows an update of the body of such a template', () =>
    checkUpdates({ ...LOCK, 'relays.h': RELAYS, 'use.cc': RELAYED }, [
      { 'relays.h': RELAYS.replace('print(value)', 'relay(value)') },
      { 'relays.h': RELAYS.replace('void relay(T value) { like(value); }', 'void relay(T value) {}') },
    ]));

  it('converts an argument, and gives a gap for other conversions', async () => {
    const files = {
      'name.h': 'struct Name { Name(const char *); Name(int); explicit Name(double); };\nvoid greet(const Name &);',
      'name.cc': '#include "name.h"\nName::Name(const char *) {}\nName::Name(double) {}',
      'use.cc':
        '#include "name.h"\nvoid text() { greet("a"); }\nvoid number() { greet(1); }\nvoid same(Name a) { greet(a); }',
    };
    assert.deepEqual(await usersOf(files, 'name.cc:2'), ['text']);
    assert.match((await impact(files, 'name.cc:2')).gaps[0].reason, /called implicitly/);
    assert.deepEqual((await impact(files, 'name.cc:3')).gaps, []);
  });

  it('follows an update of a class that is held in a field', () =>
    checkUpdates(
      {
        ...LOCK,
        'plain.h': '#include "lock.h"\nstruct Plain { Lock *lock; int size; };',
        'use.cc': '#include "plain.h"\nvoid use() { Plain plain; }',
      },
      [
        { 'plain.h': '#include "lock.h"\nstruct Plain { Lock lock[1]; int size; };' },
        { 'plain.h': '#include "lock.h"\nstruct Plain { Lock lock[1]; int size = 1; };' },
        { 'lock.cc': '' },
      ],
    ));
});

describe('C++ functions that a library calls', () => {
  it('leaves the radius open', async () => {
    const files = {
      'view.h': 'class View : public QWidget { void paintEvent(QPaintEvent *); };\nstruct Cart { void clear(); };',
      'view.cc': `#include "view.h"
        void View::paintEvent(QPaintEvent *) {}
        void Cart::clear() {}
        void to_json(json &to, const Cart &cart) {}
        template <> struct fmt::formatter<Cart> { int format(const Cart &cart) { return 0; } };
        template <class T> struct Own {};
        template <> struct Own<int> { int size() { return 0; } };`,
    };
    const { engine } = new TestProject(files);
    const open = [];
    for (const target of ['paintEvent', 'to_json', 'format', 'clear', 'size'])
      if ((await engine.ask('impact', { targets: [target], depth: 2 })).radius.open) open.push(target);
    assert.deepEqual(open, ['paintEvent', 'to_json', 'format']);
  });
});

describe('C functions whose address is taken', () => {
  it('gives one gap wherever the address may go on', async () => {
    const names = ['element', 'target', 'result', 'local', 'chosen', 'cast', 'field', 'sorting', 'renamed'];
    const { engine } = new TestProject({
      'keys.c': `typedef int (*action)(int);
        struct panel { action one; };
        ${names.map((name) => `int ${name}(int a) { return a; }`).join('\n')}
        #define OLD_NAME renamed
        void keep(void *data) {}
        action bind(action *keys, struct panel *panel) {
          action own = local;
          keys['k'] = element;
          *keys = target;
          panel->one = keys ? chosen : own;
          panel->one = field;
          keep((void *)&cast);
          qsort(keys, 1, 1, &sorting);
          return result;
        }`,
    });
    const counts = [];
    for (const name of names) counts.push((await engine.ask('impact', { targets: [name], depth: 2 })).gaps.length);
    assert.deepEqual(counts, [1, 1, 1, 1, 1, 1, 1, 0, 0]);
  });
});

describe('C functions without a plain definition', () => {
  it('follows an alias, and a prototype that a typedef writes', () =>
    checkEdges(`
      -- api.h --
      typedef int handler(int);
      handler on_open;
      int renamed(int);
      -- api.c --
      #include "api.h"
      int on_open(int a) { return a; }
      static int original(int a) { return a; }
      int renamed(int) __attribute__((weak, alias("original"))); // => references original, references api.h#renamed
      -- use.c --
      #include "api.h"
      int use(void) { return on_open(renamed(1)); } // => api.c#on_open, api.h#on_open, api.c#renamed
    `));

  it('leads from a use to the macro that defines the function', async () => {
    const files = {
      'size.c':
        '#define GETTER(name) int get_ ## name(void) { return 1; }\nGETTER(width)\nint get_own(void) { return 0; }',
      'use.c': 'int get_width(void);\nint wide(void) { return get_width(); }\nint other(void) { return get_own(); }',
    };
    assert.deepEqual(await usersOf(files, 'GETTER'), ['size.c', '~wide']);
  });

  it('selects a test file whose main is generated, and no helper', async () => {
    const { engine } = new TestProject({
      'sum.c': 'int sum(void) { return 0; }',
      'test/test_sum.c': '#include "unity.h"\nvoid test_sums(void) { TEST_ASSERT(sum()); }',
      'test/test_other.c': '#include "unity.h"\nvoid test_other(void) { helper(); }',
      'test/test_unrelated.c': '#include "unity.h"\nvoid test_unrelated(void) {}',
      'test/helper.c': 'void helper(void) { sum(); }',
    });
    const { testFiles } = await engine.ask('tests', { targets: ['sum'] });
    assert.deepEqual(testFiles, ['test/test_other.c', 'test/test_sum.c']);
  });
});
