import type { SyntaxNode } from '../../syntax/node';
import type { ConstructReader, Constructs } from '../../facts/constructs/constructs';
import { countUp, descendantsOf, lastNameOf, wordsIn } from '../../facts/constructs/syntax';
import { hasModifier } from './extract/syntax';

export const constructs: ConstructReader = {
  // A branch that splits a declaration is left unread, which counts as an error.
  beyondGrammar: /^[ \t]*#[ \t]*if\b/m,
  nodes: {
    enum_declaration(node, { enumerations }) {
      const members = [...descendantsOf(node)]
        .filter((each) => each.type === 'enum_member_declaration' && each.child('name'))
        .map((each) => ({ name: each.child('name')!, value: each.child('value') }));
      enumerations.push({ at: node.child('name')?.start, members: countUp(members) });
    },
    // An incomplete switch is a warning at most.
    switch_statement(node, { matches }) {
      const parts = node.child('body')?.children.flatMap(({ children }) => children) ?? [];
      const labels = wordsIn(parts.filter(({ type }) => type !== 'block' && !type.endsWith('_statement')));
      matches.push({ at: node.start, keyword: 'switch', labels, mustBeComplete: false });
    },
    switch_expression(node, { matches }) {
      const patterns = node.children.flatMap((arm) => (arm.type === 'switch_expression_arm' && arm.children[0]) || []);
      matches.push({ at: node.start, keyword: 'switch', labels: wordsIn(patterns), mustBeComplete: false });
    },
    typeof_expression(node, { enumerated }) {
      enumerated.push(...wordsIn([node]).map(({ at }) => at));
    },
    // `Enum.GetValues<Level>()`, `Enum.Parse<Level>(text)`.
    member_access_expression(node, { enumerated }) {
      const types = node.child('name')?.find('type_argument_list');
      if (types && lastNameOf(node.child('expression'))?.text === 'Enum')
        enumerated.push(...wordsIn([types]).map(({ at }) => at));
    },
    class_declaration: readRequiredMembers,
    struct_declaration: readRequiredMembers,
    record_declaration: readRequiredMembers,
    object_creation_expression: (node, found) => readCreation(node, lastNameOf(node.child('type')), found),
    implicit_object_creation_expression: (node, found) => readCreation(node, node, found),
  },
};

/** A constructor can declare that it sets the required members, and that of a partial class may be in another file. */
function readRequiredMembers(node: SyntaxNode, { structs }: Constructs): void {
  const name = node.child('name');
  if (!name || hasModifier(node, 'partial') || node.text.includes('SetsRequiredMembers')) return;
  const members = node.child('body')?.children.filter((member) => hasModifier(member, 'required')) ?? [];
  const declarators = members.flatMap((member) => member.find('variable_declaration')?.children.slice(1) ?? [member]);
  structs.push({ at: name.start, required: declarators.flatMap((each) => each.child('name')?.text ?? []) });
}

function readCreation(node: SyntaxNode, name: SyntaxNode | undefined, { literals }: Constructs): void {
  const entries = node.find('initializer_expression')?.children ?? [];
  // Anything else is a collection's element or a preprocessor directive.
  if (!name || entries.some(({ type }) => type !== 'assignment_expression')) return;
  literals.push({
    at: node.start,
    typeAt: name.start,
    noun: 'initializer',
    fields: entries.map((each) => each.child('left')?.text ?? ''),
  });
}
