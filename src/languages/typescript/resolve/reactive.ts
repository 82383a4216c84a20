// The containers in which libraries for user interfaces keep the workspace's values: signals, refs, stores and streams.
//
// A library's generic type is normally unknown, so `user().name` would be unresolved. Signals and refs have so few
// members that the prelude describes them whole, and the calls and written types below give those prelude types. A
// stream or store has many members, and keeps its unknown type. Only a template that unwraps one asks what it emits.
import { Flag, type Call, type Declaration, type Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { isBuiltin, isVague, mapOptions, union, UNKNOWN, type Type } from '../../../linker/inference/types';
import { Entry } from '../../../linker/tracking/outline';

/** Where a call without a type argument gets the type that it holds: always from its first argument. */
type Source = 'value' | 'result' | 'emitted' | 'instance' | 'instances' | 'none';

interface Container {
  modules: RegExp;
  /** The prelude's type. Without one, the value is not wrapped. */
  type?: '__Signal' | '__Ref';
  source: Source;
}

const ANGULAR = /^@angular\/core/;
/** The empty specifier is that of a name without an import, which Nuxt supplies. */
const VUE = /^(vue|@vue\/.*|#imports|)$/;

const table = (rows: [names: string, Container['modules'], Container['type'], Source][]): Map<string, Container> =>
  new Map(
    rows.flatMap(([names, modules, type, source]) => names.split(' ').map((name) => [name, { modules, type, source }])),
  );

const CALLS = table([
  ['signal input model', ANGULAR, '__Signal', 'value'],
  ['linkedSignal', ANGULAR, '__Signal', 'result'],
  ['toSignal', ANGULAR, '__Signal', 'emitted'],
  ['viewChild contentChild', ANGULAR, '__Signal', 'instance'],
  ['viewChildren contentChildren', ANGULAR, '__Signal', 'instances'],
  ['inject', ANGULAR, undefined, 'instance'],
  ['ref shallowRef', VUE, '__Ref', 'value'],
  ['reactive shallowReactive readonly markRaw', VUE, undefined, 'value'],
]);
/** Both libraries have a `computed`. */
const COMPUTED: Container[] = [
  { modules: ANGULAR, type: '__Signal', source: 'result' },
  { modules: VUE, type: '__Ref', source: 'result' },
];
const TYPES = table([
  ['Signal WritableSignal InputSignal ModelSignal', ANGULAR, '__Signal', 'none'],
  ['Ref ShallowRef ComputedRef WritableComputedRef ModelRef', VUE, '__Ref', 'none'],
  ['PropType', VUE, undefined, 'none'],
]);

/** The streams and stores whose first type argument, or else first argument, is what they emit. */
const STREAM =
  /^(Observable|(Behavior|Replay|Async)?Subject|EventEmitter|OutputEmitterRef|(MatTable)?DataSource|output|of|[Ww]ritable|[Rr]eadable)$/;

/** The module that a name is imported from, or the empty string if its file does not declare it. */
function specifierOf({ name, scope }: Expression & { kind: 'name' }, { names }: Inference): string | undefined {
  const [alias] = names.declared(scope.file.scope, name);
  if (!alias) return '';
  const { value } = alias;
  return value?.kind === 'member' && value.name === name && value.object.kind === 'module'
    ? value.object.specifier
    : undefined;
}

/** The result of a call of outside code, if that makes a container. */
export function containerMadeBy(call: Call, inference: Inference): Type | undefined {
  const isRequired = call.callee.kind === 'member' && call.callee.name === 'required';
  const callee = isRequired && call.callee.kind === 'member' ? call.callee.object : call.callee;
  if (callee.kind !== 'name') return undefined;
  const known = CALLS.get(callee.name);
  if (!known && callee.name !== 'computed') return undefined;
  const candidates = known ? [known] : COMPUTED;
  const specifier = specifierOf(callee, inference);
  const container = specifier === undefined ? undefined : candidates.find(({ modules }) => modules.test(specifier));
  if (!container) return undefined;
  const { source, type } = container;
  const [written] = call.typeArgs ?? [];
  const one = written
    ? inference.written.of(written)
    : heldBy(call, isRequired && source === 'value' ? 'none' : source, inference);
  const held = source === 'instances' ? inference.hierarchy.builtin('Array', [one]) : one;
  if (!type) return isVague(held) ? undefined : held;
  return inference.hierarchy.builtin(type, [isVague(held) ? UNKNOWN : held]);
}

function heldBy({ args: [first] }: Call, source: Source, inference: Inference): Type {
  const { values, calls, hierarchy } = inference;
  if (!first || source === 'none') return UNKNOWN;
  if (source === 'value') return values.of(first);
  if (source === 'result') return calls.resultWithoutArguments(values.of(first));
  if (source === 'emitted') return emittedBy(first, inference);
  const made = calls.classIn(values.of(first));
  return made?.kind === 'instance' ? hierarchy.instanceOf(made.shape, []) : UNKNOWN;
}

/** The meaning of a written outside type, if that is a container. */
export function containerNamed(name: Expression, [held]: readonly Type[], inference: Inference): Type | undefined {
  if (name.kind !== 'name' || !held) return undefined;
  const container = TYPES.get(name.name);
  const specifier = container && specifierOf(name, inference);
  if (specifier === undefined || !container!.modules.test(specifier)) return undefined;
  return container!.type ? inference.hierarchy.builtin(container!.type, [held]) : held;
}

/** A value as a Vue template sees it, which reads a ref without `.value`. */
export function unwrapRef([value]: readonly Expression[], { values }: Inference): Type {
  return mapOptions(values.of(value!), (type) =>
    type.kind === 'instance' && type.shape.name === '__Ref' ? values.protocol(type, 'value')! : type,
  );
}

/** What a stream, a store or a promise gives to those who subscribe, as far as its declaration says. */
export function emittedBy(stream: Expression, inference: Inference): Type {
  const { values, names, calls, written, generics, project } = inference;
  const type = values.of(stream);
  if (type.kind === 'instance' && isBuiltin(type.shape) && type.shape.name === 'Promise') return values.awaited(type);
  const ofWritten = (annotation: Expression): Type =>
    annotation.kind === 'applied' && isStream(annotation.base) ? written.of(annotation.args[0]!) : UNKNOWN;
  const ofDeclaration = (declaration: Declaration): Type => {
    const { type: annotation, value, signature } = declaration;
    if (annotation) return ofWritten(annotation);
    if (signature) project.read(declaration.scope.file, Entry.result(declaration.name));
    const source = signature ? signature.returns : value;
    return source ? inference.nested(UNKNOWN, () => emittedBy(source, inference)) : UNKNOWN;
  };
  if (stream.kind !== 'name' && stream.kind !== 'member' && stream.kind !== 'call') return UNKNOWN;
  const { matches, rest } = stream.kind === 'call' ? calls.resolveCallee(stream) : names.resolve(stream, Flag.Value);
  if (declarationsOf(matches).length) {
    const all = matches.flatMap(({ declarations: [first], args }) =>
      first ? generics.substitute(ofDeclaration(first), args) : [],
    );
    return union(rest === 'absent' ? all : [...all, UNKNOWN]);
  }
  if (stream.kind !== 'call') return UNKNOWN;
  const { callee, typeArgs, args } = stream;
  if (callee.kind === 'member' && callee.name === 'asObservable') return emittedBy(callee.object, inference);
  // A signal that holds a stream, as in `input<Observable<User>>()`.
  if (type.kind === 'instance' && type.shape.name === '__Signal' && typeArgs?.[0]) return ofWritten(typeArgs[0]);
  if (!isStream(callee)) return UNKNOWN;
  return typeArgs?.[0] ? written.of(typeArgs[0]) : union([args[0] ? values.of(args[0]) : UNKNOWN, UNKNOWN]);
}

function isStream(named: Expression): boolean {
  return named.kind === 'name' && STREAM.test(named.name);
}
