// The constructors that run although no code names them.
//
// An object's bases and fields are made before it is, by their default constructors unless a list of initializers names
// them. A container makes its elements in the same way. And an argument is converted by a constructor of its parameter's
// class. Other conversions and copies have no edge, so a constructor that can make them is marked as implicit, which is a gap.
//
// Templates are not instantiated, so `new T(a, b)` binds to nothing. Instead, the code that runs a template likely runs
// every constructor of the classes that it gives the template, also where that only hands them on (./relays.ts).
import { Flag, type Call, type Declaration, type Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { isBuiltin, RECEIVER, type InstanceType, type Type } from '../../../linker/inference/types';
import { Entry } from '../../../linker/tracking/outline';
import { CONSTRUCTOR, elementTypeOf, Special } from '../names';
import { convertingConstructors } from './conversions';
import { relayedBy } from './relays';

/** The standard templates that may make a value of a type argument by its default constructor. */
const MAKES_ELEMENTS = /^(vector|deque|list|forward_list|array|map|unordered_map|pair|tuple|variant|_Outside)$/;
/** The methods of libraries that pass their arguments to a constructor. The extractor binds `emplace_back` and `emplace_front`. */
const MAKES_IN_PLACE = /^((try_)?emplace(_hint|_after)?|create|construct)$/;
/** The operators of a smart pointer, which only give what it holds. */
const DEREFERENCES = /^operator(->|\*)$/;

/** What a call runs besides its callee: constructors, and the initializers of fields. */
export interface Implied {
  certain: Declaration[];
  likely: Declaration[];
}

export function impliedBy(made: Call, inference: Inference): Implied {
  const { calls, values, hierarchy } = inference;
  const { callee, args, form } = made;
  const implied: Implied = { certain: [], likely: [] };
  const constructions = new Constructions(inference, implied);
  if (callee.kind === 'special' && callee.operator === Special.parts) {
    const [self, ...listed] = callee.operands;
    const type = hierarchy.apparent(values.of(self!));
    const names = listed.flatMap((each) => (each.kind === 'text' ? each.text : []));
    // A constructor that lists its own class leaves everything to another constructor.
    if (type.kind === 'instance' && !names.includes(type.shape.name)) constructions.addParts(type, true, names);
    return implied;
  }
  const isDeclaration = callee.kind === 'special' && callee.operator === Special.classOf;
  const type = isDeclaration ? values.of(callee.operands[0]!) : calls.classIn(calls.calleeOf(made));
  if (type?.kind === 'instance' && !constructions.constructorsOf(type).length) {
    // Items in braces may leave out fields, while one argument in parentheses is copied.
    if (!args.length || form === 'implied' || isBuiltin(type.shape)) constructions.add(type, !args.length);
  }
  if (type?.kind === 'instance' && !isBuiltin(type.shape)) constructions.addTemplateArguments(type.args.values());
  constructions.addTemplateArguments(givenToTemplate(made, inference));
  const chosen = args.length ? calls.chosenFor(made) : [];
  for (const { declaration } of chosen.filter((each) => each.declaration.symbol && !isBuiltin(each.declaration))) {
    declaration.signature?.parameters.slice(0, args.length).forEach((parameter, index) => {
      if (!parameter.type) return;
      const constructors = convertingConstructors(args[index]!, inference.written.of(parameter.type), inference);
      (chosen.length === 1 && constructors.length === 1 ? implied.certain : implied.likely).push(...constructors);
    });
  }
  return implied;
}

/** The types that a call gives to a template, which may construct them. */
function givenToTemplate(made: Call, inference: Inference): Type[] {
  const { calls, values, written, generics, hierarchy } = inference;
  const { callee, args, typeArgs = [] } = made;
  const chosen = calls.chosenFor(made);
  const ours = chosen.filter(({ declaration }) => !isBuiltin(declaration));
  if (!ours.length && callee.kind === 'member' && MAKES_IN_PLACE.test(callee.name) && !typeArgs.length) {
    const { object } = callee;
    const named = object.kind === 'special' && object.operator === Special.scope ? object.operands[0] : undefined;
    if (named?.kind === 'applied') return named.args.map((each) => written.of(each));
    const container = hierarchy.apparent(values.of(object));
    return container.kind === 'instance' ? [...container.args.values()] : [];
  }
  // What the prelude's functions construct is known, and a library's function needs arguments to pass on.
  if (!ours.length && (chosen.length || !args.length || made.form !== 'plain')) return [];
  const bound = ours.flatMap((candidate) => {
    const { name, typeParameters } = candidate.declaration;
    const named = typeParameters?.filter(({ flags }) => flags & Flag.Constructible) ?? [];
    const deduced = named.length ? generics.infer(candidate, made, args.length) : undefined;
    const ofClass = [...candidate.args].flatMap(([parameter, type]) => (parameter === RECEIVER ? [] : type));
    return [
      ...(DEREFERENCES.test(name) ? [] : ofClass),
      ...named.flatMap((each) => deduced?.get(each) ?? []),
      ...relayedBy(candidate.declaration, made, inference),
    ];
  });
  return [...typeArgs.map((each) => written.of(each)), ...bound];
}

/** Gathers the constructors and initializers that run when objects are made. */
class Constructions {
  private readonly visited = new Set<Declaration>();

  constructor(
    private readonly inference: Inference,
    private readonly found: Implied,
  ) {}

  constructorsOf({ shape }: InstanceType): Declaration[] {
    if (isBuiltin(shape) || !shape.members) return [];
    return this.inference.names.declared(shape.members, CONSTRUCTOR).filter(({ kind }) => kind === 'function');
  }

  /** A template may make its arguments by any constructor. */
  addTemplateArguments(types: Iterable<Type>): void {
    for (const given of types) {
      const type = given.kind === 'self' ? given.instance : given;
      if (type.kind !== 'instance') continue;
      this.add(type, false);
      this.found.likely.push(...this.constructorsOf(type));
    }
  }

  /** An object that is made without arguments. */
  add(type: Type, isCertain: boolean): void {
    if (type.kind !== 'instance') return;
    if (isBuiltin(type.shape)) {
      if (MAKES_ELEMENTS.test(type.shape.name)) for (const each of type.args.values()) this.add(each, false);
      return;
    }
    if (this.visited.has(type.shape)) return;
    this.visited.add(type.shape);
    this.addTemplateArguments(type.args.values());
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
