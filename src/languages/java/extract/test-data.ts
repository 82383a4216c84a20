// The members that a test's annotations name in strings.
import { member } from '../../../facts/expressions';
import { descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { stringOf } from './syntax';

/** JUnit 5. */
const NAMES_SOURCE = /^(Method|Field)Source$/;
const NAMES_CONDITION = /^(En|Dis)abledIf$/;

/** `@MethodSource("rows")` names a member of the test's class, and with no name it means the test's namesake. */
export function referToTestData({ facts, types, enclosing }: Extractor, node: SyntaxNode, annotation: string): void {
  const args = node.child('arguments')?.children ?? [];
  const valueOf = (key: string): SyntaxNode | undefined =>
    args.find((each) => (each.child('key')?.text ?? 'value') === key);
  const stringsIn = (key: string): SyntaxNode[] => descendants(valueOf(key), ({ type }) => type === 'string_literal');

  // TestNG's providers in the test's own class are hooks of that class already.
  const [provider] = descendants(valueOf('dataProviderClass'), ({ type }) => type === 'class_literal');
  for (const literal of provider ? stringsIn('dataProvider') : [])
    facts.refer(
      'value',
      member({ kind: 'typed', type: types.of(provider!.children[0]) }, stringOf(literal)),
      literal.start,
    );

  if (!NAMES_SOURCE.test(annotation) && !NAMES_CONDITION.test(annotation)) return;
  const refer = (name: string, at: number): void => {
    const owner = enclosing.length === 1 ? enclosing[0] : undefined;
    facts.refer('value', owner ? member({ kind: 'self', owner, isStatic: true }, name) : facts.plainName(name), at);
  };
  if (!valueOf('value') && NAMES_SOURCE.test(annotation)) refer(facts.owner.name, node.start);
  for (const literal of stringsIn('value')) {
    // The types of its parameters may follow the name.
    const name = stringOf(literal).replace(/\(.*/, '');
    if (name.includes('#')) facts.mention(name, literal.start);
    else if (/^[\p{L}\p{N}_$]+$/u.test(name)) refer(name, literal.start);
  }
}
