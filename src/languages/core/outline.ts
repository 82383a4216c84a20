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
export type Outline = Map<string, Description>;

/** Primitives only, so that it keeps no facts alive. */
type Description = unknown[];

export function outlineOf(file: FileFacts): Outline {
  const outline: Outline = new Map();
  const add = (entry: string, roots: readonly unknown[]): void => {
    let description = outline.get(entry);
    if (!description) outline.set(entry, (description = []));
    new Describer(description).describe(roots);
  };
  const scopes = file.exports ? [file.scope, file.exports] : [file.scope];
  for (const scope of scopes) {
    if (scope.wildcards) add(Entry.wildcards, [scope, scope.wildcards]);
    add(Entry.allNames(scope), [scope.owner?.symbol?.id, [...scope.names.keys()]]);
    scope.names.forEach((declarations, name) => {
      add(name, declarations);
      for (const declaration of declarations) {
        const { signature, members } = declaration;
        if (signature) add(Entry.result(name), [signature.returns]);
        if (members?.owner === declaration && isOutlined(members)) scopes.push(members);
      }
    });
  }
  return outline;
}

export function changedEntries(before: Outline, after: Outline): string[] {
  const changed = [...before.keys()].filter((entry) => !after.has(entry));
  after.forEach((now, entry) => {
    const old = before.get(entry);
    if (old?.length !== now.length || !old.every((token, index) => token === now[index])) changed.push(entry);
  });
  return changed;
}

/** Whether the scope's names have entries of their own. The rest is described inside the entry that leads to it. */
function isOutlined({ kind, owner }: Scope): boolean {
  return kind === 'file' || (kind === 'members' && owner !== undefined && hasEntry(owner));
}

function hasEntry(declaration: Declaration): boolean {
  const { scope, name, flags } = declaration;
  return !(flags & Flag.Structural) && scope.names.get(name)?.includes(declaration) === true && isOutlined(scope);
}

/** Stands before the number of an object, and after what an object holds. */
const [OBJECT, END] = [Symbol('object'), Symbol('end')];

class Describer {
  private readonly numbers = new Map<object, number>();
  private readonly queue: object[] = [];

  constructor(private readonly tokens: Description) {}

  /** Breadth first, because chains of locals can be thousands long. */
  describe(roots: readonly unknown[]): void {
    const { queue } = this;
    queue.push(roots);
    for (let i = 0; i < queue.length; i++) {
      this.content(queue[i]!);
      this.tokens.push(END);
    }
  }

  private value(value: unknown): void {
    if (typeof value !== 'object' || value === null) return void this.tokens.push(value);
    let number = this.numbers.get(value);
    if (number === undefined) this.numbers.set(value, (number = this.queue.push(value)));
    this.tokens.push(OBJECT, number);
  }

  private content(object: object): void {
    if (Array.isArray(object)) {
      for (let i = 0; i < object.length; i++) this.value(object[i]);
    } else if ('typeParameters' in object) {
      this.declaration(object as Declaration);
    } else if ('names' in object) {
      this.scope(object as Scope);
    } else if ('spans' in object) {
      this.value((object as SymbolFacts).id);
    } else if (!('symbols' in object)) {
      for (const key in object) this.value(object[key as never]);
      if ('scope' in object) this.unlisted(object as Name);
    }
  }

  private scope(scope: Scope): void {
    this.value(scope.kind);
    this.value(scope === scope.file.exports);
    this.value(scope.owner);
    this.value(scope.parent);
    this.value(!isOutlined(scope) && scope.wildcards);
  }

  private declaration(declaration: Declaration): void {
    const { signature, members } = declaration;
    // What it returns has an entry of its own.
    const shown = signature && hasEntry(declaration) ? { ...signature, returns: undefined } : signature;
    for (const key in declaration) this.value(key === 'signature' ? shown : declaration[key as keyof Declaration]);
    this.value(members && !isOutlined(members) ? [...members.names] : undefined);
    this.unlisted(declaration);
  }

  /** What a lookup of the name finds in scopes that have no entries. */
  private unlisted({ name, scope: innermost }: { name: string; scope: Scope }): void {
    for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
      if (!isOutlined(scope)) this.value(scope.names.get(name));
    }
  }
}
