// The rules of TypeScript and JavaScript for the linker (linker/rules.ts).
//
// A module is a file, which ./resolve-module.ts finds, and its members are its exports. ES and CommonJS modules can
// import each other: `module.exports = f` is stored as the export `WHOLE_EXPORT`, which `require('./f')` then gives. A
// name that no scope declares may be a global of a script or of a `declare global` block. An interface or namespace
// merges with its augmentations in other files (`partsOf`). The operators that the extractor leaves are evaluated by
// `special`.
import { Flag, type Declaration, type Expression, type FileFacts, type Scope } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import type { Rules } from '../../../linker/rules';
import { nearest } from '../../../linker/tracking/project';
import {
  ABSENT,
  either,
  firstOf,
  foundType,
  matchOf,
  OUTSIDE,
  type Match,
  type Resolution,
} from '../../../linker/inference/resolution';
import {
  intersection,
  isBuiltin,
  isInterface,
  optionsOf,
  UNKNOWN,
  variantsOf,
  type ModuleType,
  type Type,
} from '../../../linker/inference/types';
import { isAmbient } from '../ambient';
import {
  CALL_SIGNATURE,
  componentName,
  GLOBAL_BLOCK,
  INDEX_SIGNATURE,
  MODULE_BLOCKS,
  Operator,
  PROTOTYPE_BLOCKS,
  Provided,
  WHOLE_EXPORT,
  WHOLE_MEMBERS,
  type Unwrap,
} from '../names';
import { autoImported } from './auto-imports';
import { namedMembers, scripts, searchedObject, visibleModules } from './computed-bounds';
import { conditionalType, mappedType, uniqueSymbol } from './computed-types';
import { isJavaScript } from '../files';
import { heldParameter, heldResult } from './held-types';
import { context, glob, manualMock, variants } from './loaded-modules';
import { containerMadeBy, containerNamed, emittedBy, unwrapRef } from './reactive';
import { resolveModule, SUPPLIED_MODULE } from './resolve-module';
import { untyped } from './untyped';
import { packages } from '../manifests/packages';

export const rules: Rules = {
  vocabulary: {
    root: 'Object',
    text: 'String',
    function: 'Function',
    tuple: 'Array',
    constructors: ['constructor'],
    call: CALL_SIGNATURE,
    index: INDEX_SIGNATURE,
    iterate: ['[Symbol.iterator]', '[Symbol.asyncIterator]'],
    next: '__element',
    awaited: '__awaited',
    catchAll: INDEX_SIGNATURE,
  },
  modules: {
    importsByUse: false,
    defaultExport: 'default',
    packages,
    apiName: (specifier) => specifier.replace(/^node:/, ''),
    resolve: resolveModule,
    member: moduleMember,
    plainExports,
    value: moduleValue,
    globalName,
  },
  members: {
    mixesStatics: false,
    hasImplicitReceiver: false,
    keepsMethodsApart: false,
    fallsBackOnIndex: true,
    lookUp: member,
    partsOf,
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
    assignmentsNarrow: false,
    areValues: false,
    areDuckTyped: true,
    comparesArrayElements: false,
    special,
    ofOutsideCall: containerMadeBy,
    ofOutsideType: containerNamed,
    standsFor: (operator, operands) =>
      operator === 'instance' ? operands : operator === Operator.conditionalType ? operands.slice(2, 4) : [],
    guessParameter: heldParameter,
    guessResult: heldResult,
  },
  untyped,
  calls: {
    overloads: 'first',
    restTakesArray: false,
    checksLambdaShape: false,
    runsFunctionsByMethod: false,
    callbackRunners: String.raw`
      set(timeout|interval|immediate) request(animationframe|idlecallback) queuemicrotask nexttick promisify
      pickby omitby
      use(effect|layouteffect|insertioneffect|memo|callback|state|reducer|ref|context|selector|imperativehandle|syncexternalstore|query|infinitequery|mutation)
      forwardref cloneelement flushsync starttransition
    `,
    // The only HTML with TypeScript's rules is a template that is compiled with its component.
    checksArity: (path) => /\.([cm]?tsx?|html)$/.test(path),
  },
};

const OPERATORS: Record<
  keyof typeof Operator | (typeof Unwrap)[keyof typeof Unwrap],
  (operands: readonly Expression[], inference: Inference) => Type
> = {
  variants,
  manualMock,
  glob,
  context,
  namedMembers,
  searchedObject,
  scripts,
  visibleModules,
  unwrapRef,
  unwrapStore: ([store], inference) => emittedBy(store!, inference),
  conditionalType,
  mappedType,
  uniqueSymbol,
};

/** One of the operators above, `this` in a callback, or an instance of the class that a value is. */
function special(operator: string, operands: readonly Expression[], inference: Inference): Type {
  const { calls, values, contexts } = inference;
  const [operand] = operands;
  if (operator in OPERATORS) return OPERATORS[operator as keyof typeof Operator](operands, inference);
  if (operator === 'this') return operand?.kind === 'declared' ? contexts.ofReceiver(operand.declaration) : UNKNOWN;
  return calls.instanceMadeBy(values.of(operand!));
}

function moduleMember(
  module: ModuleType,
  name: string,
  space: number,
  inference: Inference,
  isWildcard: boolean,
): Resolution {
  const { names, members, values, project } = inference;
  if (isWildcard && name === 'default') return ABSENT;
  if (module.variants)
    return either(variantsOf(module).map((each) => moduleMember(each, name, space, inference, isWildcard)));
  const [, kind, importer] = (!module.file && SUPPLIED_MODULE.exec(module.key)) || [];
  if (importer) {
    const supplied = autoImported(kind === 'components' ? componentName(name) : name, space, importer, inference);
    return supplied?.matches.length ? supplied : OUTSIDE;
  }
  if (!module.file) {
    const blocks = project.providers(Provided.module(module.key)).flatMap((file) => moduleBlocks(file, inference));
    const own = blocks.filter(({ value }) => value?.kind === 'module' && value.specifier === module.key);
    const declared = firstOf(own, (block) => names.inScope(block.members!, name, space));
    return declared.matches.length ? declared : OUTSIDE;
  }
  const exports = module.file.exports!;
  const named = names.inScope(exports, name, space);
  // `export *` passes on no whole export, and a barrel asks each of its files for every name.
  if (named.matches.length || (isWildcard && !module.key.endsWith('js'))) return named;
  const whole = names.inScope(exports, WHOLE_EXPORT, space);
  if (!whole.matches.length) {
    const isCommonJs = name === 'default' && isJavaScript(module.file.path) && !/\.mjs$/.test(module.file.path);
    return isCommonJs ? foundType(module) : firstOf([named, whole], (each) => each);
  }
  if (name === 'default') return whole;
  return inference.nested(ABSENT, () => members.lookUp(values.ofResolution(whole), name, space));
}

/** A module with a whole export, as in `module.exports = cart`, has the members of that value too. */
function plainExports({ file, variants }: ModuleType, { names }: Inference): Scope | undefined {
  const exports = variants ? undefined : file?.exports;
  return exports && !names.declared(exports, WHOLE_EXPORT).length ? exports : undefined;
}

function moduleValue(module: ModuleType, space: number, inference: Inference): Resolution | undefined {
  const { names, values } = inference;
  const whole = module.file && names.inScope(module.file.exports!, WHOLE_EXPORT, space);
  if (!whole?.matches.length) return undefined;
  const isWhole = (name: string): boolean => name === WHOLE_EXPORT || name === WHOLE_MEMBERS;
  if (space === Flag.Type || names.allNames(module.file!.exports!).every(isWhole)) return whole;
  // `module.exports = f` followed by `module.exports.g = …`
  return {
    ...whole,
    matches: whole.matches.map((match) => ({ ...match, type: intersection([values.ofMatch(match), module]) })),
  };
}

function globalName(name: string, space: number, file: FileFacts, inference: Inference): Resolution {
  const { names, project } = inference;
  const builtin = names.builtin(name, space);
  if (builtin.matches.length || file === inference.prelude) return builtin;
  const supplied = autoImported(name, space, file.path, inference);
  if (supplied?.matches.length) return supplied;
  const providers = nearest(project.providerPaths(Provided.global(name)), file.path).flatMap(
    (path) => project.facts(path) ?? [],
  );
  const declared = firstOf(
    providers.flatMap((other) => globalScopes(other, inference)),
    (scope) => names.follow(names.declared(scope, name, space), space),
  );
  if (!declared.matches.length) {
    // Vue and its plug-ins give every template names such as `$route`.
    const isOfVue = name[0] === '$' && file.path.endsWith('.vue');
    return space === Flag.Type || isAmbient(name) || isOfVue ? OUTSIDE : (supplied ?? ABSENT);
  }
  // A page or a bundler decides whether a plain script is loaded with this file, so only a declared global is certain.
  const isDeclaredGlobal = !isJavaScript(declared.matches[0]!.declarations[0]?.scope.file.path ?? '');
  return isDeclaredGlobal ? declared : { ...declared, rest: 'unknown' };
}

/** A member of the global object is a global name, so one that no environment has may be the workspace's. */
function member(
  receiver: Type,
  name: string,
  space: number,
  ordinary: (receiver: Type) => Resolution,
  inference: Inference,
): Resolution {
  const found = ordinary(receiver);
  const own = found === OUTSIDE && onlyImplementsOutside(receiver, inference) ? ABSENT : found;
  const isGlobalObject = receiver.kind === 'instance' && receiver.shape.name === 'Window' && isBuiltin(receiver.shape);
  if (isGlobalObject && !own.matches.length) return globalName(name, space, inference.file, inference);
  const isOpen = own.matches.length ? own.matches[0]!.declarations.some(isBuiltin) : own.rest !== 'unknown';
  const added = isOpen && receiver.kind !== 'module' ? addedToPrototypes(receiver, name, space, inference) : [];
  // It is not known whether the file that adds the member has been loaded by then.
  return added.length ? { matches: [...own.matches, ...added], rest: 'unknown' } : own;
}

/** Whether a class extends nothing from outside. An interface that it implements gives it no member. */
function onlyImplementsOutside(receiver: Type, { hierarchy }: Inference): boolean {
  let type = hierarchy.apparent(receiver);
  for (const seen = new Set<Declaration>(); type.kind === 'instance' && !seen.has(type.shape);) {
    const { shape } = type;
    seen.add(shape);
    const isPlainClass = shape.kind === 'class' && !isInterface(shape) && hierarchy.partsOf(shape).length === 1;
    if (!isPlainClass || isBuiltin(shape)) return false;
    const extended = shape.bases?.find(({ relation }) => relation === 'extends');
    if (!extended) return true;
    const bases = hierarchy.basesOf(extended);
    type = bases.length === 1 ? bases[0]! : UNKNOWN;
  }
  return false;
}

/** What files of the workspace add under this name to the prototype of a built-in that the receiver may be. */
function addedToPrototypes(receiver: Type, name: string, space: number, inference: Inference): Match[] {
  const { project, names, hierarchy } = inference;
  const files = project.cached('ts prototypes', () => project.providers(Provided.prototypes));
  return files.flatMap((file) =>
    names.declared(file.scope, PROTOTYPE_BLOCKS).flatMap(({ members, value }) => {
      const added = names.declared(members!, name, space);
      const owner = added.length && value?.kind === 'text' ? value.text : undefined;
      const mayBeOwner = (option: Type): boolean => {
        const type = hierarchy.apparent(option);
        if (type.kind !== 'instance')
          return type.kind === 'outside' || (type.kind === 'function' && owner === 'Function');
        return hierarchy
          .orderOf(type.shape)
          .some((each) => each.kind !== 'instance' || (each.shape.name === owner && isBuiltin(each.shape)));
      };
      return owner && (owner === 'Object' || optionsOf(receiver).some(mayBeOwner)) ? matchOf(added) : [];
    }),
  );
}

/** Adds what `declare module './x'` blocks in other files say about an interface or namespace, and `declare global` about `Window`. */
function partsOf(shape: Declaration, nearby: readonly Declaration[], inference: Inference): readonly Declaration[] {
  const { names, project } = inference;
  if (isBuiltin(shape) && shape.flags & Flag.Interface) {
    const scopes = project.providers(Provided.global(shape.name)).flatMap((file) => globalScopes(file, inference));
    return [
      ...nearby,
      ...scopes.flatMap((scope) => names.declared(scope, shape.name)).filter(({ flags }) => flags & Flag.Interface),
    ];
  }
  if (shape.scope.kind !== 'file' || isBuiltin(shape)) return nearby;
  const added = project
    .providers(Provided.augmentation(shape.name))
    .flatMap((file) => moduleBlocks(file, inference))
    .filter(
      ({ value }) =>
        value &&
        names
          .resolve({ kind: 'member', object: value, name: shape.name, narrowed: undefined }, Flag.Type)
          .matches.some(({ declarations }) => declarations.some((each) => nearby.includes(each))),
    )
    .flatMap((block) => names.declared(block.members!, shape.name).filter(({ members }) => members));
  return added.length ? [...nearby, ...added] : nearby;
}

function globalScopes(file: FileFacts, { names }: Inference): Scope[] {
  return [...names.declared(file.scope, GLOBAL_BLOCK).map((block) => block.members!), file.scope];
}

function moduleBlocks(file: FileFacts, { names }: Inference): readonly Declaration[] {
  return names.declared(file.scope, MODULE_BLOCKS);
}
