// Random programs that pass functions around, with what they do worked out by running them in the head.
import fc from 'fast-check';

/** `calls` runs the parameter. `forwards` hands it to another carrier. Both happen in a carrier's body. */
export type Statement =
  | { kind: 'calls'; parameter: number }
  | { kind: 'forwards'; parameter: number; to: number; position: number };

export interface Program {
  /** Each has two parameters for functions, and one for a value that it gives to whatever it calls. */
  carriers: Statement[][];
  /** Each passes one job to one carrier. */
  callers: { job: number; to: number; position: number }[];
  /** Blank lines at the top of each carrier's file. */
  margins: number[];
}

export const CARRIERS = [0, 1, 2, 3];
export const JOBS = [0, 1, 2];

const [carrier, slot] = [fc.constantFrom(...CARRIERS), fc.nat(1)];
const anyBody = fc.array<Statement>(
  fc.oneof(
    fc.record({ kind: fc.constant('calls'), parameter: slot }),
    fc.record({ kind: fc.constant('forwards'), parameter: slot, to: carrier, position: slot }),
  ),
  { minLength: 1, maxLength: 3 },
);
const anyCallers = fc.array(fc.record({ job: fc.constantFrom(...JOBS), to: carrier, position: slot }), {
  minLength: 1,
  maxLength: 4,
});

export const anyProgram: fc.Arbitrary<Program> = fc.record({
  carriers: fc.tuple(...CARRIERS.map(() => anyBody)),
  callers: anyCallers,
  margins: fc.constant(CARRIERS.map(() => 0)),
});

/** Changes one carrier's body, moves one, or replaces the callers. */
export const anyEdit: fc.Arbitrary<(program: Program) => Program> = fc.oneof(
  fc.tuple(carrier, anyBody).map(([at, body]) => (old: Program) => ({ ...old, carriers: old.carriers.with(at, body) })),
  fc.tuple(carrier, fc.nat(3)).map(([at, lines]) => (old: Program) => ({
    ...old,
    margins: old.margins.with(at, lines),
  })),
  anyCallers.map((callers) => (old: Program) => ({ ...old, callers })),
);

const PARAMETERS = ['first', 'second'];

const DIALECTS = {
  ts: {
    imports: (name: string) => `import { ${name} } from './${name}';\n`,
    define: (name: string, parameters: string[], body: string[]) =>
      `export function ${name}(${parameters.map((each) => `${each}: any`).join(', ')}) {\n${body.map((line) => `  ${line};\n`).join('')}}\n`,
    pass: (what: string, position: number, value: string) =>
      `${value}, ${position ? `null, ${what}` : `${what}, null`}`,
  },
  py: {
    imports: (name: string) => `from ${name} import ${name}\n`,
    define: (name: string, parameters: string[], body: string[]) =>
      `def ${name}(${parameters.join(', ')}):\n${(body.length ? body : ['pass']).map((line) => `    ${line}\n`).join('')}`,
    pass: (what: string, position: number, value: string) =>
      position ? `${value}, second=${what}, first=None` : `${value}, ${what}, None`,
  },
};
export type Dialect = keyof typeof DIALECTS;

/** One function to a file. Caller `n` sends what `secret<n>` returns along with its job, and job `n` gives it to `sink<n>`. */
export function filesOf({ carriers, callers, margins }: Program, dialect: Dialect): Record<string, string> {
  const { imports, define, pass } = DIALECTS[dialect];
  const files: Record<string, string> = {};
  const write = (name: string, parameters: string[], body: string[], more = '', margin = 0) => {
    const used = new Set(
      body
        .join()
        .match(/(carrier|job)\d/g)
        ?.filter((each) => each !== name),
    );
    files[`${name}.${dialect}`] =
      '\n'.repeat(margin) + [...used].map(imports).join('') + more + define(name, parameters, body);
  };
  for (const job of JOBS) write(`job${job}`, ['value'], [`sink${job}(value)`], define(`sink${job}`, ['value'], []));
  carriers.forEach((statements, index) => {
    const body = statements.map((each) =>
      each.kind === 'calls'
        ? `${PARAMETERS[each.parameter]}(value)`
        : `carrier${each.to}(${pass(PARAMETERS[each.parameter], each.position, 'value')})`,
    );
    write(`carrier${index}`, ['value', ...PARAMETERS], body, '', margins[index]);
  });
  for (let index = 0; index < 4; index++) {
    const caller = callers[index];
    const body = caller
      ? [`carrier${caller.to}(${pass(`job${caller.job}`, caller.position, `secret${index}()`)})`]
      : [];
    write(`caller${index}`, [], body, define(`secret${index}`, [], ["return 'secret'"]));
  }
  return files;
}

/** The carriers that call the function which arrives at this parameter, and all through which it gets to one of them. */
export function run({ carriers }: Program, to: number, position: number) {
  const visit = (start: string) => {
    const reached = new Set([start]);
    const calling = new Set<number>();
    for (const place of reached) {
      const [carrier, parameter] = place.split(' ').map(Number);
      for (const each of carriers[carrier].filter((statement) => statement.parameter === parameter)) {
        if (each.kind === 'calls') calling.add(carrier);
        else reached.add(`${each.to} ${each.position}`);
      }
    }
    return { reached, calling };
  };
  const { reached, calling } = visit(`${to} ${position}`);
  const carrying = [...reached].filter((place) => visit(place).calling.size).map((place) => parseInt(place));
  return { calling, carrying: new Set(carrying) };
}
