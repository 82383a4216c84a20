// Workspaces that the view's tests and the page's tests share.

export const SHOP = `
  -- src/money.ts --
  export function round(amount: number) { return clamp(Math.round(amount)); }
  function clamp(amount: number) { return Math.max(amount, 0); }
  -- src/cart.ts --
  import { round } from './money';
  export class Cart {
    total() { return round(1); }
    isEmpty() { return false; }
  }
  -- src/checkout.ts --
  import { Cart } from './cart';
  export function pay(cart: Cart) { return cart.total(); }
  export function preview(cart: Cart) { return cart.total() + 1; }
  -- src/routes.ts --
  import { pay } from './checkout';
  export function postOrder() { return pay(undefined!); }
  export function serve() { return postOrder(); }
  -- src/legacy.ts --
  export function sum(basket: any) { return basket.total(); }
  -- test/cart.test.ts --
  import { Cart } from '../src/cart';
  it('adds up', () => { new Cart().total(); });
`;

/** Text that every format must keep as text. It is the title of a test, and so the name of a symbol. */
export const HOSTILE = '</script><img src=x onerror=alert(1)> "q" ]] --> `tick` __bold__ &amp; \\N';

export const HOSTILE_PROJECT = {
  "src/it's <b>&.ts": 'export function target() {}\n',
  'test/a.test.ts': `import { target } from "../src/it's <b>&";\nit('${HOSTILE}', () => { target(); /* </script><!-- */ });\n`,
};

/** `hub` has `callers` direct dependents with long names in nested folders, and two more hops behind some of them. */
export function hubProject(callers: number): Record<string, string> {
  const files: Record<string, string> = {
    'src/hub.ts': 'export function hub() { return leaf(); }\nfunction leaf() { return 1; }\n',
  };
  const perFile = 8;
  for (let file = 0; file * perFile < callers; file++) {
    const lines = ["import { hub } from '../../hub';"];
    for (let i = 0; i < Math.min(perFile, callers - file * perFile); i++) {
      const name = `handleTheRatherLongNamedRequest${file}x${i}`;
      lines.push(`export function ${name}() { return hub(); }`);
      if (i % 3 === 0) lines.push(`export function second${file}x${i}() { return ${name}(); }`);
      if (i % 6 === 0) lines.push(`export function third${file}x${i}() { return second${file}x${i}(); }`);
    }
    files[`src/area${file % 7}/part${file % 3}/module${file}${file % 10 === 9 ? '.test' : ''}.ts`] =
      `${lines.join('\n')}\n`;
  }
  return files;
}

export const CALLERS = Array.from({ length: 10 }, (_, i) => `drawTheSelectedElementOnTheCanvas${i}`);
const TYPES = Array.from({ length: 8 }, (_, i) => `Shape${i}`);

/** `measure` has ten callers with long names in seven files, and uses one function and eight types. */
export const MIDDLING: Record<string, string> = {
  'src/types.ts': TYPES.map((name) => `export interface ${name} {}`).join('\n'),
  'src/measure.ts': `import type { ${TYPES.join()} } from './types';
    function helper() {}
    export function measure(shape?: ${TYPES.join(' | ')}) { helper(); }`,
  ...Object.fromEntries(
    Array.from({ length: 7 }, (_, file) => [
      `src/part${file}.ts`,
      [
        "import { measure } from './measure';",
        ...CALLERS.filter((_, i) => i % 7 === file).map((name) => `export function ${name}() { measure(); }`),
        `export function outer${file}() { ${CALLERS[file]}(); }`,
      ].join('\n'),
    ]),
  ),
};

/** `rate` lies three calls behind a job, and behind `routesEach` routes under each of three prefixes. */
export function serviceProject(routesEach: number): Record<string, string> {
  const routes = ['orders', 'carts', 'users'].flatMap((prefix) =>
    Array.from(
      { length: routesEach },
      (_, i) => `@app.get("/api/${prefix}/r${i}")\ndef ${prefix}_${i}():\n    return total()\n`,
    ),
  );
  return {
    'money.py': 'def rate():\n    return 1\ndef tax():\n    return rate()\ndef total():\n    return tax()\n',
    'web.py': `from fastapi import FastAPI\nfrom money import total\napp = FastAPI()\n${routes.join('')}`,
    'jobs.py': 'from celery import shared_task\nfrom money import total\n@shared_task\ndef bill():\n    total()\n',
  };
}
