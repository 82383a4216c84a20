// The rules of C and C++ for the linker (linker/rules.ts).
//
// A module is an included file (./includes.ts) or a namespace (./namespaces.ts). A name is bound to a declaration that the
// file can see (./view.ts), and its edge leads to the definition (./definitions.ts). Each overload is a symbol of its own,
// and the best fit wins (./conversions.ts). A pointer is an instance of the prelude's class `_Pointer`.
import type { Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { overriddenMembersOf } from '../../../linker/edges/overrides';
import type { Rules } from '../../../linker/rules';
import { CONSTRUCTOR, POINTER, traitsOf } from '../names';
import { ofOutsideCall, resolveCallee } from './callees';
import { applies, conversion } from './conversions';
import { definitionsOf, partsOf } from './definitions';
import { resolveInclude } from './includes';
import { namedUses } from './named-uses';
import { CALLEE_SPACE, globalName, namespaceMember } from './namespaces';
import { lookUp, special, standsFor } from './special';

export const rules: Rules = {
  vocabulary: {
    root: '_Root',
    text: POINTER,
    function: '_Function',
    tuple: POINTER,
    constructors: [CONSTRUCTOR],
    call: 'operator()',
    index: 'operator[]',
    iterate: ['begin'],
    next: 'operator*',
    awaited: 'await_resume',
    outside: '_Outside',
  },
  modules: {
    importsByUse: true,
    resolve: (specifier, from, project) =>
      specifier.startsWith('::')
        ? { kind: 'module', key: specifier, file: undefined }
        : resolveInclude(specifier, from, project),
    member: namespaceMember,
    globalName,
    definitionsOf,
    librariesDeclareGlobals: true,
    isPolyfill,
  },
  members: {
    mixesStatics: true,
    hasImplicitReceiver: true,
    keepsMethodsApart: false,
    fallsBackOnIndex: false,
    lookUp,
    partsOf,
  },
  inheritance: {
    inheritsConstructors: false,
    inheritsPrivateMembers: true,
    fieldsOverride: false,
    staticsOverride: false,
    extendingInterfaceImplements: false,
    namingClassSkipsOverrides: true,
    isOverridable: isVirtual,
  },
  types: {
    assignmentsNarrow: false,
    areValues: false,
    areDuckTyped: false,
    comparesArrayElements: true,
    special,
    standsFor,
    conversion,
    ofOutsideCall,
  },
  calls: {
    overloads: 'best',
    restTakesArray: false,
    checksLambdaShape: false,
    runsFunctionsByMethod: false,
    followsStoredFunctions: true,
    callbackRunners: String.raw`qsort[rs]? bsearch (heap|merge|stable|partial)sort n?ftw scandir twalk lfind (lower|upper)bound equal(range)?
      (none|copy|remove|erase|count|replace)(of|if) unique nthelement (min|max)element generate\w* (make|push|pop)heap callonce
      pthreadonce mem(cpy|move|set|cmp) sizeof free assert`,
    calleeSpace: () => CALLEE_SPACE,
    resolveCallee,
    applies,
  },
  namedUses,
};

/** A method that overrides a virtual one is virtual without saying so. */
function isVirtual(method: Declaration, inference: Inference): boolean {
  return traitsOf(method).isVirtual || inference.nested(false, () => overriddenMembersOf(method, inference).length > 0);
}

/** What stands under an `#if`, or in a folder for portability, may fill in for what some systems have by themselves. */
function isPolyfill({ symbol, scope: { file } }: Declaration): boolean {
  const start = symbol?.spans[0]?.start ?? 0;
  return (
    /(^|[/_-])(compat\w*|port|portab\w+|polyfills?|gnulib|missing|replace|shims?)[/._-]/.test(file.path) ||
    // A symbol refers to the macros of the conditions above it.
    file.references.some(({ from, at }) => from === symbol && at < start)
  );
}
