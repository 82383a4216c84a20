import type { SyntaxNode } from '../../../syntax/node';
import { isFunction, keyOf, unwrap } from '../extract/syntax';
import { INERT, type FlowFunction, type Value } from '../../../facts/flow/ir';
import type { Lowering } from './lowering';

/** The variable or member whose value a function or class is. */
export interface Holder {
  name: string;
  at: number;
  /** An arrow in a class's field is called on an instance, as a method is. */
  isField?: boolean;
}

const decoratorsOf = (node: SyntaxNode): SyntaxNode[] => node.children.filter(({ type }) => type === 'decorator');

/** Functions and classes. */
export class Definitions {
  constructor(private readonly x: Lowering) {}

  /** A method of a literal has that `object` as its `this`, whoever calls it. */
  function(node: SyntaxNode, holder?: Holder, object = INERT): FlowFunction {
    const { x } = this;
    const { out } = x;
    const ownName = node.type === 'method_definition' ? undefined : node.child('name');
    const isExportedWhole = holder?.name === 'exports' || holder?.name === 'default';
    const named = ownName && (!holder || isExportedWhole) ? { name: ownName.text, at: ownName.start } : holder;
    const hasSelf = node.type !== 'arrow_function' || holder?.isField === true;
    const { start, end } = node;
    const header = { name: named?.name ?? '', at: named?.at ?? start, start, end, hasSelf, isAsync: node.has('async') };
    const outerSelf = x.self;
    const made = out.function(header, () => {
      const { self, value } = out.current;
      if (hasSelf) x.self = object === INERT ? self : out.anyOf(self, object);
      if (ownName && !node.type.endsWith('declaration')) x.patterns.assign(ownName, value, this.silently());
      this.parameters(node);
      const body = node.child('body');
      if (node.type !== 'arrow_function' && body?.text.includes('arguments')) {
        out.scope.declare('arguments');
        out.write('arguments', start, out.parameter('arguments', start, 'all'), true);
        this.aliasArguments(body);
      }
      if (body?.type === 'statement_block') x.statements.all(body);
      else if (body) out.return(x.expressions.of(body), body.start);
    });
    x.self = outerSelf;
    return made;
  }

  class(node: SyntaxNode, holder?: Holder): Value {
    const { out, expressions } = this.x;
    const ownName = node.child('name');
    const { name, at } = holder ?? { name: ownName?.text ?? '', at: (ownName ?? node).start };
    const value = out.make((to) => ({ kind: 'class', at, to, name }));
    const base = node.find('class_heritage')?.find('extends_clause')?.child('value');
    if (base) out.call({ at, name: 'base', callee: expressions.of(base), args: [], form: 'base' });
    const reached = [value];
    // Those of a method stand before it, and those of a field inside it.
    let before: SyntaxNode[] = [];
    for (const member of node.child('body')?.children ?? []) {
      if (member.type === 'decorator') {
        before.push(member);
        continue;
      }
      const made = this.member(member, value);
      const ports = made ? [made.self, made.result, made.thrown, ...made.parameters.map((each) => each.value)] : [];
      const parameters = member.child('parameters')?.children ?? [];
      const decorators = [...before, ...[member, ...parameters].flatMap(decoratorsOf)];
      this.decorate(decorators, (member.child('name') ?? member).start, undefined, ports);
      reached.push(...ports);
      before = [];
    }
    const outside = node.parent?.type === 'export_statement' ? decoratorsOf(node.parent) : [];
    this.decorate([...outside, ...decoratorsOf(node)], at, value, reached);
    return value;
  }

  /** A decorator can replace what is named at `at`, by changing what it is given or by what it returns. */
  private decorate(decorators: SyntaxNode[], at: number, owner: Value | undefined, reached: Value[]): void {
    const { out, expressions } = this.x;
    for (const written of decorators.flatMap(({ children }) => children.slice(0, 1))) {
      const callee = expressions.of(written);
      const args = [owner ?? out.literal(), out.literal(), out.literal()].map((value) => ({ value }));
      const result = out.call({ at: written.end, name: '', callee, args, form: 'decorator' });
      const name = (written.child('function') ?? written).text;
      out.call({
        at,
        name,
        callee,
        args: [...args, ...[result, ...reached].map((value) => ({ value }))],
        form: 'patch',
      });
    }
  }

  /** Returns the function that the member is, if it is one. */
  private member(node: SyntaxNode, owner: Value): FlowFunction | undefined {
    const { x } = this;
    const { out, expressions } = x;
    const key = node.child('name');
    const holder = { name: keyOf(key) ?? '', at: (key ?? node).start, isField: true };
    const define = (from: Value): void => out.emit({ kind: 'define', at: holder.at, from, name: holder.name });
    const initializer = node.child('value');
    const computed = key && x.patterns.key(key).key;
    if (computed !== undefined) out.call({ at: key!.end, name: key!.text, args: [{ value: computed }], form: 'eval' });
    const written = node.type === 'method_definition' ? node : initializer && unwrap(initializer);
    if (written === node || (written && isFunction(written))) {
      const made = this.function(written, holder);
      define(made.value);
      return made;
    }
    if (node.type === 'class_static_block' || (initializer && node.has('static'))) {
      this.withSelf(owner, () =>
        initializer ? define(expressions.of(initializer)) : x.statements.one(node.child('body')),
      );
    } else if (initializer) {
      // It runs in the constructor, on an object of which nothing else is known.
      const header = { name: '', at: node.start, start: node.start, end: node.end, hasSelf: true, isAsync: false };
      out.function(header, () => this.withSelf(out.current.self, () => define(expressions.of(initializer))));
    }
    return undefined;
  }

  /** Outside strict mode, an assignment to a parameter shows in `arguments` and the reverse. That is left as a gap. */
  private aliasArguments(body: SyntaxNode): void {
    const { out } = this.x;
    const names = out.current.parameters.map(({ name }) => name).filter((name) => /^\w+$/.test(name));
    const assignment = new RegExp(`(?<![.\\w])(${names.join('|')})(\\[[^\\]]*\\])?\\s*\\+?=(?![=>])`);
    if (names.length < 2 || !assignment.test(body.text)) return;
    const { start, end } = body;
    // A closure sees every assignment.
    out.function({ name: '', at: start, start, end: start, hasSelf: false, isAsync: false }, () => {
      const args = names.map((name) => ({ value: out.read(name, end) }));
      out.call({ at: start, name: 'arguments', args, form: 'eval' });
    });
  }

  private withSelf(self: Value, visit: () => void): void {
    const outer = this.x.self;
    this.x.self = self;
    visit();
    this.x.self = outer;
  }

  private parameters(node: SyntaxNode): void {
    const { out, expressions, patterns } = this.x;
    const lone = node.child('parameter');
    for (const parameter of lone ? [lone] : (node.child('parameters')?.children ?? [])) {
      let pattern = parameter.child('pattern') ?? parameter;
      if (pattern.type === 'this') continue;
      const isRest = pattern.type === 'rest_pattern';
      if (isRest) pattern = pattern.children[0] ?? pattern;
      const name = pattern.type === 'identifier' ? pattern.text : '';
      const value = out.parameter(name, pattern.start, isRest ? 'rest' : 'plain');
      out.emit({ kind: 'copy', from: expressions.maybe(parameter.child('value')), to: value });
      patterns.assign(pattern, value, this.silently());
      if (['accessibility_modifier', 'readonly', 'override_modifier'].some((type) => parameter.has(type)))
        out.store(this.x.self, name, pattern.start, value);
    }
  }

  private silently(): Parameters<Lowering['patterns']['assign']>[2] {
    return { scope: this.x.out.scope, isSilent: true };
  }
}
