// Annotations as they are written. Extractors cannot trace a name to its library, so these go by its last part.
import { lastNameOf } from '../../facts/expressions';
import type { Annotation, Declaration, Expression, FileFacts } from '../../facts/facts';
import { isPlainString } from '../../facts/literals';
import { declarationsIn } from '../../facts/scopes';

export function annotationOf(declaration: Declaration | undefined, names: RegExp): Annotation | undefined {
  return declaration?.annotations?.find(({ call }) => names.test(lastNameOf(call.callee)));
}

/** The arguments under any of these labels, with each list replaced by its items. */
export function argumentsOf(annotation: Annotation | undefined, ...labels: string[]): Expression[] {
  const { args = [], labels: written } = annotation?.call ?? {};
  return args
    .filter((_, index) => labels.includes(written?.[index] ?? ''))
    .flatMap((value) => (value.kind === 'list' ? value.items : value));
}

/** What an annotation calls its declaration, by `value` or `name`. */
export function namesGivenBy(annotation: Annotation | undefined): string[] {
  return argumentsOf(annotation, 'value', 'name').flatMap((value) => (isPlainString(value) && value.text) || []);
}

/** As `java.beans.Introspector` does it: `OrderLine` is `orderLine`, and `URLPool` stays. */
export const decapitalized = (name: string): string =>
  /^\p{Lu}{2}/u.test(name) ? name : name.charAt(0).toLowerCase() + name.slice(1);

export const methodsOf = ({ members }: Declaration): Declaration[] =>
  members ? declarationsIn(members).filter(({ kind, symbol }) => kind === 'function' && symbol) : [];

/** Those by which a method of a mapper has a statement of its own. */
export const STATEMENT_ANNOTATION = /^(?:Select|Insert|Update|Delete)(?:Provider)?$|^Flush$/;

const COMPONENT = /^(?:Component|Service|Repository|(?:Rest)?Controller|Configuration|Named|Mapper)$/;

/** The classes and methods of a Java file that define a bean, each with the bean's name. */
export function beansIn({ classes }: FileFacts): [name: string, declaration: Declaration][] {
  const named = (declaration: Declaration, marks: RegExp, fallback: string): [string, Declaration][] => {
    const annotation = annotationOf(declaration, marks);
    const given = namesGivenBy(annotation);
    return annotation ? (given.length ? given : [fallback]).map((name) => [name, declaration]) : [];
  };
  return classes
    .filter(({ annotations }) => annotations)
    .flatMap((shape) => [
      ...named(shape, COMPONENT, decapitalized(shape.name)),
      ...methodsOf(shape).flatMap((method) => named(method, /^Bean$/, method.name)),
    ]);
}
