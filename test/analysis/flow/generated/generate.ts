// Small random programs that can be run to see where marked values arrive. `source0()` gives the text MARK0, and so on.
export const [SOURCES, SINKS, HELPERS, RUNS] = [3, 3, 3, 12];
export const range = (count: number) => Array.from({ length: count }, (_, index) => index);
export const indent = (text: string) => `\n${text}`.replaceAll('\n', '\n  ');

/** Every variable keeps one sort of value, so that no program fails: text, list, record, box or function. */
const VARIABLES = { t: ['a', 'b', 'c'], l: ['l', 'm'], r: ['r', 's'], o: ['o', 'p'], f: ['f'] };
export type Sort = keyof typeof VARIABLES;

/** It takes `a`, `l`, `r`, `o` and `f`, has the other variables as locals, and returns text. */
export interface Helper {
  name: string;
  body: string;
  result: string;
}

/**
 * In its templates, `$t` is an expression of a sort and `@t` a variable of it. `$n` is the number of a source or sink, `$k`
 * one of the fields `x` and `y`, `$h` a helper and `$b` a block.
 */
export interface Dialect {
  file: string;
  /** A command that succeeds where the programs can be run. */
  toolchain: string[];
  expressions: Record<Sort, string[]>;
  statements: string[];
  /** How a helper starts and ends. */
  first: string[];
  last: string[];
  program(helpers: Helper[]): string;
  /** For each program, the pairs "source sink" that its runs show. */
  run(programs: string[]): string[][];
}

export function generate(seed: number, dialect: Dialect): string {
  let state = seed * 7919 + 1;
  const below = (count: number) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * count);
  const oneOf = <T>(options: readonly T[]) => options[below(options.length)];
  /** A function calls only the helpers before it. */
  let helpers = 0;

  const fill = (templates: string[], depth: number): string => {
    const usable = templates.filter((each) => (helpers || !each.includes('$h')) && (depth < 2 || !each.includes('$b')));
    return oneOf(usable).replace(/([$@])([tlrofnkhb])/g, (_, sign: string, letter: string) => {
      if (letter === 'n') return `${below(SOURCES)}`;
      if (letter === 'k') return oneOf(['x', 'y']);
      if (letter === 'h') return `helper${below(helpers)}`;
      if (letter === 'b') return block(1 + below(2), depth + 1);
      const isVariable = sign === '@' || depth > 2 || below(3) < 1;
      return isVariable ? oneOf(VARIABLES[letter as Sort]) : fill(dialect.expressions[letter as Sort], depth + 1);
    });
  };
  const block = (count: number, depth: number) =>
    indent(
      range(count)
        .map(() => fill(dialect.statements, depth))
        .join('\n'),
    );

  return dialect.program(
    range(HELPERS).map((index) => {
      helpers = index;
      const body = indent(fill(dialect.first, 2)) + block(3 + below(4), 0) + indent(fill(dialect.last, 2));
      return { name: `helper${index}`, body, result: fill(dialect.expressions.t, 1) };
    }),
  );
}
