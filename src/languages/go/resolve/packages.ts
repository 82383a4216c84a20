import { Flag, type Declaration, type FileFacts } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { folderOf, type Project } from '../../../linker/tracking/project';
import {
  ABSENT,
  either,
  firstOf,
  foundType,
  OUTSIDE,
  UNRESOLVED,
  type Resolution,
} from '../../../linker/inference/resolution';
import { UNKNOWN, type ModuleType, type Type } from '../../../linker/inference/types';
import { canBuildTogether, constraintIn, isInDefaultBuild } from './builds';
import { folderOfImport, isLibrary, isRequired } from '../manifests/modules';
import { FILES, IMPORTS, isExported, OWN_PACKAGE, PACKAGE, Provided } from '../names';

/** A workspace package is represented by one of its files. An outside package has its import path as its key. */
const packageOf = (file: FileFacts): ModuleType => ({ kind: 'module', key: file.path, file });
const isTest = ({ path }: FileFacts): boolean => path.endsWith('_test.go');

/** The standard packages of which the prelude describes something. */
const DESCRIBED = /^(golang\.org\/x\/exp\/)?(slices|maps|iter|cmp|sync|sync\/atomic|weak)$/;
const PREDECLARED =
  /^(append|cap|clear|close|complex|copy|delete|imag|len|make|new|nil|panic|print|println|real|recover)$/;

function packageNameOf(file: FileFacts, project: Project): string {
  project.read(file, PACKAGE);
  const name = file.scope.names.get(PACKAGE)?.[0]?.value;
  return name?.kind === 'text' ? name.text : '';
}

export function resolveModule(specifier: string, from: FileFacts, project: Project): Type {
  if (specifier === OWN_PACKAGE) return packageOf(from);
  const outside: Type = { kind: 'module', key: specifier, file: undefined };
  const folder = from.path.startsWith('<') ? undefined : folderOfImport(specifier, from.path, project);
  if (folder === undefined)
    return from.path.startsWith('<') || isLibrary(specifier, from.path, project) ? outside : UNKNOWN;
  // A script that a build tag leaves out may lie among the package's files.
  const file = project.cached(`go package ${folder}`, () => {
    const files = project.providers(Provided.folder(folder)).filter((each) => !isTest(each));
    return files.find((each) => packageNameOf(each, project) !== 'main') ?? files[0];
  });
  return file ? packageOf(file) : isRequired(specifier, from.path, project) ? outside : UNKNOWN;
}

/** Those of the files that are in the package of `member`. Test files are part of it for the tests beside them. */
function inPackage(
  files: readonly FileFacts[],
  member: FileFacts,
  { project, file }: Inference,
  inAnyBuild = false,
): FileFacts[] {
  const name = packageNameOf(member, project);
  const seesTests = isTest(member) || (isTest(file) && folderOf(file.path) === folderOf(member.path));
  const all = files.filter((each) => (seesTests || !isTest(each)) && packageNameOf(each, project) === name);
  const together = all.filter((each) => canBuildTogether(file, each, project));
  // A file may be used only under certain tags without stating them, so all files count if none builds with it.
  return together.length && !inAnyBuild ? together : all;
}

/** What the package of `member` declares under an entry. */
export function declaredInPackage(
  member: FileFacts,
  entry: string,
  inference: Inference,
  inAnyBuild = false,
): Declaration[] {
  const { project, names } = inference;
  const files =
    member === inference.prelude ? [member] : project.providers(Provided.inFolder(folderOf(member.path), entry));
  return inPackage(files, member, inference, inAnyBuild).flatMap(({ scope }) =>
    names.declared(scope, entry).filter(({ kind }) => kind !== 'alias'),
  );
}

/** Of an interface that is declared once for each build, the copy that uses bind to. The others override it. */
export function mainCopy(copies: readonly Declaration[], { project }: Inference): Declaration {
  return copies.find(({ scope }) => isInDefaultBuild(scope.file, project)) ?? copies[0]!;
}

function packageMember(member: FileFacts, name: string, space: number, inference: Inference): Resolution {
  const all = declaredInPackage(member, name, inference);
  const declarations =
    all.length > 1 && all.every(({ flags }) => flags & Flag.Interface) ? [mainCopy(all, inference)] : all;
  return declarations.length ? either(declarations.map((each) => inference.names.follow([each], space))) : ABSENT;
}

export function moduleMember(
  { key, file }: ModuleType,
  name: string,
  space: number,
  inference: Inference,
  isWildcard: boolean,
): Resolution {
  const { names } = inference;
  if (isWildcard && !isExported(name)) return ABSENT;
  if (!file) {
    const known = DESCRIBED.test(key) ? names.builtin(`${key.split('/').at(-1)}_${name}`, space) : ABSENT;
    return known.matches.length ? known : OUTSIDE;
  }
  return name === FILES ? filesOfPackage(file, inference) : packageMember(file, name, space, inference);
}

/** The files that come with the package of `member`. All its importers of one build get the same ones. */
function filesOfPackage(member: FileFacts, inference: Inference): Resolution {
  const { project, file } = inference;
  const folder = folderOf(member.path);
  const isBeside = folderOf(file.path) === folder;
  const list = (): Resolution => {
    const files = inPackage(project.providers(Provided.folder(folder)), member, inference);
    return either(files.filter((each) => !isTest(each)).map((each) => foundType(packageOf(each))));
  };
  return isBeside ? list() : project.cachedFor(member, `go files ${constraintIn(file, project)}`, list);
}

export function globalName(name: string, space: number, file: FileFacts, inference: Inference): Resolution {
  return firstOf(
    [
      () => packageMember(file, name, space, inference),
      () => importNamed(name, file, inference),
      () => (PREDECLARED.test(name) ? OUTSIDE : name.includes('_') ? ABSENT : inference.names.builtin(name, space)),
    ],
    (look) => look(),
  );
}

/** An import is known by its package's name, which for one from outside has to be guessed from its path. */
function importNamed(name: string, file: FileFacts, { names, project }: Inference): Resolution {
  const imports = names.declared(file.scope, IMPORTS);
  const byName = project.cached(`go imports ${file.path}`, () => {
    const guessed: [string, Type][] = [];
    const sure: [string, Type][] = [];
    for (const { value } of imports) {
      if (value?.kind !== 'module') continue;
      const type = resolveModule(value.specifier, file, project);
      const inside = type.kind === 'module' ? type.file : undefined;
      sure.push([inside ? packageNameOf(inside, project) : value.specifier.split('/').at(-1)!, type]);
      if (!inside) for (const guess of likelyNames(value.specifier)) guessed.push([guess, type]);
    }
    return new Map([...guessed, ...sure]);
  });
  const type = byName.get(name);
  return !type ? ABSENT : type.kind === 'module' ? foundType(type) : UNRESOLVED;
}

/** `yaml` for `gopkg.in/yaml.v3`, `isatty` for `go-isatty`, `chi` for `chi/v5`. */
function likelyNames(path: string): string[] {
  const last = path
    .replace(/[./]v\d+$/, '')
    .split('/')
    .at(-1)!;
  const words = last.split(/[-.]/).filter((word) => word !== 'go');
  return [words.join(''), ...words, last.replaceAll(/[-.]/g, '')];
}
