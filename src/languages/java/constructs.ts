import type { SyntaxNode } from '../../syntax/node';
import type { ConstructReader, Constructs } from '../../facts/constructs/constructs';
import { countUp, lastNameOf, wordOf, wordsIn } from '../../facts/constructs/syntax';

/** A switch is a statement directly in one of these, unless it is the value of an arm of a switch expression. */
const STATEMENT_HOLDER = /^(block|constructor_body|switch_block_statement_group|(expression|labeled)_statement)$/;
const CONTROL_STATEMENT = /^(if|while|do|for|enhanced_for)_statement$/;

export const constructs: ConstructReader = {
  nodes: {
    enum_declaration(node, { enumerations }) {
      const constants = node.child('body')?.children.filter(({ type }) => type === 'enum_constant') ?? [];
      // The implied value is the ordinal, which also orders the constants and is often what a database stores.
      const members = countUp(constants.map((each) => ({ name: each.child('name') ?? each, value: undefined })));
      enumerations.push({ at: node.child('name')?.start, members });
    },
    class_declaration: readSealed,
    interface_declaration: readSealed,
    class_literal(node, { enumerated }) {
      enumerated.push(...wordsIn([node]).map(({ at }) => at));
    },
    switch_expression(node, { matches }) {
      const clauses = node.child('body')?.children ?? [];
      const labels = clauses.flatMap(({ children }) => children.filter(({ type }) => type === 'switch_label'));
      const cases = labels.flatMap(({ children }) => children).filter(({ type }) => type !== 'guard');
      const constants = cases.filter(({ type }) => type !== 'null_literal').map(lastNameOf);
      const hasDefault = labels.some(({ parts }) => parts.some(({ text }) => text === 'default'));
      // An old-style statement may leave constants out. One with `case null` may not.
      const isChecked = isExpression(node) || constants.length < cases.length;
      const mustBeComplete = isChecked && !hasDefault && constants.every((each) => each !== undefined);
      matches.push({
        at: node.start,
        keyword: 'switch',
        labels: mustBeComplete ? constants.map(wordOf) : wordsIn(cases),
        mustBeComplete,
      });
    },
  },
};

function readSealed(node: SyntaxNode, { sealedTypes }: Constructs): void {
  const name = node.child('name');
  if (name && node.find('modifiers')?.has('sealed')) sealedTypes.push(name.start);
}

function isExpression({ parent }: SyntaxNode): boolean {
  const rule = parent!.type === 'expression_statement' ? parent!.parent : undefined;
  if (rule?.type === 'switch_rule') return isExpression(rule.parent!.parent!);
  return !STATEMENT_HOLDER.test(parent!.type) && !CONTROL_STATEMENT.test(parent!.type) && parent!.type !== 'ERROR';
}
