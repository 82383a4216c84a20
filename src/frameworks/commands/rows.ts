import type { Origin } from '../rows';

/** The router of a handler that knows its command only by a name. */
export const commandNamed = ({ project, framework }: Origin, name: string): string =>
  `${project}#(command of ${framework}) ${name}`;
