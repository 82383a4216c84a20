// Calls that reach code by its name. Where the name is written they are ordinary uses, and otherwise blind spots.
import { wordSet } from '../../../common/words';
import { builtin, call, member, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import { Hidden, isConstantName, Operator } from '../names';
import type { Written } from './calls';
import type { Extractor } from './extractor';
import { prefixOf, textOf, textStartOf } from './syntax';

/** The methods that call the one which their first argument names. */
export const SENDS = wordSet('send __send__ public_send try try!');
const NAME_METHOD = wordSet('method public_method instance_method respond_to? enum_for to_enum');
const EVALUATE = wordSet('eval instance_eval class_eval module_eval');
const LIST_SUBCLASSES = wordSet('subclasses descendants');

export class Reflection {
  constructor(private readonly x: Extractor) {}

  /** Gives the value of the call, or undefined if it is left to be visited as an ordinary one. */
  call(written: Written): Expression | undefined {
    const { facts, frame } = this.x;
    const { node, name, args } = written;
    const receiver = written.receiver ?? this.x.receiver() ?? UNKNOWN_VALUE;
    if (LIST_SUBCLASSES.has(name) && !args.length && (receiver.kind !== 'name' || isConstantName(receiver.name))) {
      if (receiver.kind !== 'call') facts.blindSpot('subclasses', node, `\`${name}\` lists the subclasses`, receiver);
    } else if (/^(safe_)?constantize$/.test(name)) {
      return this.constantize(written);
    } else if (!args[0] || args[0].type === 'block_argument' || args[0].type === 'pair') {
      return undefined;
    } else if (SENDS.has(name)) {
      return this.send(written, receiver);
    } else if (NAME_METHOD.has(name)) {
      return this.method(written, receiver);
    } else if (name === 'const_get' || (name.startsWith('instance_variable_') && /_[gs]et$/.test(name))) {
      return this.read(written, receiver);
    } else if (EVALUATE.has(name) && (name !== 'eval' || !written.receiver)) {
      const reason = `\`${name}\` runs code that is put together as a text`;
      facts.blindSpot('reflection', node, reason, name === 'eval' ? undefined : receiver);
      if (frame.owner && !written.receiver) this.x.hide(frame.owner, Hidden.generates, UNKNOWN_VALUE);
    }
    return undefined;
  }

  private send(written: Written, receiver: Expression): Expression | undefined {
    const { facts, calls, expressions } = this.x;
    const [first, ...args] = written.args;
    const name = textOf(first);
    // A socket or a mailer has a `send` of its own, whose argument is data.
    if (name !== undefined && !/^[^\s.:/]+$/.test(name)) return undefined;
    if (name !== undefined) {
      const before = facts.file.references.length;
      const value = calls.send({ ...written, name, at: textStartOf(first!), args });
      const made = facts.file.references[before]!.expression;
      // `try` gives nil where the method is missing.
      if (written.name.startsWith('try') && made.kind === 'call') made.form = 'implied';
      return value;
    }
    const prefix = prefixOf(first);
    facts.blindSpot(
      'reflection',
      written.node,
      `\`${written.name}\` calls a method by a computed name`,
      receiver,
      prefix,
    );
    if (!prefix) return undefined;
    expressions.of(first);
    const made = call(special(Operator.prefixed, receiver, { kind: 'text', text: prefix }), 'implied');
    calls.pass(made, { ...written, args });
    facts.callsValue(written.at, made);
    return made;
  }

  /** `method(:save)` and `respond_to?(:save)` name a method without calling it. */
  private method(written: Written, receiver: Expression): Expression | undefined {
    const { facts, expressions } = this.x;
    const [first, ...others] = written.args;
    const name = textOf(first);
    const isTest = written.name === 'respond_to?';
    if (name === undefined) {
      // `enum_for(__method__)` names the method that it is in.
      if (isTest || first!.text === '__method__') return undefined;
      const reason = `\`${written.name}\` takes a method by a computed name`;
      facts.blindSpot('reflection', written.node, reason, receiver, prefixOf(first));
      return undefined;
    }
    for (const each of [...others, ...(written.block ? [written.block] : [])]) expressions.of(each);
    const holder = written.name === 'instance_method' ? special(Operator.instance, receiver) : receiver;
    const method = written.receiver || holder !== receiver ? member(holder, name) : this.x.ownMethod(name);
    facts.referFromTemplate('value', method, textStartOf(first!), isTest ? 'optional' : undefined);
    return isTest ? builtin('TrueClass') : written.name.endsWith('method') ? method : UNKNOWN_VALUE;
  }

  /** `const_get`, `instance_variable_get` and `instance_variable_set` */
  private read(written: Written, receiver: Expression): Expression | undefined {
    const { facts, expressions } = this.x;
    const [first, ...others] = written.args;
    const name = textOf(first);
    if (name === undefined) {
      const isConstant = written.name === 'const_get';
      const reason = `\`${written.name}\` reaches ${isConstant ? 'a constant' : 'a variable'} by a computed name`;
      // The constants of a module are spread over files, and each module sees those of the top level too.
      if (isConstant) facts.blindSpot('dynamicImport', written.node, reason);
      else facts.blindSpot('reflection', written.node, reason, receiver, prefixOf(first) ?? '@');
      return undefined;
    }
    for (const each of others) expressions.of(each);
    const isTopLevel = receiver.kind === 'name' && /^(Object|Kernel)$/.test(receiver.name);
    const named = isTopLevel ? this.x.constant(`::${name}`) : name.split('::').reduce<Expression>(member, receiver);
    return facts.referFromTemplate('value', named, textStartOf(first!), 'optional');
  }

  private constantize({ node, name, receiver }: Written): Expression | undefined {
    const { facts } = this.x;
    if (receiver?.kind === 'string' && !receiver.spans && isConstantName(receiver.text))
      return facts.refer('value', this.x.constant(`::${receiver.text.replace(/^::/, '')}`), receiver.at + 1);
    facts.blindSpot('dynamicImport', node, `\`${name}\` loads a class by a computed name`);
    return undefined;
  }
}
