import type { ConstructReader } from '../../facts/constructs/constructs';
import { countUp, wordOf, wordsIn } from '../../facts/constructs/syntax';
import type { SyntaxNode } from '../../syntax/node';
import { modifiersOf, parametersOf } from './extract/syntax';

const USES_VALUE = /^(?:function_body|return_expression|property_declaration|assignment|value_argument)$/;

export const constructs: ConstructReader = {
  nodes: {
    class_declaration(node, { enumerations, sealedTypes }) {
      const [at, modifiers] = [node.child('name')?.start, modifiersOf(node)];
      if (at !== undefined && modifiers.has('sealed')) sealedTypes.push(at);
      if (!modifiers.has('enum')) return;
      const entries = node.find('enum_class_body')?.children.filter(({ type }) => type === 'enum_entry') ?? [];
      // The implied value is the ordinal, which also orders the entries and is often what a database stores.
      const members = countUp(entries.map((each) => ({ name: each.find('identifier') ?? each, value: undefined })));
      enumerations.push({ at, members });
    },
    navigation_expression({ children: [object, name] }, { enumerated }) {
      if (object && name?.text === 'class') enumerated.push(...wordsIn([object]).map(({ at }) => at));
    },
    // A `when` on an enum or a sealed type must be complete, even as a statement.
    when_expression(node, { matches }) {
      if (!node.has('when_subject')) return;
      const entries = node.children.filter(({ type }) => type === 'when_entry');
      const cases = entries.flatMap((entry) => entry.all('condition')).filter(({ text }) => text !== 'null');
      const names = cases.map(caseName);
      const mustBeComplete = !entries.some((entry) => entry.has('else')) && names.every((each) => each !== undefined);
      matches.push({
        at: node.start,
        keyword: 'when',
        labels: mustBeComplete ? names.map(wordOf) : wordsIn(cases),
        mustBeComplete,
        statement: USES_VALUE.test(node.parent!.type) ? undefined : { subjectTypeAt: subjectTypeOf(node)?.start },
      });
    },
  },
};

/** The name of the type of a `when`'s subject, if that is a parameter of the function around it. */
function subjectTypeOf(when: SyntaxNode): SyntaxNode | undefined {
  const subject = when.find('when_subject')!.children.at(-1)?.text;
  let owner = when.parent;
  while (owner && owner.type !== 'function_declaration') owner = owner.parent;
  return caseName(parametersOf(owner).find(({ name }) => name.text === subject)?.type);
}

/** The last name of `Level.HIGH` or of `is Shape.Circle`. */
function caseName(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!node || node.type === 'identifier') return node;
  if (node.type === 'type_test') return node.has('is') ? caseName(node.children[0]) : undefined;
  const isPath = node.type === 'user_type' || node.type === 'navigation_expression';
  return isPath ? node.children.findLast(({ type }) => type === 'identifier') : undefined;
}
