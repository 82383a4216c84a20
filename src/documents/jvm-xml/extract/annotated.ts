// The parameters in a statement that an annotation holds, as in `@Select("select * from pen where id = #{pen.id}")`.
import type { FactsBuilder } from '../../../facts/builder';
import { typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Declaration, Expression } from '../../../facts/facts';
import { annotationOf, methodsOf, namesGivenBy, STATEMENT_ANNOTATION } from '../../jvm/annotations';
import { readExpression, refer } from '../../jvm/extract/expressions';
import { PARAMETER } from './mapper';

export function readAnnotatedStatements(shape: Declaration, facts: FactsBuilder): void {
  for (const method of methodsOf(shape)) {
    const start = annotationOf(method, STATEMENT_ANNOTATION)?.at;
    if (start === undefined) continue;
    const roots = { name: (name: string, at: number) => valueOf(name, at, method, facts) };
    // The strings are read as they are written, since facts keep only the start of a long one.
    for (const { 2: content = '', index } of facts.text.slice(start, method.symbol!.at).matchAll(PARAMETER)) {
      const from = start + index + 2;
      facts.within(facts.scope, method.symbol, () =>
        readExpression(facts.text, [from, from + content.search(/[,:]|$/)], roots, facts),
      );
    }
  }
}

/** A name is a parameter, or a property of the only one. */
function valueOf(name: string, at: number, { signature }: Declaration, facts: FactsBuilder): Expression {
  const parameters = signature?.parameters ?? [];
  const givenTo = (parameter: Declaration): string | undefined => namesGivenBy(annotationOf(parameter, /^Param$/))[0];
  const [only] = parameters.length === 1 ? parameters : [];
  if (only?.type && !annotationOf(only, /^Param$/)) return refer(facts, at, 'read', typed(only.type), name);
  const { type } = parameters.find((each) => (givenTo(each) ?? each.name) === name) ?? {};
  return type ? typed(type) : UNKNOWN_VALUE;
}
