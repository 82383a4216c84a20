// The macros of ../macros.ts that are neither Ruby's own nor accessors: associations, scopes and callbacks.
import { camelize, singularize } from 'inflection';
import { call, member, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import { ALL_RECORDS, ASSOCIATIONS, CALLBACKS, LISTS_METHODS, type Association } from '../macros';
import { Operator, selfOf } from '../names';
import type { Written } from './calls';
import type { Extractor } from './extractor';
import { ANY_ARGUMENTS } from './methods';
import { keywordOf, lambdaBlockOf, optionOf, spanOf, textOf, textStartOf } from './syntax';

/** The options of a callback that name a method to run. */
const RUNS_METHOD = /^(if|unless|with)$/;

export class LibraryMacros {
  constructor(private readonly x: Extractor) {}

  /** Returns false if the call is none of these. */
  call(written: Written, owner: Declaration): boolean {
    const { name, args, block } = written;
    const association = ASSOCIATIONS.get(name);
    if (association && textOf(args[0])) this.association(written, association);
    else if ((CALLBACKS.test(name) || LISTS_METHODS.test(name)) && (args.length || block))
      this.callback(written, owner);
    else return this.scope(written, owner);
    return true;
  }

  /**
   * `before_save :check` is a method `before_save` that calls `check`, so that what runs the callbacks depends on it and not on
   * the whole class. The call is kept as its annotation, in which a framework's rules read `only` and `except`.
   */
  private callback(written: Written, owner: Declaration): void {
    const { x } = this;
    const { node, name, at, args } = written;
    const suffix = `(${textOf(args[0]) ?? ''})`;
    const method = x.methods.declare({
      name,
      at,
      span: spanOf(node),
      bodyStart: at + name.length,
      isStatic: false,
      suffix,
    });
    method.flags = (method.flags & ~Flag.Protected) | Flag.Hides;
    const { mentions } = x.facts.file;
    const mentioned = mentions.length;
    x.methods.generate(method, ANY_ARGUMENTS, () => {
      const made = call(UNKNOWN_VALUE);
      x.inFrame({ otherSelves: [selfOf(owner, true)] }, () => x.calls.pass(made, written));
      x.facts.annotate(method, [{ call: made, at, isForTools: true }]);
      for (const argument of args) {
        const isOption = RUNS_METHOD.test(keywordOf(argument) ?? '');
        if (!isOption && LISTS_METHODS.test(name)) continue;
        const value = isOption ? argument.child('value') : argument;
        for (const each of value?.type.endsWith('array') ? value.children : [value]) {
          const text = each?.type.endsWith('symbol') ? textOf(each) : undefined;
          if (text)
            x.facts.referFromTemplate('call', call(x.ownMethod(text), 'implied'), textStartOf(each!), 'optional');
        }
      }
      return UNKNOWN_VALUE;
    });
    // The symbols among its arguments are accounted for. Those in a block are not.
    const end = node.child('arguments')?.end ?? 0;
    mentions.push(...mentions.splice(mentioned).filter((each) => each.at >= end));
  }

  private association({ node, args }: Written, { isCollection, others }: Association): void {
    const { x } = this;
    const name = textOf(args[0])!;
    const option = optionOf(node, 'class_name');
    const source = textOf(optionOf(node, 'source')) ?? name;
    const className = textOf(option) ?? camelize(isCollection ? singularize(source) : source);
    const isKnown = optionOf(node, 'polymorphic')?.type !== 'true' && (!option || textOf(option) !== undefined);
    const written = { at: textStartOf(args[0]!), span: spanOf(node), symbolFlags: SymbolFlag.FoundByName };
    const reader = x.methods.declare({ ...written, name });
    const model = isKnown ? x.constant(className) : UNKNOWN_VALUE;
    const value = isCollection ? call(member(model, ALL_RECORDS), 'implied') : special(Operator.instance, model);
    x.methods.generate(reader, [], () => {
      if (isKnown) x.facts.referFromTemplate('value', model, option ? textStartOf(option) : written.at, 'optional');
      const through = optionOf(node, 'through');
      if (textOf(through)) x.facts.refer('call', call(x.ownMethod(textOf(through)!), 'implied'), textStartOf(through!));
      // The lambda narrows the query, and so runs on the other class.
      const scope = lambdaBlockOf(args[1]);
      if (scope) x.blocks.of(scope, { name: 'instance_exec', receiver: model, args: [], context: undefined });
      for (const each of args.slice(scope ? 2 : 1))
        if (textOf(each.child('value')) === undefined) x.expressions.of(each.child('value') ?? each);
      if (node.child('block')) x.expressions.of(node.child('block'));
      return value;
    });
    for (const pattern of others) {
      const other = pattern.replace('*', name).replace('%', singularize(name));
      const method = x.methods.declare({ ...written, name: other, twin: reader.symbol });
      x.methods.generate(method, ANY_ARGUMENTS, () => (pattern.includes('%') ? UNKNOWN_VALUE : value));
    }
    reader.symbol!.spans.length = 1;
  }

  /** Active Record's `scope :recent, -> { … }` is a class method that gives a query. */
  private scope({ node, name, args: [first, second] }: Written, owner: Declaration): boolean {
    const [text, body] = [textOf(first), lambdaBlockOf(second)];
    if (name !== 'scope' || text === undefined || !body) return false;
    const method = { name: text, at: textStartOf(first!), span: spanOf(node), bodyStart: body.start, isStatic: true };
    this.x.methods.fromBlock(method, body).signature!.returns = call(
      member(selfOf(owner, true), ALL_RECORDS),
      'implied',
    );
    return true;
  }
}
