// What a Java file says in the terms of the JVM's documents: its beans, and the expressions in its annotations.
import type { Range } from '../../../common/ranges';
import type { FactsBuilder } from '../../../facts/builder';
import { lastNameOf, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Annotation, Declaration } from '../../../facts/facts';
import { argumentsOf, beansIn } from '../annotations';
import { beanKey, OUTSIDE_VALUE } from '../terms';
import { readExpression, readSpringValue, type Roots } from './expressions';

/** By the name of an annotation, the arguments that are an expression as a whole. */
const EXPRESSION_ARGUMENTS: [annotation: RegExp, labels: string[]][] = [
  [/^(?:Pre|Post)(?:Authorize|Filter)$/, ['value']],
  [/^Cache(?:able|Put|Evict)$/, ['key', 'condition', 'unless']],
  [/^(?:Transactional)?EventListener$/, ['condition']],
];
const EVALUATES_BRACES = /^(?:Value|Scheduled|ConditionalOnExpression|\w+Listener|Document)$/;
const WRITTEN_STRING = /"((?:\\.|[^"\\\n])*)"/y;

export function describeBeans(facts: FactsBuilder): void {
  const { file } = facts;
  for (const [name] of beansIn(file)) file.provides.push(beanKey(name));
  for (const symbol of file.symbols) {
    for (const declaration of symbol.declarations) {
      for (const { annotations } of [declaration, ...(declaration.signature?.parameters ?? [])])
        for (const each of annotations ?? [])
          facts.within(facts.scope, symbol, () => readAnnotation(each, declaration, facts));
    }
  }
}

function readAnnotation(annotation: Annotation, declaration: Declaration, facts: FactsBuilder): void {
  const name = lastNameOf(annotation.call.callee);
  const rangesOf = (labels: readonly string[]): Range[] =>
    argumentsOf(annotation, ...labels).flatMap((value): Range[] => {
      WRITTEN_STRING.lastIndex = value.kind === 'string' ? value.at : facts.text.length;
      const match = WRITTEN_STRING.exec(facts.text);
      return match ? [[match.index + 1, match.index + 1 + match[1]!.length]] : [];
    });
  if (EVALUATES_BRACES.test(name))
    for (const range of rangesOf(annotation.call.labels ?? [])) readSpringValue(facts.text, range, facts);
  const labels = EXPRESSION_ARGUMENTS.find(([pattern]) => pattern.test(name))?.[1];
  for (const range of labels ? rangesOf(labels) : []) readExpression(facts.text, range, rootsIn(declaration), facts);
}

/** `#order` and `#p0` are parameters of the annotated method. */
function rootsIn({ signature, type: result }: Declaration): Roots {
  const parameters = signature?.parameters ?? [];
  return {
    name: (name) => (name === 'returnObject' && result ? typed(result) : OUTSIDE_VALUE),
    variable(name) {
      const parameter = parameters.find((each, index) => [each.name, `p${index}`, `a${index}`].includes(name));
      const type = name === 'result' ? result : parameter?.type;
      return type ? typed(type) : UNKNOWN_VALUE;
    },
  };
}
