import type { ConstructReader } from '../../facts/constructs/constructs';
import { wordOf } from '../../facts/constructs/syntax';
import { descendants } from '../../syntax/code';
import type { SyntaxNode } from '../../syntax/node';

/** The tags that a test runner obeys, and annotations, whose names are those of classes. */
const OBEYED_TAG =
  /^\/\*\*[^]*[\s*]@(?:\\?[A-Z][\w\\]*[(\\]|(?:test|testWith|dataProvider|depends|before|after)(?:Class)?\b)/;

const isCase = ({ type }: SyntaxNode): boolean => type === 'class_constant_access_expression';
const nameOfCase = (node: SyntaxNode): SyntaxNode => node.children.at(-1) ?? node;

export const constructs: ConstructReader = {
  directives: (comments) => ({ ofSymbol: comments.filter(({ text }) => OBEYED_TAG.test(text)) }),
  nodes: {
    enum_declaration(node, { enumerations }) {
      const cases = node.child('body')?.children.filter(({ type }) => type === 'enum_case') ?? [];
      enumerations.push({
        at: node.child('name')?.start,
        members: cases.map((each) => wordOf(each.child('name') ?? each)),
      });
    },
    match_expression(node, { matches }) {
      const arms = node.child('body')?.children ?? [];
      const labels = arms.flatMap((arm) => arm.child('conditional_expressions')?.children ?? []);
      // A value that no arm has throws an error, but only when it occurs. So a new case breaks nothing for certain.
      const cases = labels.flatMap((label) => descendants(label, isCase));
      matches.push({
        at: node.start,
        keyword: 'match',
        labels: cases.map(nameOfCase).map(wordOf),
        mustBeComplete: false,
      });
    },
    switch_statement(node, { matches }) {
      const cases = (node.child('body')?.children ?? []).flatMap((clause) =>
        descendants(clause.child('value'), isCase),
      );
      matches.push({
        at: node.start,
        keyword: 'switch',
        labels: cases.map(nameOfCase).map(wordOf),
        mustBeComplete: false,
      });
    },
  },
};
