import { call, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Annotation, Call, Expression } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { braceParts } from '../../../facts/string-syntax';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { lastName } from './syntax';

/** The built-in functions that only look at their arguments, and so leave a narrowed field as it is. */
const ASSIGNS_NOTHING = /^(isinstance|issubclass|callable|hasattr|len|type|id)$/;

/** Calls, written and implied. */
export class CallExpressions {
  constructor(private readonly x: Extractor) {}

  /**
   * Visits a call, and returns its value. That is the call itself, unless the extractor knows what the call gives.
   * @param made Is filled in with the call as it is written.
   */
  call(node: SyntaxNode, made = call(UNKNOWN_VALUE)): Expression {
    const { frame, expressions, strings, reflection, tests } = this.x;
    const written = node.child('function');
    const list = node.child('arguments');
    // The grammar reads `[*f(x)]` as a call of `*f`.
    const callee = written?.type === 'list_splat' ? written.children[0] : written;
    if (!callee) return UNKNOWN_VALUE;
    const nodes = list?.type === 'argument_list' ? list.children : list ? [list] : [];
    if (callee.type === 'identifier' && callee.text === 'super' && frame.owner) {
      const named = nodes.map((argument) => expressions.of(argument))[0];
      const after = nodes[0]?.text === frame.owner.name || nodes[0]?.type === 'call' ? undefined : named;
      return { kind: 'super', owner: frame.owner, isStatic: frame.receiver?.value.isStatic ?? false, after };
    }
    if (callee.child('object')?.text === '__all__') this.x.assignments.extendExports();
    this.start(callee, made);
    const name = lastName(callee);
    nodes.forEach((argument, position) => {
      const spread = argument.type === 'list_splat' ? '*' : argument.type === 'dictionary_splat' ? '**' : '';
      if (spread || argument.type === 'keyword_argument')
        (made.labels ??= nodes.map(() => ''))[position] = spread || (argument.child('name')?.text ?? '');
      if (!position && name === 'cast') return void made.args.push(this.x.annotations.of(argument));
      made.args.push(
        expressions.of(spread ? argument.children[0] : argument, { kind: 'argument', call: made, position }),
      );
    });
    if (made.labels) made.at = nodes.map(({ start }) => start);
    if (callee.type !== 'identifier' || !ASSIGNS_NOTHING.test(name)) this.x.facts.reassignments.noteCall();
    strings.call(name, nodes);
    if (name === 'addsitedir' || name === 'syspath_prepend') this.x.editsPath = true;
    return reflection.call(node, name, made, nodes) ?? tests.call(name, nodes) ?? this.formatted(made) ?? made;
  }

  /** @param node What follows the `@`. */
  decorator(node: SyntaxNode, isForTools: boolean): Annotation {
    const made = call(UNKNOWN_VALUE, node.type === 'call' ? 'plain' : 'implied');
    if (node.type === 'call') this.call(node, made);
    else this.start(node, made);
    return { call: made, at: node.parent!.start, isForTools };
  }

  /** Visits what is raised. `raise Problem` constructs the class, although no call is written. */
  raised(node: SyntaxNode): void {
    if (node.field !== 'cause' && node.type !== 'call' && /^[A-Z]/.test(lastName(node)))
      this.start(node, call(UNKNOWN_VALUE, 'implied'));
    else this.x.expressions.of(node);
  }

  /** `"/users/{}".format(id)` */
  private formatted(made: Call): Expression | undefined {
    const { callee, args, labels } = made;
    if (callee.kind !== 'member' || callee.name !== 'format' || !isPlainString(callee.object)) return undefined;
    const positional = labels ? args.slice(0, labels.findIndex(Boolean)) : args;
    const parts = braceParts(callee.object.text, positional, (name) => args[labels?.indexOf(name) ?? -1]);
    return this.x.facts.string(parts, callee.object.at, made);
  }

  /** Sets the callee of `made`. */
  private start(callee: SyntaxNode, made: Call): void {
    const { facts, expressions } = this.x;
    if (callee.type === 'identifier' || callee.type === 'attribute') {
      const { expression, at } = expressions.reference(callee);
      made.callee = expression;
      return void facts.refer('call', made, at);
    }
    const value = expressions.of(callee);
    facts.callsValue(callee.start, made);
    // `Box[int](…)` constructs `Box`.
    const generic =
      value.kind === 'index' && /^[A-Z]\w*[a-z]/.test(lastName(callee)) ? callee.child('value') : undefined;
    if (generic && value.kind === 'index')
      facts.refer('call', call(value.object, 'implied'), (generic.child('attribute') ?? generic).start);
    made.callee = value;
  }
}
