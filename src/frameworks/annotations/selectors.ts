// The selectors that read a declaration's other annotations and its written types.
//
//   annotation:Path       the annotation of that name beside the one that matched. `.value` reads one of its arguments
//   classAnnotation:Path  the same on the class
//   parameterType0        the written type of a parameter, without its type arguments
//   resultType            the written type of the result, likewise
//   inputTypes            the types of all parameters, with their type arguments and the types of their fields
//   dataFields            the fields and getters of the classes among those, and within the result or a parameter's own type.
//                         The classes of parameters also give their setters and constructors, which fill them
//   typeArg0              a type argument of the call, or of the base that a `subclass` rule matched
//   typeArgPath:Resource  the path that this annotation gives the call's type argument, below that of a field's class which has one too
import { declared, lastNameOf, UNKNOWN_VALUE } from '../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../facts/facts';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { Entry } from '../../linker/tracking/outline';
import { ancestorsOf, membersOf } from '../classes';
import { fitsPattern } from '../patterns';
import type { Match, Reader } from '../selectors';
import { annotationsOf } from './composed';
import { stringLiteral } from '../../facts/literals';

const SELECTOR =
  /^(?:(annotation|classAnnotation|typeArgPath):(\w+)|(parameterType|typeArg)(\d)|resultType|inputTypes|dataFields)$/;
/** Bounds the classes whose fields are read. */
const MAX_CLASSES = 64;

const withoutArguments = (type: Expression | undefined): Expression[] =>
  !type || type.kind === 'nothing' ? [] : [type.kind === 'applied' ? type.base : type];

/** Undefined for any other selector. */
export function selectDeclared(selector: string, match: Match, reader: Reader): Expression[] | undefined {
  const [isKnown, holder, name, list, digit] = SELECTOR.exec(selector) ?? [];
  if (!isKnown) return undefined;
  if (holder === 'typeArgPath') return pathOfClass(match.call?.typeArgs?.[0], name!, reader, new Set());
  const { declaration, bearer = declaration, supertypes = [declaration?.scope.owner] } = match;
  if (holder) {
    const annotations = (holder === 'annotation' ? [bearer] : supertypes).flatMap((each) =>
      each ? annotationsOf(each, reader) : [],
    );
    const found = annotations.find(({ call }) => lastNameOf(call.callee) === name);
    // Its arguments are read by their names, also where a language writes it as a construction.
    return found ? [found.call.form === 'new' ? { ...found.call, form: 'implied' } : found.call] : [];
  }
  if (list === 'typeArg') return withoutArguments(typeArgumentOf(match, Number(digit), reader));
  const parameters = declaration?.signature?.parameters ?? [];
  if (list) return withoutArguments(parameters[Number(digit)]?.type);
  if (selector === 'resultType') return withoutArguments(declaration?.type);
  if (selector === 'inputTypes') return typesWithin(parameters, reader).types;
  if (!declaration) return [];
  const inputs = declaration.kind === 'parameter' ? [declaration] : parameters;
  const members = [
    ...typesWithin([declaration, ...parameters], reader).members,
    ...typesWithin(inputs, reader).writers,
  ];
  return members.map(declared);
}

/** @param seen The classes below this one, which may lead back to it. */
function pathOfClass(
  type: Expression | undefined,
  annotation: string,
  reader: Reader,
  seen: Set<Declaration>,
): Expression[] {
  const { inference } = reader;
  const [shape] = type ? declarationsOf(inference.names.resolve(type, Flag.Type).matches) : [];
  const borne = shape?.symbol && !seen.has(shape) ? annotationsOf(shape, reader) : [];
  const own = borne.find(({ call }) => lastNameOf(call.callee) === annotation)?.call.args[0];
  if (!shape || !own) return [];
  seen.add(shape);
  const fields = membersOf(shape, inference).filter(({ kind }) => kind === 'variable');
  const [parent] = fields.flatMap((field) => pathOfClass(field.type, annotation, reader, seen));
  return [parent ? stringLiteral([parent, '/', own], { at: 0, from: shape.symbol!, inferredAs: UNKNOWN_VALUE }) : own];
}

function typeArgumentOf({ rule, call, declaration }: Match, position: number, reader: Reader): Expression | undefined {
  if (!('subclass' in rule)) return call?.typeArgs?.[position];
  const { inference, paths } = reader;
  const ancestors = ancestorsOf(declaration!, inference);
  const bases = ancestors.flatMap(({ bases = [] }) => bases).map(({ type }) => type);
  const isOurs = (name: Expression): boolean =>
    declarationsOf(inference.names.resolve(name, Flag.Type).matches).some(nodeOf);
  const argumentOf = (isBase: (name: Expression) => boolean, at: number): Expression | undefined =>
    bases.flatMap((type) => (type.kind === 'applied' && isBase(type.base) ? type.args.slice(at, at + 1) : []))[0];
  let argument = argumentOf((name) => !isOurs(name) && fitsPattern(paths.of(name), rule.subclass), position);
  // A generic class of the workspace may pass on the argument that its own subclass gives it.
  for (const ancestor of ancestors.slice(1).reverse()) {
    const meant = argument && declarationsOf(inference.names.resolve(argument, Flag.Type).matches)[0];
    const at = (meant && ancestor.typeParameters?.indexOf(meant)) ?? -1;
    if (at >= 0) argument = argumentOf((name) => lastNameOf(name) === ancestor.name, at) ?? argument;
  }
  return argument;
}

/** The types that these declarations are written with, those of their fields in turn, the members that hold that data, and those that write it. */
function typesWithin(
  typed: readonly Declaration[],
  { inference }: Reader,
): { types: Expression[]; members: Declaration[]; writers: Declaration[] } {
  const pending = typed.flatMap(({ type }) => type ?? []);
  const classes = new Set<Declaration>();
  const byName = new Map<string, Expression>();
  const members = new Set<Declaration>();
  const writers = new Set<Declaration>();
  for (const type of pending) {
    if (type.kind === 'applied') pending.push(type.base);
    if (type.kind === 'applied' || type.kind === 'builtin') pending.push(...type.args);
    if (type.kind !== 'name' && type.kind !== 'member') continue;
    byName.set(type.name, type);
    const shape = declarationsOf(inference.names.resolve(type, Flag.Type).matches).find(nodeOf);
    if (shape?.kind !== 'class' || classes.has(shape) || classes.size >= MAX_CLASSES) continue;
    classes.add(shape);
    for (const member of membersOf(shape, inference)) {
      const { kind, flags, name, signature, scope } = member;
      const isGetter = /^(get|is)\p{Lu}/u.test(name) && signature?.parameters.length === 0;
      const isSetter = /^set\p{Lu}/u.test(name) && signature?.parameters.length === 1 && !(flags & Flag.Static);
      if (isSetter || flags & Flag.Constructor) writers.add(member);
      if ((kind !== 'variable' && !isGetter) || flags & Flag.Static || !member.type) continue;
      inference.project.read(scope.file, Entry.contents);
      members.add(member);
      pending.push(member.type);
    }
  }
  return { types: [...byName.values()], members: [...members], writers: [...writers] };
}
