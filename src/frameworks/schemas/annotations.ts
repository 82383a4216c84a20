// Where a rule for an annotation holds, and how a framework reads annotations. ../annotations carries these out.
import * as z from 'zod/mini';
import { flag, pattern } from './parts';

/** The fields of a rule whose trigger is an annotation. */
export const annotationFields = {
  /**
   * It holds only on this kind of declaration. An `abstract` one is a function without a body, and an `annotation` is the
   * declaration of an annotation's type.
   */
  on: z.optional(z.enum(['class', 'function', 'abstract', 'field', 'parameter', 'annotation'])),
  /** It holds only for the methods of a class that has one of these annotations. */
  within: z.optional(pattern),
  /**
   * It holds once for each class that can have instances, which is then `class`. Such a class has the annotations and the
   * methods of its supertypes. A method has the annotations of the nearest one that it overrides, unless a rule of this
   * kind matches one of its own.
   */
  inherited: flag,
};

export const annotationTraits = {
  /** An annotation of the workspace stands for the annotations that its own declaration bears. */
  composedAnnotations: z.optional(
    z.strictObject({
      /**
       * The annotation by which an element passes its value on to one of those. Its argument `annotation` names which, and
       * `attribute` or `value` names the element there.
       */
      alias: z.optional(pattern),
    }),
  ),
  /** An inherited annotation is looked for in a class's interfaces before its base class. */
  prefersInterfaces: flag,
};
