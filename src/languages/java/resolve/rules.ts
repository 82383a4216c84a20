// Java's rules for the linker (linker/rules.ts).
//
// A module is a package, and its members are the classes that files list in `provides`. `shop.Cart` is the class that a
// file provides under that name, the nearest if several do. A class that is missing from a workspace package is
// unresolved, since it may be generated, and a class of any other package is outside.
//
// Each overload is a symbol of its own, and the best fit wins, with Java's conversions as `conversion` scores them. A
// lambda fits a functional interface, whose one abstract method is looked up under the name `FUNCTIONAL_METHOD`.
import { Flag, type Expression, type FileFacts } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import type { Rules } from '../../../linker/rules';
import { Primitives } from '../../../linker/inference/numbers';
import { Fit } from '../../../linker/inference/assignability';
import { hasOutsideBase, unknownIfItHoldsWorkspaceType } from '../../../linker/inference/library-types';
import { nearest, type Project } from '../../../linker/tracking/project';
import {
  ABSENT,
  firstOf,
  found,
  foundType,
  OUTSIDE,
  UNRESOLVED,
  type Resolution,
} from '../../../linker/inference/resolution';
import { isBuiltin, NOTHING, union, UNKNOWN, type ModuleType, type Type } from '../../../linker/inference/types';
import { namedByText } from './named-by-text';
import { CONSTRUCTOR, FUNCTIONAL_METHOD, MODULE_EXPORTS, MODULE_PREFIX, primitive, Provided, qualify } from '../names';
import { isTestService } from '../manifests/services';
import { modulesUnusedBy } from '../manifests/unused-modules';
import { packages } from '../manifests/artifacts';

const WIDENING = ['byte', 'short', 'int', 'long', 'float', 'double'].map(primitive);
const PRIMITIVES = new Primitives(
  new Map([
    ...WIDENING.map((name, index) => [name, WIDENING.slice(index + 1)] as const),
    [primitive('char'), WIDENING.slice(2)],
    [primitive('boolean'), []],
  ]),
  primitive('int'),
);
const BOXES = new Map(
  Object.entries({
    Byte: 'byte',
    Short: 'short',
    Integer: 'int',
    Long: 'long',
    Float: 'float',
    Double: 'double',
    Character: 'char',
    Boolean: 'boolean',
  }).map(([box, keyword]) => [box, primitive(keyword)]),
);
const ROOT_METHODS = new Set(['equals', 'hashCode', 'toString']);

export const rules: Rules = {
  vocabulary: {
    root: 'Object',
    text: 'String',
    function: '_Method',
    tuple: '_Array',
    constructors: [CONSTRUCTOR],
    call: FUNCTIONAL_METHOD,
    index: '_item',
    iterate: ['iterator'],
    next: 'next',
    awaited: '_awaited',
    outside: '_Outside',
  },
  modules: {
    importsByUse: true,
    packages,
    resolve: resolveModule,
    namedByText,
    projectsUnusedBy: modulesUnusedBy,
    member: moduleMember,
    globalName,
  },
  members: {
    mixesStatics: true,
    hasImplicitReceiver: true,
    keepsMethodsApart: true,
    fallsBackOnIndex: false,
    lookUp: member,
  },
  inheritance: {
    inheritsConstructors: false,
    inheritsPrivateMembers: false,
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
    standsFor: (operator, operands) => (operator === 'either' ? operands : []),
    classNamedBy: (value) =>
      value.kind === 'typed' && value.type.kind === 'builtin' && value.type.name === 'Class'
        ? value.type.args[0]
        : undefined,
    conversion,
  },
  calls: {
    overloads: 'best',
    restTakesArray: true,
    checksLambdaShape: true,
    runsFunctionsByMethod: true,
    callbackRunners: String.raw`grouping\w+ comparing\w* nonematch ifpresent\w*`,
    calleeSpace: ({ form }) => (form === 'new' ? Flag.Type : Flag.Method),
    // `Name::new` has no arguments to choose a constructor by.
    applies: (_candidate, { form }) => form !== 'implied',
  },
};

function packageNamed(key: string): ModuleType {
  return { kind: 'module', key, file: undefined };
}

/** A specifier is a package, or the whole of an import: `shop.Cart` or `shop.*`. An import is unknown if it is missing. */
function resolveModule(specifier: string, _from: FileFacts, project: Project): Type {
  const [, holder, name] = /^(.+)\.(\*|\p{Lu}[^.]*)$/u.exec(specifier) ?? [];
  if (!holder || specifier.startsWith(MODULE_PREFIX) || !isUnderOwnPackage(holder, project))
    return packageNamed(specifier);
  const keys = name === '*' ? [Provided.package(holder)] : [Provided.type(specifier), Provided.prefix(specifier)];
  return keys.some((key) => project.providerPaths(key).length) ? packageNamed(specifier) : UNKNOWN;
}

/**
 * Whether a package is, or lies below, a workspace package. A class missing from it is generated or unindexed, and is
 * not a library's.
 */
function isUnderOwnPackage(name: string, project: Project): boolean {
  const segments = name.split('.');
  if (/^(javax?)?$/.test(segments[0]!)) return false;
  return segments.some(
    (_, index) => project.providerPaths(Provided.package(segments.slice(0, index + 1).join('.'))).length,
  );
}

function moduleMember(
  { key }: ModuleType,
  name: string,
  space: number,
  inference: Inference,
  isWildcard: boolean,
): Resolution {
  const { project, names, file } = inference;
  if (space === Flag.Method) return ABSENT;
  if (key.startsWith(MODULE_PREFIX))
    return firstOf(exportedPackages(key, inference), (each) =>
      moduleMember(packageNamed(each), name, space, inference, true),
    );
  const qualified = qualify(key, name);
  // Several source sets or modules may declare one class.
  const [path] = nearest(project.providerPaths(Provided.type(qualified)), file.path);
  const other = path === undefined ? undefined : project.facts(path);
  if (other)
    return names.follow(
      names.declared(other.scope, name).filter(({ kind }) => kind === 'class'),
      space,
    );

  const isStandard = /^java\b/.test(qualified);
  if (!isWildcard && (project.providerPaths(Provided.prefix(qualified)).length || (isStandard && /^[a-z]/.test(name))))
    return foundType(packageNamed(qualified));
  const builtin = isStandard ? names.builtin(name, space) : ABSENT;
  if (builtin.matches.length) return builtin;
  if (!isWildcard && isUnderOwnPackage(key, project)) return UNRESOLVED;
  // A library may add classes to a workspace package, but that is rare for a package whose names are all imported.
  return isWildcard && (/^[a-z]/.test(name) || project.providerPaths(Provided.package(key)).length) ? ABSENT : OUTSIDE;
}

/** The packages that `import module` brings: those of a module of the workspace, and of what it requires transitively. */
function exportedPackages(module: string, { project, names }: Inference): string[] {
  const specifiers = new Set([module]);
  for (const each of specifiers) {
    const files = each.startsWith(MODULE_PREFIX)
      ? project.providers(Provided.module(each.slice(MODULE_PREFIX.length)))
      : [];
    for (const { value } of files.flatMap(({ scope }) => names.declared(scope, MODULE_EXPORTS)))
      for (const item of value?.kind === 'tuple' ? value.items : [])
        if (item.kind === 'module') specifiers.add(item.specifier);
  }
  return [...specifiers].filter((each) => !each.startsWith(MODULE_PREFIX));
}

function globalName(name: string, space: number, _file: FileFacts, inference: Inference): Resolution {
  if (space === Flag.Method) return ABSENT;
  const builtin = inference.names.builtin(name, space);
  return builtin.matches.length ? builtin : moduleMember(packageNamed(''), name, space, inference, false);
}

function member(
  receiver: Type,
  name: string,
  space: number,
  ordinary: (receiver: Type) => Resolution,
  inference: Inference,
): Resolution {
  if (name === FUNCTIONAL_METHOD) return functionalMethod(receiver, inference);
  const resolution = ordinary(receiver);
  // `Name::new` may mean the constructor that the compiler adds.
  if (name === CONSTRUCTOR) return resolution === ABSENT ? OUTSIDE : resolution;
  if (resolution === ABSENT && space !== Flag.Type && hasOutsideBase(receiver, inference)) return UNRESOLVED;
  return space === Flag.Method ? unknownIfItHoldsWorkspaceType(resolution, receiver, inference) : resolution;
}

function functionalMethod(receiver: Type, { hierarchy, names }: Inference): Resolution {
  const type = hierarchy.apparent(receiver);
  if (type.kind !== 'instance' || !(type.shape.flags & Flag.Interface)) return ABSENT;
  for (const ancestor of hierarchy.ancestorsOf(type)) {
    if (ancestor.kind !== 'instance') continue;
    const scope = ancestor.shape.members!;
    const all = names
      .allNames(scope)
      .flatMap((name) => (ROOT_METHODS.has(name) ? [] : names.declared(scope, name, Flag.Method)));
    const abstract = all.filter(({ flags }) => flags & Flag.Bodiless && !(flags & Flag.Static));
    if (abstract.length)
      return abstract.length === 1 ? found({ declarations: abstract, args: ancestor.args, receiver }) : ABSENT;
  }
  return ABSENT;
}

function unboxed(type: Type): string | undefined {
  return (
    PRIMITIVES.nameOf(type) ??
    (type.kind === 'instance' && isBuiltin(type.shape) ? BOXES.get(type.shape.name) : undefined)
  );
}

function conversion(argument: Type, parameter: Type, inference: Inference): number | undefined {
  const [given, wanted] = [PRIMITIVES.nameOf(argument), PRIMITIVES.nameOf(parameter)];
  if (argument.kind === 'nothing') return wanted ? Fit.No : Fit.Subtype;
  if (wanted) {
    if (argument.kind !== 'instance' && argument.kind !== 'self')
      return argument.kind === 'function' || ('name' in argument && argument.name) ? Fit.No : undefined;
    const source = unboxed(argument);
    const fit = source ? PRIMITIVES.fit(source, wanted) : Fit.No;
    return given || fit === Fit.No ? fit : fit - Fit.Same + Fit.Converted;
  }
  if (!given) return undefined;
  if (parameter.kind === 'outside' && parameter.name) return Fit.No;
  const box = [...BOXES].find(([, name]) => name === given)![0];
  const fit = inference.assignability.of(inference.hierarchy.builtin(box), parameter);
  return fit <= Fit.Unknown ? fit : Math.ceil((fit * Fit.Converted) / Fit.Same);
}

function special(operator: string, operands: readonly Expression[], inference: Inference): Type {
  const { values, names } = inference;
  if (operator === 'method') {
    const resolution = names.resolve(operands[0]!, Flag.Method | Flag.Type);
    const type = resolution.matches[0] && values.ofMatch(resolution.matches[0]);
    return type?.kind === 'function' || type?.kind === 'class' ? type : UNKNOWN;
  }
  if (operator === 'service') {
    const [holder, name] = operands;
    return name?.kind === 'text' && isTestService(name.text, inference.project) ? values.of(holder!) : NOTHING;
  }
  const types = operands.map((operand) => values.of(operand));
  if (operator === 'maker') return types[0]!;
  if (operator === 'class') return { kind: 'class', instance: types[0]! };
  const numbers = types.map(unboxed);
  if (operator === 'either')
    return numbers.every(Boolean) && numbers[0] !== numbers[1] ? PRIMITIVES.promote(numbers, inference) : union(types);
  const text = types.find((type) => type.kind === 'instance' && type.shape.name === 'String');
  if (text) return text;
  return numbers.includes(primitive('double')) && operator !== 'sum'
    ? inference.hierarchy.builtin(primitive('double'))
    : PRIMITIVES.promote(numbers, inference);
}
