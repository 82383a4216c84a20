import type { Annotation, Declaration, Name, Scope, SymbolFacts } from './facts';

/** All the declarations of a scope in the current file. Read other files through `Names`, which records the lookup. */
export function declarationsIn({ names }: Scope): Declaration[] {
  const all: Declaration[] = [];
  names.forEach((declarations) => {
    for (let i = 0; i < declarations.length; i++) all.push(declarations[i]!);
  });
  return all;
}

/** The nearest scope that has the name, in the current file. */
export function scopeDeclaring({ name, scope: innermost }: Pick<Name, 'name' | 'scope'>): Scope | undefined {
  let scope: Scope | undefined = innermost;
  while (scope && !scope.names.has(name)) scope = scope.parent;
  return scope;
}

/** What the nearest scope that has the name declares under it, in the current file. */
export function declarationsNamed(named: Pick<Name, 'name' | 'scope'>): readonly Declaration[] {
  return scopeDeclaring(named)?.names.get(named.name) ?? [];
}

/** The local of this name. The search stops at the first scope that is not local. */
export function localNamed(name: string, innermost: Scope): Declaration | undefined {
  for (let scope: Scope | undefined = innermost; scope?.kind === 'local'; scope = scope.parent)
    if (scope.names.has(name)) return scope.names.get(name)![0];
  return undefined;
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
