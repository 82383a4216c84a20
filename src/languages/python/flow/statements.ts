import { lastName, stringOf } from '../extract/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { ANY, INERT, MAYBE, type Value } from '../../../facts/flow/ir';
import type { Lowering } from './lowering';

const CATCHES_ALL = /^(Base)?Exception$/;

export class Statements {
  /** What the `except` clause around this has caught. */
  private caught: Value = INERT;

  constructor(private readonly x: Lowering) {}

  all(node: SyntaxNode | undefined): void {
    for (const child of node?.children ?? []) this.one(child);
  }

  /** The exception that is being handled, if any. */
  handled(at: number): Value {
    const from = this.caught;
    return from === INERT ? INERT : this.x.out.make((to) => ({ kind: 'catch', at, from, to, names: [] }));
  }

  private one(node: SyntaxNode): void {
    const { out, expressions, definitions, patterns } = this.x;
    const { control } = out;
    const body = (): void => this.all(node.child('body'));
    const otherwise = (): void => this.all(node.child('alternative')?.child('body'));
    switch (node.type) {
      case 'expression_statement':
        return node.children.forEach((child) => stringOf(child) !== undefined || expressions.of(child));
      case 'block':
        return this.all(node);
      case 'function_definition':
      case 'class_definition':
      case 'decorated_definition':
        return definitions.definition(node);
      case 'return_statement':
        return out.return(expressions.of(node.children[0]), node.start);
      case 'raise_statement':
        return this.raise(node);
      case 'assert_statement':
        expressions.of(node.children[0]);
        return control.maybe(() => out.throw(expressions.of(node.children[1]), node.start, ['AssertionError']));
      case 'break_statement':
      case 'continue_statement':
        return control.jump(node.type === 'break_statement' ? 'break' : 'continue');
      case 'if_statement':
        return this.if([node, ...node.all('alternative')]);
      case 'while_statement':
        return control.loop({
          test: () => expressions.of(node.child('condition')),
          body,
          otherwise,
          isEndless: node.child('condition')?.type === 'true',
        });
      case 'for_statement': {
        const collection = expressions.of(node.child('right'));
        const eachTime = (): void => {
          patterns.assign(node.child('left'), expressions.element(collection, node.start, node.has('async')));
          body();
        };
        return control.loop({ body: eachTime, otherwise });
      }
      case 'try_statement': {
        const cleanup = node.find('finally_clause');
        if (!cleanup) return this.try(node);
        return control.finally(
          () => this.try(node),
          () => this.all(cleanup),
        );
      }
      case 'with_statement':
        return this.with(node);
      case 'match_statement':
        return this.match(node);
      case 'import_statement':
      case 'import_from_statement':
        return this.import(node);
      case 'global_statement':
      case 'nonlocal_statement':
        for (const { text } of node.children) {
          if (out.scope.parent) out.scope.sentOut.set(text, node.has('global') ? out.top : out.scope.parent);
        }
        return;
      case 'delete_statement':
        return this.delete(node.children[0]);
      case 'type_alias_statement':
      case 'future_import_statement':
        return;
      default:
        expressions.of(node);
    }
  }

  private if([clause, ...rest]: readonly SyntaxNode[]): void {
    if (!clause || clause.type === 'else_clause') return this.all(clause?.child('body'));
    this.x.expressions.of(clause.child('condition'));
    this.x.out.control.either(
      () => this.all(clause.child('consequence')),
      () => this.if(rest),
    );
  }

  private delete(target: SyntaxNode | undefined): void {
    const { out, expressions } = this.x;
    if (target?.type === 'expression_list') return target.children.forEach((each) => this.delete(each));
    if (target?.type !== 'subscript') return void expressions.of(target);
    const { object, at, key } = expressions.place(target);
    out.protocol(object, '__delitem__', at, key === undefined ? [] : [key]);
  }

  private raise(node: SyntaxNode): void {
    const { out, expressions } = this.x;
    const [raised, cause] = node.children;
    const name = raised?.type === 'call' && /^[A-Z]/.test(lastName(raised)) ? [lastName(raised)] : [];
    // The exception being handled becomes the context of the new one, and a traceback shows both.
    if (raised && !cause) out.throw(this.handled(node.start), node.start, [...name, MAYBE]);
    if (raised) out.throw(out.anyOf(expressions.of(raised), expressions.of(cause)), node.start, name);
    else out.emit({ kind: 'copy', from: this.caught, to: out.control.handler });
    out.control.leave();
  }

  private try(node: SyntaxNode): void {
    const { out } = this.x;
    const clauses = node.children.filter(({ type }) => type.startsWith('except'));
    if (!clauses.length) return this.all(node.child('body'));
    const thrown = out.newValue();
    if (clauses.every((clause) => caughtClasses(clause).length))
      out.emit({
        kind: 'rethrow',
        at: node.start,
        from: thrown,
        to: out.control.handler,
        names: clauses.flatMap(caughtClasses),
      });
    out.control.attempt(
      thrown,
      () => this.all(node.child('body')),
      () => out.control.either(...clauses.map((clause) => () => this.except(clause, thrown))),
      () => this.all(node.find('else_clause')?.child('body')),
    );
  }

  private except(clause: SyntaxNode, thrown: Value): void {
    const { out, patterns } = this.x;
    const alias = clause.child('alias') ?? clause.find('as_pattern')?.child('alias');
    const names = caughtClasses(clause);
    if (alias)
      patterns.assign(
        alias,
        out.make((to) => ({ kind: 'catch', at: clause.start, from: thrown, to, names })),
      );
    const outer = this.caught;
    this.caught = thrown;
    this.all(clause.find('block'));
    this.caught = outer;
  }

  private with(node: SyntaxNode): void {
    const { out, expressions, patterns } = this.x;
    const prefix = node.has('async') ? '__a' : '__';
    const thrown = out.newValue();
    out.emit({ kind: 'copy', from: thrown, to: out.control.handler });
    const error = out.make((to) => ({ kind: 'catch', at: node.start, from: thrown, to, names: [] }));
    for (const item of node.find('with_clause')?.children ?? []) {
      const written = item.child('value');
      const alias = written?.child('alias');
      const manager = expressions.of(alias ? written!.children[0] : written);
      const entered = out.protocol(manager, `${prefix}enter__`, node.start);
      out.protocol(manager, `${prefix}exit__`, node.start, [INERT, error]);
      // Most managers give themselves; one that is made of a generator gives what that yields.
      if (alias) patterns.assign(alias, out.await(out.anyOf(manager, entered, out.load(manager, ANY, node.start))));
    }
    // A manager may swallow an exception, so the body may stop anywhere.
    out.control.attempt(
      thrown,
      () => this.all(node.child('body')),
      () => {},
    );
  }

  private match(node: SyntaxNode): void {
    const { out, expressions, patterns } = this.x;
    const subject = out.anyOf(...node.all('subject').map((each) => expressions.of(each)));
    const ends = (node.child('body')?.children ?? []).map((clause) => {
      // A case that fails may have bound some of its names.
      for (const pattern of clause.children.filter(({ type }) => type === 'case_pattern'))
        out.control.maybe(() => patterns.match(pattern, subject));
      expressions.of(clause.child('guard'));
      const tried = out.control.block;
      out.control.follow(tried);
      this.all(clause.child('consequence'));
      const end = out.control.block;
      out.control.follow(tried);
      return end;
    });
    out.control.follow(out.control.block, ...ends);
  }

  private import(node: SyntaxNode): void {
    const { out, patterns } = this.x;
    const module = node.child('module_name');
    for (const item of node.all('name')) {
      const [path, alias] = [item.child('name') ?? item, item.child('alias')];
      const bound = alias ?? path.children[0] ?? path;
      const name = module ? `${module.text}.${path.text}` : alias ? path.text : bound.text;
      const value = out.make((to) => ({ kind: 'import', at: (module ?? path).start, to, name }));
      patterns.bind(bound, value, { isSilent: true, isImport: true });
    }
  }
}

/** None if the clause may catch anything. */
function caughtClasses(clause: SyntaxNode): string[] {
  const first = clause.children.find(({ type }) => type !== 'block');
  const written = first?.type === 'as_pattern' ? first.children[0] : first;
  const names = (written?.type === 'tuple' ? written.children : written ? [written] : []).map(lastName);
  return names.some((name) => CATCHES_ALL.test(name)) ? [] : names;
}
