import { SymbolFlag } from '../../../graph/model';
import { call, UNKNOWN_VALUE } from '../../../facts/expressions';
import { type Annotation, type Call, type Context, type Expression } from '../../../facts/facts';
import { awaitsContext } from '../../../linker/inference/overloads';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { unwrap } from './syntax';
import { isInSourceTest, testSymbolOf } from './tests';

/** Calls in all their forms: `new`, tagged templates, JSX elements and decorators. */
export class CallExpressions {
  constructor(private readonly x: Extractor) {}

  call(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, expressions, modules, loaders, computed, globals, types } = this.x;
    let callee = node.child('function') ?? node.child('constructor');
    if (!callee) return UNKNOWN_VALUE;
    const loaded = loaders.call(node);
    if (loaded) {
      types.argumentsOf(node.child('type_arguments'));
      return loaded;
    }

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
    const [owner, method] =
      made.callee.kind === 'member' && made.callee.object.kind === 'name'
        ? [made.callee.object.name, made.callee.name]
        : [];
    if (owner === 'Object' && method === 'defineProperty' && globals.definition(node)) return made;
    const mayBeTest = facts.file.isTest || (this.x.mayTestItself && isInSourceTest(node));
    const test = mayBeTest ? testSymbolOf(node, facts) : undefined;
    if (list?.type === 'template_string') expressions.of(list);
    else if (list) facts.within(facts.scope, test, () => this.arguments(made, list));
    facts.reassignments.noteCall();
    // `app[method]('/orders', list)` names no callee, but its object may keep the function as if it were stored there.
    if (made.callee.kind === 'index')
      for (const arg of made.args) if (arg.kind !== 'string') facts.store(made.callee, arg, node.start);
    // Neither a test's title nor the path of a mock is a name that the program looks up.
    if (test || (owner && loaders.namesMockedModule(node))) this.dropMention(test?.at ?? list?.children[0]?.start);
    const reflected = owner === 'Reflect' ? computed.reflect(method!, made.args, list?.children[1]) : undefined;
    if (reflected) return reflected;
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

  /**
   * Visits the decorators of the current symbol, and flags it, since the code behind a decorator may run or read it.
   */
  decorators(nodes: readonly SyntaxNode[]): Annotation[] {
    const { owner } = this.x.facts;
    return nodes.flatMap(({ children: [inner], start }) => {
      if (owner.kind !== 'file') owner.flags |= SymbolFlag.Annotated;
      const made =
        inner?.type === 'call_expression' ? this.call(inner, undefined) : inner && this.start(inner, 'implied');
      return made?.kind === 'call' ? { call: made, at: start, isForTools: false } : [];
    });
  }

  /** Records the call of a callee. The caller adds its arguments. */
  start(written: SyntaxNode, form: Call['form']): Call {
    const { facts, expressions, computed } = this.x;
    let node = unwrap(written);
    // In `(0, module.run)()`, the last operand is the callee.
    const operands = node.type === 'sequence_expression' ? node.children : undefined;
    if (operands) node = unwrap(operands.at(-1)!);
    if (node.type === 'super' || node.type === 'this')
      return facts.refer('call', call(expressions.of(node), form), node.start);
    if (node.type !== 'identifier' && node.type !== 'member_expression') {
      const callee = expressions.of(written);
      for (const each of callee.kind === 'union' ? callee.options : [callee]) computed.call(each);
      const made = call(callee, form);
      if (callee.kind !== 'declared') facts.callsValue(node.start, this.x.isJavaScript ? made : undefined);
      return made;
    }
    if (node !== written) this.x.types.castsAround(written);
    if (operands) {
      for (const operand of operands.slice(0, -1)) expressions.of(operand);
      this.x.types.castsAround(operands.at(-1)!);
    }
    const { expression, at } = expressions.reference(node);
    if (expression.kind === 'member' && (expression.name === 'call' || expression.name === 'apply'))
      this.callsReceiver(expression.object);
    if (expression.kind === 'member' && /^(call|apply|bind)$/.test(expression.name))
      this.callsIndirectly(expression.object);
    if (expression.kind === 'name') {
      if (expression.name === 'eval' || expression.name === 'Function')
        computed.code(node, expression.name === 'eval' && unwrap(written) === node);
      else computed.callOfVariable(expression.name);
    }
    return facts.refer('call', call(expression, form), at);
  }

  /** In `f.call(x)` it is `f` that runs. */
  private callsReceiver(receiver: Expression): void {
    const { references } = this.x.facts.file;
    const last = references.at(-1);
    if (last?.expression === receiver && last.role === 'value')
      references.push({ ...last, role: 'call', expression: call(receiver, 'implied') });
  }

  private callsIndirectly(callee: Expression): void {
    if (callee.kind === 'name') this.x.computed.callOfVariable(callee.name);
    else this.x.computed.call(callee);
  }

  private dropMention(at: number | undefined): void {
    const { mentions } = this.x.facts.file;
    const index = mentions.findLastIndex((mention) => mention.at <= at!);
    if (index >= 0 && mentions[index]!.at === at) mentions.splice(index, 1);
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
