// What the core library's methods give, and what a block is passed.
import { wordSet } from '../../../common/words';
import { inferred } from '../../../facts/expressions';
import type { Call, Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import {
  isBuiltin,
  mapOptions,
  OUTSIDE_TYPE,
  union,
  UNKNOWN,
  type InstanceType,
  type Type,
} from '../../../linker/inference/types';
import { BLOCK } from '../names';
import { GIVE_ELEMENT, GIVE_ELEMENTS } from '../standard-names';

const ELEMENT = wordSet(GIVE_ELEMENT);
const ELEMENTS = wordSet(`${GIVE_ELEMENTS} - & << push unshift concat`);
const TEXT = wordSet(`
  to_s inspect join format sprintf String strip lstrip rstrip chomp chop upcase downcase capitalize sub gsub tr squeeze
  ljust rjust center % *`);
const NUMBER = wordSet('size length count to_i to_f Integer Float');
/** The methods of a string or a number that may give an object of the workspace. */
const ANYTHING = wordSet('send public_send __send__ then yield_self instance_eval constantize safe_constantize');
/** The methods of Rails that give their block an object of its own, such as the `t` of `create_table do |t|`. */
const BUILDERS = wordSet('create_table change_table create_join_table reversible respond_to');
/** The methods of a test that start an expectation, whose result is the test framework's own object. */
const EXPECTATIONS = wordSet('expect allow is_expected expect_any_instance_of allow_any_instance_of receive change _');

/** The result of a method that the workspace does not declare. Undefined leaves it to the shared rules. */
export function ofOutsideCall(call: Call, inference: Inference): Type | undefined {
  const { values, hierarchy } = inference;
  const { callee } = call;
  if (callee.kind === 'name') return TEXT.has(callee.name) ? hierarchy.builtin('String') : undefined;
  if (callee.kind !== 'member') return undefined;
  const { name } = callee;
  const receiver = values.of(callee.object);
  if (name === 'to_s' || name === 'inspect') return hierarchy.builtin('String');
  if (EXPECTATIONS.has(name) && inference.file.isTest) return OUTSIDE_TYPE;
  if (receiver.kind === 'outside' || receiver.kind === 'module') return undefined;
  return mapOptions(receiver, (option) => {
    if (name === 'call' && option.kind === 'function') return inference.calls.resultWithoutArguments(option);
    if (name === 'instance' && option.kind === 'class') return option.instance;
    const type = hierarchy.apparent(option);
    // What an outside base gives a class of the workspace may be any of the workspace's objects.
    if (type.kind !== 'instance' || !isBuiltin(type.shape) || ANYTHING.has(name)) return UNKNOWN;
    if (NUMBER.has(name)) return hierarchy.builtin('Integer');
    if (type.args.size) return ofCollection(type, name, call, inference);
    if (type.shape.name === 'String' && TEXT.has(name)) return type;
    return type.shape.name === 'Proc' || call.labels?.includes(BLOCK) ? UNKNOWN : OUTSIDE_TYPE;
  });
}

function ofCollection(type: InstanceType, name: string, call: Call, inference: Inference): Type {
  const { values, hierarchy, calls } = inference;
  const held = [...type.args.values()];
  const arrayOf = (element: Type): Type => hierarchy.builtin('Array', [element]);
  const block = call.args[call.labels?.indexOf(BLOCK) ?? -1];
  const given = (): Type => (block?.kind === 'declared' ? calls.resultOf(block.declaration) : UNKNOWN);
  if (name === 'join') return hierarchy.builtin('String');
  if (/^(map|collect|filter_map)$/.test(name)) return block ? arrayOf(given()) : type;
  if (name === 'flat_map') return arrayOf(values.elementOf(given()));
  if (name === 'keys' || name === 'values') return arrayOf(name === 'keys' ? held[0]! : held.at(-1)!);
  if (name === 'fetch')
    return union([held.at(-1)!, ...(call.args.length > 1 ? [block ? given() : values.of(call.args[1]!)] : [])]);
  if (ELEMENTS.has(name)) return /^(to_a|entries|sort|sort_by)$/.test(name) ? arrayOf(values.elementOf(type)) : type;
  if (!ELEMENT.has(name)) return UNKNOWN;
  const isCounted = /^(first|last|pop|shift|sample)$/.test(name) && call.args.length > 0;
  return isCounted ? type : name === 'delete' ? held.at(-1)! : values.elementOf(type);
}

/** The type of a block's parameter, if the method that takes the block is the workspace's and yields to it. */
export function yieldedTo(parameter: Declaration, inference: Inference): Type | undefined {
  const { calls, values, generics } = inference;
  const { context, signature } = parameter.scope.owner ?? {};
  if (context?.kind !== 'argument') return undefined;
  const [callee] = calls.chosenFor(context.call);
  if (!callee)
    return 'name' in context.call.callee && BUILDERS.has(context.call.callee.name) ? OUTSIDE_TYPE : undefined;
  const yields = callee.declaration.signature?.parameters.find(({ name }) => name === BLOCK)?.value;
  const value = yields?.kind === 'tuple' ? yields.items[signature!.parameters.indexOf(parameter)] : undefined;
  return value && generics.close(values.of(inferred(value)), callee, new Map());
}
