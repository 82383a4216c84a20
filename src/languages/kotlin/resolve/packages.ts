// The top level of packages. Classes are found as Java finds them, and functions, properties and aliases by their own keys.
import { Flag, type Declaration, type FileFacts } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { ABSENT, either, found, matchOf, OUTSIDE, type Resolution } from '../../../linker/inference/resolution';
import type { ModuleType } from '../../../linker/inference/types';
import { nearest } from '../../../linker/tracking/project';
import { Provided, qualify } from '../../jvm/names';
import { moduleMember, packageNamed } from '../../jvm/resolve/packages';
import { topLevelKey } from '../names';
import { isStandardName } from '../standard-names';

/** A name that nothing declares is a package if it starts like most packages do. */
const ROOT_PACKAGE = /^(?:javax?|jakarta|kotlinx?|androidx?|org|com|io|net)$/;

/** The prelude's functions that are in no package which every file imports. */
const NEEDS_IMPORT = /^(?:withLock|abs|floor|ceil|round|sqrt)$/;

const moduleOf = (path: string): string => /^(.*?)(?:^|\/)src\//.exec(path)?.[1] ?? '';

export function packageMember(
  module: ModuleType,
  name: string,
  space: number,
  inference: Inference,
  isWildcard: boolean,
  from = inference.file,
): Resolution {
  const own = topLevel(module.key, name, space, from, inference);
  const classSpace = space & (Flag.Type | Flag.Value);
  const type = moduleMember(module, name, classSpace || Flag.Type, inference, isWildcard);
  if (own.matches.length) return classSpace && type.matches[0]?.declarations.length ? either([type, own]) : own;
  if (type.matches.length) return classSpace ? type : ABSENT;
  if (/^kotlin\b/.test(module.key)) {
    const standard = inference.names.builtin(name, space);
    if (standard.matches.length) return standard;
  }
  const isOurs = inference.project.providerPaths(Provided.package(module.key)).length > 0;
  // A name that is imported in one space is not missing because another space lacks it.
  if (!isWildcard && inference.project.providerPaths(topLevelKey(qualify(module.key, name))).length) return ABSENT;
  return isWildcard ? (isOurs ? ABSENT : OUTSIDE) : type;
}

/** The functions, properties and aliases of a package, nearest first. Those of the user's own module hide all others. */
function topLevel(
  packageName: string,
  name: string,
  space: number,
  from: FileFacts,
  { project, names }: Inference,
): Resolution {
  const all = project.providerPaths(topLevelKey(qualify(packageName, name)));
  if (!all.length) return ABSENT;
  const declaredIn = (path: string): readonly Declaration[] => {
    const scope = project.facts(path)?.scope;
    const declarations = scope ? names.declared(scope, name, space) : [];
    return declarations.filter(
      ({ kind, flags }) => kind !== 'alias' && kind !== 'class' && (path === from.path || !(flags & Flag.Private)),
    );
  };
  const visible = all.filter((path) => declaredIn(path).length);
  const inModule = visible.filter((path) => moduleOf(path) === moduleOf(from.path));
  const paths = new Set([...visible.filter((path) => path === from.path), ...nearest(visible, from.path), ...inModule]);
  return paths.size ? found(matchOf([...paths].flatMap(declaredIn))) : ABSENT;
}

/** What every file sees without an import. */
export function globalName(name: string, space: number, _file: FileFacts, inference: Inference): Resolution {
  const standard = NEEDS_IMPORT.test(name) ? ABSENT : inference.names.builtin(name, space);
  // `kotlin` is an extension of a class, and a package.
  if (standard.matches.length && !ROOT_PACKAGE.test(name)) return standard;
  if (isStandardName(name)) return OUTSIDE;
  if (space === Flag.Method) return ABSENT;
  const root = moduleMember(packageNamed(''), name, Flag.Type, inference, false);
  return either([standard, root.matches[0]?.type ? root : ROOT_PACKAGE.test(name) ? OUTSIDE : ABSENT]);
}

/** The class of a `@JvmMultifileClass` has a part in each of its files. */
export function partsOf(
  shape: Declaration,
  nearby: readonly Declaration[],
  { project, names }: Inference,
): readonly Declaration[] {
  if (!(shape.flags & Flag.Partial && shape.flags & Flag.Bridge)) return nearby;
  const files = project.providers(Provided.type(qualify(packageOf(shape.scope.file, names), shape.name)));
  const parts = files.flatMap(({ scope }) => names.declared(scope, shape.name, Flag.Bridge));
  return parts.includes(shape) ? parts : nearby;
}

/** A file's own package is its last wildcard. */
export function packageOf({ scope }: FileFacts, names: Inference['names']): string {
  const own = names.wildcardsOf(scope)?.at(-1);
  return own?.kind === 'module' ? own.specifier : '';
}
