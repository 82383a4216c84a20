import type { Declaration, Scope } from './facts';

/** For a scope of the file in hand. Those of other files are read through `Names`, which records it. */
export function declarationsIn({ names }: Scope): Declaration[] {
  const all: Declaration[] = [];
  names.forEach((declarations) => {
    for (let i = 0; i < declarations.length; i++) all.push(declarations[i]!);
  });
  return all;
}
