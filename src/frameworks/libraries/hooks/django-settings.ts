// `django.conf.settings` gives the variables of the module that DJANGO_SETTINGS_MODULE names.
//
// Which module that is can differ between the server, the tests and a command, so every one that the workspace's start-up
// files name counts. So do the modules beside it in a package `settings`, of which a deployment picks one.
import {
  Flag,
  type Declaration,
  type Expression,
  type FileFacts,
  type Scope,
  type SymbolFacts,
} from '../../../facts/facts';
import { languageOfFile } from '../../../languages/registry';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import type { Match, Resolution } from '../../../linker/inference/resolution';
import { optionsOf, union, type ModuleType, type Type } from '../../../linker/inference/types';
import type { NamedUse } from '../../../linker/libraries';
import { folderOf, type Project } from '../../../linker/tracking/project';
import { isUnder } from '../../../runners/paths';
import { dottedPathOf } from '../fields';

const STARTERS = [
  ...['manage.py', 'runtests.py', 'wsgi.py', 'asgi.py', 'celery.py'],
  ...['pytest.ini', 'tox.ini', 'setup.cfg', 'pyproject.toml'],
  ...['Makefile', 'Dockerfile', 'docker-compose.yml', 'compose.yaml'],
];
/** These lie in a package of the project that they start, and the other starters at its top. */
const IN_PACKAGE = /(^|\/)(wsgi|asgi|celery)\.\w+$/;
const NAMES_SETTINGS = /(?:DJANGO_SETTINGS_MODULE["'\]]*|--(?:ds|settings))\s*[,=: ]\s*["']?([A-Za-z_][\w.]*\w)/g;
/** Django copies only the names in upper case. */
const SETTING = /^[A-Z][A-Z\d_]*$/;
/** The settings in which the name of a module is imported. Elsewhere, such a name may be that of a logger. */
const IMPORTS_MODULES = /^(ROOT_URLCONF|INSTALLED_APPS|SESSION_ENGINE|\w+_APPS)$/;

interface Starter {
  /** The folder of the code that it starts. */
  folder: string;
  path: string;
  specifiers: string[];
}

function startersIn(project: Project): Starter[] {
  return project.cached('django starters', () => {
    const read = (path: string): Starter[] => {
      const specifiers = Array.from(project.text(path)?.matchAll(NAMES_SETTINGS) ?? [], (match) => match[1]!);
      const folder = IN_PACKAGE.test(path) ? folderOf(folderOf(path)) : folderOf(path);
      return specifiers.length ? [{ folder, path, specifiers }] : [];
    };
    const starters = STARTERS.flatMap((name) => project.filesNamed(name)).flatMap(read);
    // Any edit to a file that is read here links all readers of settings again, and conftest.py is edited often.
    const hasSettings = !starters.length && project.filesNamed('settings.py').length > 0;
    return hasSettings ? project.filesNamed('conftest.py').flatMap(read) : starters;
  });
}

function modulesOf(starters: readonly Starter[], from: FileFacts, project: Project): ModuleType[] {
  const modules = new Map<string, ModuleType>();
  for (const { path, specifiers } of starters) {
    for (const specifier of specifiers) {
      const named = languageOfFile(from).rules.modules.resolve(specifier, project.facts(path) ?? from, project);
      if (named.kind !== 'module') continue;
      if (named.file) modules.set(named.key, named);
      const folder = [named.key, folderOf(named.key)].find((each) => /(^|\/)settings$/.test(each));
      for (const sibling of folder && project.hasFolder(folder) ? project.filesUnder(folder) : []) {
        const file = folderOf(sibling) === folder && !sibling.endsWith('__init__.py') && project.facts(sibling);
        const key = sibling.replace(/\.\w+$/, '');
        if (file && file.language === from.language) modules.set(key, { kind: 'module', key, file });
      }
    }
  }
  return [...modules.values()];
}

/** The modules that may hold the settings with which a file runs. */
export function settingsFor(file: FileFacts, project: Project): Type | undefined {
  const starters = startersIn(project);
  if (!starters.length) return undefined;
  return project.cached(`django settings ${folderOf(file.path)}`, () => {
    const own = starters.filter(({ folder }) => isUnder(file.path, folder));
    const modules = modulesOf(own.length ? own : starters, file, project);
    return modules.length ? union(modules) : undefined;
  });
}

export class Settings {
  private variables: SymbolFacts[] | undefined;

  constructor(private readonly inference: Inference) {}

  /** Undefined if no module sets it, since Django or an application may have a default. */
  lookUp(modules: Type, name: string, space: number): Resolution | undefined {
    if (!SETTING.test(name)) return undefined;
    const byDeclaration = new Map<Declaration, Match>();
    // A module that sets a variable again often starts from the value that it has imported.
    for (const { file } of this.withImported(optionsOf(modules))) {
      for (const match of file ? this.inference.names.inScope(file.scope, name, space).matches : [])
        if (match.declarations[0]) byDeclaration.set(match.declarations[0], match);
    }
    return byDeclaration.size ? { matches: [...byDeclaration.values()], rest: 'absent' } : undefined;
  }

  valuesOf(name: string, file: FileFacts): { value: Expression; scope: Scope }[] {
    const modules = settingsFor(file, this.inference.project);
    const matches = (modules && this.lookUp(modules, name, Flag.Value)?.matches) ?? [];
    return declarationsOf(matches).flatMap(({ value, scope }) => (value ? { value, scope } : []));
  }

  /** The settings that the file which is being linked declares. Django, or any application, may read each of them. */
  ownVariables(): SymbolFacts[] {
    if (this.variables) return this.variables;
    const { file, project } = this.inference;
    const own = file.symbols.filter(({ kind, name }) => kind === 'variable' && SETTING.test(name));
    const starters = own.length ? startersIn(project) : [];
    const modules = starters.length
      ? project.cached(`all django settings ${folderOf(file.path)}`, () => modulesOf(starters, file, project))
      : [];
    return (this.variables = this.withImported(modules).some((module) => module.file === file) ? own : []);
  }

  /** The strings in those settings that name a class, a function or a module of the workspace. */
  dottedPaths(): NamedUse[] {
    const { file } = this.inference;
    if (!this.ownVariables().length) return [];
    return file.mentions.flatMap(({ text, from, at }): NamedUse | [] => {
      const meaning = from.kind === 'function' ? undefined : dottedPathOf(text, this.inference);
      if (!meaning || (meaning.module && !IMPORTS_MODULES.test(from.name))) return [];
      return { kind: 'references', from, at, name: text, ...meaning, isLinked: true };
    });
  }

  private withImported(modules: readonly Type[]): ModuleType[] {
    const { names, values } = this.inference;
    const all = new Map<string, ModuleType>();
    const add = (module: Type): void => void (module.kind === 'module' && all.set(module.key, module));
    modules.forEach(add);
    for (const { file } of all.values())
      for (const wildcard of (file && names.wildcardsOf(file.scope)) ?? []) add(values.of(wildcard));
    return [...all.values()];
  }
}
