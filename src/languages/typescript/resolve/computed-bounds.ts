// What the computed names that `computed.ts` records can reach.
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import { inferred } from '../../../facts/expressions';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { isBuiltin, isVague, NOTHING, optionsOf, union, variantsOf, type Type } from '../../../linker/inference/types';
import { Provided } from '../names';
import { allOf, modulesAt } from './loaded-modules';
import { moduleOf } from './resolve-module';

/** The declarations of a key that is a variable or a member. */
function declarationsOfKey(key: Expression | undefined, { names }: Inference): readonly Declaration[] {
  return key?.kind === 'name' || key?.kind === 'member' ? declarationsOf(names.resolve(key, Flag.Value).matches) : [];
}

/** A constant, or a member of an enum, whose value is a string literal. A subclass may give a field another value. */
const isFixedString = ({ flags, value, scope }: Declaration): boolean =>
  value !== undefined &&
  inferred(value).kind === 'text' &&
  ((!!(flags & Flag.Constant) && scope.owner?.kind !== 'class') || scope.owner?.symbol?.kind === 'enum');

/** The members that `object[key]` can be, where the key is fixed or its written type lists their names. */
function membersNamed([object, key]: readonly Expression[], inference: Inference): Type[] | undefined {
  const { values, members } = inference;
  // The first value of any other variable says nothing about later ones.
  const isBounded = (each: Declaration): boolean => isFixedString(each) || (!!each.type && each.type.kind !== 'typeOf');
  const declarations = declarationsOfKey(key, inference);
  if (!key || !declarations.length || !declarations.every(isBounded)) return undefined;
  const found: Type[] = [];
  for (const name of optionsOf(values.of(key))) {
    const member = name.kind === 'text' ? members.lookUp(values.of(object!), name.text, Flag.Value) : undefined;
    const isMethod = member?.matches.length && declarationsOf(member.matches).every(({ kind }) => kind === 'function');
    if (!isMethod || member.rest === 'unknown') return undefined;
    found.push(...member.matches.map((match) => values.ofMatch(match)));
  }
  return found;
}

export function namedMembers(operands: readonly Expression[], inference: Inference): Type {
  return union(membersNamed(operands, inference) ?? []);
}

/** The object of `object[key]`, or nothing if the key is a number or each of its names is an edge already. */
export function searchedObject(operands: readonly Expression[], inference: Inference): Type {
  const [object, key] = operands.map((each) => inference.values.of(each));
  const isNumber = key!.kind === 'instance' && key!.shape.name === 'Number' && isBuiltin(key!.shape);
  if (isNumber || membersNamed(operands, inference)) return NOTHING;
  // A fixed string is already a mention of that name, which is more precise than a blind spot without bounds.
  if (optionsOf(object!).some(isVague) && declarationsOfKey(operands[1], inference).some(isFixedString)) return NOTHING;
  const isGlobalObject = object!.kind === 'instance' && object!.shape.name === 'Window' && isBuiltin(object!.shape);
  return isGlobalObject ? scripts([], inference) : object!;
}

/** The files that define globals. */
export function scripts(_: readonly Expression[], inference: Inference): Type {
  return allOf(modulesAt(inference.project.providerPaths(Provided.anyGlobal), inference));
}

/** The file that is being linked, those that it imports, and those that define globals. */
export function visibleModules(_: readonly Expression[], inference: Inference): Type {
  const { file, names } = inference;
  const imported = file.references.flatMap(({ expression }) => {
    const module = expression.kind === 'module' ? names.module(expression.specifier, file) : NOTHING;
    return module.kind === 'module' ? variantsOf(module) : [];
  });
  return allOf([moduleOf(file), ...imported, ...optionsOf(scripts([], inference))]);
}
