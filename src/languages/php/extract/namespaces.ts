// What the names of classes, functions and constants mean, by the file's `namespace` and `use` lines.
//
// These names never meet a variable or a member, so they are not looked up in the scopes around them. Each namespace
// that the file names gets a scope of its own, with no parent. After `use Shop\Cart as Basket`, `Basket` becomes the
// name `Cart` in the scope for `Shop`, where it is an alias for that member of the module `Shop`. The scope for the
// global namespace is empty, so its names reach the rule `globalName`.
import { remember } from '../../../common/collections';
import type { FactsBuilder } from '../../../facts/builder';
import { member } from '../../../facts/expressions';
import {
  Flag,
  type Declaration,
  type DeclarationKind,
  type Expression,
  type Name,
  type Scope,
} from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import type { SyntaxNode } from '../../../syntax/node';
import { dotted, Provided, qualify, split } from '../names';
import { isName, lastPartOf, nameIn, textOf } from './syntax';

export type NameKind = 'class' | 'function' | 'constant';

const DECLARED_AS: Record<NameKind, DeclarationKind> = { class: 'class', function: 'function', constant: 'variable' };

const importKey = (kind: NameKind, name: string): string =>
  `${kind} ${kind === 'constant' ? name : name.toLowerCase()}`;

export class Namespaces {
  current = '';
  /** The qualified names that `use` lines have brought into the current namespace. */
  private imports = new Map<string, string>();
  private readonly scopes = new Map<string, Scope>();
  /** For each namespace, a scope that tries that namespace and then the global one. */
  private readonly fallbackScopes = new Map<string, Scope>();
  /** The namespace in which the file first declares each name. */
  private readonly declaredIn = new Map<string, string>();

  constructor(private readonly facts: FactsBuilder) {}

  enter(name: SyntaxNode | undefined): void {
    this.current = name ? dotted(nameIn(name)) : '';
    this.imports = new Map();
  }

  use(node: SyntaxNode): void {
    const { facts } = this;
    const group = node.child('body');
    const start = group && node.find('namespace_name');
    const clauses = (group ?? node).children.filter(({ type }) => type === 'namespace_use_clause');
    for (const clause of clauses) {
      const [path] = clause.children;
      if (!path) continue;
      // In `use function a, b`, the grammar gives the keyword to the first clause.
      const keyword = (clause.child('type') ?? (group ? node : clauses[0]!).child('type'))?.type;
      const kind = keyword === 'function' ? keyword : keyword === 'const' ? 'constant' : 'class';
      const qualified = qualify(start ? dotted(nameIn(start)) : '', dotted(nameIn(path)));
      const [namespace, name] = split(qualified);
      this.imports.set(importKey(kind, clause.child('alias')?.text ?? name), qualified);
      // A `use` line loads nothing, so it works without its class.
      facts.referFromTemplate('import', this.named(qualified), lastPartOf(path).start, 'optional');
      if (namespace) facts.refer('import', facts.module(namespace), path.start);
    }
  }

  /** Whether a `use` line brings the first part of this name. */
  isImported(written: string): boolean {
    return this.imports.has(importKey('class', written.split('\\', 1)[0]!));
  }

  /** The qualified name of a class, or of anything whose written name has a backslash. */
  qualified(written: string): string {
    if (written.startsWith('\\')) return dotted(written);
    const [first = '', ...rest] = written.split('\\');
    if (rest.length && first.toLowerCase() === 'namespace') return qualify(this.current, rest.join('.'));
    return [this.imports.get(importKey('class', first)) ?? qualify(this.current, first), ...rest].join('.');
  }

  /** A use of a name as it is written. A bare function or constant that its namespace lacks is the global one. */
  reference(kind: NameKind, written: string): Name {
    if (kind === 'class' || written.includes('\\')) return this.named(this.qualified(written));
    const imported = this.imports.get(importKey(kind, written));
    if (imported !== undefined || !this.current) return this.named(imported ?? written);
    const scope = remember(this.fallbackScopes, this.current, () => ({
      ...this.newScope(),
      wildcards: [this.facts.module(this.current)],
    }));
    return { kind: 'name', name: written, scope, narrowed: undefined };
  }

  named(qualified: string): Name {
    const { facts } = this;
    const [namespace, name] = split(qualified);
    const scope = remember(this.scopes, namespace, () => this.newScope());
    if (namespace && !scope.names.has(name)) facts.alias(name, member(facts.module(namespace), name), scope);
    return { kind: 'name', name, scope, narrowed: undefined };
  }

  /**
   * Declares a class, function or constant in the file's scope, wherever it is written. If the file has declared that
   * name in another namespace, the declaration goes by its qualified name.
   */
  declare(kind: NameKind, name: string, flags: number, namespace = this.current): Declaration {
    const { facts } = this;
    const isFirst = remember(this.declaredIn, name, () => namespace) === namespace;
    facts.file.provides.push(Provided[kind](qualify(namespace, name)));
    if (namespace) facts.file.provides.push(Provided.namespace(namespace));
    for (let outer = kind === 'class' ? namespace : ''; outer; outer = split(outer)[0])
      facts.file.provides.push(Provided.classBelow(outer));
    return facts.declare(DECLARED_AS[kind], isFirst ? name : `${namespace}.${name}`, flags, facts.file.scope);
  }

  /** `class_alias($original, $written)`, where both names are written out. */
  alias(written: SyntaxNode | undefined, original: Expression): void {
    const holder = written?.type === 'class_constant_access_expression' ? written.children[0] : undefined;
    const qualified = isName(holder) ? this.qualified(nameIn(holder)) : dotted(textOf(written) ?? '');
    const value = isPlainString(original) ? this.named(dotted(original.text)) : original;
    if (!qualified || value.kind !== 'name') return;
    const [namespace, name] = split(qualified);
    Object.assign(this.declare('class', name, Flag.Type | Flag.Value, namespace), { kind: 'alias', value });
  }

  private newScope(): Scope {
    return this.facts.newScope('local', undefined, undefined);
  }
}
