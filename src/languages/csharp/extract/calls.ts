import { applied, call, declared, member, NO_VALUE, special, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Call, Context, Expression, RecordEntry } from '../../../facts/facts';
import { listLiteral, recordLiteral } from '../../../facts/literals';
import { awaitsContext } from '../../../linker/inference/overloads';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { holdsUri } from '../names';
import { isExpression, lastOperand, nameInArgument, textOf } from './syntax';
import { isInferredTypeParameter, referToConstructors } from './unnamed';

const REFLECTION = /^(GetMethod|GetRuntimeMethod|GetProperty|GetField|InvokeMember|CreateInstance)$/;

/** Calls, and the making of objects. */
export class CallExpressions {
  constructor(protected readonly x: Extractor) {}

  invocation(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, expressions, types } = this.x;
    const [callee, list] = [node.child('function'), node.child('arguments')];
    if (callee?.text === 'nameof') {
      for (const argument of list?.children ?? []) expressions.of(argument.children[0]);
      return facts.string([nameInArgument(node) ?? UNKNOWN_VALUE], node.start, types.keyword('string'));
    }
    const access = callee && expressions.access(callee);
    if (!access) {
      facts.callsValue(node.start);
      return this.arguments(call(expressions.of(callee)), list);
    }
    const identifier = access.name.type === 'generic_name' ? access.name.children[0]! : access.name;
    const name = textOf(identifier);
    const isInvoke = access.object && /^(Dynamic|Begin)?Invoke$/.test(name);
    const made = facts.refer(
      'call',
      call(access.object ? member(access.object, name) : facts.plainName(name)),
      identifier.start,
      isInvoke ? node.start : undefined,
    );
    if (isInvoke) facts.callsValue(identifier.start);
    made.typeArgs = types.argumentsOf(access.name);
    referToConstructors(facts, made, access.name, made.typeArgs);
    if (REFLECTION.test(name) && isOnType(name, callee, list)) {
      facts.blindSpot(
        'reflection',
        identifier,
        `\`${name}\` finds a type or member when the program runs`,
        undefined,
        nameInArgument(list?.children[0] && lastOperand(list.children[0])),
      );
    }
    return this.arguments(made, list, context);
  }

  creation(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, types } = this.x;
    const [written, list] = [node.child('type'), node.find('argument_list')];
    let made: Expression;
    if (!written) {
      // `new()` makes whatever is expected.
      const expected = facts.declare('variable', '', 0, facts.localScope());
      expected.context = context;
      const construction = facts.refer('call', call(special('maker', declared(expected)), 'new'), node.start);
      made = this.arguments(construction, list);
      if (context?.kind === 'target' && holdsUri(context.target)) made = this.asText(construction, node.start, made);
      const reason = '`new()` constructs a type that could not be inferred';
      facts.blindSpot('reflection', node, reason, special('unplaced', declared(expected)));
    } else if (/name$|^identifier$/.test(written.type)) {
      const { expression, at, args } = types.name(written);
      const construction = facts.refer('call', call(expression, 'new'), at);
      construction.typeArgs = args;
      if (isInferredTypeParameter(expression))
        facts.blindSpot(
          'reflection',
          node,
          `\`new ${written.text}()\` constructs whatever type a caller passes`,
          typed(expression),
        );
      // The argument of a delegate's constructor is a function of that delegate's type.
      const lambda =
        list?.children.length === 1 && /^(Func|Action|\w+(Handler|Callback|Delegate))\b/.test(written.text)
          ? list.children[0]!.children[0]
          : undefined;
      if (lambda?.type === 'lambda_expression')
        construction.args.push(this.x.expressions.of(lambda, { kind: 'type', type: applied(expression, args ?? []) }));
      else this.arguments(construction, list);
      made = typed(applied(expression, args ?? []));
      if (/^(System\.)?Uri$/.test(written.text)) made = this.asText(construction, node.start, made);
    } else {
      made = typed(types.of(written));
      this.arguments(call(UNKNOWN_VALUE), list);
    }
    const entries = this.initializer(node.find('initializer_expression')?.children ?? [], made);
    // The type of a bare `new()` argument depends on the overload, so it must not take part in choosing that overload.
    const value = !written && context?.kind === 'argument' ? UNKNOWN_VALUE : made;
    return entries.length ? collected(entries, value) : value;
  }

  /** A `Uri` that is made from one string has the text of that string. */
  private asText({ args: [text, second] }: Call, at: number, made: Expression): Expression {
    const isWhole = !second || (second.kind === 'member' && /^(Relative|Absolute)/.test(second.name));
    return text && isWhole ? this.x.facts.string([text], at, made) : made;
  }

  /** `{ Name = value, [key] = value, item, { key, value } }` */
  initializer(entries: readonly SyntaxNode[], object: Expression): RecordEntry[] {
    const { facts, expressions } = this.x;
    return entries.map((entry) => {
      const isAssignment = entry.type === 'assignment_expression' || entry.type === 'with_initializer';
      const [left, right] = entry.parts.filter(isExpression);
      if (!isAssignment || !left) {
        const add = facts.refer('call', call(member(object, 'Add'), 'implied'), entry.start);
        const items = entry.type === 'initializer_expression' ? entry.children : [entry];
        add.args = items.map((item, position) => expressions.of(item, { kind: 'argument', call: add, position }));
        const [first = UNKNOWN_VALUE, second] = add.args;
        return second ? { key: first, value: second } : { key: NO_VALUE, value: first };
      }
      const isNamed = left.type === 'identifier';
      const index = isNamed ? undefined : expressions.of(left);
      const key: Expression = !index
        ? { kind: 'text', text: textOf(left) }
        : (index.kind === 'list' && index.items[0]) || UNKNOWN_VALUE;
      const target: Expression = isNamed
        ? facts.refer('write', member(object, textOf(left)), left.start)
        : { kind: 'index', object, key: UNKNOWN_VALUE };
      if (right?.type === 'initializer_expression')
        return { key, value: collected(this.initializer(right.children, target), UNKNOWN_VALUE) };
      const value = expressions.of(right, { kind: 'target', target });
      this.x.statements.assign(target, value, left.start);
      return { key, value };
    });
  }

  arguments(made: Call, list: SyntaxNode | undefined, context?: Context): Call {
    const { expressions, statements, types } = this.x;
    const nodes = list?.children.filter(({ type }) => type === 'argument') ?? [];
    if (nodes.some((node) => node.child('name'))) made.labels = nodes.map((node) => node.child('name')?.text ?? '');
    made.args = nodes.map((argument, position) => {
      const [value, argumentContext] = [lastOperand(argument), { kind: 'argument', call: made, position } as const];
      if (value?.type !== 'declaration_expression') {
        const given =
          value?.text === '_' && argument.has('out') ? UNKNOWN_VALUE : expressions.of(value, argumentContext);
        if (!argument.has('ref') && !argument.has('out') && value?.type !== 'ref_expression') return given;
        statements.noteAssigned(given);
        return special('ref', given);
      }
      // `out var x` takes the type of its parameter.
      const type = types.written(value.child('type'));
      const variable = statements.declare(value.child('name'), type);
      if (!type) Object.assign(variable, { context: argumentContext, value: special('expected', declared(variable)) });
      return special('ref', type ? typed(type) : UNKNOWN_VALUE);
    });
    if (made.args.some(awaitsContext)) made.context = context;
    return made;
  }
}

/** What an initializer gives: a list if no entry has a key. */
function collected(entries: RecordEntry[], inferredAs: Expression): Expression {
  const items = entries.filter(({ key }) => key === NO_VALUE).map(({ value }) => value);
  return items.length === entries.length ? listLiteral(items, inferredAs) : recordLiteral(entries, inferredAs);
}

/** Whether a call is reflection. Other types have such methods too, so the receiver or the arguments must show it. */
function isOnType(method: string, callee: SyntaxNode, list: SyntaxNode | undefined): boolean {
  if (/[tT]ype|Activator/.test(codeOf(callee)) || /\bBindingFlags\b|^\(nameof\b/.test(codeOf(list))) return true;
  return /Method$|^InvokeMember$/.test(method) && Boolean(list?.children.length);
}
