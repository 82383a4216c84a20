// What Laravel's container gives for a key, and so which class a facade of the workspace stands for.
import { posix } from 'node:path';
import { Flag, type Expression } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { UNRESOLVED } from '../../../linker/inference/resolution';
import { union, UNKNOWN, type Type } from '../../../linker/inference/types';
import type { Project } from '../../../linker/tracking/project';
import { resultOf } from '../../declarations';
import { wholeTexts } from '../../selectors';
import type { Hook } from '../hook';
import type { LibraryValues } from '../values';
import { methodNamed } from './php';

const BINDS = /^(?:(?:bind|singleton|scoped)(?:If)?|instance)$/;
/** The gate finds such a class by the name of a model, and calls whichever method an ability names. */
const POLICY = /(?:^|\/)Policies\/.*Policy\.\w+$/;

export const laravelHook: Hook = {
  with(values) {
    const { inference } = values;
    return {
      member({ type, subject }, name, space) {
        const facade = type.name === 'facade' && subject ? values.classIn(subject)?.shape : undefined;
        if (!facade || !(space & Flag.Method)) return undefined;
        const accessor = methodNamed(facade, 'getFacadeAccessor', inference);
        const key = accessor && resultOf(accessor, inference);
        if (!key) return undefined;
        const service = resolved(key, values) ?? UNKNOWN;
        const found = inference.nested(UNRESOLVED, () => inference.members.lookUp(service, name, space));
        // A facade has methods of its own, such as those for mocking it.
        return found.matches.length || found.rest === 'unknown' ? found : undefined;
      },
      source: (_, { call }) => call?.args[0] && resolved(call.args[0], values),
      reads: () =>
        POLICY.test(inference.file.path)
          ? inference.file.symbols.filter(
              ({ kind, declarations }) =>
                kind === 'method' && declarations.every(({ flags }) => !(flags & (Flag.Private | Flag.Protected))),
            )
          : [],
    };
  },
};

/** Undefined for outside code, and for a text that no provider of the workspace binds. */
function resolved(key: Expression, values: LibraryValues): Type | undefined {
  const { inference, literals, results } = values;
  const instanceOf = (value: Expression): Type | undefined => results.classAt(value, undefined);
  const texts = literals.textsOf(key);
  const words = wholeTexts(texts);
  if (words.length < texts.length) return instanceOf(key) ?? (values.paths.of(key).length ? undefined : UNKNOWN);
  const bound = inference.project
    .filesNamed(posix.extname(inference.file.path))
    .filter((path) => /Provider\.\w+$/.test(path))
    .flatMap((path) => bindingsIn(path, inference.project))
    .filter(([name]) => words.includes(name));
  const typeOf = (value: Expression): Type =>
    value.kind === 'declared' && value.declaration.kind === 'function'
      ? inference.calls.resultOf(value.declaration)
      : (instanceOf(value) ?? UNKNOWN);
  return bound.length ? union(bound.map(([, value]) => typeOf(value))) : undefined;
}

/** What a provider binds under texts, by its calls and in its tables. */
function bindingsIn(path: string, project: Project): [key: string, value: Expression][] {
  const file = project.wholeFacts(path);
  const calls = (file?.references ?? []).flatMap(({ expression: call }) =>
    call.kind === 'call' && call.callee.kind === 'member' && BINDS.test(call.callee.name) ? [call.args] : [],
  );
  const entries = (file?.symbols ?? [])
    .filter(({ name }) => name === 'bindings' || name === 'singletons')
    .flatMap(({ declarations }) => declarations.map(({ initializer, value }) => initializer ?? value))
    .flatMap((table) => (table?.kind === 'record' ? table.entries.map(({ key, value }) => [key, value]) : []));
  return [...calls, ...entries].flatMap(([key, value]): [string, Expression][] =>
    isPlainString(key) && value ? [[key.text, value]] : [],
  );
}
