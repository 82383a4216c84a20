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
