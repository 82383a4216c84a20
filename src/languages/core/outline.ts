import { Flag, type Declaration, type FileFacts, type Name, type Scope, type SymbolFacts } from './facts';

/** The entries of an outline, beside plain names. No name holds a space. */
export const Entry = {
  wildcards: ' wildcards',
  result: (name: string): string => `${name} result`,
  allNames: (scope: Scope): string => `${scope.owner?.name ?? ''} names`,
};

/**
 * What other files can learn from this one, without positions: for each name, a description of all that can be reached
 * from its declarations without another lookup. An edit that leaves an entry equal cannot alter an edge of its readers.
 */
export function outlineOf(file: FileFacts): Map<string, string> {
  const outline = new Map<string, string>();
  const add = (entry: string, text: string): void => void outline.set(entry, `${outline.get(entry) ?? ''}${text}\n`);
  const scopes = file.exports ? [file.scope, file.exports] : [file.scope];
  for (const scope of scopes) {
    if (scope.wildcards) add(Entry.wildcards, describe([scope, scope.wildcards]));
    add(Entry.allNames(scope), `${scope.owner?.symbol?.id}:${[...scope.names.keys()].join()}`);
    for (const [name, declarations] of scope.names) {
      add(name, describe(declarations));
      for (const declaration of declarations) {
        const { signature, members } = declaration;
        if (signature) add(Entry.result(name), describe([signature.returns]));
        if (members?.owner === declaration && isOutlined(members)) scopes.push(members);
      }
    }
  }
  return outline;
}

/** Whether the scope's names have entries of their own. The rest is described inside the entry that leads to it. */
function isOutlined({ kind, owner }: Scope): boolean {
  return kind === 'file' || (kind === 'members' && owner !== undefined && hasEntry(owner));
}

function hasEntry(declaration: Declaration): boolean {
  const { scope, name, flags } = declaration;
  return !(flags & Flag.Structural) && scope.names.get(name)?.includes(declaration) === true && isOutlined(scope);
}

/** Breadth first, because chains of locals can be thousands long. */
function describe(roots: readonly unknown[]): string {
  const numbers = new Map<object, number>();
  const queue: object[] = [];
  const token = (value: unknown): string => {
    if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? '';
    if (!numbers.has(value)) numbers.set(value, queue.push(value));
    return `@${numbers.get(value)}`;
  };
  let text = roots.map(token).join();
  for (const object of queue) text += `;${contentOf(object).map(token).join()}`;
  return text;
}

function contentOf(object: object): readonly unknown[] {
  if (Array.isArray(object)) return object;
  if ('lineStarts' in object) return [];
  if ('spans' in object) return [(object as SymbolFacts).id];
  if ('names' in object) {
    const scope = object as Scope;
    return [scope.kind, scope === scope.file.exports, scope.owner, scope.parent, !isOutlined(scope) && scope.wildcards];
  }
  if ('typeParameters' in object) {
    const declaration = object as Declaration;
    const { signature, members, name, scope } = declaration;
    const shown = signature && hasEntry(declaration) ? { ...signature, returns: undefined } : signature;
    const inner = members && !isOutlined(members) ? [...members.names] : undefined;
    return [...Object.values({ ...declaration, signature: shown }), inner, ...unlisted(name, scope)];
  }
  if ('narrowed' in object && 'scope' in object) {
    const { name, scope } = object as Name;
    return [...Object.values(object), ...unlisted(name, scope)];
  }
  return Object.values(object);
}

/** What a lookup of `name` from `scope` finds in scopes that have no entries. */
function unlisted(name: string, innermost: Scope): unknown[] {
  const declarations: unknown[] = [];
  for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
    if (!isOutlined(scope)) declarations.push(scope.names.get(name));
  }
  return declarations;
}
