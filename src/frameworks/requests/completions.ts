// The parts of URLs that a class gives to the methods which it inherits:
//
//   abstract class Service { resource: string; list() { return this.http.get(`/api/${this.resource}/`); } }
//   class Tags extends Service { constructor() { super(); this.resource = 'tags'; } }
//
// The base cannot know its subclasses, so its own request is known only in part. The subclass reads that request again
// with its own values, and gets the edges. It may set a field by an initializer, in its constructor, or through `super(…)`.
import { remember } from '../../common/collections';
import { Flag, type Call, type Declaration, type Expression, type FileFacts } from '../../facts/facts';
import { declarationsIn } from '../../facts/scopes';
import type { Inference } from '../../linker/inference/inference';
import { ancestorsOf } from '../classes';
import { NO_BINDINGS, Values, type Bindings, type Fields, type Value } from './values';

/** Reading a base makes a file depend on the whole of the base's file, so only fields of these names are followed. */
const NAMES_PART = /resource|endpoint|collection|entity|(url|uri|path)$/i;

const isText = ({ kind }: Expression): boolean => kind === 'string';

/** By name, the values that the instances of a class have in such fields. Undefined if the class itself sets none. */
export function completedFields(shape: Declaration, inference: Inference): Fields | undefined {
  if (!shape.bases?.length || !shape.members || !writesPart(shape, inference)) return undefined;
  const fields = new Map<string, Value[]>();
  let bindings = NO_BINDINGS;
  for (const type of ancestorsOf(shape, inference)) {
    const file = inference.project.wholeFacts(type.scope.file.path);
    if (!file) break;
    const own = fieldsSetBy(type, file, bindings).filter(({ name }) => NAMES_PART.test(name) && !fields.has(name));
    for (const { name, value } of own) fields.set(name, [...(fields.get(name) ?? []), value]);
    const call = callOfBase(type, file);
    if (call) bindings = new Values(inference).calleesOf(call, bindings, false)[0]?.bindings ?? NO_BINDINGS;
  }
  return fields.size ? fields : undefined;
}

/** A quick test, which reads another file only for a class that passes a text to its base. */
function writesPart(shape: Declaration, inference: Inference): boolean {
  const { file } = shape.scope;
  const isPart = ({ name, value }: SetField): boolean => NAMES_PART.test(name) && isText(value.expression);
  if (fieldsSetBy(shape, file, NO_BINDINGS).some(isPart)) return true;
  const call = callOfBase(shape, file);
  const [base] = call?.args.some(isText) ? new Values(inference).calleesOf(call, NO_BINDINGS, false) : [];
  return [...(base?.bindings ?? [])].some(([{ name }, value]) => isPart({ name, value }));
}

interface SetField {
  name: string;
  value: Value;
}

/** @param bindings The arguments of the class's constructor. */
function fieldsSetBy(type: Declaration, { stores }: FileFacts, bindings: Bindings): SetField[] {
  const members = type.members ? declarationsIn(type.members) : [];
  const declared = members.flatMap(({ kind, name, initializer, value }) => {
    if (kind !== 'variable') return [];
    // A parameter of the constructor may declare a field too.
    const [, argument] = [...bindings].find(([each]) => each.name === name && isOfConstructor(each, type)) ?? [];
    const expression = initializer ?? value;
    if (expression) return { name, value: { expression, bindings } };
    return argument ? { name, value: argument } : [];
  });
  const assigned = stores.flatMap(({ object, field, value: expression }) =>
    field && object.kind === 'self' && object.owner === type ? { name: field, value: { expression, bindings } } : [],
  );
  return [...declared, ...assigned];
}

function isOfConstructor({ scope: { owner } }: Declaration, type: Declaration): boolean {
  return !!owner && (owner.flags & Flag.Constructor) !== 0 && owner.scope.owner === type;
}

/** The calls of a base's constructor in a file, by the class that makes them. Facts never change, so this can be kept. */
const baseCallsByFile = new WeakMap<FileFacts, Map<Declaration, Call>>();

function callOfBase(type: Declaration, file: FileFacts): Call | undefined {
  const calls = remember(baseCallsByFile, file, () => {
    const byClass = new Map<Declaration, Call>();
    for (const { expression: call, from } of file.references) {
      if (call.kind !== 'call' || from.kind !== 'constructor') continue;
      const base = call.callee.kind === 'member' ? call.callee.object : call.callee;
      if (base.kind === 'super' && !byClass.has(base.owner)) byClass.set(base.owner, call);
    }
    return byClass;
  });
  return calls.get(type);
}
