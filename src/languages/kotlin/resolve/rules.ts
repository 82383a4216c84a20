// Kotlin's rules for the linker (linker/rules.ts). Packages, classes and the prelude's types are the JVM's (../../jvm).
//
// Kotlin replaces the shared lookup of names, because a name depends on the receivers and extensions around it, and a
// callee also on its arguments. Start at ./lookup.ts. Each overload is a symbol of its own, and the best fit wins.
import { Flag } from '../../../facts/facts';
import type { Rules } from '../../../linker/rules';
import { packages } from '../../jvm/manifests/artifacts';
import { modulesUnusedBy } from '../../jvm/manifests/unused-modules';
import { namedByText } from '../../jvm/resolve/named-by-text';
import { resolveModule } from '../../jvm/resolve/packages';
import { classNamedBy, vocabulary } from '../../jvm/resolve/types';
import { isStandardName } from '../standard-names';
import { lookupOf } from './lookup';
import { memberOfClass } from './members';
import { globalName, packageMember, partsOf } from './packages';
import { applies, conversion, special } from './types';
import { namedUses } from './uses';

export const rules: Rules = {
  vocabulary,
  modules: {
    importsByUse: true,
    importsOverload: true,
    packages,
    resolve: resolveModule,
    namedByText,
    projectsUnusedBy: modulesUnusedBy,
    member: packageMember,
    lookUp: (use, space, inference) => lookupOf(inference).name(use, space),
    globalName,
    isPolyfill: ({ name }) => isStandardName(name),
  },
  members: {
    mixesStatics: true,
    hasImplicitReceiver: true,
    keepsMethodsApart: true,
    fallsBackOnIndex: false,
    lookUp: memberOfClass,
    partsOf,
  },
  inheritance: {
    inheritsConstructors: false,
    inheritsPrivateMembers: false,
    // A property overrides through its accessors (../extract/bridges.ts).
    fieldsOverride: false,
    staticsOverride: false,
    extendingInterfaceImplements: true,
    namingClassSkipsOverrides: false,
  },
  types: {
    assignmentsNarrow: false,
    areValues: false,
    areDuckTyped: false,
    comparesArrayElements: true,
    special,
    standsFor: (operator, operands) => (operator === 'result' ? operands : []),
    classNamedBy,
    conversion,
  },
  calls: {
    overloads: 'best',
    restTakesArray: false,
    checksLambdaShape: true,
    runsFunctionsByMethod: true,
    callbackRunners: String.raw`let run\w* also with use\w* take(if|unless) repeat synchronized with(lock|timeout\w*|permit) measure\w*
      require\w* check\w* assert\w* build(string|list|set|map) (first|last|single)\w* indexof\w* (sum|max|min)\w* map\w* flatmap\w* associate\w*
      distinctby none oneach\w* joint\w+ getor\w+ compare\w* if(empty|blank|present\w*) launch async \w*scope collect\w* on(success|failure) recover\w* remember\w*`,
    calleeSpace: ({ form }) => (form === 'new' ? Flag.Method | Flag.Type : Flag.Method),
    applies,
    resolveCallee(call, inference) {
      const { callee } = call;
      const isOurs = (callee.kind === 'name' || callee.kind === 'member') && callee.scope?.file.language === 'kotlin';
      return isOurs ? lookupOf(inference).callee(call, callee) : undefined;
    },
  },
  namedUses,
};
