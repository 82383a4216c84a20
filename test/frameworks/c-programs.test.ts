import assert from 'node:assert/strict';
import { TestProject } from '../support/project';

describe('C and C++ programs', () => {
  it('are entry points, unless they are tests', async () => {
    const { engine } = new TestProject(`
      -- cart.h --
      int total(void);
      -- cart.c --
      #include "cart.h"
      int total(void) { return 1; }
      -- tools/pay.c --
      #include "../cart.h"
      int main(void) { return total(); }
      -- tools/window.cpp --
      #include "../cart.h"
      int WinMain(void *instance, void *previous, char *words, int show) { return total(); }
      -- tools/help.c --
      int main(void) { return 0; }
      -- tests/cart_test.c --
      #include "../cart.h"
      int main(void) { return total() != 1; }
    `);
    const { entries } = await engine.ask('impact', { targets: ['cart.c#total'], direction: 'dependents', depth: 4 });
    assert.deepEqual(entries.map(({ label }) => label).sort(), ['program tools/pay', 'program tools/window']);
  });
});
