// Whether a narrowed field may have been assigned by a call since. The extractor's half is ../../facts/reassignments.ts.
//
// Which functions the call runs is not asked. It is enough that some other function assigns to a field of this name, on an
// object that may be this one. Matching by name may widen a use for a namesake's sake, but it reads no other file's code.
import { Flag, type Declaration, type Expression, type Member, type Name, type Test } from '../../facts/facts';
import { WriterKey } from '../../facts/reassignments';
import type { Inference } from './inference';
import { declarationsOf } from './names';
import { isBuiltin, optionsOf, union, UNKNOWN, type Type } from './types';

type Stale = Test & { kind: 'stale' };

/** `declared`: the field's declarations allow for whatever is assigned. `unseen`: they may not. */
type Reassigned = 'no' | 'declared' | 'unseen';

/** The type of a stale use that was narrowed to `known`. */
export function afterCalls(known: Type, stale: Stale, inference: Inference): Type {
  const reassigned = chainReassigned(stale.plain, stale, inference);
  if (reassigned === 'no') return known;
  return union([known, inference.values.of(stale.plain), ...(reassigned === 'unseen' ? [UNKNOWN] : [])]);
}

/** The expressions that a stale use may stand for. */
export function valuesAfterCalls(known: Expression, stale: Stale, inference: Inference): Expression[] {
  return chainReassigned(stale.plain, stale, inference) === 'no' ? [known] : [known, stale.plain];
}

/** `order.cart.owner` changes with `cart` too. */
function chainReassigned(field: Name | Member, stale: Stale, inference: Inference): Reassigned {
  const own = fieldReassigned(field, stale, inference);
  if (own === 'unseen' || field.kind === 'name' || field.object.kind !== 'member') return own;
  const before = chainReassigned(field.object, stale, inference);
  return before === 'no' ? own : before;
}

function fieldReassigned(field: Name | Member, stale: Stale, inference: Inference): Reassigned {
  const { project, names } = inference;
  const { name } = field;
  const { language, path } = stale.file;
  const isProvided = (key: string): boolean =>
    stale.keysHere.includes(key) || project.providerPaths(key).some((other) => other !== path);
  const isOnAnyObject = isProvided(WriterKey.ofAnyObject(language, name));
  const isInAnyClass = isProvided(WriterKey.inAnyClass(language, name));
  // The classes of tests provide only their own keys.
  if (!isOnAnyObject && !isInAnyClass && !stale.file.isTest) return 'no';

  const declarations = declarationsOf(names.resolve(field, Flag.Value).matches);
  const isUntyped = declarations.length > 0 && declarations.every((each) => takesAnyValue(each, inference));
  if (!isUntyped && declarations.length && declarations.every(({ flags }) => flags & Flag.Constant)) return 'no';
  const classes = field.kind === 'member' ? classesOf(field.object, inference) : [];
  // The values that a class assigns to its own field are among the declarations of that field.
  const declaring = new Set(declarations.map(({ scope }) => scope.owner));
  const assigning = (classes ?? [])
    .flatMap((shape) => withAncestors(shape, inference))
    .filter((shape) => isProvided(WriterKey.inClass(language, shape.name, name)));
  const maySubclassAssign =
    isInAnyClass &&
    (classes?.some((shape) => project.providerPaths(WriterKey.subclassOf(language, shape.name)).length > 0) ?? true);
  if (isOnAnyObject || maySubclassAssign || assigning.some((shape) => !declaring.has(shape)))
    return isUntyped ? 'unseen' : 'declared';
  return assigning.length ? 'declared' : 'no';
}

/** Whether neither a written type nor a compiler limits what a variable holds. */
function takesAnyValue({ kind, type, scope }: Declaration, { rules }: Inference): boolean {
  return kind === 'variable' && !type && !!rules.untyped?.appliesTo(scope.file.path);
}

/** The workspace's classes that an object may be, or be an instance of. Undefined if it may be of any. */
function classesOf(object: Expression, { values, hierarchy }: Inference): Declaration[] | undefined {
  const classes: Declaration[] = [];
  for (const option of optionsOf(values.of(object))) {
    const type = hierarchy.apparent(option.kind === 'class' ? option.instance : option);
    if (type.kind === 'outside' || type.kind === 'module') continue;
    if (type.kind !== 'instance' || type.shape.flags & (Flag.Interface | Flag.Structural)) return undefined;
    if (!isBuiltin(type.shape)) classes.push(type.shape);
  }
  return classes;
}

function withAncestors(shape: Declaration, { hierarchy }: Inference): Declaration[] {
  return hierarchy.orderOf(shape).flatMap((each) => (each.kind === 'instance' ? each.shape : []));
}
