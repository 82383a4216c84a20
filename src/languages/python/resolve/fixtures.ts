// Where pytest finds fixtures, and which of them it runs without being asked.
import { member } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type FileFacts, type Name, type Scope } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { foldersAbove, joinPath } from '../../../linker/tracking/project';
import { ABSENT, firstOf, matchOf, type Resolution } from '../../../linker/inference/resolution';
import { declarationsIn } from '../../../facts/scopes';
import { NOTHING, UNKNOWN, type Type } from '../../../linker/inference/types';
import { pytestConfigs } from '../manifests/import-path';
import { entryPointModulesIn, patternTest, valuesOf } from '../manifests/pytest-config';
import { AUTOMATIC, fixtureName, PLUGINS } from '../names';
import { withStarImports } from './named-by-text';
import { ourModule } from './resolve-module';

/** Fixtures of common plugins, which a project configures by overriding them. Only the plugin asks for them. */
const PLUGIN_FIXTURE =
  /^(django_db_\w+|anyio_backend|event_loop(_policy)?|celery_\w+|vcr_\w+|browser_\w+_args|docker_\w+|base_url)$/;

type Options = ReadonlyMap<string, readonly string[]>;

/** The fixture that a test or another fixture asks for. A fixture may ask for the fixture that it overrides. */
export function fixtureFor([name, user, holder]: readonly Expression[], inference: Inference): Type {
  const { name: wanted, scope } = name as Name;
  const fixture = findFixture(
    wanted,
    scope.file,
    inference,
    user?.kind === 'declared' ? user.declaration : undefined,
    holder,
  );
  return fixture.matches.length ? inference.values.ofResolution(fixture) : UNKNOWN;
}

/** pytest looks in the class, the module, each `conftest.py` above, and then the plugins. */
function findFixture(
  name: string,
  file: FileFacts,
  inference: Inference,
  user?: Declaration,
  holder?: Expression,
): Resolution {
  const { names } = inference;
  const key = fixtureName(name);
  const unlessUser = (found: Resolution): Resolution =>
    found.matches[0]?.declarations.includes(user!) ? ABSENT : found;
  const inModule = ({ scope }: FileFacts): Resolution => {
    const own = names.inScope(scope, key, Flag.Value);
    if (own.matches.length) return unlessUser(own);
    const isImported = names.declared(scope, name)[0]?.kind === 'alias';
    const imported = isImported ? names.inScope(scope, name, Flag.Value) : ABSENT;
    return declarationsOf(imported.matches).some(({ kind }) => kind === 'function') ? unlessUser(imported) : ABSENT;
  };
  const lookups = [
    () => (holder ? unlessUser(names.resolve(member(holder, key), Flag.Value)) : ABSENT),
    () => firstOf([file, ...conftestsOf(file, inference)], inModule),
    () => firstOf(pluginsOf(file, inference), inModule),
  ];
  return firstOf(lookups, (look) => look());
}

/**
 * The functions that pytest runs for a file although the file does not call them. `imports` are the names that a test
 * file imports and never uses. The result is their union, so that a call of it is a call of each.
 */
export function runByPytest(imports: readonly Expression[], inference: Inference): Type {
  const { file, names } = inference;
  const options = optionsFor(file, inference);
  if (!file.isTest && !patternTest(options?.get('python_files') ?? [])(file.path)) return NOTHING;

  const automaticIn = (scope: Scope): readonly Declaration[] =>
    declarationsOf(names.follow(names.declared(scope, AUTOMATIC), Flag.Value).matches);
  const withSources = (each: FileFacts): FileFacts[] =>
    withStarImports({ kind: 'module', key: each.path, file: each }, inference).flatMap((module) => module.file ?? []);
  const modules = [...withSources(file).slice(1), ...pluginsOf(file, inference).flatMap(withSources)];
  const imported = imports.flatMap((name) => declarationsOf(names.resolve(name, Flag.Value).matches));
  const requested = [...(options?.get('usefixtures') ?? []), ...parametersOfCustomTests(file, options)];
  const declarations = [
    ...modules.flatMap(({ scope }) => automaticIn(scope)),
    ...imported.filter((each) => automaticIn(each.scope).includes(each)),
    ...requested.flatMap((name) => declarationsOf(findFixture(name, file, inference).matches)),
    ...overridingFixtures(file, inference),
  ];
  // This does not use `union`, which limits the number of options.
  const functions = [...new Set(declarations)].map((each) => inference.values.ofMatch(matchOf([each])));
  return functions.length ? { kind: 'union', options: functions } : NOTHING;
}

/** The fixtures of a conftest.py that override others. Fixtures further up then use the override without naming it. */
function overridingFixtures(file: FileFacts, inference: Inference): Declaration[] {
  if (!file.path.endsWith('conftest.py')) return [];
  const prefix = fixtureName('');
  return declarationsIn(file.scope).flatMap(({ name, value }) => {
    if (!name.startsWith(prefix) || value?.kind !== 'declared') return [];
    const fixture = name.slice(prefix.length);
    const overrides =
      PLUGIN_FIXTURE.test(fixture) || findFixture(fixture, file, inference, value.declaration).matches.length > 0;
    return overrides ? value.declaration : [];
  });
}

/** The extractor knows only the default names of tests, so it has not linked the fixtures of these. */
function parametersOfCustomTests(file: FileFacts, options: Options | undefined): string[] {
  const patterns = options?.get('python_functions') ?? (file.isTest ? [] : ['test']);
  const isGlobbed = patternTest(patterns);
  const isTest = ({ name, symbol }: Declaration): boolean =>
    symbol?.kind !== 'test' && (isGlobbed(name) || patterns.some((prefix) => name.startsWith(prefix)));
  const scopes = patterns.length ? [file.scope, ...file.classes.map(({ members }) => members!)] : [];
  const tests = scopes.flatMap(declarationsIn).filter((each) => each.signature && isTest(each));
  return [...new Set(tests.flatMap(({ signature }) => signature!.parameters.map(({ name }) => name)))];
}

function optionsFor({ path }: FileFacts, { project }: Inference): Options | undefined {
  const configs = pytestConfigs(project);
  return configs.size
    ? foldersAbove(path)
        .map((folder) => configs.get(folder))
        .find(Boolean)
    : undefined;
}

function conftestsOf({ path }: FileFacts, { project }: Inference): FileFacts[] {
  return foldersAbove(path).flatMap((folder) => project.facts(joinPath(folder, 'conftest.py')) ?? []);
}

/** The workspace's plugins that are loaded with a file: by `pytest_plugins`, the option `-p`, or an entry point. */
function pluginsOf(file: FileFacts, inference: Inference): FileFacts[] {
  const { names, project } = inference;
  return project.cachedFor(file, 'pytest plugins', () => {
    const addopts = optionsFor(file, inference)?.get('addopts') ?? [];
    const named = [
      ...valuesOf('-p', addopts),
      ...foldersAbove(file.path).flatMap((folder) => entryPointsIn(folder, inference)),
    ];
    const plugins = new Set(named.flatMap((name) => ourModule(name, file, project)?.file ?? []));
    const loaders = new Set([file, ...conftestsOf(file, inference), ...plugins]);
    for (const loader of loaders) {
      for (const { value } of names.declared(loader.scope, PLUGINS)) {
        const plugin = value?.kind === 'module' ? ourModule(value.specifier, loader, project)?.file : undefined;
        if (!plugin) continue;
        loaders.add(plugin);
        plugins.add(plugin);
      }
    }
    return [...plugins];
  });
}

/** The modules that the project in a folder registers as plugins. */
function entryPointsIn(folder: string, { project }: Inference): string[] {
  return project.cached(`py pytest11 ${folder}`, () => entryPointModulesIn(folder, (path) => project.text(path)));
}
