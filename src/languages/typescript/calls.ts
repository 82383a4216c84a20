import { builtin, call, declared, UNKNOWN_VALUE } from '../core/expressions';
import { Flag, type Call, type Context, type Expression } from '../core/facts';
import { awaitsContext } from '../core/overloads';
import type { SyntaxNode } from '../syntax/node';
import type { Extractor } from './extractor';
import { prefixOf, stringOf, unwrap } from './syntax';
import { testSymbolOf } from './tests';

/** Calls in all their forms: `new`, tagged templates, JSX elements and decorators. */
export class CallExpressions {
  constructor(private readonly x: Extractor) {}

  call(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, expressions, modules, types } = this.x;
    let callee = node.child('function') ?? node.child('constructor');
    if (!callee) return UNKNOWN_VALUE;
    const module = modules.load(node);
    if (module) return callee.type === 'import' ? builtin('Promise', module) : module;

    // With type arguments, `await f<T>(x)` and `!f<T>(x)` parse with the operator inside the callee.
    let isAwaited = false;
    while (callee.type === 'await_expression' || callee.type === 'unary_expression') {
      isAwaited ||= callee.type === 'await_expression';
      callee = callee.children.at(-1) ?? callee.parts[0]!;
    }
    const list = node.child('arguments');
    const form =
      node.type === 'new_expression' || callee.type === 'super'
        ? 'new'
        : list?.type === 'template_string'
          ? 'implied'
          : 'plain';
    const made = this.start(callee, form);
    made.typeArgs = types.argumentsOf(node.child('type_arguments'));
    if (list?.type === 'template_string') expressions.of(list);
    else if (list && facts.file.isTest)
      facts.within(facts.scope, testSymbolOf(node, facts), () => this.arguments(made, list));
    else if (list) this.arguments(made, list);
    if (made.args.some(awaitsContext)) made.context = context;
    modules.noteExportingCall(node, made);
    return isAwaited ? { kind: 'await', of: made } : made;
  }

  tagged(tag: SyntaxNode, typeArgument: SyntaxNode | undefined, template: SyntaxNode): Expression {
    const { expressions, facts } = this.x;
    if (typeArgument?.type === 'identifier')
      facts.refer('type', facts.plainName(typeArgument.text), typeArgument.start);
    const made = this.start(tag, 'implied');
    expressions.of(template);
    return made;
  }

  decorator(node: SyntaxNode): void {
    const inner = node.children[0];
    if (inner?.type === 'call_expression') this.call(inner, undefined);
    else if (inner) this.start(inner, 'implied');
  }

  /** An element is a call of its component, with its attributes as one object. */
  element(node: SyntaxNode): void {
    const { facts, expressions, types } = this.x;
    const tag = node.child('name');
    const isComponent =
      tag !== undefined &&
      (tag.type === 'member_expression' || (tag.type === 'identifier' && !/^[a-z]/.test(tag.text)));
    const props = facts.declare('class', '', Flag.Structural);
    if (isComponent) {
      const made = this.start(tag, 'implied');
      made.typeArgs = types.argumentsOf(node.child('type_arguments'));
      made.args.push(declared(props));
      props.context = { kind: 'argument', call: made, position: 0 };
    }
    for (const attribute of node.all('attribute')) {
      if (attribute.type !== 'jsx_attribute') expressions.of(attribute);
      else if (attribute.children[1])
        expressions.of(attribute.children[1], { kind: 'member', object: props, name: attribute.children[0]!.text });
    }
  }

  private start(written: SyntaxNode, form: Call['form']): Call {
    const { facts, expressions } = this.x;
    let node = unwrap(written);
    if (node.type === 'sequence_expression') node = unwrap(node.children.at(-1)!);
    if (node.type === 'super' || node.type === 'this')
      return facts.refer('call', call(expressions.of(node), form), node.start);
    if (node.type !== 'identifier' && node.type !== 'member_expression') {
      const callee = expressions.of(written);
      if (node.type === 'subscript_expression') this.computedCall(node, callee);
      return call(callee, form);
    }
    if (node !== written) this.referToCasts(written, node);
    const { expression, at } = expressions.reference(node);
    if (expression.kind === 'member' && (expression.name === 'call' || expression.name === 'apply'))
      this.callsReceiver(expression.object);
    if (expression.kind === 'name' && (expression.name === 'eval' || expression.name === 'Function')) {
      facts.blindSpot('reflection', node, `\`${expression.name}\` runs code that is not in the source`);
    }
    return facts.refer('call', call(expression, form), at);
  }

  private referToCasts(outer: SyntaxNode, inner: SyntaxNode): void {
    for (let node = inner.parent; node && node !== outer.parent; node = node.parent) {
      if (node.type === 'as_expression') this.x.types.of(node.children[1]);
    }
  }

  /** In `f.call(x)` it is `f` that runs. */
  private callsReceiver(receiver: Expression): void {
    const { references } = this.x.facts.file;
    const last = references.at(-1);
    if (last?.expression === receiver && last.role === 'value')
      references.push({ ...last, role: 'call', expression: call(receiver, 'implied') });
  }

  private computedCall(node: SyntaxNode, callee: Expression): void {
    const index = node.child('index');
    if (callee.kind !== 'index' || !index) return;
    const { facts } = this.x;
    const name = stringOf(index);
    if (name !== undefined) facts.refer('call', call(facts.member(callee.object, name), 'implied'), index.start + 1);
    else if (!index.text.startsWith('Symbol.'))
      facts.blindSpot('reflection', node, 'calls a member by a computed name', callee.object, prefixOf(index));
  }

  private arguments(made: Call, list: SyntaxNode): void {
    const { expressions } = this.x;
    list.children.forEach((argument, position) => {
      if (argument.type !== 'spread_element')
        return void made.args.push(expressions.of(argument, { kind: 'argument', call: made, position }));
      made.labels ??= list.children.map(({ type }) => (type === 'spread_element' ? '*' : ''));
      made.args.push(expressions.of(argument.children[0]));
    });
  }
}
