import assert from 'node:assert/strict';
import { snapshotOf } from '../../support/project';
import { checkEdges, checkUpdates, symbolsOf } from '../support';

describe('C', () => {
  it('leads a call to the definition, and the definition to its prototype', () =>
    checkEdges(`
      -- include/shop/cart.h --
      int cart_total(int tax);
      extern int cart_count;
      int from_a_library(void);
      -- src/cart.c --
      #include <shop/cart.h> // => imports include/shop/cart.h
      int cart_count; // => references include/shop/cart.h#cart_count
      int cart_total(int tax) { return tax; } // => references include/shop/cart.h#cart_total
      -- src/main.c --
      #include <stdio.h> // => no imports
      #include "shop/cart.h"
      int main(void) {
        printf("%d", cart_count); // => references src/cart.c#cart_count
        return cart_total(1) + from_a_library(); // => src/cart.c#cart_total, from_a_library
      }
    `));

  it('keeps a static function to its file, and the functions of two programs apart', () =>
    checkEdges(`
      -- a/util.h --
      void usage(void);
      -- a/util.c --
      #include "util.h"
      static int clamp(int x) { return x; }
      void usage(void) { clamp(1); } // => a/util.c#clamp
      -- a/main.c --
      #include "util.h"
      int main(void) { usage(); return clamp(2); } // => a/util.c#usage
      -- b/util.h --
      void usage(void);
      -- b/util.c --
      #include "util.h"
      static int clamp(int x) { return x; }
      void usage(void) {}
    `));

  it('leads to the definition of each platform and each branch, and not to the stand-in of a test', () =>
    checkEdges(`
      -- os.h --
      int os_pid(void);
      #ifdef FAST // => references FAST
      static int pick(void) { return 1; }
      #else
      static int pick(void) { return 2; }
      #endif
      #if 0
      it's only a note, and pick() is not called
      #endif
      -- config.h --
      #define FAST 1
      -- linux.c --
      #include "os.h"
      int os_pid(void) { return 1; }
      -- windows.c --
      #include "os.h"
      int os_pid(void) { return 2; }
      -- tests/fake.c --
      #include "../os.h"
      int os_pid(void) { return 3; }
      -- main.c --
      #include "os.h"
      int main(void) { return os_pid() + pick(); } // => linux.c#os_pid, windows.c#os_pid, pick, pick~2
    `));

  it('follows pointers, arrays, casts, typedefs and unnamed members to a field', () =>
    checkEdges(`
      -- node.h --
      typedef struct node node_t;
      typedef struct { int size; } head;
      struct node { node_t *next; union { head one; head *many; }; struct { int size; } inner; };
      -- walk.c --
      #include "node.h"
      int walk(node_t *node, void *data, struct node all[]) {
        int a = node->next->one.size; // => references node.next, references node.one, references head.size
        int b = (all + 1)->many[2].size; // => references node.many, references head.size
        return (*(struct node *)data).inner.size; // => references node, references node.inner, references node.inner.size
      }
    `));

  it('leads a call of a field or a table to the functions that are stored there', async () => {
    const { graph } = await snapshotOf(`
      -- driver.h --
      struct driver { const char *name; int (*open)(void); int (*close)(void); };
      -- drivers.c --
      #include "driver.h"
      static int disk_open(void) { return 0; }
      static int disk_close(void) { return 0; }
      static int tape_open(void) { return 0; }
      static int late_close(void) { return 0; }
      static int step(void) { return 0; }
      struct driver drivers[] = { { "disk", disk_open, disk_close }, { .open = &tape_open } };
      static int (*steps[])(void) = { step };
      static void on_close(struct driver *driver, int (*close)(void)) { driver->close = close; }
      void patch(void) { on_close(drivers, late_close); }
      int run(int i) { return steps[i](); }
      -- use.c --
      #include "driver.h"
      int start(struct driver *driver) { return driver->open(); }
      int stop(struct driver *driver) { return (*driver->close)(); }
    `);
    const run = (id: string) =>
      graph
        .node(id)!
        .indirectOutgoing.filter(({ kind }) => kind === 'calls')
        .map(({ to }) => to.symbol.name)
        .sort();
    assert.deepEqual(run('use.c#start'), ['disk_open', 'tape_open']);
    assert.deepEqual(run('use.c#stop'), ['disk_close', 'late_close']);
    assert.deepEqual(run('drivers.c#run'), ['step']);
  });

  it('reads the uses in the bodies of macros, and the names that they paste', () =>
    checkEdges(`
      -- log.h --
      struct log { int level; };
      void write_line(const char *text, ...);
      #define LOG(...) write_line(__VA_ARGS__) // => write_line
      #define say write_line // => references write_line
      #define AS_LOG(p) ((struct log *)(p))
      #define LEVEL(l) (l)->level // => references ~log.level
      #define HANDLER(name) on_##name
      -- main.c --
      #include "log.h"
      static void on_open(void) {}
      void *run(void *data) {
        LOG("%d", 1); // => LOG
        say("a"); // => write_line, references say
        int level = AS_LOG(data)->level; // => AS_LOG, references log.level
        return HANDLER(open); // => HANDLER, references on_open
      }
    `));

  it('searches the folders of the compilation database before any other', () =>
    checkEdges(`
      -- compile_commands.json --
      [{ "directory": "/else/where/build", "file": "../app/main.c", "command": "cc -I ../v2 -I/usr/include -include ../forced.h -c ../app/main.c" }]
      -- app/v1/api.h --
      static int version(void) { return 1; }
      -- v2/api.h --
      static int version(void) { return 2; }
      -- v2/time.h --
      -- forced.h --
      static int always(void) { return 0; }
      -- app/main.c --
      #include "api.h" // => imports v2/api.h
      #include <time.h> // => imports v2/time.h
      int main(void) { return version() + always(); } // => v2/api.h#version, always
    `));

  it('reports a compilation database that it cannot read, and goes on without it', async () => {
    const { problems, graph } = await snapshotOf({
      'compile_commands.json': '[{',
      'include/a.h': 'int a(void);',
      'src/b.c': '#include "a.h"\nint b(void) { return a(); }',
    });
    assert.deepEqual(problems, [
      { file: 'compile_commands.json', reason: 'it is not valid JSON, or is too large to read' },
    ]);
    assert.equal(graph.node('include/a.h#a')!.incoming.length, 1);
  });

  it('leaves a name unresolved that only a header out of sight declares', () =>
    checkEdges(`
      -- compat/time.h --
      static int ticks(void) { return 0; }
      -- main.c --
      #include <time.h> // => no imports
      int main(void) { return ticks() + time(0); } // => ?ticks
    `));

  it('gives each declaration one symbol', async () => {
    const project = `
      -- a.c --
      #ifndef A_H
      #define A_H
      #define MAX 3
      typedef struct cart { int size; } cart;
      typedef enum { RED, GREEN } color;
      enum { LIMIT = 2 };
      typedef int (*handler)(int);
      static int sum(int);
      int first, *second = 0, third(void);
      static int sum(int a) { return a; }
      #define sum(a) sum((a) + 1)
      #endif
    `;
    assert.deepEqual(await symbolsOf(project, 'a.c'), [
      'variable MAX',
      'class cart',
      'field cart.size',
      'enum color',
      'field color.RED',
      'field color.GREEN',
      'variable LIMIT',
      'type handler',
      'function sum',
      'function third',
      'variable first',
      'variable second',
      'function sum~macro',
    ]);
  });

  it('updates as a cold index would', () =>
    checkUpdates(
      {
        'a.h': '#include "b.h"\nint f(void);',
        'b.h': 'struct s { int x; };',
        'main.c': '#include "a.h"\nint main(struct s *s) { return f() + g() + s->x; }',
        'f.c': 'static int f(void) { return 1; }',
      },
      [
        { 'f.c': '#include "a.h"\nint f(void) { return 1; }' },
        { 'other/f.c': 'int f(void) { return 2; }\nint g(void) { return 3; }' },
        { 'other/f.c': '#include "a.h"\nint f(void) { return 2; }' },
        { 'b.h': '#define g() 4\nstruct s { int y, x; };' },
        { 'a.h': 'int f(void);' },
        { 'lib/c.h': 'struct s { int x; };', 'a.h': '#include "c.h"\nint f(void);' },
        { 'v2/c.h': 'struct s { long x; };' },
        { 'compile_commands.json': '[{"directory":"/p","file":"main.c","arguments":["cc","-Iv2"]}]' },
      ],
    ));
});
