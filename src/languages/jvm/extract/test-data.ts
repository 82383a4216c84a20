// The members that a test's annotations name in strings.
import type { FactsBuilder } from '../../../facts/builder';
import { member, typed } from '../../../facts/expressions';
import type { Annotation, Declaration, Expression, StringLiteral } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';

/** Where an annotation stands: the file's facts so far, and the classes around it, innermost last. */
interface Place {
  facts: FactsBuilder;
  enclosing: readonly Declaration[];
}

/** JUnit 5. */
const NAMES_SOURCE = /^(Method|Field)Source$/;
const NAMES_CONDITION = /^(En|Dis)abledIf$/;

/** `@MethodSource("rows")` names a member of the test's class, and with no name it means the test's namesake. */
export function referToTestData({ facts, enclosing }: Place, { call, at }: Annotation, annotation: string): void {
  const valueOf = (label: string): Expression | undefined => call.args[call.labels?.indexOf(label) ?? -1];
  const stringsIn = (value: Expression | undefined): StringLiteral[] =>
    (value?.kind === 'list' ? value.items : [value]).filter(isPlainString);

  // TestNG's providers in the test's own class are hooks of that class already.
  const provider = valueOf('dataProviderClass');
  const type = provider?.kind === 'typed' && provider.type.kind === 'builtin' ? provider.type.args[0] : undefined;
  for (const literal of type ? stringsIn(valueOf('dataProvider')) : [])
    facts.refer('value', member(typed(type!), literal.text), literal.at);

  if (!NAMES_SOURCE.test(annotation) && !NAMES_CONDITION.test(annotation)) return;
  const refer = (name: string, offset: number): void => {
    const owner = enclosing.length === 1 ? enclosing[0] : undefined;
    facts.refer('value', owner ? member({ kind: 'self', owner, isStatic: true }, name) : facts.plainName(name), offset);
  };
  if (!valueOf('value') && NAMES_SOURCE.test(annotation)) refer(facts.owner.name, at);
  for (const literal of stringsIn(valueOf('value'))) {
    // The types of its parameters may follow the name.
    const name = literal.text.trim().replace(/\(.*/, '');
    if (name.includes('#')) facts.mention(name, literal.at);
    else if (/^[\p{L}\p{N}_$]+$/u.test(name)) refer(name, literal.at);
  }
}
