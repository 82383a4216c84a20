// Python's rules for the linker (linker/rules.ts).
//
// A module is a file or a folder, which ./resolve-module.ts finds. `shop.cart` means the name `cart` in
// shop/__init__.py or, failing that, the submodule. Types are ordinary values, so `list[Order]` is an index expression
// and a variable can be a type alias. The typing constructs that no signature can describe, such as `Callable`, are
// evaluated by `intrinsic`. The operators that the extractor leaves, such as a fixture's value (./fixtures.ts), are
// evaluated by `special`.
import { textOf } from '../../../facts/expressions';
import type { Declaration, Expression, FileFacts } from '../../../facts/facts';
import { WriterKey } from '../../../facts/reassignments';
import type { Inference } from '../../../linker/inference/inference';
import type { Rules } from '../../../linker/rules';
import { joinPath } from '../../../linker/tracking/project';
import { ABSENT, firstOf, foundType, OUTSIDE, UNRESOLVED, type Resolution } from '../../../linker/inference/resolution';
import {
  OUTSIDE_TYPE,
  isBuiltin,
  isVague,
  mapOptions,
  optionsOf,
  union,
  UNKNOWN,
  type ModuleType,
  type Type,
} from '../../../linker/inference/types';
import { fixtureName, ITEMS } from '../names';
import { fixtureFor, runByPytest } from './fixtures';
import { namedByText } from './named-by-text';
import { isUndeclared, moduleAt, ourModule, resolveModule } from './resolve-module';
import { untyped } from './untyped';
import { isBuiltinName } from '../standard-names';
import { packages } from '../manifests/distributions';

/** The standard modules of which the prelude describes some names. They share its one namespace. */
const DESCRIBED = new Set([
  'typing',
  'typing_extensions',
  'builtins',
  'collections',
  'collections.abc',
  'copy',
  'functools',
  'itertools',
  'contextlib',
  'weakref',
  'abc',
  'asyncio',
  'queue',
  'dataclasses',
]);
const MAX_KINDS_IN_LITERAL = 3;
const PRELUDE_MODULE: ModuleType = { kind: 'module', key: '<builtin>', file: undefined };

export const rules: Rules = {
  vocabulary: {
    root: 'object',
    text: 'str',
    function: 'type',
    tuple: 'tuple',
    constructors: ['__init__', '__new__'],
    call: '__call__',
    index: '__getitem__',
    iterate: ['__iter__', '__aiter__'],
    next: '__next__',
    awaited: '__awaited__',
    descriptor: '__get__',
    items: ITEMS,
    catchAll: '__getattr__',
  },
  modules: {
    importsByUse: false,
    packages,
    resolve: (specifier, from, project) =>
      DESCRIBED.has(specifier) ? PRELUDE_MODULE : resolveModule(specifier, from, project),
    member: moduleMember,
    globalName,
    namedByText,
  },
  members: {
    mixesStatics: true,
    hasImplicitReceiver: false,
    keepsMethodsApart: false,
    fallsBackOnIndex: false,
  },
  inheritance: {
    inheritsConstructors: true,
    inheritsPrivateMembers: true,
    fieldsOverride: true,
    staticsOverride: true,
    extendingInterfaceImplements: false,
    namingClassSkipsOverrides: true,
  },
  types: {
    assignmentsNarrow: true,
    areValues: true,
    areDuckTyped: true,
    comparesArrayElements: false,
    special,
    intrinsic,
  },
  untyped,
  calls: {
    overloads: 'first',
    restTakesArray: false,
    checksLambdaShape: false,
    runsFunctionsByMethod: false,
    callbackRunners: String.raw`
      isinstance issubclass typevar newtype subn wraps defaultdict cmptokey runinexecutor tothread
    `,
  },
};

function moduleMember(
  module: ModuleType,
  name: string,
  space: number,
  inference: Inference,
  isWildcard: boolean,
): Resolution {
  const { names, project } = inference;
  if (module === PRELUDE_MODULE)
    return name === 'abc' ? foundType(module) : firstOf([names.builtin(name, space), OUTSIDE], (each) => each);
  const scope = module.file?.scope;
  if (isWildcard && !isExported(module.file, name.replace(fixtureName(''), ''), inference)) return ABSENT;
  const own = scope ? names.inScope(scope, name, space) : ABSENT;
  if (own.matches.length) return own;
  const isPackage = !module.file || /(^|\/)__init__\.pyi?$/.test(module.file.path);
  const submodule = isPackage ? moduleAt(joinPath(module.key, name), project) : undefined;
  if (submodule) return foundType(submodule);
  if (isWildcard) return own;
  return /^__\w+__$/.test(name) ? OUTSIDE : scope && names.declared(scope, '__getattr__').length ? UNRESOLVED : own;
}

/** Whether `from module import *` brings the name. */
function isExported(file: FileFacts | undefined, name: string, { names }: Inference): boolean {
  const lists = file ? names.declared(file.scope, '__all__').map(({ value }) => value) : [];
  const isListed = lists.some(
    (list) => list?.kind === 'tuple' && list.items.some((item) => item.kind === 'text' && item.text === name),
  );
  return isListed || (!name.startsWith('_') && (!lists.length || lists.some((list) => list?.kind !== 'tuple')));
}

function globalName(name: string, space: number, _file: FileFacts, { names }: Inference): Resolution {
  return isBuiltinName(name) ? firstOf([names.builtin(name, space), OUTSIDE], (each) => each) : ABSENT;
}

function special(operator: string, operands: readonly Expression[], inference: Inference): Type {
  const { values, calls, hierarchy } = inference;
  const [first, second] = operands;
  if (operator === 'fixture') return fixtureFor(operands, inference);
  if (operator === 'runUnasked') return runByPytest(operands, inference);
  if (operator === 'prefixed') return UNKNOWN;
  if (operator === 'ifAssigned') {
    // The receiver of a blind spot, which an outside value drops. It stays if any file assigns to one of the names.
    const keys = operands.slice(1).map((name) => WriterKey.ofAnyObject('python', textOf(name)));
    return keys.some((key) => inference.project.providerPaths(key).length) ? values.of(first!) : OUTSIDE_TYPE;
  }
  const type = values.of(first!);
  switch (operator) {
    case 'undeclared':
      // As the receiver of a blind spot, an unknown value keeps the spot and an outside value drops it.
      return type.kind === 'outside' && first!.kind === 'module' && isUnaccounted(first!.specifier, inference)
        ? UNKNOWN
        : OUTSIDE_TYPE;
    case 'class':
      return mapOptions(type, (instance) =>
        isVague(instance) ? UNKNOWN : instance.kind === 'class' ? OUTSIDE_TYPE : { kind: 'class', instance },
      );
    case 'metaclass':
      // `issubclass(x, C)` tests whether `x` is an instance of the type whose instances are `C` and its subclasses.
      return mapOptions(type.kind === 'tuple' ? union(type.items) : type, (each) =>
        each.kind === 'class' ? { kind: 'class', instance: each } : UNKNOWN,
      );
    case 'instance':
      return calls.instanceMadeBy(type.kind === 'tuple' ? union(type.items) : type);
    case 'common':
      // A literal with many types of value is a registry. It may grow, and says little about any one entry.
      return optionsOf(type).length > MAX_KINDS_IN_LITERAL ? UNKNOWN : type;
    case 'provided':
      // A fixture that yields gives what it yields.
      return type.kind === 'instance' && isBuiltin(type.shape) && type.shape.name === 'Generator'
        ? values.elementOf(type)
        : type;
    default:
      return mapOptions(type, (left) => {
        const apparent = hierarchy.apparent(left);
        if (apparent.kind === 'outside') return inference.generics.mayHoldOurs(values.of(second!)) ? UNKNOWN : left;
        if (apparent.kind !== 'instance') return UNKNOWN;
        if (!isBuiltin(apparent.shape)) return values.protocol(left, `__${operator}__`) ?? UNKNOWN;
        const right = values.of(second!);
        if (apparent.shape.name === 'int') return values.protocol(right, `__r${operator}__`) ?? right;
        return operator === 'add' && hierarchy.viewAs(right, apparent.shape) ? union([left, right]) : left;
      });
  }
}

/**
 * Whether an outside module has no known origin. A compiled extension in the workspace needs no declared dependency.
 */
function isUnaccounted(specifier: string, { file, project }: Inference): boolean {
  return isUndeclared(specifier, project) && !ourModule(specifier.split('.', 1)[0]!, file, project);
}

function intrinsic({ name, kind }: Declaration, args: readonly Expression[], inference: Inference): Type | undefined {
  const { written, values, hierarchy } = inference;
  const [first, second] = args;
  if (kind === 'function') {
    if (!first) return undefined;
    if (name === 'cast') return written.of(first);
    if (name === 'partial') return values.of(first);
    return name === 'next' && second ? union([values.elementOf(values.of(first)), values.of(second)]) : undefined;
  }
  switch (name) {
    case 'Any':
      return UNKNOWN;
    case 'Optional':
    case 'Union':
      return union(args.map((arg) => written.of(arg)));
    case 'Annotated':
      return first ? written.of(first) : UNKNOWN;
    case 'type':
      return first ? mapOptions(written.of(first), (instance) => ({ kind: 'class', instance })) : undefined;
    case 'tuple':
      if (args.length < 2) return undefined;
      return second?.kind === 'unknown'
        ? hierarchy.builtin(name, [written.of(first!)])
        : { kind: 'tuple', items: args.map((arg) => written.of(arg)) };
    case 'Callable':
      return callable(first, second, inference);
    default:
      return undefined;
  }
}

/** `Callable[[A, B], R]` as an instance of the prelude's class for it. */
function callable(
  parameters: Expression | undefined,
  result: Expression | undefined,
  { written, hierarchy }: Inference,
): Type {
  const types = parameters?.kind === 'tuple' ? parameters.items.slice(0, 3).map((each) => written.of(each)) : [];
  return hierarchy.builtin('_Function', [result ? written.of(result) : UNKNOWN, ...types]);
}
