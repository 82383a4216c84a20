import { Flag, type Declaration, type Expression } from '../../facts/facts';
import { inferred } from '../../facts/expressions';
import type { Inference } from './inference';
import { isDescribed, type Match } from './resolution';
import { OUTSIDE_TYPE, intersection, isBuiltin, NO_ARGUMENTS, NOTHING, union, UNKNOWN, type Type } from './types';

/** What annotations mean: for a written type, the type of the values that it describes. */
export class WrittenTypes {
  private readonly types = new Map<Expression, Type>();

  constructor(private readonly inference: Inference) {}

  of(expression: Expression): Type {
    return this.inference.once(this.types, expression, NOTHING, UNKNOWN, () => this.compute(inferred(expression)));
  }

  /** Like `of`, for a type that is written in a declaration, which may be in another language. */
  in(declaration: Declaration, expression: Expression): Type {
    return this.inference.at(declaration).written.of(expression);
  }

  private compute(expression: Expression): Type {
    const { inference } = this;
    const { hierarchy, values } = inference;
    const all = (expressions: readonly Expression[]): Type[] => expressions.map((each) => this.of(each));
    switch (expression.kind) {
      case 'name':
      case 'member':
      case 'module':
        return this.named(expression, []);
      case 'applied':
        return this.named(expression.base, expression.args);
      case 'builtin':
        return hierarchy.builtin(expression.name, all(expression.args));
      case 'tuple':
        return { kind: 'tuple', items: all(expression.items) };
      case 'union':
        return union(all(expression.options));
      case 'intersection':
        return intersection(all(expression.options));
      case 'declared': {
        const { declaration } = expression;
        if (declaration.kind !== 'function') return hierarchy.instanceOf(declaration);
        return { kind: 'function', declarations: [declaration], args: NO_ARGUMENTS, isBound: false };
      }
      case 'self':
        return { kind: 'self', instance: hierarchy.instanceOf(expression.owner) };
      case 'index': {
        const { object, key } = expression;
        if (inference.rules.types.areValues) return this.named(object, key.kind === 'tuple' ? key.items : [key]);
        return inference.generics.lookUp(this.of(object), this.of(key));
      }
      case 'typeOf':
        return values.of(expression.value);
      case 'call':
        return inference.calls.instanceMadeBy(values.of(expression));
      case 'special':
      case 'text':
      case 'nothing':
        return values.of(expression);
      default:
        return UNKNOWN;
    }
  }

  private named(name: Expression, args: readonly Expression[]): Type {
    const { names, values, calls, traits } = this.inference;
    const resolution = names.resolve(name, Flag.Type);
    if (resolution.matches.length) return union(resolution.matches.map((match) => this.meaning(match, args)));
    if (resolution.rest !== 'outside') return calls.instanceMadeBy(values.of(name));
    // Where classes are values, a base class may be named by a variable. In other languages, a value with the type's
    // name is a property, as in C#'s `Color Color`.
    const asValue = name.kind === 'name' && traits.classesAreValues ? names.resolve(name, Flag.Value) : resolution;
    return asValue.matches.length ? calls.instanceMadeBy(values.of(name)) : this.outside(name, args);
  }

  /** The meaning of an outside type. If a type argument is a workspace type, its members may return that type. */
  private outside(written: Expression, args: readonly Expression[]): Type {
    const { generics, hierarchy, rules, libraries } = this.inference;
    const described = libraries?.writtenType(written, args);
    if (described) return described;
    const name = 'name' in written && rules.calls.overloads === 'best' ? written.name : undefined;
    const types = args.map((arg) => this.of(arg));
    const known = rules.types.ofOutsideType?.(written, types, this.inference);
    if (known) return known;
    if (!types.some((type) => generics.mayHoldOurs(type))) return name ? { kind: 'outside', name } : OUTSIDE_TYPE;
    const { outside } = rules.vocabulary;
    // A convention proves nothing, so each type is joined with `UNKNOWN`, which makes the edges only `likely`.
    const conventional = [types[0]!, types.at(-1)!].map((type) => union([type, UNKNOWN]));
    return outside ? hierarchy.builtin(outside, [{ kind: 'text', text: name ?? '' }, ...conventional]) : UNKNOWN;
  }

  private meaning(match: Match, args: readonly Expression[]): Type {
    const { inference } = this;
    const { hierarchy, generics } = inference;
    const declaration = match.declarations.find((each) => each.kind !== 'namespace') ?? match.declarations[0];
    if (!declaration || isDescribed(match)) return inference.calls.instanceMadeBy(match.type ?? UNKNOWN);
    const intrinsic =
      isBuiltin(declaration) && inference.at(declaration).rules.types.intrinsic?.(declaration, args, inference);
    if (intrinsic) return intrinsic;
    const types = args.map((arg) => this.of(arg));
    switch (declaration.kind) {
      case 'typeParameter':
        return { kind: 'variable', declaration };
      case 'typeAlias': {
        const bound = new Map<Declaration, Type>();
        declaration.typeParameters?.forEach((each, index) =>
          bound.set(each, types[index] ?? generics.fallbackOf(each, bound)),
        );
        return declaration.type ? generics.substitute(this.in(declaration, declaration.type), bound) : UNKNOWN;
      }
      case 'variable':
        if (!declaration.value || declaration.flags & Flag.Assigned) break;
        return union(match.declarations.map((each) => (each.value ? this.in(each, each.value) : NOTHING)));
      case 'class':
      case 'namespace':
        return hierarchy.instanceOf(declaration, types);
    }
    return inference.calls.instanceMadeBy(inference.values.ofMatch(match));
  }
}
