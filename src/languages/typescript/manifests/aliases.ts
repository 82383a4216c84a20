// The aliases of bundlers, test runners and Deno, from their configuration.
import { stringsIn } from '../../../common/config-formats';
import { escapeRegExp } from '../../../common/strings';
import { folderOf, joinPath, type Project } from '../../../linker/tracking/project';
import { isUnder } from '../../../runners/paths';
import { regExpOf } from './config-library';
import { configuredPath, isConfigObject, WORKSPACE_ROOT } from './config-values';
import { asObject, readJson, type Json } from './json';
import { DENO_CONFIGS, dependenciesOf, packagesAround } from './packages';
import { staticConfigOf } from './static-config';

export interface Alias {
  /** The alias applies to the files below this folder. */
  scope: string;
  /** Where targets that are not absolute start. */
  folder: string;
  /** The part of a specifier that is replaced. */
  find: RegExp;
  /** Replacements, which may refer to groups of `find`. None if only running the configuration would tell. */
  targets: string[];
  /** A `search` folder is only tried, as `node_modules` is. A `test` alias does not hold in the program itself. */
  kind: 'build' | 'test' | 'search';
}

type AliasScope = Pick<Alias, 'scope' | 'folder'>;

const withEndings = (stems: string, endings: string): string[] =>
  stems.split(' ').flatMap((stem) => endings.split(' ').map((ending) => `${stem}.${ending}`));

/** Every file that imports a package records a lookup for each of these names, so only the usual ones are listed. */
const CONFIG_NAMES = [
  ...withEndings('vite.config vitest.config', 'ts js mts mjs'),
  ...withEndings('jest.config webpack.config', 'ts js mjs cjs'),
  ...withEndings('rollup.config rspack.config astro.config next.config', 'ts js mjs'),
  ...withEndings('svelte.config nuxt.config rsbuild.config', 'ts js'),
  ...withEndings('webpack.common webpack.base webpack.base.conf vue.config craco.config', 'js'),
  ...withEndings('babel.config', 'js cjs json'),
  'jest.config.json',
  '.babelrc',
];
/** A configuration without one of these words defines no alias, unless it imports another. */
const MAY_DEFINE_ALIASES =
  /alias|\bmodule(NameMapper|Paths|Directories|-resolver|s\b)|\bkit\b|srcDir|(from |require\()['"]\.(?!\/package\.json)/i;

/** The aliases that frameworks define by default. */
const CONVENTIONS = new Map<string, (config: Json) => Record<string, string[]>>(
  Object.entries({
    '@sveltejs/kit': ({ kit }: Json) => ({ $lib: [...stringsIn(asObject(asObject(kit).files).lib), './src/lib'] }),
    nuxt: ({ srcDir }: Json) => {
      const source = [...stringsIn(srcDir), './app', '.'];
      return { '~': source, '@': source, '~~': ['.'], '@@': ['.'], '#shared': ['./shared'] };
    },
    '@vue/cli-service': () => ({ '@': ['./src'] }),
    '@docusaurus/core': () => ({ '@site': ['.'] }),
  }),
);

/** The aliases that apply to a file, those of the nearest configuration first. */
export function aliasesFor(path: string, project: Project): Alias[] {
  return project.cached(`ts aliases ${folderOf(path)}`, () => {
    const { files, maps } = project.cached('ts alias files', () => ({
      files: CONFIG_NAMES.flatMap((name) => project.filesNamed(name)).map((each) => ({
        path: each,
        scope: scopeOf(each, project),
      })),
      maps: DENO_CONFIGS.flatMap((name) => project.filesNamed(name)),
    }));
    const around = files.filter(({ scope }) => isUnder(path, scope));
    const fromManifests = packagesAround(path, project).flatMap(({ folder, manifest }) =>
      project.cached(`ts aliases of package ${folder}`, () => {
        const own = around.filter((file) => folderOf(file.path) === folder).map((file) => configAt(file.path, project));
        return manifestAliases(manifest, Object.assign({}, ...own.map(asObject)) as Json, { scope: folder, folder });
      }),
    );
    return [
      ...maps.filter((each) => isUnder(path, folderOf(each))).flatMap((each) => importMapAliases(each, project)),
      ...around.flatMap((file) =>
        project.cached(`ts aliases of ${file.path}`, () => fileAliases(file.path, file.scope, project)),
      ),
      ...fromManifests,
    ]
      .filter(({ scope }) => isUnder(path, scope))
      .sort((a, b) => b.scope.length - a.scope.length);
  });
}

/** Where an alias sends a specifier: for each target, the path that it may be, and the package that it may be. */
export function applyAlias(
  { find, targets, folder }: Alias,
  specifier: string,
): { path: string; specifier?: string }[] {
  return targets.map((target) => {
    const written = specifier.replace(find, target);
    return { path: configuredPath(folder, written), specifier: /^[./]/.test(written) ? undefined : written };
  });
}

/** A configuration that is kept in a folder of its own serves the package around that folder. */
function scopeOf(path: string, project: Project): string {
  const folder = folderOf(path);
  const isApart =
    /(^|\/)\.?(configs?|build|webpack|scripts)$/.test(folder) && !project.hasFile(joinPath(folder, 'package.json'));
  return isApart ? folderOf(folder) : folder;
}

function configAt(path: string, project: Project): unknown {
  if (!/\.[cm]?[jt]s$/.test(path)) return readJson(path, project);
  return project.cached(`ts config ${path}`, () => {
    const text = project.text(path) ?? '';
    return MAY_DEFINE_ALIASES.test(text) ? staticConfigOf(path, text, (other) => project.text(other)) : undefined;
  });
}

function fileAliases(path: string, scope: string, project: Project): Alias[] {
  const config = configAt(path, project);
  if (/(^|\/)jest\.[^/]*$/.test(path)) return jestAliases(asObject(config), { scope, folder: folderOf(path) });
  return nestedAliases(config, '', { scope, folder: scope }, /(^|\/)vitest\.[^/]*$/.test(path) ? 'test' : 'build');
}

/** Tools keep `alias` at many places: under `resolve`, `test` or `kit`, in a plug-in's options, in each of several builds. */
function nestedAliases(value: unknown, key: string, origin: AliasScope, kind: Alias['kind']): Alias[] {
  if (key === 'alias' || key === 'resolveAlias' || key === 'entries') return tableAliases(value, origin, kind);
  if (Array.isArray(value)) {
    const roots = stringsIn(value[0])[0]?.endsWith('module-resolver') ? asObject(value[1]).root : undefined;
    return [...searchFolders(roots, origin), ...value.flatMap((each) => nestedAliases(each, '', origin, kind))];
  }
  if (!isConfigObject(value)) return [];
  const folder = typeof value.root === 'string' && !key ? configuredPath(origin.folder, value.root) : origin.folder;
  return [
    ...Object.entries(value).flatMap(([name, each]) =>
      nestedAliases(each, name, { ...origin, folder }, name === 'test' ? 'test' : kind),
    ),
    ...searchFolders(key === 'resolve' ? value.modules : undefined, origin),
  ];
}

/** `{ name: target }`, or a list of `{ find, replacement }`. */
function tableAliases(table: unknown, origin: AliasScope, kind: Alias['kind']): Alias[] {
  const rows = Array.isArray(table)
    ? table.map(asObject).map((row) => [row.find ?? row.name, row.replacement ?? row.alias])
    : Object.entries(asObject(table));
  return rows.flatMap(([name, target]) => {
    const find = typeof name === 'string' ? patternOf(name) : name;
    // With `false`, webpack leaves the module out.
    if (!(find instanceof RegExp) || target === false) return [];
    const targets = stringsIn(target).map((each) => each.replace(/\/\*$/, '').replace(/\\(\d)/g, '$$$1'));
    return { ...origin, find: new RegExp(find, find.flags.replace(/[gy]/g, '')), targets, kind };
  });
}

/** A name stands for itself and for all below it. In webpack a final `$` leaves only itself, and in Babel `^` starts a pattern. */
function patternOf(name: string): unknown {
  if (name.startsWith('^')) return regExpOf(name, '');
  if (name.length > 1 && name.endsWith('$')) return new RegExp(`^${escapeRegExp(name.slice(0, -1))}$`);
  return new RegExp(`^${escapeRegExp(name.replace(/\/\*$/, ''))}${name.endsWith('/') ? '' : '(?=/|$)'}`);
}

function searchFolders(folders: unknown, origin: AliasScope): Alias[] {
  const targets = stringsIn(folders).flatMap((each) => (each.includes('node_modules') ? [] : `${each}/`));
  return targets.length ? [{ ...origin, find: /^/, targets, kind: 'search' }] : [];
}

function jestAliases(config: Json, { scope, folder: home }: AliasScope): Alias[] {
  const folder = configuredPath(home, stringsIn(config.rootDir)[0] ?? '.');
  const origin = { scope, folder };
  const expanded = (paths: unknown): string[] =>
    stringsIn(paths).map((each) => each.replace('<rootDir>', `${WORKSPACE_ROOT}/${folder}/`));
  const mapped = Object.entries(asObject(config.moduleNameMapper)).flatMap(([pattern, targets]): Alias[] => {
    // Jest replaces the whole specifier, wherever in it the pattern matches.
    const find = regExpOf(`^.*?(?:${pattern}).*$`, '');
    return find instanceof RegExp ? [{ ...origin, find, targets: expanded(targets), kind: 'test' }] : [];
  });
  const projects = Array.isArray(config.projects) ? config.projects.filter(isConfigObject) : [];
  return [
    ...mapped,
    ...searchFolders([...expanded(config.modulePaths), ...expanded(config.moduleDirectories)], origin),
    ...projects.flatMap((each) => jestAliases(each, origin)),
  ];
}

/** `config` is what the configuration files beside the manifest say. */
function manifestAliases(manifest: Json, config: Json, origin: AliasScope): Alias[] {
  return [
    // The aliases of Parcel and of module-alias.
    ...[manifest.alias, manifest._moduleAliases].flatMap((table) => tableAliases(table, origin, 'build')),
    ...dependenciesOf(manifest).flatMap(([name]) => tableAliases(CONVENTIONS.get(name)?.(config), origin, 'build')),
    ...jestAliases(asObject(manifest.jest), origin),
  ];
}

/** Deno's `imports` and `scopes`, which may be in a file of their own. The longest name wins. */
function importMapAliases(config: string, project: Project): Alias[] {
  const [separate] = stringsIn(readJson(config, project).importMap);
  const path = separate === undefined ? config : joinPath(folderOf(config), separate);
  const { imports, scopes } = readJson(path, project);
  const folder = folderOf(path);
  const aliasesOf = (map: unknown, scope: string): Alias[] =>
    Object.entries(asObject(map))
      .sort(([a], [b]) => b.length - a.length)
      .flatMap(([name, target]) => tableAliases({ [name]: target }, { scope, folder }, 'build'));
  return [
    ...Object.entries(asObject(scopes)).flatMap(([scope, map]) => aliasesOf(map, joinPath(folder, scope))),
    ...aliasesOf(imports, folderOf(config)),
  ];
}
