// What the hooks of PHP's libraries ask about the workspace's classes and about the file that is being linked.
import { Flag, type Call, type Declaration, type Member, type Reference } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { isBuiltin } from '../../../linker/inference/types';
import type { NamedUse } from '../../../linker/libraries';
import { Entry } from '../../../linker/tracking/outline';
import { ancestorsOf } from '../../classes';

/** A method that the workspace declares for a class. Unlike a lookup of members, this asks no library. */
export function methodNamed(shape: Declaration, name: string, inference: Inference): Declaration | undefined {
  for (const { members } of ancestorsOf(shape, inference)) {
    const [method] = members ? inference.names.declared(members, name, Flag.Method) : [];
    if (method) return method;
  }
  return undefined;
}

/** The calls that a method makes. Its reader is linked again after any edit to the method's file. */
export function callsIn({ symbol, scope }: Declaration, { project, file }: Inference): Call[] {
  const { references = [] } = (scope.file === file ? file : project.wholeFacts(scope.file.path)) ?? {};
  return references.flatMap(({ role, from, expression }) =>
    role === 'call' && from.id === symbol?.id && expression.kind === 'call' ? expression : [],
  );
}

/** The attribute of a class that has this short name. */
export function attributeOf(
  { annotations = [], scope }: Declaration,
  name: string,
  { project }: Inference,
): Call | undefined {
  project.read(scope.file, Entry.contents);
  return annotations.find(({ call: { callee } }) => callee.kind === 'name' && callee.name === name)?.call;
}

export function classNamed(qualified: string, inference: Inference): Declaration | undefined {
  const matches = inference.rules.modules.namedByText?.(qualified, inference)?.matches ?? [];
  return declarationsOf(matches).find((each) => each.kind === 'class' && !isBuiltin(each));
}

/** The members that the file reads, writes or calls. */
export function accessesIn({ file }: Inference): [Member, Reference][] {
  return file.references.flatMap((reference): [Member, Reference][] => {
    const { expression } = reference;
    const named = expression.kind === 'call' ? expression.callee : expression;
    return named.kind === 'member' ? [[named, reference]] : [];
  });
}

/** A use of methods that a library runs. Its site is beside the name, whose arguments are not those of these methods. */
export function runOf(declarations: readonly Declaration[], { from, at }: Reference, isSure: boolean): NamedUse {
  return { kind: 'calls', from, at: at + 1, name: '', holder: '', declarations, outcome: isSure ? 'exact' : 'likely' };
}
