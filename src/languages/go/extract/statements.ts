import { special, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';

export class Statements {
  constructor(private readonly x: Extractor) {}

  one(node: SyntaxNode): void {
    const { facts, expressions, declarations, assignments, functions } = this.x;
    if (node.field === 'consequence' || node.field === 'alternative' || node.type.endsWith('_case')) facts.branch(node);
    else if (node.type === 'for_statement') facts.loop(node);
    switch (node.type) {
      case 'block':
      case 'if_statement':
      case 'for_statement':
      case 'expression_switch_statement':
      case 'expression_case':
      case 'default_case':
      case 'communication_case':
        return assignments.block(() => this.all(node));
      case 'type_switch_statement':
        return assignments.block(() => this.typeSwitch(node));
      case 'return_statement':
        return functions.returns(node.children[0] && expressions.assigned(node.children[0], 1)[0], node.start);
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
    const { facts, assignments } = this.x;
    facts.scope = facts.localScope();
    names.forEach(({ text }, index) => {
      if (text !== '_') assignments.declare(text, values[index] ?? UNKNOWN_VALUE);
    });
  }

  private all({ children }: SyntaxNode): void {
    for (const child of children) this.one(child);
  }

  private assignment(node: SyntaxNode): void {
    const { expressions, facts, assignments } = this.x;
    const [left, right] = [node.child('left'), node.child('right')];
    const names = left?.children ?? [];
    let values = expressions.assigned(right, node.type === 'range_clause' ? 1 : names.length);
    if (node.type === 'range_clause') values = [special('first', values[0]!), special('second', values[0]!)];
    if (node.has(':=')) return this.declare(names, values);
    names.forEach((name, index) => {
      const [target, value] = [expressions.of(name), values[index] ?? UNKNOWN_VALUE];
      facts.store(target, value, name.start);
      if (node.has('=')) return assignments.assign(name, target, value);
      assignments.change(name);
      assignments.changeField(name, target);
    });
  }

  private typeSwitch(node: SyntaxNode): void {
    const { assignments, expressions, types } = this.x;
    if (node.child('initializer')) this.one(node.child('initializer')!);
    const subject = expressions.of(node.child('value'));
    for (const clause of node.children.filter(({ type }) => type.endsWith('_case'))) {
      assignments.block(() => {
        const listed = clause.all('type');
        const [only] = listed.map((each) => types.of(each));
        const isNarrowed = listed.length === 1 && listed[0]!.text !== 'nil';
        this.declare(node.child('alias')?.children ?? [], [isNarrowed ? typed(only!) : subject]);
        for (const child of clause.children) if (child.field !== 'type') this.one(child);
      });
    }
  }
}
