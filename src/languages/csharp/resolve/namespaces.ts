import { Flag, type Declaration, type Expression, type FileFacts } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { nearest, type Project } from '../../../linker/tracking/project';
import { ABSENT, firstOf, foundType, OUTSIDE, UNRESOLVED, type Resolution } from '../../../linker/inference/resolution';
import { UNKNOWN, type ModuleType, type Type } from '../../../linker/inference/types';
import { GLOBAL_USINGS, isRazorFile, OPEN_NAMESPACES, Provided, qualify } from '../names';
import { sdksOf } from '../manifests/msbuild';
import { librariesOf, projectsOf, projectUsings, visibleFrom } from '../manifests/projects';
import { componentsIn, componentsOf, importFilesOf, namespacesAround } from './razor-files';

/** Stands for any namespace of a library. */
export const OUTSIDE_NAMESPACE = namespaceNamed('<outside>');
const STANDARD_NAMESPACE = /^System(\.(Collections|Generic|Concurrent|ObjectModel|Linq|Text|Threading|Tasks))*$/;

function namespaceNamed(key: string): ModuleType {
  return { kind: 'module', key, file: undefined };
}

/** Resolves a namespace. It is unknown if a `using` should name something in the workspace, and does not. */
export function resolveModule(key: string, from: FileFacts, project: Project): Type {
  return isMissing(key, from.path, project) ? UNKNOWN : namespaceNamed(key);
}

/** Whether no file declares this name, although it starts with a namespace of the workspace and no library accounts for it. */
function isMissing(qualified: string, from: string, project: Project): boolean {
  const isDeclared = (key: string): boolean => project.providerPaths(key).length > 0;
  const segments = qualified.split('.');
  // Projects add to the platform's namespaces, so that their extension methods are found.
  if (segments.length < 2 || /^(System|Microsoft|Windows)$/.test(segments[0]!)) return false;
  if (componentsOf(project).namespaces.has(qualified)) return false;
  if (isDeclared(Provided.namespace(qualified)) || !isDeclared(Provided.namespace(segments[0]!))) return false;
  const prefixes = segments.map((_, index) => segments.slice(0, index + 1).join('.'));
  if (prefixes.some((each) => isDeclared(Provided.type(each)))) return false;
  const name = `${qualified.toLowerCase()}.`;
  return !librariesOf(from, project).some((each) => name.startsWith(`${each}.`) || `${each}.`.startsWith(name));
}

/** All parts of a partial type, or else the nearest type of that name. */
export function typesNamed(qualified: string, from: string, inference: Inference): readonly Declaration[] {
  const { project, names } = inference;
  const { files } = componentsIn(inference);
  const simpleName = files.size ? qualified.slice(qualified.lastIndexOf('.') + 1) : qualified;
  const inFile = (path: string): readonly Declaration[] => {
    const exports = project.facts(path)?.exports;
    return exports ? names.declared(exports, files.size && isRazorFile(path) ? simpleName : qualified) : [];
  };
  const written = project.providerPaths(Provided.type(qualified));
  const components = files.size ? files.get(qualified.replace(/`\d+$/, '')) : undefined;
  const all = components ? [...written, ...components.filter((path) => inFile(path).length)] : written;
  const paths = visibleFrom(all, from, project);
  const [closest] = nearest(paths, from).includes(from) ? [from] : nearest(paths, from);
  const own = closest === undefined ? [] : inFile(closest);
  return own.some(({ flags }) => flags & Flag.Partial)
    ? paths.flatMap(inFile).filter(({ flags }) => flags & Flag.Partial)
    : own;
}

export function namespaceMember(
  namespace: ModuleType,
  name: string,
  space: number,
  inference: Inference,
  isWildcard: boolean,
): Resolution {
  const { project, names, file } = inference;
  if (space === Flag.Method) return ABSENT;
  if (namespace === OUTSIDE_NAMESPACE) return OUTSIDE;
  const qualified = qualify(namespace.key, name);
  const types = typesNamed(qualified, file.path, inference);
  if (types.length) return names.follow(types, space);
  // `[Name]` asks for `NameAttribute`, but the class may be called just `Name`.
  const unsuffixed = name.endsWith('Attribute')
    ? typesNamed(qualified.slice(0, -'Attribute'.length), file.path, inference).filter(extendsAttribute)
    : [];
  if (unsuffixed.length) return names.follow(unsuffixed, space);
  const isDeclared =
    project.providerPaths(Provided.namespace(qualified)).length > 0 ||
    componentsIn(inference).namespaces.has(qualified);
  if (isDeclared || STANDARD_NAMESPACE.test(qualified)) return foundType(namespaceNamed(qualified));
  if (STANDARD_NAMESPACE.test(namespace.key))
    return isWildcard ? OUTSIDE : firstOf([names.builtin(name, space), OUTSIDE], (each) => each);
  if (isWildcard) return ABSENT;
  return isMissing(qualified, file.path, project) ? UNRESOLVED : OUTSIDE;
}

function extendsAttribute({ bases }: Declaration): boolean {
  const base = bases?.[0]?.type;
  return base !== undefined && 'name' in base && base.name.endsWith('Attribute');
}

/** What the namespaces around a Razor file hold, what the `global using` lines of the project bring, then the standard library. */
export function globalName(name: string, space: number, file: FileFacts, inference: Inference): Resolution {
  const { names, members, values } = inference;
  const around = firstOf(namespacesAround(file.path, inference.project), (key) =>
    namespaceMember(namespaceNamed(key), name, space, inference, true),
  );
  if (around.matches.length) return around;
  const files = file === inference.prelude ? [] : withGlobalUsings(file, inference.project);
  const own = firstOf(files, (other) =>
    firstOf([undefined, ...listed(other, GLOBAL_USINGS, inference)], (using) => {
      if (!using)
        return names.follow(
          names.declared(other.exports!, name, space).filter(({ kind }) => kind !== 'class'),
          space,
        );
      const opened = values.of(using);
      return opened.kind === 'module'
        ? namespaceMember(opened, name, space, inference, true)
        : members.lookUp(opened, name, space);
    }),
  );
  return firstOf(
    [
      own,
      file === inference.prelude ? ABSENT : throughProjectUsings(name, space, file, inference),
      names.builtin(name, space),
      space === Flag.Method || /^[a-z_]/.test(name) ? ABSENT : OUTSIDE,
    ],
    (each) => each,
  );
}

function throughProjectUsings(name: string, space: number, { path }: FileFacts, inference: Inference): Resolution {
  const { project, names, members, values } = inference;
  return firstOf(projectUsings(path, project), ({ target, alias }) => {
    if (alias !== undefined && alias !== name) return ABSENT;
    const type = names.follow(typesNamed(target, path, inference), Flag.Type);
    if (alias) return type.matches.length ? type : foundType(namespaceNamed(target));
    return type.matches.length
      ? members.lookUp(values.ofResolution(type), name, space)
      : namespaceMember(namespaceNamed(target), name, space, inference, true);
  });
}

/** The namespaces whose extension methods the file that is being linked can call. */
export function openNamespaces(inference: Inference): string[] {
  const { file, values } = inference;
  const usings = [
    ...listed(file, OPEN_NAMESPACES, inference),
    ...withGlobalUsings(file, inference.project).flatMap((other) => listed(other, GLOBAL_USINGS, inference)),
  ];
  const keyOf = (type: Type): string[] => {
    if (type.kind === 'class' && type.instance.kind === 'instance') return [namespaceOf(type.instance.shape.name)];
    return type.kind === 'module' ? [type.key] : [];
  };
  const ofProject = projectUsings(file.path, inference.project).flatMap(({ target, alias }) =>
    alias ? [] : typesNamed(target, file.path, inference).length ? namespaceOf(target) : target,
  );
  const around = namespacesAround(file.path, inference.project);
  return [...new Set([...usings.flatMap((using) => keyOf(values.of(using))), ...around, ...ofProject])];
}

function namespaceOf(qualified: string): string {
  return qualified.replace(/\.?[^.]*$/, '');
}

/** The packages, SDKs and namespaces that all files of a project may use without a `using` of their own. */
export function impliedImports(path: string, project: Project): string[] {
  const opened = withGlobalUsings({ path }, project).flatMap((file) => {
    project.read(file, GLOBAL_USINGS);
    const list = file.exports!.names.get(GLOBAL_USINGS)?.[0]?.value;
    return list?.kind === 'tuple' ? list.items.map(spellingOf) : [];
  });
  return [
    ...opened,
    ...projectUsings(path, project).map(({ target }) => target),
    ...librariesOf(path, project),
    ...projectsOf(path, project).flatMap((own) => sdksOf(own, project)),
  ];
}

function spellingOf(using: Expression): string {
  if (using.kind === 'special') return spellingOf(using.operands[0]!);
  if (using.kind === 'member') return qualify(spellingOf(using.object), using.name);
  return using.kind === 'name' ? using.name : '';
}

/** The files whose usings hold in this one too. */
function withGlobalUsings(file: Pick<FileFacts, 'path'>, project: Project): FileFacts[] {
  const paths = project.providerPaths(Provided.globalUsings);
  const own = paths.length ? projectsOf(file.path, project)[0] : undefined;
  const ofProject = paths.filter((path) => projectsOf(path, project)[0] === own);
  return [...importFilesOf(file.path, project), ...ofProject].flatMap((path) => project.facts(path) ?? []);
}

function listed(file: FileFacts, name: string, { names }: Inference): readonly Expression[] {
  const list = names.declared(file.exports!, name)[0]?.value;
  return list?.kind === 'tuple' ? list.items : [];
}
