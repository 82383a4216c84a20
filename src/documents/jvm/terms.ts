// What the JVM's documents say of Java code, in a form that their extractors and resolvers share.
//
// Thymeleaf, MyBatis and Spring's XML name code by the conventions of JavaBeans, so a name there is seldom a member's own.
// Each step of an expression is a *term*: a `special` expression with one of the operators below. Every term that can name
// a symbol is a reference of its document, and ./resolve/evaluator.ts turns it into named uses (linker/libraries.ts).
//
//   ${order.total}            read(variable("order"), "total")       getTotal(), total() or the field
//   <property name="limit">   write(construct("zoo.Feeder"), "limit")  setLimit(…)
//   @prices.of(order)         call(bean("prices"), "of", "1")
import { asText, special } from '../../facts/expressions';
import type { Expression, FileFacts } from '../../facts/facts';
import { READ_BY_FORMAT } from '../format';
import { referencesWith } from '../references';

/** The operands of each. A name, a count or an option is a `text`. */
export type Operator =
  /** A value on which nothing of the workspace is used, such as a number or a library's utility object. */
  | 'outside'
  /** The object and the property, which is read, written, or both as by a form's field. */
  | 'read'
  | 'write'
  | 'bind'
  /** The object, any property of which may be meant. */
  | 'anyProperty'
  /** The object, the method, the number of arguments if it is known, and `optional` if the method need not exist. */
  | 'call'
  /** The collection, and the method by which a map is iterated over. */
  | 'element'
  /** The list, array or map that is indexed. */
  | 'item'
  /** The qualified name of a class, or an alias of MyBatis. Its members are those of an instance and the static ones. */
  | 'class'
  /** The class, and the number of arguments if it is known. */
  | 'construct'
  /** The name of a bean. */
  | 'bean'
  /** A path on the class path. */
  | 'resource'
  /** A name that the document is given by whatever runs it. Each format says what that means. */
  | 'variable'
  // Those of one format are described at its own resolver.
  | 'selection'
  | 'parameter'
  | 'fragment'
  | 'include'
  | 'link'
  | 'part'
  | 'method'
  | 'columns';

const asOperand = (value: Expression | string): Expression => (typeof value === 'string' ? asText(value) : value);

export function term(operator: Operator, ...operands: (Expression | string)[]): Expression {
  return special(READ_BY_FORMAT + operator, ...operands.map(asOperand));
}

export const OUTSIDE_VALUE = term('outside');

export function operatorOf(expression: Expression): Operator | undefined {
  const isTerm = expression.kind === 'special' && expression.operator.startsWith(READ_BY_FORMAT);
  return isTerm ? (expression.operator.slice(READ_BY_FORMAT.length) as Operator) : undefined;
}

export const operandsOf = (expression: Expression | undefined): readonly Expression[] =>
  expression?.kind === 'special' ? expression.operands : expression?.kind === 'tuple' ? expression.items : [];

export const tupleOf = (items: readonly (Expression | string)[]): Expression => ({
  kind: 'tuple',
  items: items.map(asOperand),
});

/** The references of a file that are terms with this operator, each with its operands. */
export const termsIn = (file: FileFacts, operator: Operator): ReturnType<typeof referencesWith> =>
  referencesWith(READ_BY_FORMAT + operator, file);

/** The name under which a document declares itself, so that a path can lead to it as a name leads to a symbol. */
export const OWN_FILE = 'this file';

/** The key under which a file provides a bean, and the name of its declaration in XML. */
export const beanKey = (name: string): string => `bean ${name}`;
