// What the rules of Spring and of JAX-RS share.
import type { Rule } from '../../schema';

export const SPRING = 'org.springframework';
export const ENTERPRISE = '{javax,jakarta}';
export const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'] as const;
export const COMPOSED_BY_SPRING = { alias: `${SPRING}.core.annotation.AliasFor` };

/** The annotations that only describe a method, or have a proxy run something around each call of it. */
const DESCRIPTIVE = [
  '{io.swagger,org.springdoc,springfox,org.eclipse.microprofile.openapi}.*',
  `${SPRING}.{transaction.annotation.Transactional,cache.annotation.*,scheduling.annotation.Async,retry.annotation.Retryable}`,
  `${SPRING}.{security.access.*,security.core.annotation.*,validation.annotation.Validated,core.annotation.Order}`,
  `${ENTERPRISE}.{transaction.Transactional,annotation.security.*,annotation.Priority}`,
  'io.micrometer.*',
];
const VALIDATION = `{${ENTERPRISE}.validation,org.hibernate.validator}.*`;
const VALID = `{${ENTERPRISE}.validation.Valid,${SPRING}.validation.annotation.Validated}`;

/**
 * On a field, the same annotations tell a library to read that field, and a constraint on a getter has a validator call
 * it. So there they stay a cause of exposure.
 */
export const DESCRIPTIVE_RULES: Rule[] = [
  ...[...DESCRIPTIVE, VALIDATION].map((annotation): Rule => ({ annotation, on: 'parameter', explains: true })),
  ...DESCRIPTIVE.map((annotation): Rule => ({ annotation, on: 'function', explains: true })),
];

export const VALIDATION_RULES: Rule[] = [
  // A validator reads each field of the parameter's class, and runs what the annotations of those fields name.
  { annotation: VALID, on: 'parameter', wraps: { around: 'enclosing', by: 'dataFields' } },
  {
    annotation: `${ENTERPRISE}.validation.Constraint`,
    on: 'annotation',
    wraps: { around: 'self', by: 'validatedBy=', members: ['initialize', 'isValid'] },
  },
];

/** Which paths a filter is mapped to is not read, so it counts for every route. */
export const SERVLET_FILTERS: Rule = {
  subclass: `${ENTERPRISE}.servlet.{Filter,GenericFilter,http.HttpFilter}`,
  wraps: { by: 'self' },
};
