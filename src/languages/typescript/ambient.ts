import type Globals from 'globals';

const ENVIRONMENTS = ['builtin', 'browser', 'node', 'worker', 'mocha', 'jest', 'vitest', 'jasmine'] as const;

let tables: object[] | undefined;

function loadTables(): object[] {
  // Loaded on first use, since it is large and only this language needs it.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const globals = require('globals') as typeof Globals;
  return ENVIRONMENTS.map((name) => globals[name]);
}

/** Whether some runtime has a global of this name. */
export function isAmbient(name: string): boolean {
  return name === 'arguments' || (tables ??= loadTables()).some((names) => Object.hasOwn(names, name));
}
