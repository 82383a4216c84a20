import { special, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { ANY_USE } from '../names';

export class Statements {
  constructor(private readonly x: Extractor) {}

  one(node: SyntaxNode): void {
    const { facts, expressions, declarations } = this.x;
    switch (node.type) {
      case 'block':
      case 'if_statement':
      case 'for_statement':
      case 'expression_switch_statement':
      case 'expression_case':
      case 'default_case':
      case 'communication_case':
        return facts.within(facts.scope, undefined, () => this.all(node));
      case 'type_switch_statement':
        return facts.within(facts.scope, undefined, () => this.typeSwitch(node));
      case 'type_declaration':
      case 'var_declaration':
      case 'const_declaration':
        return declarations.all(node);
      case 'short_var_declaration':
      case 'assignment_statement':
      case 'receive_statement':
      case 'range_clause':
        return this.assignment(node);
      case 'statement_list':
      case 'for_clause':
      case 'ERROR':
        return this.all(node);
      case 'label_name':
        return;
      default:
        if (node.type.endsWith('_statement')) this.all(node);
        else expressions.of(node);
    }
  }

  /** A variable is seen from its declaration on, so each declaration starts a scope that lasts as long as the block. */
  declare(names: readonly SyntaxNode[], values: readonly Expression[]): void {
    const { facts } = this.x;
    facts.scope = facts.localScope();
    names.forEach(({ text }, index) => {
      if (text !== '_') facts.declare('variable', text, ANY_USE).value = values[index] ?? UNKNOWN_VALUE;
    });
  }

  private all({ children }: SyntaxNode): void {
    for (const child of children) this.one(child);
  }

  private assignment(node: SyntaxNode): void {
    const { expressions, facts } = this.x;
    const [left, right] = [node.child('left'), node.child('right')];
    const names = left?.children ?? [];
    let values = expressions.assigned(right, node.type === 'range_clause' ? 1 : names.length);
    if (node.type === 'range_clause') values = [special('first', values[0]!), special('second', values[0]!)];
    if (node.has(':=')) this.declare(names, values);
    else names.forEach((name, index) => facts.store(expressions.of(name), values[index] ?? UNKNOWN_VALUE, name.start));
  }

  private typeSwitch(node: SyntaxNode): void {
    const { facts, expressions, types } = this.x;
    if (node.child('initializer')) this.one(node.child('initializer')!);
    const subject = expressions.of(node.child('value'));
    for (const clause of node.children.filter(({ type }) => type.endsWith('_case'))) {
      facts.within(facts.scope, undefined, () => {
        const listed = clause.all('type');
        const [only] = listed.map((each) => types.of(each));
        const isNarrowed = listed.length === 1 && listed[0]!.text !== 'nil';
        this.declare(node.child('alias')?.children ?? [], [isNarrowed ? typed(only!) : subject]);
        for (const child of clause.children) if (child.field !== 'type') this.one(child);
      });
    }
  }
}
