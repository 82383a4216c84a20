// The constructors that run although no code names them.
//
// An object's bases and fields are made before it is, by their default constructors unless a list of initializers names
// them. A container makes its elements in the same way. And an argument is converted by a constructor of its parameter's
// class. Other conversions and copies have no edge, so a constructor that can make them is marked as implicit, which is a gap.
import { Flag, type Call, type Declaration, type Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { isBuiltin, type InstanceType, type Type } from '../../../linker/inference/types';
import { Entry } from '../../../linker/tracking/outline';
import { CONSTRUCTOR, elementTypeOf, Special } from '../names';
import { convertingConstructors } from './conversions';

/** The standard templates that may make a value of a type argument by its default constructor. */
const MAKES_ELEMENTS = /^(vector|deque|list|forward_list|array|map|unordered_map|pair|tuple|variant|_Outside)$/;

/** What a call runs besides its callee: constructors, and the initializers of fields. */
export interface Implied {
  certain: Declaration[];
  likely: Declaration[];
}

export function impliedBy(made: Call, inference: Inference): Implied {
  const { calls, values, hierarchy } = inference;
  const { callee, args, form } = made;
  const implied: Implied = { certain: [], likely: [] };
  const defaults = new Defaults(inference, implied);
  if (callee.kind === 'special' && callee.operator === Special.parts) {
    const [self, ...listed] = callee.operands;
    const type = hierarchy.apparent(values.of(self!));
    const names = listed.flatMap((each) => (each.kind === 'text' ? each.text : []));
    // A constructor that lists its own class leaves everything to another constructor.
    if (type.kind === 'instance' && !names.includes(type.shape.name)) defaults.addParts(type, true, names);
    return implied;
  }
  const isDeclaration = callee.kind === 'special' && callee.operator === Special.classOf;
  const type = isDeclaration ? values.of(callee.operands[0]!) : calls.classIn(calls.calleeOf(made));
  if (type?.kind === 'instance' && !defaults.constructorsOf(type).length) {
    // Items in braces may leave out fields, while one argument in parentheses is copied.
    if (!args.length || form === 'implied' || isBuiltin(type.shape)) defaults.add(type, !args.length);
  }
  const chosen = args.length ? calls.chosenFor(made) : [];
  // A template of the workspace may make a value of its argument, as in `new T`.
  if (type?.kind === 'instance' && !isBuiltin(type.shape))
    for (const each of type.args.values()) defaults.add(each, false);
  if (made.typeArgs && calls.chosenFor(made).some(({ declaration }) => !isBuiltin(declaration)))
    for (const each of made.typeArgs) defaults.add(inference.written.of(each), false);
  for (const { declaration } of chosen.filter((each) => each.declaration.symbol && !isBuiltin(each.declaration))) {
    declaration.signature?.parameters.slice(0, args.length).forEach((parameter, index) => {
      if (!parameter.type) return;
      const constructors = convertingConstructors(args[index]!, inference.written.of(parameter.type), inference);
      (chosen.length === 1 && constructors.length === 1 ? implied.certain : implied.likely).push(...constructors);
    });
  }
  return implied;
}

/** Gathers what runs when objects are made without arguments. */
class Defaults {
  private readonly visited = new Set<Declaration>();

  constructor(
    private readonly inference: Inference,
    private readonly found: Implied,
  ) {}

  constructorsOf({ shape }: InstanceType): Declaration[] {
    if (isBuiltin(shape) || !shape.members) return [];
    return this.inference.names.declared(shape.members, CONSTRUCTOR).filter(({ kind }) => kind === 'function');
  }

  add(type: Type, isCertain: boolean): void {
    if (type.kind !== 'instance') return;
    if (isBuiltin(type.shape)) {
      if (MAKES_ELEMENTS.test(type.shape.name)) for (const each of type.args.values()) this.add(each, false);
      return;
    }
    if (this.visited.has(type.shape)) return;
    this.visited.add(type.shape);
    const constructors = this.constructorsOf(type);
    if (!constructors.length) return this.addParts(type, isCertain, []);
    const needsNothing = ({ signature }: Declaration): boolean =>
      !!signature?.parameters.every(({ flags }) => flags & (Flag.Optional | Flag.Rest));
    this.found[isCertain ? 'certain' : 'likely'].push(...constructors.filter(needsNothing));
  }

  /** @param listed The bases and fields that are given arguments. */
  addParts({ shape, args }: InstanceType, isCertain: boolean, listed: readonly string[]): void {
    const { names, written, generics, project } = this.inference;
    const typeOf = (type: Expression): Type => generics.substitute(written.of(type), args);
    for (const base of (shape.bases ?? []).map(({ type }) => typeOf(type)))
      if (base.kind === 'instance' && !listed.includes(base.shape.name)) this.add(base, isCertain);
    const scope = shape.members;
    project.read(shape.scope.file, Entry.contents);
    for (const field of scope ? names.allNames(scope).flatMap((name) => names.declared(scope, name)) : []) {
      if (field.kind !== 'variable' || field.flags & Flag.Static || listed.includes(field.name)) continue;
      if (field.initializer) this.found[isCertain ? 'certain' : 'likely'].push(field);
      else if (field.type) this.add(typeOf(elementTypeOf(field.type)), isCertain);
    }
  }
}
