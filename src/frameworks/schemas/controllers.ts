// What a framework says of classes whose public methods are routes by themselves. ../routing/controllers.ts carries it out.
import * as z from 'zod/mini';
import { optional, pattern, selector, words } from './parts';

/** An annotation that gives a value which templates and conventional routes ask for. */
const naming = z.strictObject({ annotation: pattern, name: selector });

export const controllerTraits = {
  /**
   * A *controller* is a public class that is neither abstract nor generic, and has one of `bases` or an annotation of
   * `routes`. Each of its public methods, own or inherited, is an *action*. Its path is the class's template and then its own,
   * in which `[controller]`, `[action]` and `[area]` stand for those names. A template that starts with `/` or `~/` is whole.
   */
  controllers: z.optional(
    z.strictObject({
      /** The outside base classes that are known to add no route. Below any other, a class without a template has an unknown one. */
      bases: pattern,
      /** What a class's name loses to give the name of the controller. */
      suffix: z.string(),
      /** What a method's name loses to give the name of the action. */
      actionSuffix: z.optional(z.string()),
      /** The annotations of classes and methods that give a template, methods or both. */
      routes: z.array(z.strictObject({ annotation: pattern, key: optional, method: optional, name: optional })),
      /** The annotations of what is no controller or no action. */
      excludedBy: pattern,
      action: z.optional(naming),
      area: z.optional(naming),
      /** The annotations whose arguments are filters. An annotation of the workspace is taken to be one itself. */
      filters: pattern,
      /** The members that run around each action, of a filter and of the controller itself. They are no actions. */
      hooks: words,
      /** The name of the shared router that has the actions with a template. It is mounted in `root`. */
      router: z.string(),
      /** The name of the shared router at which their requests arrive, unless a rule mounts it. */
      root: z.string(),
      /** The name of the shared router that has the other actions. A rule mounts it under each conventional template. */
      conventionalRouter: z.string(),
    }),
  ),
};
