import type { SyntaxNode } from '../../../syntax/node';
import { keyOf, stringOf } from '../extract/syntax';
import { ANY, type Value } from '../../../facts/flow/ir';
import type { Scope } from '../../../facts/flow/variables';
import { isImported } from './calls';
import type { Lowering } from './lowering';

const HOISTED = new Set(['function_declaration', 'generator_function_declaration', 'import_statement']);
const WITHOUT_VALUES = new Set([
  'interface_declaration',
  'type_alias_declaration',
  'function_signature',
  'ambient_declaration',
  'import_alias',
]);

const isEndless = (loop: SyntaxNode): boolean => /^\(?(true)?[);]?$/.test(loop.child('condition')?.text ?? '');
const isHoisted = (node: SyntaxNode): boolean => HOISTED.has((node.child('declaration') ?? node).type);

export class Statements {
  constructor(private readonly x: Lowering) {}

  all(node: SyntaxNode): void {
    for (const child of node.children) if (isHoisted(child)) this.one(child);
    for (const child of node.children) if (!isHoisted(child)) this.one(child);
  }

  one(node: SyntaxNode | undefined, labels: string[] = []): void {
    if (!node || WITHOUT_VALUES.has(node.type)) return;
    const { out, expressions, definitions } = this.x;
    const { control } = out;
    const part = (field: string) => () => this.one(node.child(field));
    switch (node.type) {
      case 'expression_statement':
      case 'else_clause':
      case 'finally_clause':
        return node.children.forEach((child) => this.one(child));
      case 'statement_block':
        return out.inScope('local', () => this.all(node));
      case 'lexical_declaration':
      case 'variable_declaration':
        return this.declaration(node);
      case 'function_declaration':
      case 'generator_function_declaration':
        return this.declare(node.child('name'), definitions.function(node).value);
      case 'class_declaration':
      case 'abstract_class_declaration':
        return this.declare(node.child('name'), definitions.class(node));
      case 'return_statement':
        return out.return(expressions.of(node.children[0]), node.start);
      case 'throw_statement':
        out.throw(expressions.of(node.children[0]), node.start);
        return control.leave();
      case 'break_statement':
      case 'continue_statement':
        return control.jump(node.type === 'break_statement' ? 'break' : 'continue', node.child('label')?.text);
      case 'if_statement':
        this.one(node.child('condition'));
        return control.either(part('consequence'), part('alternative'));
      case 'while_statement':
        return control.loop({ test: part('condition'), body: part('body'), isEndless: isEndless(node) }, labels);
      case 'do_statement':
        return control.loop({ body: part('body'), step: part('condition') }, labels);
      case 'for_statement':
        return out.inScope('local', () => {
          this.one(node.child('initializer'));
          control.loop(
            { test: part('condition'), body: part('body'), step: part('increment'), isEndless: isEndless(node) },
            labels,
          );
        });
      case 'for_in_statement':
        return out.inScope('local', () => this.forEach(node, labels));
      case 'switch_statement':
        return out.inScope('local', () => this.switch(node));
      case 'try_statement':
        if (!node.child('finalizer')) return this.try(node);
        return control.finally(() => this.try(node), part('finalizer'));
      case 'labeled_statement': {
        const all = [...labels, node.child('label')?.text ?? ''];
        return control.breakable(all, false, () => this.one(node.child('body'), all));
      }
      case 'with_statement':
        out.call({
          at: node.start,
          name: 'with',
          args: [{ value: expressions.of(node.child('object')) }],
          form: 'eval',
        });
        return this.one(node.child('body'));
      case 'import_statement':
        return this.import(node);
      case 'export_statement':
        return this.export(node);
      case 'internal_module':
      case 'module':
        return out.inScope('shared', () => this.all(node.child('body') ?? node));
      case 'enum_declaration':
        for (const member of node.child('body')?.children ?? []) this.define(member, member.child('name'));
        return;
      default:
        expressions.of(node);
    }
  }

  private declare(name: SyntaxNode | undefined, value: Value, isImport = false): void {
    this.x.patterns.assign(name, value, { scope: this.x.out.scope, isSilent: true, isImport });
  }

  private define(node: SyntaxNode, name: SyntaxNode | undefined): void {
    const from = this.x.expressions.of(node.child('value'));
    if (name) this.x.out.emit({ kind: 'define', at: name.start, from, name: name.text });
  }

  /** Where `var` declares. */
  private functionScope(): Scope {
    let { scope } = this.x.out;
    while (scope.kind === 'local' && scope.parent?.owner === scope.owner) scope = scope.parent;
    return scope;
  }

  private declaration(node: SyntaxNode): void {
    const { out, expressions, patterns } = this.x;
    const isVar = node.type === 'variable_declaration';
    const scope = isVar ? this.functionScope() : out.scope;
    for (const declarator of node.children) {
      const [name, value] = [declarator.child('name'), declarator.child('value')];
      if (!name) continue;
      const holder = { name: name.text, at: name.start };
      if (isVar && !value) scope.declare(name.text);
      else patterns.assign(name, expressions.of(value, holder), { scope, isImport: isImported(value) });
    }
  }

  private forEach(node: SyntaxNode, labels: string[]): void {
    const { out, expressions, patterns } = this.x;
    const collection = expressions.of(node.child('right'));
    const kind = node.child('kind')?.type;
    const scope = kind === 'var' ? this.functionScope() : kind ? out.scope : undefined;
    const at = node.child('operator')?.start ?? node.start;
    const body = (): void => {
      const iterator = node.has('await') ? out.protocol(collection, '[Symbol.asyncIterator]', at) : collection;
      // `in` gives keys, which are stored as elements are.
      const item = node.has('in')
        ? out.load(collection, ANY, at)
        : expressions.element(out.anyOf(collection, iterator), at);
      patterns.assign(node.child('left'), node.has('await') ? out.await(item) : item, { scope });
      this.one(node.child('body'));
    };
    out.control.loop({ body }, labels);
  }

  private switch(node: SyntaxNode): void {
    const { out, expressions } = this.x;
    const { control } = out;
    expressions.of(node.child('value'));
    const cases = node.child('body')?.children ?? [];
    for (const each of cases) expressions.maybe(each.child('value'));
    const start = control.block;
    control.breakable([], true, () => {
      control.leave();
      for (const each of cases) {
        control.follow(start, control.block);
        for (const statement of each.all('body')) this.one(statement);
      }
      if (!cases.some(({ type }) => type === 'switch_default')) control.follow(start, control.block);
    });
  }

  private try(node: SyntaxNode): void {
    const { out, patterns } = this.x;
    const handler = node.child('handler');
    if (!handler) return this.one(node.child('body'));
    const thrown = out.newValue();
    const handle = (): void => {
      const caught = out.make((to) => ({ kind: 'catch', at: handler.start, from: thrown, to, names: [] }));
      patterns.assign(handler.child('parameter'), caught, { scope: out.scope, isSilent: true });
      this.one(handler.child('body'));
    };
    out.control.attempt(
      thrown,
      () => this.one(node.child('body')),
      () => out.inScope('local', handle),
    );
  }

  private import(node: SyntaxNode): void {
    const required = node.find('import_require_clause');
    const source = (required ?? node).child('source');
    const bind = (name: SyntaxNode | undefined, member?: string): void => {
      const taken = member === 'default' ? undefined : member;
      this.declare(name, this.x.calls.module(stringOf(source) ?? '', source?.start ?? node.start, taken), true);
    };
    if (required) bind(required.children[0]);
    for (const part of node.find('import_clause')?.children ?? []) {
      if (part.type === 'identifier') bind(part);
      else if (part.type === 'namespace_import') bind(part.children[0]);
      else for (const each of part.children) bind(each.child('alias') ?? each.child('name'), keyOf(each.child('name')));
    }
  }

  private export(node: SyntaxNode): void {
    const { out, expressions } = this.x;
    if (node.child('declaration')) return this.one(node.child('declaration'));
    const value = node.child('value') ?? (node.has('=') ? node.children.at(-1) : undefined);
    const holder = { name: 'default', at: node.start };
    if (value) out.emit({ kind: 'define', from: expressions.of(value, holder), ...holder });
  }
}
