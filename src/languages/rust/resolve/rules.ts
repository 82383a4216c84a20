// Rust's rules for the linker (linker/rules.ts).
//
// Paths follow the module tree that the `mod` declarations build (./modules.ts). Member lookup is replaced as a whole
// (./members.ts): `cart.total()` tries the inherent `impl` blocks of `Cart`, then those of traits, and then the target
// of `Deref`. Where several blocks have the method, the call may tell which is meant (./dispatch.ts). A name that
// nothing declares may come from a build script (./build-scripts.ts). The `special` expressions that the extractor
// leaves are evaluated in ./operators.ts.
import { typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Call, type Expression } from '../../../facts/facts';
import type { Rules } from '../../../linker/rules';
import type { Resolution } from '../../../linker/inference/resolution';
import { orGenerated } from './build-scripts';
import { isImpl } from './impls';
import { associated, CALL, CONSTRUCTOR } from '../keys';
import { RustMembers } from './members';
import { globalName, moduleMember, resolveModule } from './modules';
import { special } from './operators';
import { isCapitalized } from '../extract/syntax';
import { packages } from '../manifests/cargo';

const ANY_SPACE = Flag.Value | Flag.Type | Flag.Method;
const isMissing = ({ matches, rest }: Resolution): boolean => !matches.length && rest !== 'outside';

export const rules: Rules = {
  vocabulary: {
    root: 'Root',
    text: 'str',
    function: 'Fn',
    tuple: 'Tuple',
    constructors: [CONSTRUCTOR],
    call: CALL,
    index: 'index',
    // Iterators and what can be turned into one both say what they yield.
    iterate: [],
    next: associated('Item'),
    awaited: associated('Output'),
  },
  modules: {
    importsByUse: false,
    packages,
    resolve: resolveModule,
    member: moduleMember,
    globalName(name, space, file, inference) {
      const resolution = globalName(name, space, file, inference);
      const isFunction = space === Flag.Value && !isCapitalized(name) && !file.scope.names.has(name);
      const isCrate = (): boolean => globalName(name, Flag.Type, file, inference).matches.length > 0;
      return isFunction && isMissing(resolution) && !isCrate() ? orGenerated(resolution, file, inference) : resolution;
    },
  },
  members: {
    mixesStatics: true,
    hasImplicitReceiver: true,
    keepsMethodsApart: true,
    fallsBackOnIndex: false,
    // Blocks share a name, but each has its own type parameters and trait.
    partsOf: (shape, nearby) => (isImpl(shape) ? [shape] : nearby.filter(({ kind }) => kind === shape.kind)),
    lookUp(receiver, name, space, _ordinary, inference) {
      const members = RustMembers.of(inference);
      const resolution = members.lookUp(receiver, name, space);
      const file = receiver.kind === 'module' ? receiver.file : undefined;
      if (!file || !isMissing(resolution) || !isMissing(members.lookUp(receiver, name, ANY_SPACE))) return resolution;
      return orGenerated(resolution, file, inference);
    },
  },
  inheritance: {
    inheritsConstructors: false,
    inheritsPrivateMembers: false,
    fieldsOverride: false,
    staticsOverride: true,
    extendingInterfaceImplements: true,
    namingClassSkipsOverrides: false,
  },
  types: {
    assignmentsNarrow: false,
    areValues: false,
    areDuckTyped: false,
    comparesArrayElements: true,
    special,
    standsFor,
  },
  calls: {
    overloads: 'first',
    restTakesArray: true,
    checksLambdaShape: true,
    runsFunctionsByMethod: true,
    callbackRunners: String.raw`
      rposition is(some|ok|err|none)(and|or) (get)?orinsertwith getor(try)?init andmodify scope
    `,
    calleeSpace,
  },
};

function standsFor(operator: string, operands: readonly Expression[]): readonly Expression[] {
  const [first] = operands;
  if (!first) return [];
  // Only the first few branches or assignments are kept.
  if (operator === 'merge') return [...operands, UNKNOWN_VALUE];
  if (operator === 'literal') return [typed(first)];
  if (operator === 'outer' && first.kind === 'name')
    return [{ kind: 'module', specifier: first.name, file: first.scope.file }];
  return /^(path|glob|unit|try|await|deref|dispatch|within|partial|filled)$/.test(operator) ? [first] : [];
}

/** `x.name()` is a method, `name()` a function, and `Name { … }` a type or variant. */
function calleeSpace({ callee, form, labels }: Call): number {
  if (form === 'implied' && !labels)
    return callee.kind === 'name' && callee.name.endsWith('!') ? Flag.Value : Flag.Type | Flag.Value;
  return callee.kind === 'member' && !isQualifier(callee.object) ? Flag.Method : Flag.Value;
}

function isQualifier(object: Expression): boolean {
  if (object.kind === 'special') return object.operator === 'path' || object.operator === 'dispatch';
  return object.kind === 'module' || ('narrowed' in object && object.narrowed !== undefined);
}
