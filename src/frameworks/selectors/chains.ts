// The selector `chain:name`: another call of the same chain, as `Methods` is for `Handle` in `r.Handle(…).Methods("GET")`.
import { remember } from '../../common/collections';
import type { Call, Expression, FileFacts, Reference } from '../../facts/facts';
import type { Inference } from '../../linker/inference/inference';
import { Entry } from '../../linker/tracking/outline';
import { namedBy } from '../declarations';
import { fileOf } from '../sites';

const MAX_LENGTH = 64;

/** By call, the call that is made on its result. It is kept as long as the file's references stay decoded. */
const successorsByFile = new WeakMap<Reference[], Map<Expression, Call>>();

function successorsIn(file: FileFacts): Map<Expression, Call> {
  return remember(successorsByFile, file.references, () => {
    const successors = new Map<Expression, Call>();
    for (const { expression: call } of file.references)
      if (call.kind === 'call' && call.callee.kind === 'member' && call.callee.object.kind === 'call')
        successors.set(call.callee.object, call);
    return successors;
  });
}

/** What each later call of that name is given. */
export function givenInChain(name: string, call: Call, { file }: Inference): Expression[] {
  const successors = successorsIn(file);
  const given: Expression[] = [];
  for (let later = successors.get(call); later; later = successors.get(later))
    if ('name' in later.callee && later.callee.name === name) given.push(...later.args, ...(later.typeArgs ?? []));
  return given;
}

/** What each earlier call of that name is given. */
export function givenBefore(name: string, { callee }: Call): Expression[] {
  const earlier = callee.kind === 'member' && callee.object.kind === 'call' ? callee.object : undefined;
  if (!earlier) return [];
  return [
    ...givenBefore(name, earlier),
    ...('name' in earlier.callee && earlier.callee.name === name ? earlier.args : []),
  ];
}

/** The nearest call of that name after this one, or else before it. A chain may start in a variable, or inside `Must(…)`. */
export function callInChain(name: string, call: Call, inference: Inference): Call | undefined {
  const hasName = ({ callee }: Call): boolean => 'name' in callee && callee.name === name;
  const file = fileOf(call) ?? inference.file;
  if (file !== inference.file) inference.project.wholeFacts(file.path);
  const successors = successorsIn(file);
  for (let later = successors.get(call); later; later = successors.get(later)) if (hasName(later)) return later;
  let earlier: Expression | undefined = call;
  for (let step = 0; earlier && step < MAX_LENGTH; step++) {
    if (earlier.kind === 'call') {
      if (hasName(earlier)) return earlier;
      const [only, second]: (Expression | undefined)[] = earlier.args;
      const receiver: Expression | undefined = earlier.callee.kind === 'member' ? earlier.callee.object : undefined;
      const isFunction: boolean = !receiver || inference.values.of(receiver).kind === 'module';
      earlier = !isFunction ? receiver : second ? undefined : only;
    } else if (earlier.kind === 'item') {
      earlier = earlier.of;
    } else {
      const variable = namedBy(earlier, inference);
      if (variable) inference.project.read(variable.scope.file, Entry.contents);
      earlier = variable?.kind === 'variable' ? (variable.initializer ?? variable.value) : undefined;
    }
  }
  return undefined;
}
