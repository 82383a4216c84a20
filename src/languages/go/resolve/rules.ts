// Go's rules for the linker (linker/rules.ts).
//
// A module is a package: the files of one folder that have the same package name and can be built together
// (./packages.ts, ./builds.ts). `cart.Total` is looked up in the type's fields and methods, and then in its embedded
// types, the shallowest first (./members.ts). A type implements each interface whose methods it has, without naming it
// (./interfaces.ts). This file evaluates the `special` operators that the extractor leaves, such as `range` and `make`.
import { typed } from '../../../facts/expressions';
import { Flag, type Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import type { Rules } from '../../../linker/rules';
import { parametersOf } from '../../../linker/inference/overloads';
import { OUTSIDE_TYPE, isBuiltin, isVague, NOTHING, UNKNOWN, type Type } from '../../../linker/inference/types';
import { keepIndexes } from './candidates';
import { impliedInterfaces, unmetMethod } from './interfaces';
import { contentsOf, hasOutsideBase, lookUp, partsOf, underlying } from './members';
import { CALL, ELEMENT } from '../names';
import { globalName, moduleMember, resolveModule } from './packages';
import { packages } from '../manifests/modules';

export const rules: Rules = {
  vocabulary: {
    root: 'any',
    text: 'string',
    function: '_Function',
    tuple: '_Slice',
    constructors: [],
    call: CALL,
    index: ELEMENT,
    iterate: [],
    next: ELEMENT,
    awaited: ELEMENT,
  },
  modules: {
    importsByUse: true,
    packages,
    resolve: resolveModule,
    // One pattern then fits every major version of a module.
    apiName: (name) => name.replace(/\/v\d+(?=\/|$)/, ''),
    member: moduleMember,
    globalName,
    keepSharedResults: keepIndexes,
  },
  members: {
    mixesStatics: true,
    hasImplicitReceiver: true,
    keepsMethodsApart: true,
    fallsBackOnIndex: false,
    partsOf,
    lookUp: (receiver, name, space, _ordinary, inference) => lookUp(receiver, name, space, inference),
  },
  inheritance: {
    inheritsConstructors: false,
    inheritsPrivateMembers: false,
    fieldsOverride: false,
    staticsOverride: true,
    extendingInterfaceImplements: true,
    namingClassSkipsOverrides: false,
    impliedInterfaces,
    unmetMethod,
  },
  types: {
    assignmentsNarrow: false,
    areValues: false,
    areDuckTyped: false,
    comparesArrayElements: true,
    special,
    standsFor: (operator, [first]) =>
      operator === 'made' ? [typed(first!)] : operator === 'second' ? [{ kind: 'element', of: first! }] : [],
  },
  calls: {
    overloads: 'first',
    restTakesArray: true,
    checksLambdaShape: true,
    runsFunctionsByMethod: true,
    callbackRunners: String.raw`(index|contains|delete|trim|fields|equal|replaceall)\w*func afterfunc`,
    calleeSpace: () => Flag.Value | Flag.Method,
  },
};

function special(operator: string, operands: readonly Expression[], inference: Inference): Type {
  const { values, written, generics } = inference;
  const [first, second] = operands as [Expression, ...Expression[]];
  if (operator === 'made') return made(first, inference);
  if (operator === 'outsideBase') return hasOutsideBase(written.of(first), inference) ? OUTSIDE_TYPE : NOTHING;
  if (operator === 'bound') {
    const type = written.of(first);
    const parameter =
      type.kind === 'instance' && second?.kind === 'text'
        ? type.shape.typeParameters?.[Number(second.text)]
        : undefined;
    return parameter ? generics.boundOf({ kind: 'variable', declaration: parameter }) : UNKNOWN;
  }
  const type = values.of(first);
  switch (operator) {
    case 'operands':
      // Either operand may be an untyped constant, which takes the type of the other.
      return type.kind === 'instance' && !isBuiltin(type.shape) ? type : isVague(type) ? UNKNOWN : values.of(second!);
    case 'index':
      if (type.kind === 'class')
        return { kind: 'class', instance: written.of({ kind: 'applied', base: first, args: [second!] }) };
      return type.kind === 'function' ? type : elementOf(type, inference);
    case 'fields':
    case 'keys':
      return !contentsOf(type, inference) ? type : operator === 'keys' ? values.of(second!) : OUTSIDE_TYPE;
    default:
      return ranged(type, operator === 'first' ? 0 : 1, inference);
  }
}

/** What `make` or `new` gives. `new` takes a type or a value. */
function made(argument: Expression, { names, values, written }: Inference): Type {
  const isName = argument.kind === 'name' || argument.kind === 'member';
  const named = isName ? names.resolve(argument, Flag.Value).matches[0]?.declarations[0] : undefined;
  const isValue = named
    ? named.kind === 'variable' || named.kind === 'parameter'
    : /^(call|typed|special|element)$/.test(argument.kind);
  const type = isValue ? values.of(argument) : written.of(argument);
  return type.kind === 'class' ? type.instance : type;
}

function elementOf(type: Type, inference: Inference): Type {
  return contentsOf(type, inference)?.args.at(-1) ?? (isVague(underlying(type, inference)) ? UNKNOWN : OUTSIDE_TYPE);
}

/** The first or second variable of a `range`. */
function ranged(type: Type, position: number, inference: Inference): Type {
  const { calls, generics, written } = inference;
  const contents = contentsOf(type, inference);
  if (contents)
    return contents.kind === '_Slice'
      ? position
        ? contents.args[0]!
        : OUTSIDE_TYPE
      : (contents.args[position] ?? OUTSIDE_TYPE);
  const base = underlying(type, inference);
  if (base.kind !== 'function') return isVague(base) ? UNKNOWN : position ? OUTSIDE_TYPE : type;
  // An iterator hands its values to the function that it takes.
  const parameterOf = (callee: Type, index: number): Type => {
    const [candidate] = calls.candidatesOf(callee, false);
    const parameter = candidate && parametersOf(candidate)[index];
    return parameter?.type ? generics.substitute(written.of(parameter.type), candidate!.args) : UNKNOWN;
  };
  return parameterOf(parameterOf(base, 0), position);
}
