// Conditional and mapped types, evaluated as far as binding names needs.
//
// Each is a `TypeOperation`, which runs again whenever type arguments are substituted into it. A conditional type whose
// test cannot be decided (./extends.ts) stands for both of its branches, so a limit of this module adds options and
// loses none. A mapped type has the members of the type that it maps, each with a type of its own.
import { remember } from '../../../common/collections';
import type { Declaration, Expression, Scope } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import {
  intersection,
  isBuiltin,
  isPending,
  mapOptions,
  merged,
  NO_ARGUMENTS,
  optionsOf,
  union,
  UNKNOWN,
  type Type,
  type TypeArguments,
  type TypeOperation,
} from '../../../linker/inference/types';
import { isExtending } from './extends';

/** How many conditional types one evaluation may go through. A recursive type would otherwise branch without end. */
const MAX_STEPS = 150;

const progress = new WeakMap<Inference, { depth: number; steps: number }>();

function withinLimit(inference: Inference, evaluate: () => Type): Type {
  const state = remember(progress, inference, () => ({ depth: 0, steps: 0 }));
  state.steps = state.depth ? state.steps + 1 : 0;
  if (state.steps > MAX_STEPS) return UNKNOWN;
  state.depth++;
  const type = inference.nested(UNKNOWN, evaluate);
  state.depth--;
  return type;
}

const declarationsIn = (list: Expression): Declaration[] =>
  (list.kind === 'tuple' ? list.items : [list]).flatMap((item) => (item.kind === 'declared' ? item.declaration : []));

const binding = (args: TypeArguments, variable: Declaration, type: Type): TypeArguments =>
  merged(args, new Map([[variable, type]]));

/**
 * `checked extends wanted ? yes : no`. The next two operands list what `infer` declares, outside the parameters of a
 * function and inside them. The last is a declaration in the type's own scope. For `extends any`, `wanted` is `checked` itself.
 */
export function conditionalType(operands: readonly Expression[], inference: Inference): Type {
  return new Conditional(operands, inference).apply(NO_ARGUMENTS);
}

class Conditional implements TypeOperation {
  readonly scope: Scope;
  private readonly results: Declaration[];
  private readonly parameters: Declaration[];

  constructor(
    private readonly operands: readonly Expression[],
    private readonly inference: Inference,
  ) {
    this.scope = declarationsIn(operands[6]!)[0]!.scope;
    this.results = declarationsIn(operands[4]!);
    this.parameters = declarationsIn(operands[5]!);
  }

  apply(args: TypeArguments): Type {
    const checked = this.operand(0, args);
    const parts = checked.kind === 'tuple' ? checked.items : optionsOf(checked);
    if (parts.some(isPending)) return { kind: 'computed', operation: this, args };
    return withinLimit(this.inference, () => {
      const written = this.operand(0, NO_ARGUMENTS);
      if (written.kind !== 'variable') return this.choose(checked, args);
      // A bare type parameter is tested once for each option of a union.
      return mapOptions(checked, (option) => this.choose(option, binding(args, written.declaration, option)));
    });
  }

  apparent(args: TypeArguments): Type {
    const checked = this.operand(0, args);
    return withinLimit(this.inference, () =>
      // The branches are evaluated here, so that those of a recursive type count against one limit.
      mapOptions(union([this.operand(2, this.withInferred(checked, args)), this.operand(3, args)]), (option) =>
        option.kind === 'computed' && option.operation instanceof Conditional
          ? this.inference.generics.boundOf(option)
          : option,
      ),
    );
  }

  private choose(checked: Type, args: TypeArguments): Type {
    const holds = this.operands[0] === this.operands[1] || isExtending(checked, this.operand(1, args), this.inference);
    const yes = holds === false ? [] : [this.operand(2, this.withInferred(checked, args))];
    return union(holds === true ? yes : [...yes, this.operand(3, args)]);
  }

  private withInferred(checked: Type, outer: TypeArguments): TypeArguments {
    const { generics } = this.inference;
    const variables = [...this.results, ...this.parameters];
    if (!variables.length) return outer;
    // In a recursive type, the arguments still hold what the round before has inferred.
    const args = new Map([...outer].filter(([key]) => !variables.includes(key as Declaration)));
    const bound = new Map<Declaration, Type>();
    generics.unify(this.operand(1, args), checked, (each) => variables.includes(each), bound);
    for (const variable of variables) {
      const type = bound.get(variable) ?? UNKNOWN;
      // Only a value of all the options can be passed to a function that may be any of several.
      const isShared = checked.kind === 'union' && this.parameters.includes(variable);
      args.set(variable, isShared ? intersection(optionsOf(type)) : type);
    }
    return args;
  }

  private operand(position: number, args: TypeArguments): Type {
    const { generics, written } = this.inference;
    return generics.substitute(written.of(this.operands[position]!), args);
  }
}

/** `{ [key in keyof source]: value }`. It leaves an array or a primitive as it is. */
export function mappedType([source, value, key]: readonly Expression[], inference: Inference): Type {
  const { generics, written } = inference;
  const evaluate = (type: Expression, args: TypeArguments): Type => generics.substitute(written.of(type), args);
  const keyVariable = declarationsIn(key!)[0]!;
  const operation: TypeOperation = {
    scope: keyVariable.scope,
    apply(args) {
      const type = evaluate(source!, args);
      const isObject = type.kind === 'instance' ? !isBuiltin(type.shape) : /^(intersection|computed)$/.test(type.kind);
      return isObject || isPending(type) ? { kind: 'computed', operation, args } : type;
    },
    apparent: (args) => evaluate(source!, args),
    memberType: (text, args) =>
      withinLimit(inference, () => evaluate(value!, binding(args, keyVariable, { kind: 'text', text }))),
  };
  return operation.apply(NO_ARGUMENTS);
}

/** The type of `const key = Symbol()` is the key itself, under the name that a member `[key]` has. */
export function uniqueSymbol([, variable]: readonly Expression[]): Type {
  return { kind: 'text', text: `[${declarationsIn(variable!)[0]!.name}]` };
}
