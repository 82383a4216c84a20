// Modules of the standard library and of other crates, whose source is not read.
import { builtin } from '../../../facts/expressions';
import { Flag, type Declaration, type Scope } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { firstOf, found, foundType, OUTSIDE, type Resolution } from '../../../linker/inference/resolution';
import { NO_ARGUMENTS, UNKNOWN, type ModuleType } from '../../../linker/inference/types';
import { Key, provided } from '../keys';
import { LOOKALIKES } from '../standard-names';
import { isCapitalized } from '../extract/syntax';

const STANDARD = '<std>';
const CHANNEL = /^((sync_|unbounded_)?channel|(un)?bounded)$/;
const placeholders = new WeakMap<Inference, Map<string, Declaration>>();

/** A module of the standard library is known by its last name. They all share the prelude. */
export const standardModule = (name: string): ModuleType => ({ kind: 'module', key: STANDARD + name, file: undefined });
/** An outside crate. It also stands for each of its modules, because crates export one type by several paths. */
export const otherCrate = (name: string): ModuleType => ({ kind: 'module', key: `<${name}>`, file: undefined });

export function outsideMember(
  module: ModuleType,
  name: string,
  space: number,
  inference: Inference,
  isWildcard: boolean,
): Resolution {
  const { key } = module;
  const isStandard = key.startsWith(STANDARD);
  if (space === Flag.Type && !isCapitalized(name))
    return isWildcard ? OUTSIDE : foundType(isStandard ? standardModule(name) : module);
  // Only later use says what a channel carries.
  if (!isWildcard && CHANNEL.test(name)) return foundType(UNKNOWN);
  const lookalike =
    Object.hasOwn(LOOKALIKES, name) && !isWildcard && (!name.endsWith('Entry') || /map|hash/.test(key))
      ? [LOOKALIKES[name]!]
      : [];
  const candidates = isStandard ? [`${key.slice(STANDARD.length)}_${name}`, name] : lookalike;
  const known = firstOf(candidates, (each) => inference.names.builtin(each, space));
  if (known.matches.length) return known;
  const mayHaveImpls =
    space === Flag.Type && !isWildcard && inference.project.providerPaths(provided(Key.implFor(name))).length;
  return mayHaveImpls ? found({ declarations: [placeholder(key, name, inference)], args: NO_ARGUMENTS }) : OUTSIDE;
}

/** A class without members, so that `impl Trait for io::Error` and a use of `io::Error` mean one type. */
function placeholder(module: string, name: string, inference: Inference): Declaration {
  let known = placeholders.get(inference);
  if (!known) placeholders.set(inference, (known = new Map()));
  let declaration = known.get(module + name);
  if (declaration) return declaration;
  const { scope } = inference.prelude!;
  const blank = { scope, flags: Flag.Type, symbol: undefined, type: undefined, value: undefined, context: undefined };
  const plain = {
    ...blank,
    initializer: undefined,
    annotations: undefined,
    typeParameters: undefined,
    signature: undefined,
    members: undefined,
    bases: undefined,
  };
  const parameter = (): Declaration => ({ ...plain, kind: 'typeParameter', name: '', value: builtin('outside') });
  const members: Scope = { ...scope, kind: 'members', names: new Map(), wildcards: undefined };
  const typeParameters = [parameter(), parameter(), parameter()];
  declaration = { ...plain, kind: 'class', name, members, typeParameters };
  known.set(module + name, declaration);
  return declaration;
}
