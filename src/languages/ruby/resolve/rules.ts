// Ruby's rules for the linker (linker/rules.ts). ./constants.ts says what a constant means, ./members.ts what a method
// does, and ./ancestry.ts has the order in which both search.
import { Flag, type Call, type Declaration, type Expression, type Name, type Scope } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { OUTSIDE, UNRESOLVED, type Resolution } from '../../../linker/inference/resolution';
import {
  intersection,
  isBuiltin,
  isVague,
  mapOptions,
  optionsOf,
  OUTSIDE_TYPE,
  union,
  UNKNOWN,
  type Type,
} from '../../../linker/inference/types';
import type { Rules } from '../../../linker/rules';
import { packages } from '../manifests';
import { BLOCK, Hidden, isConstantName, Operator } from '../names';
import { KERNEL_FUNCTIONS } from '../standard-names';
import { constantsOf, resolutionOf } from './constants';
import { isInNamespaceOfGem } from './gems';
import { alsoOverriddenBy, globalNamed, leavesInherited, lookUp } from './members';
import { resolveRequire } from './requires';
import { ofOutsideCall, yieldedTo } from './results';
import { untyped } from './untyped';

export const rules: Rules = {
  vocabulary: {
    root: 'Object',
    text: 'String',
    function: 'Proc',
    tuple: 'Array',
    constructors: ['initialize'],
    call: 'call',
    index: '[]',
    iterate: [Hidden.iterator],
    next: Hidden.next,
    awaited: Hidden.never,
  },
  modules: {
    importsByUse: true,
    packages,
    resolve: resolveRequire,
    member({ key }, name, _space, inference) {
      const fullName = key.replaceAll('.', '::');
      return resolutionOf(constantsOf(inference).inside({ fullName, parts: [] }, name));
    },
    lookUp: (use, _space, inference) => (use.kind === 'name' ? named(use, inference) : UNRESOLVED),
    globalName: (name, _space, _file, inference) => globalName(name, inference),
    namedByText(text, inference) {
      const constant = isConstantName(text) ? constantsOf(inference).named(text) : undefined;
      return constant?.parts.length ? resolutionOf(constant) : undefined;
    },
  },
  members: {
    mixesStatics: false,
    hasImplicitReceiver: false,
    keepsMethodsApart: false,
    fallsBackOnIndex: false,
    lookUp,
    leavesInherited,
    partsOf: (shape, _nearby, inference) =>
      constantsOf(inference)
        .holding(shape)
        .parts.filter(({ members }) => members),
  },
  inheritance: {
    inheritsConstructors: true,
    inheritsPrivateMembers: true,
    fieldsOverride: false,
    staticsOverride: true,
    extendingInterfaceImplements: false,
    namingClassSkipsOverrides: true,
    alsoOverriddenBy,
    isPartOfLibrary: isInNamespaceOfGem,
  },
  types: {
    areValues: false,
    assignmentsNarrow: true,
    areDuckTyped: true,
    comparesArrayElements: false,
    special,
    standsFor: (operator, operands) => (operator === Operator.blockSelf ? operands : []),
    guessParameter: yieldedTo,
    ofOutsideCall,
  },
  untyped,
  calls: {
    overloads: 'first',
    restTakesArray: false,
    checksLambdaShape: false,
    runsFunctionsByMethod: true,
    constructsByMethod: true,
    callbackRunners: String.raw`
      (map|collect|select|reject|sort(by)?|uniq|filter|flatmap|transform(keys|values)|merge|gsub|sub)!? (any|all|none|one)\? detect
      inject fetch grep\w* chunk\w* index\w* rindex (keep|delete)if reverseeach upto downto step cycle loop toh yieldself new
      open popen glob chdir synchronize timeout (instance|class|module)(eval|exec) with\w+ (isa|kindof|instanceof)\? raise
      fail puts p pp respondto\w* format html json xml rss text js contenttag contentfor formwith formfor fieldsfor linkto
      capture cache tag benchmark measure
    `,
    asPassed,
  },
};

/** A local, a constant, or a function of `Kernel`, whose scope has `self` as its wildcard (../extract/extractor.ts). */
function named({ name, scope: innermost }: Name, inference: Inference): Resolution {
  for (let scope: Scope | undefined = innermost; scope?.kind === 'local'; scope = scope.parent) {
    const own = inference.names.inScope(scope, name, Flag.Value);
    if (own.matches.length) return own;
  }
  const isConstant = isConstantName(name) && !innermost.wildcards;
  if (isConstant) return resolutionOf(constantsOf(inference).lexical(name, innermost.owner));
  // The format of a view has its say here.
  return inference.rules.modules.globalName(name, Flag.Value, innermost.file, inference);
}

function globalName(name: string, inference: Inference): Resolution {
  const global = globalNamed(name, inference);
  if (global.matches.length) return global;
  // At the top level, any other name may be a method of whatever object a block is run on.
  return KERNEL_FUNCTIONS.has(name) || /^[$`]|^define_/.test(name) ? OUTSIDE : UNRESOLVED;
}

function special(operator: string, operands: readonly Expression[], inference: Inference): Type {
  const { values, calls, hierarchy } = inference;
  if (operator === Operator.prefixed) return UNKNOWN;
  const type = values.of(operands[0]!);
  switch (operator) {
    case Operator.blockSelf:
      return isVague(type) ? UNKNOWN : intersection([...operands.map((each) => values.of(each)), UNKNOWN]);
    case Operator.classOf:
      return mapOptions(type.kind === 'intersection' ? type.options[0]! : type, (instance) => {
        if (isVague(instance)) return UNKNOWN;
        return instance.kind === 'class' || instance.kind === 'outside' ? OUTSIDE_TYPE : { kind: 'class', instance };
      });
    case Operator.instance:
      return calls.instanceMadeBy(type);
    default: {
      // The sum of two arrays holds what both do. Any other is what the operator's method gives.
      const isCollection = (each: Type): boolean =>
        each.kind === 'instance' && isBuiltin(each.shape) && each.args.size === 1;
      if (!optionsOf(type).every(isCollection)) return values.of(operands[2]!);
      return hierarchy.builtin('Array', [union([type, values.of(operands[1]!)].map((each) => values.elementOf(each)))]);
    }
  }
}

/** Any method takes a block. One without keyword parameters takes keywords as a hash, in the place of one argument. */
function asPassed(call: Call, { signature }: Declaration): Call {
  const labels = call.labels?.filter((label) => label !== BLOCK);
  if (!labels) return call;
  const takesKeywords = signature?.parameters.some(
    ({ flags, name }) => flags & (Flag.KeywordOnly | Flag.KeywordRest) && name !== BLOCK,
  );
  const first = takesKeywords ? -1 : labels.findIndex((label) => label && !label.startsWith('*'));
  const passed = first < 0 ? labels : [...labels.slice(0, first), ''];
  return { ...call, labels: passed, args: call.args.slice(0, passed.length) };
}
