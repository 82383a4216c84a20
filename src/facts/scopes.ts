import type { Annotation, Declaration, Name, Scope, SymbolFacts } from './facts';

/** All the declarations of a scope in the current file. Read other files through `Names`, which records the lookup. */
export function declarationsIn({ names }: Scope): Declaration[] {
  const all: Declaration[] = [];
  names.forEach((declarations) => {
    for (let i = 0; i < declarations.length; i++) all.push(declarations[i]!);
  });
  return all;
}

/** What the nearest scope that has the name declares under it, in the current file. */
export function declarationsNamed({ name, scope: innermost }: Pick<Name, 'name' | 'scope'>): readonly Declaration[] {
  for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
    const declarations = scope.names.get(name);
    if (declarations) return declarations;
  }
  return [];
}

/** The innermost anonymous function around this scope. The search stops at the first function that has a symbol. */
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
