// PHP's rules for the linker (linker/rules.ts).
//
// A module is a namespace or an included file (./namespaces.ts). A class is a type and a value, since `Cart::class` can
// be stored and passed on. Functions and methods are in the space `Flag.Method`, apart from constants and properties.
// A trait is a base that comes before the parent class, and ./members.ts has the rest of how members are found.
import { Flag, type Call, type Declaration } from '../../../facts/facts';
import type { Rules } from '../../../linker/rules';
import { packages } from '../manifests/composer';
import { Builtin, CONSTRUCTOR } from '../names';
import { lookUp } from './members';
import { calledByText, globalName, namedByText, namespaceMember, resolveModule } from './namespaces';
import { isPolyfill, testsForName } from './optional-names';
import { inheritedTypeOf, intrinsic, special, standsFor } from './operators';

export const rules: Rules = {
  vocabulary: {
    root: '_object',
    text: Builtin.string,
    function: 'Closure',
    tuple: Builtin.array,
    constructors: [CONSTRUCTOR],
    call: '__invoke',
    index: 'offsetGet',
    iterate: ['getIterator'],
    next: 'current',
    awaited: 'never awaited',
    outside: '_Outside',
  },
  modules: {
    importsByUse: true,
    packages,
    resolve: resolveModule,
    member: namespaceMember,
    globalName,
    namedByText,
    calledByText,
    librariesDeclareGlobals: true,
    isPolyfill,
    testsForName,
  },
  members: {
    mixesStatics: true,
    hasImplicitReceiver: false,
    keepsMethodsApart: true,
    fallsBackOnIndex: false,
    lookUp,
  },
  inheritance: {
    inheritsConstructors: true,
    // A class has the private members of its traits.
    inheritsPrivateMembers: true,
    fieldsOverride: true,
    staticsOverride: true,
    extendingInterfaceImplements: false,
    namingClassSkipsOverrides: true,
  },
  types: {
    areValues: false,
    assignmentsNarrow: false,
    areDuckTyped: true,
    comparesArrayElements: false,
    special,
    standsFor,
    intrinsic,
    guessParameter: inheritedTypeOf,
  },
  calls: {
    overloads: 'first',
    restTakesArray: false,

    checksLambdaShape: false,
    runsFunctionsByMethod: false,
    callbackRunners: String.raw`
      array\w+ u[ak]?sort (preg)?replacecallback\w* forwardstaticcall\w* iteratorapply is(a|subclassof|callable|\w+)
      (class|method|property|interface|enum|trait)exists get(parentclass|debugtype|type|objectvars) class(implements|parents|uses)
      spl(object\w+) inarray group vardump varexport
    `,
    asPassed: withoutSurplus,
    calleeSpace: ({ form }) => (form === 'plain' ? Flag.Method : Flag.Type),
  },
};

/** A function of the program ignores the arguments for which it has no parameter, unless they are passed by name. */
function withoutSurplus(call: Call, { signature }: Declaration): Call {
  return call.labels ? call : { ...call, args: call.args.slice(0, signature?.parameters.length) };
}
