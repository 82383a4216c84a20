// The members that a test's attributes name as the source of its cases.
import { member, special } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { nameInArgument } from './syntax';

/** xUnit, NUnit, MSTest and TUnit. */
const NAMES_SOURCE = /^(MemberData|(TestCase|TestFixture|Value|MethodData)Source|DynamicData)$/;

/** `[MemberData("Rows")]` names a member of the test's class, or of the type that a `typeof` beside it gives. */
export function referToTestData({ facts, types }: Extractor, attribute: string, values: readonly SyntaxNode[]): void {
  if (!NAMES_SOURCE.test(attribute)) return;
  const named = values.find((value) => nameInArgument(value) !== undefined);
  if (!named) return;
  const name = nameInArgument(named)!;
  const holder = values.find(({ type }) => type === 'typeof_expression')?.child('type');
  const source: Expression = holder ? member(special('statics', types.of(holder)), name) : facts.plainName(name);
  facts.refer('value', source, named.start);
}
