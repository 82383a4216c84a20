// What the expressions of Django and of Jinja mean in Python's terms. One reader takes both grammars at once.
import { call, member, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import { ExpressionReader } from '../../templating/extract/expressions';
import type { Word } from '../../templating/extract/pieces';
import { BUILT_IN } from '../builtins';
import { Operator, operatorOf } from '../names';

export class JinjaExpressions extends ExpressionReader {
  protected readonly builtIn = BUILT_IN;

  /** Django writes it after a colon. */
  protected override filterArgument(): Expression | undefined {
    return this.take(':') ? this.chain() : super.filterArgument();
  }

  protected startsLabel(word: Word): boolean {
    return word.kind === 'name' && this.isAt('=', 1);
  }

  protected variable({ text: name, at }: Word): Expression {
    const { facts } = this;
    const bound = this.bindings.get(name);
    if (bound) return bound;
    if (this.touches('(')) {
      if (name === 'url_for') return this.link(at);
      facts.refer('call', call(facts.plainName(name), 'implied'), at);
    }
    return facts.refer('value', special(operatorOf(Operator.variable), facts.plainName(name)), at);
  }

  /** Flask and Starlette each give templates a `url_for`. It is recorded as a call of both, which frameworks' rules know. */
  private link(at: number): Expression {
    const { facts } = this;
    this.position++;
    const args = this.nested(')').flatMap(({ label, value }) => (label ? [] : (value ?? [])));
    for (const owner of [facts.module('flask'), call(member(facts.module('starlette.requests'), 'Request'))])
      facts.refer('call', call(member(owner, 'url_for'), 'implied', args), at);
    return UNKNOWN_VALUE;
  }

  protected member(object: Expression, { text: name, at }: Word): Expression {
    const access = member(object, name);
    if (this.touches('(')) this.facts.refer('call', call(access, 'implied'), at);
    else this.facts.refer('value', access, at);
    return special(operatorOf(Operator.called), access);
  }
}
