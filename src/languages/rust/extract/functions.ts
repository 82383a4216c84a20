import { SymbolFlag } from '../../../graph/model';
import { applied, builtin, declared, member, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Context, type Declaration, type Expression, type Scope } from '../../../facts/facts';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { isRunUnnamed } from '../standard-names';
import { attributeName, isTestCase, itemsOf, lastNameOf, nameOf, type Item } from './syntax';
import { UNIT } from './types';

/** Functions, closures and constants. */
export class Functions {
  constructor(private readonly x: Extractor) {}

  item(item: Item): void {
    const { x } = this;
    const { facts, frame } = x;
    const { node } = item;
    const [name, body] = [node.child('name'), node.child('body')];
    if (!name) return;
    const { holder } = frame;
    const nodes = node.child('parameters')?.children.filter(({ type }) => type !== 'attribute_item') ?? [];
    const isMethod = nodes[0]?.type === 'self_parameter' || nodes[0]?.child('pattern')?.type === 'self';
    const flags = !holder ? Flag.Value : isMethod ? Flag.Method : Flag.Value | Flag.Static;
    const declaration = x.declareItem('function', nameOf(name), flags, node, holder?.members);
    const bodyStart = body?.start ?? node.end;
    const isImplicit = frame.trait !== undefined && isRunUnnamed(lastNameOf(frame.trait).text);
    const isHook = item.attributes.some((each) => attributeName(each) === 'ctor') && frame.isTestOnly;
    const symbol = x.define(declaration, {
      kind: isTestCase(item) ? 'test' : holder ? 'method' : 'function',
      at: name.start,
      span: item,
      bodyStart,
      shown: { start: node.start, end: bodyStart },
      suffix: this.suffix(),
      flags:
        (flags & Flag.Static ? SymbolFlag.Static : 0) |
        (isImplicit ? SymbolFlag.Implicit : 0) |
        (isHook ? SymbolFlag.TestHook : 0),
    });
    if (name.text === 'main' && facts.scope === facts.file.scope) {
      // Only Cargo.toml says whether this is a build script, whose `main` runs before all that is built with it.
      facts.refer('value', applied(member(special('buildScript'), 'main'), [UNKNOWN_VALUE]), name.start);
    }
    const outerLocals = x.locals;
    x.locals = undefined;
    facts.within(facts.localScope(declaration), symbol, () => {
      declaration.typeParameters = x.types.parameters(node);
      const parameters = nodes.map((each) => this.declaredParameter(each, declaration));
      declaration.signature = { parameters, returns: undefined, guard: undefined };
      const result = node.child('return_type') ? x.types.of(node.child('return_type')) : UNIT;
      const isAsync = node.find('function_modifiers')?.has('async');
      declaration.type = isAsync ? builtin('Future', result) : result;
      x.attributes.visit(item, declaration);
      itemsOf(node.child('parameters')?.children ?? []).forEach((each, index) =>
        x.attributes.visit(each, parameters[index]),
      );
      if (isTestCase(item)) this.useFixtures(item, nodes);
      else if (!isHook) facts.markAnnotated(declaration);
      const expected: Context = { kind: 'type', type: result };
      const within = frame.trait && holder ? { name: declaration.name, block: holder } : undefined;
      const returned: Expression[] = [];
      const last = x.inFrame({ holder: undefined, trait: undefined, within, expected, returned }, () =>
        x.expressions.of(body, expected),
      );
      if (result !== UNIT) for (const value of [last, ...returned]) facts.returns(declaration, value, name.start);
    });
    x.locals = outerLocals;
  }

  /** An associated constant is read like a getter, so that one in an `impl` overrides the trait's. */
  constant(item: Item): void {
    const { x } = this;
    const { facts, frame } = x;
    const { node } = item;
    const [name, value] = [node.child('name'), node.child('value')];
    if (!name) return;
    const { holder } = frame;
    const declaration = holder
      ? facts.declare('function', name.text, Flag.Value | Flag.Static | Flag.Getter, holder.members)
      : x.declareItem('variable', name.text === '_' ? '' : name.text, Flag.Value, node);
    const bodyStart = value?.start ?? node.end;
    const syntax = { at: name.start, span: item, bodyStart, shown: { start: node.start, end: bodyStart } };
    const symbol = holder
      ? x.define(declaration, { ...syntax, kind: 'field', flags: SymbolFlag.Static, suffix: this.suffix() })
      : declaration.name
        ? x.define(declaration, { ...syntax, kind: 'variable' })
        : undefined;
    facts.within(facts.scope, symbol, () => {
      x.attributes.visit(item, declaration);
      if (!holder) facts.markAnnotated(declaration);
      if (!node.has('mutable_specifier')) declaration.flags |= Flag.Constant;
      const type = x.types.of(node.child('type'));
      declaration.type = x.macros.threadLocals.has(node) ? builtin('LocalKey', type) : type;
      declaration.initializer =
        value &&
        x.inFrame({ holder: undefined, trait: undefined }, () => x.expressions.of(value, { kind: 'type', type }));
    });
  }

  closure(node: SyntaxNode, context: Context | undefined): Expression {
    const { x } = this;
    const { facts } = x;
    const declaration = facts.declare('function', '', Flag.Value, facts.localScope());
    declaration.context = context;
    const scope = facts.localScope(declaration);
    return x.scoped(() => {
      const parameters = (node.child('parameters')?.parts ?? [])
        .filter((each) => (each.isNamed && !each.isExtra) || each.type === '_')
        .map((each) => {
          const isTyped = each.type === 'parameter';
          const parameter = this.parameter('', isTyped ? x.types.of(each.child('type')) : undefined, scope);
          x.patterns.bind(isTyped ? each.child('pattern') : each, declared(parameter));
          return parameter;
        });
      const type = node.child('return_type') && x.types.of(node.child('return_type'));
      const expected: Context | undefined = type && { kind: 'type', type };
      const returned: Expression[] = [];
      const last = x.inFrame({ expected, returned }, () =>
        facts.within(scope, undefined, () => x.expressions.of(node.child('body'), expected)),
      );
      declaration.type = type;
      const returns = returned.length ? special('merge', last, ...returned) : last;
      declaration.signature = { parameters, returns, guard: undefined };
      return declared(declaration);
    });
  }

  /** Makes a parameter without adding it to a scope, because the extractor binds variables itself. */
  parameter(name: string, type: Expression | undefined, scope: Scope): Declaration {
    const parameter = this.x.facts.declare('parameter', '', Flag.Value, scope);
    parameter.name = name;
    parameter.type = type;
    return parameter;
  }

  private declaredParameter(node: SyntaxNode, owner: Declaration): Declaration {
    const { facts, frame, types, patterns } = this.x;
    const pattern = node.type === 'self_parameter' ? node.find('self') : node.child('pattern');
    const written = node.type === 'self_parameter' ? frame.selfType : types.of(node.child('type') ?? node);
    const parameter = this.parameter(pattern?.text ?? '', written && withCallable(written, owner), facts.scope);
    if (pattern?.type === 'self') parameter.flags |= Flag.Receiver;
    if (node.type === 'variadic_parameter') parameter.flags |= Flag.Rest;
    const isNamed = written && pattern?.type === 'identifier';
    patterns.bind(pattern, isNamed ? declared(parameter) : { kind: 'typed', type: written ?? { kind: 'unknown' } });
    return parameter;
  }

  /** Methods of one name for one type differ by their traits. */
  private suffix(): string | undefined {
    const { trait } = this.x.frame;
    return trait && `(${codeOf(trait).replace(/\w+::|\s+/g, '')})`;
  }

  /** rstest calls the functions that a test's parameters name. */
  private useFixtures({ attributes, node }: Item, parameters: readonly SyntaxNode[]): void {
    if (!attributes.some((each) => attributeName(each) === 'rstest')) return;
    const { facts } = this.x;
    const given = node.child('parameters')!.children;
    for (const parameter of parameters) {
      const name = parameter.child('pattern');
      if (name?.type === 'identifier' && given[given.indexOf(parameter) - 1]?.type !== 'attribute_item')
        facts.refer('value', facts.plainName(name.text), name.start);
    }
  }
}

/** To a caller, `f: F` with `F: Fn(A) -> R` is a function: that types a closure, and `R` comes from it. */
function withCallable(type: Expression, { typeParameters }: Declaration): Expression {
  const bound = type.kind === 'name' ? typeParameters?.find(({ name }) => name === type.name)?.type : undefined;
  const bounds = bound?.kind === 'intersection' ? bound.options : bound ? [bound] : [];
  const telling = bounds.find((each) => each.kind === 'declared' || each.kind === 'special');
  return !telling ? type : telling.kind === 'declared' ? telling : { kind: 'intersection', options: [telling, type] };
}
