import type { Annotation, Declaration, Scope, SymbolFacts } from './facts';

/** For a scope of the file in hand. Those of other files are read through `Names`, which records it. */
export function declarationsIn({ names }: Scope): Declaration[] {
  const all: Declaration[] = [];
  names.forEach((declarations) => {
    for (let i = 0; i < declarations.length; i++) all.push(declarations[i]!);
  });
  return all;
}

/** The innermost function without a symbol that holds this scope, short of the symbol that owns its code. */
export function anonymousFunctionAround(innermost: Scope): Declaration | undefined {
  for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
    const { owner } = scope;
    if (owner?.symbol) return undefined;
    if (owner?.kind === 'function') return owner;
  }
  return undefined;
}

/** The annotations of a symbol's declarations, and of their parameters. */
export function annotationsAround({ declarations }: SymbolFacts): Annotation[] {
  return declarations
    .flatMap((declaration) => [declaration, ...(declaration.signature?.parameters ?? [])])
    .flatMap(({ annotations }) => annotations ?? []);
}
