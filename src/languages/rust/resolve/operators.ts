// The `special` expressions that the extractor writes.
import { Flag, type Call, type Declaration, type Expression, type Name } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import {
  OUTSIDE_TYPE,
  isBuiltin,
  isVague,
  mapOptions,
  NOTHING,
  optionsOf,
  union,
  UNKNOWN,
  type InstanceType,
  type Type,
} from '../../../linker/inference/types';
import { binaryModule } from './modules';
import { asBuildScript, nameableFrom } from './build-scripts';
import { asTrait, dispatch, indexed, withinBlock } from './dispatch';
import { isTrait } from './impls';
import { associated, variantField } from '../keys';
import { RustMembers } from './members';
import { globalName, globOf, outerName } from './modules';

const MAX_DEPTH = 4;
const textOf = (expression: Expression | undefined): string => (expression?.kind === 'text' ? expression.text : '');

export function special(operator: string, operands: readonly Expression[], inference: Inference): Type {
  const { values, written } = inference;
  const [first, second, third] = operands as [Expression, ...Expression[]];
  switch (operator) {
    case 'path':
      return qualifier(first, inference);
    case 'binary':
      return binaryModule(textOf(first), inference);
    case 'buildScript':
      return asBuildScript(inference);
    case 'nameable':
      return nameableFrom(textOf(first) || undefined, inference);
    case 'outer':
      return outerName(first as Name, inference);
    case 'glob':
      return mapOptions(values.of(first), (source) => globOf(source, values.of(second!), inference.project));
    case 'as':
      return asTrait(written.of(first), written.of(second!), inference);
    case 'dispatch':
      return dispatch(values.of(first), second as Call, inference);
    case 'within':
      return withinBlock(
        values.of(first),
        (second as Expression & { kind: 'declared' }).declaration,
        third as Call,
        inference,
      );
    case 'bind':
      return withBindings(written.of(first), operands.slice(1), inference);
    case 'holder': {
      // The fields of a variant are part of its symbol.
      const made = madeBy(first, inference);
      return made.variant ? OUTSIDE_TYPE : made.type;
    }
    case 'literal':
      return literal(first, operands.slice(1), inference);
    case 'field':
      return field(values.of(first), second!, textOf(third), inference);
    case 'merge':
      return operands.reduce((type, each) => (isSettled(type) ? type : merged(type, values.of(each))), NOTHING);
    default:
      return ofValue(operator, values.of(first), operands.slice(1), inference);
  }
}

function ofValue(operator: string, type: Type, operands: readonly Expression[], inference: Inference): Type {
  const { values } = inference;
  const members = RustMembers.of(inference);
  if (type.kind === 'outside') {
    const isGivenOurs =
      operator === 'filled' && operands.some((each) => inference.generics.mayHoldOurs(values.of(each)));
    return isGivenOurs ? UNKNOWN : type;
  }
  const isStandard = type.kind === 'instance' && isBuiltin(type.shape);
  switch (operator) {
    case 'unit':
      return mapOptions(type, (each) =>
        each.kind === 'class' && !isTupleStruct(each.instance, inference) ? each.instance : each,
      );
    case 'try':
      return isStandard ? ([...type.args.values()][0] ?? UNKNOWN) : UNKNOWN;
    case 'await':
      return members.associatedType(type, 'Output') ?? UNKNOWN;
    case 'deref':
      // With references left out, `*x` may be `x` itself. Its members include those of its target either way.
      return (isStandard && !/^(Vec|String|PathBuf|OsString)$/.test(type.shape.name) && members.targetOf(type)) || type;
    case 'operator':
      return isStandard ? type : (values.protocol(type, textOf(operands[0])) ?? (isVague(type) ? UNKNOWN : type));
    case 'index': {
      const key = values.of(operands[0]!);
      const isRange = key.kind === 'instance' && key.shape.name === 'Range' && isBuiltin(key.shape);
      return isRange ? (isStandard && members.derefsOf(type).at(-1)) || type : indexed(type, operands[0]!, inference);
    }
    case 'filled':
      return isStandard && !isSettled(type)
        ? withArguments(
            type,
            operands.slice(-type.args.size).map((each) => values.of(each)),
          )
        : type;
    case 'partial': {
      // `Vec<_>`, collected from an iterator or given a value.
      if (isSettled(type)) return type;
      const given = values.of(operands[0]!);
      const isCollected = given.kind === 'instance' && isBuiltin(given.shape) && given.shape.name === 'Collected';
      return isCollected && isStandard ? collected(type, values.elementOf(given)) : merged(type, given);
    }
    default:
      return UNKNOWN;
  }
}

function isTupleStruct(type: Type, { calls }: Inference): boolean {
  return calls.candidatesOf({ kind: 'class', instance: type }, false).length > 0;
}

/** What stands before `::`. A generic type without arguments leaves them open. */
function qualifier(path: Expression, inference: Inference): Type {
  const { names, written, hierarchy, values } = inference;
  if (path.kind === 'declared') return { kind: 'class', instance: hierarchy.instanceOf(path.declaration) };
  if (path.kind === 'special' && path.operator === 'outer') return values.of(path);
  const asClass = (instance: Type): Type => (instance.kind === 'unknown' ? instance : { kind: 'class', instance });
  if (path.kind !== 'name' && path.kind !== 'member') return asClass(written.of(path));
  let { matches, rest } = names.resolve(path, Flag.Type);
  // The import of a function hides no crate.
  if (!matches.length && path.kind === 'name' && rest !== 'outside')
    ({ matches, rest } = globalName(path.name, Flag.Type, path.scope.file, inference));
  if (!matches.length) return rest === 'outside' ? asClass(OUTSIDE_TYPE) : UNKNOWN;
  return union(
    matches.map(({ type, declarations: [declaration] }) => {
      if (type) return type;
      if (!declaration!.members) return asClass(written.of(path));
      return asClass(hierarchy.instanceOf(declaration!, declaration!.typeParameters?.map(() => UNKNOWN) ?? []));
    }),
  );
}

/** `Iterator<Item = T>`. The associated type may be that of a supertrait. */
function withBindings(trait: Type, bindings: readonly Expression[], inference: Inference): Type {
  const { written, hierarchy, generics } = inference;
  const types = bindings.filter((_, index) => index % 2).map((each) => written.of(each));
  if (trait.kind !== 'instance') return types.some((each) => generics.mayHoldOurs(each)) ? UNKNOWN : trait;
  const bind = (instance: InstanceType): InstanceType => {
    const args = new Map(instance.args);
    types.forEach((type, index) => {
      const name = associated(textOf(bindings[2 * index]));
      for (const each of instance.shape.typeParameters ?? []) if (each.name === name) args.set(each, type);
    });
    return { ...instance, args };
  };
  const holdsOne = ({ shape }: InstanceType): boolean =>
    shape.typeParameters?.some(({ name }) => name === associated(textOf(bindings[0]))) === true;
  const holder = holdsOne(trait)
    ? undefined
    : hierarchy.ancestorsOf(trait).find((each) => each.kind === 'instance' && holdsOne(each));
  return holder ? { kind: 'intersection', options: [bind(holder as InstanceType), trait] } : bind(trait);
}

/** The type that a path before braces or parentheses makes, with the variant if it names one. */
function madeBy(path: Expression, inference: Inference): { type: Type; variant?: Declaration } {
  const { names, hierarchy, written } = inference;
  const named = path.kind === 'applied' ? path.base : path;
  if (named.kind === 'name' || named.kind === 'member') {
    const [variant] = declarationsOf(names.resolve(named, Flag.Value).matches);
    const owner = variant && variant.flags & Flag.Static ? variant.scope.owner : undefined;
    if (owner) return { type: hierarchy.instanceOf(owner, owner.typeParameters?.map(() => UNKNOWN) ?? []), variant };
  }
  const type = path.kind === 'applied' ? written.of(path) : qualifier(path, inference);
  return {
    type:
      type.kind === 'union' || type.kind === 'class'
        ? mapOptions(type, (each) => (each.kind === 'class' ? each.instance : each))
        : type,
  };
}

function fieldOf(
  { shape }: InstanceType,
  variant: Declaration | undefined,
  name: string,
  inference: Inference,
): Type | undefined {
  const [declaration] = inference.members.own(
    shape,
    variant ? variantField(variant.name, name) : name,
    Flag.Value,
    'both',
  );
  return declaration?.type && inference.written.of(declaration.type);
}

/** `Point { x, y }`, whose fields settle its type arguments. */
function literal(path: Expression, fields: readonly Expression[], inference: Inference): Type {
  const { generics, values } = inference;
  const { type, variant } = madeBy(path, inference);
  if (type.kind !== 'instance' || isSettled(type)) return type;
  const bound = new Map<Declaration, Type>();
  for (let i = 0; i < fields.length; i += 2) {
    const pattern = fieldOf(type, variant, textOf(fields[i]), inference);
    if (pattern && generics.hasVariables(pattern))
      generics.unify(pattern, values.of(fields[i + 1]!), (each) => type.args.has(each), bound);
  }
  return merged(type, { ...type, args: bound });
}

/** A field that a pattern takes from `value`. */
function field(value: Type, path: Expression, name: string, inference: Inference): Type {
  const { type, variant } = madeBy(path, inference);
  if (type.kind !== 'instance')
    return type.kind === 'outside' && !inference.generics.mayHoldOurs(value) ? type : UNKNOWN;
  if (value.kind === 'outside' && isBuiltin(type.shape)) return value;
  if (variant?.name === 'Some' && value.kind === 'instance' && value.shape.name === 'Mapped')
    return inference.values.elementOf(value);
  const position = Number(name);
  const count = variant?.signature?.parameters.length ?? 0;
  const declared = fieldOf(type, variant, position < 0 ? `${count + position}` : name, inference);
  const isMade = (each: Type): each is InstanceType => each.kind === 'instance' && each.shape === type.shape;
  const subject = optionsOf(value).find(isMade) ?? RustMembers.of(inference).derefsOf(value).find(isMade);
  return declared ? inference.generics.substitute(declared, (subject ?? type).args) : UNKNOWN;
}

/** A collection with holes in its type, such as `Result<Vec<_>, _>`, once it is filled with these items. */
function collected(type: Type, item: Type): Type {
  if (type.kind !== 'instance' || !isBuiltin(type.shape)) return type;
  if (!/^(Result|Option)$/.test(type.shape.name))
    return withArguments(type, type.args.size === 2 && item.kind === 'tuple' ? item.items : [item]);
  const [inner = UNKNOWN, ...others] = item.kind === 'instance' ? item.args.values() : [item];
  const [[key, collection]] = [...type.args] as [[Declaration, Type]];
  return withArguments({ ...type, args: new Map(type.args).set(key, collected(collection, inner)) }, [
    UNKNOWN,
    ...others,
  ]);
}

function withArguments(type: InstanceType, given: readonly Type[]): Type {
  return {
    ...type,
    args: new Map([...type.args].map(([key, arg], index) => [key, merged(arg, given[index] ?? UNKNOWN)])),
  };
}

function isSettled(type: Type, depth = 0): boolean {
  if (isVague(type)) return false;
  const parts = type.kind === 'instance' ? [...type.args.values()] : type.kind === 'tuple' ? type.items : [];
  return depth > MAX_DEPTH || parts.every((part) => isSettled(part, depth + 1));
}

/** Merges two partial descriptions of one type, such as those of `None` and `Some(x)`. */
function merged(a: Type, b: Type): Type {
  if (isVague(a)) return b.kind === 'nothing' ? a : b;
  if (a.kind === 'tuple' && b.kind === 'tuple')
    return { kind: 'tuple', items: a.items.map((item, index) => merged(item, b.items[index] ?? UNKNOWN)) };
  if (a.kind !== 'instance' || b.kind !== 'instance' || a.shape !== b.shape || isTrait(a.shape)) return a;
  return { ...a, args: new Map([...a.args].map(([key, arg]) => [key, merged(arg, b.args.get(key) ?? UNKNOWN)])) };
}
