// Which files Nuxt imports automatically, and under which names, going by its configuration and its folders.
import { camelCase, pascalCase, splitByCase } from 'scule';
import { append } from '../../../common/collections';
import { stringsIn } from '../../../common/config-formats';
import { folderOf, joinPath, type Project } from '../../../linker/tracking/project';
import { isUnder } from '../../../runners/paths';
import { configuredPath, isConfigObject, NOT_KNOWN } from './config-values';
import { baseOf, globsFrom } from './globs';
import { asObject, type Json } from './json';
import { staticConfigOf } from './static-config';

const CONFIG_NAMES = ['nuxt.config.ts', 'nuxt.config.js', 'nuxt.config.mjs'];
const SCRIPT = /(?<!\.d|\.test|\.spec)\.[cm]?[jt]sx?$/;
const COMPONENT = /(\.(client|server))?(\.global|\.island)*(?<!\.d|\.test|\.spec|\.stories)\.(vue|[jt]sx?|mjs)$/;
/** With one of these in `app/`, that folder holds the application, as in Nuxt 4. */
const SOURCE_FOLDERS = ['components', 'composables', 'utils', 'pages', 'layouts', 'plugins', 'middleware', 'assets'];

/** An application, or a layer that one extends. */
interface Layer {
  root: string;
  /** The folder of the application's own code. */
  source: string;
  config: Json;
  isRead: boolean;
}

interface Supplies {
  /** The files whose exports need no import. Those of the application come before those of its layers. */
  scripts: string[];
  /** By name, the file of each component. A component can have one for the browser and one for the server. */
  components: Map<string, string[]>;
  /** False if the configuration may name further folders. */
  isWhole: boolean;
}

/** The folders that hold a configuration of Nuxt's, the outermost first. */
function rootsOf(project: Project): Map<string, string> {
  return project.cached('nuxt roots', () => {
    const paths = CONFIG_NAMES.flatMap((name) => project.filesNamed(name)).sort((a, b) => a.length - b.length);
    return new Map(paths.map((path) => [folderOf(path), path]));
  });
}

/** What Nuxt supplies to a file, with a key that is the same for all files that get the same. Undefined outside Nuxt. */
export function suppliesFor(path: string, project: Project): (Supplies & { key: string }) | undefined {
  const roots = rootsOf(project);
  const around = roots.size ? [...roots.keys()].filter((root) => isUnder(path, root)) : [];
  if (!around.length) return undefined;
  // A layer's code runs as a part of the application that extends it.
  const own = around.at(-1)!;
  const root = around.find((each) => layersOf(each, project).some((layer) => layer.root === own))!;
  const isServer = layersOf(root, project).some((layer) => isUnder(path, serverFolderOf(layer, project)));
  const key = `nuxt ${isServer} ${root}`;
  return project.cached(key, () => {
    const layers = layersOf(root, project);
    const components = new Map<string, string[]>();
    for (const layer of isServer ? [] : layers)
      for (const [name, files] of componentsOf(layer, project)) if (!components.has(name)) components.set(name, files);
    const scripts = layers.flatMap((layer) => scriptsOf(layer, isServer, project));
    return { key, scripts, components, isWhole: layers.every(({ isRead }) => isRead) };
  });
}

function layersOf(root: string, project: Project): Layer[] {
  return project.cached(`nuxt layers ${root}`, () => {
    const roots = rootsOf(project);
    const found = new Set([root, ...[...roots.keys()].filter((each) => folderOf(each) === joinPath(root, 'layers'))]);
    const layers: Layer[] = [];
    for (const each of found) {
      const layer = layerAt(each, roots.get(each)!, project);
      layers.push(layer);
      const extended = stringsIn(layer.config.extends).map((written) => configuredPath(each, written));
      for (const other of extended) if (roots.has(other)) found.add(other);
    }
    return layers;
  });
}

function layerAt(root: string, path: string, project: Project): Layer {
  const value = staticConfigOf(path, project.text(path) ?? '', (other) => project.text(other));
  const config = asObject(value);
  const app = joinPath(root, 'app');
  const hasApp =
    project.hasFile(`${app}/app.vue`) || SOURCE_FOLDERS.some((name) => project.hasFolder(`${app}/${name}`));
  const source = typeof config.srcDir === 'string' ? configuredPath(root, config.srcDir) : hasApp ? app : root;
  const settings = [config.srcDir, config.components, config.imports, asObject(config.imports).dirs].flat();
  return { root, source, config, isRead: isConfigObject(value) && !settings.includes(NOT_KNOWN) };
}

/** Nuxt 3 has it among the sources, and Nuxt 4 at the root. */
function serverFolderOf({ root, source, config }: Layer, project: Project): string {
  if (typeof config.serverDir === 'string') return configuredPath(root, config.serverDir);
  return project.hasFolder(joinPath(source, 'server')) ? joinPath(source, 'server') : joinPath(root, 'server');
}

function pathIn({ root, source }: Layer, written: string): string {
  const [, alias, rest = written] = /^(~~|@@|~|@)\/(.*)/.exec(written) ?? [];
  return configuredPath(alias?.length === 2 ? root : source, rest);
}

function scriptsOf(layer: Layer, isServer: boolean, project: Project): string[] {
  const { root, source, config } = layer;
  const imports = asObject(config.imports);
  if (!isServer && imports.scan === false) return [];
  const hasStores = stringsIn(config.modules).includes('@pinia/nuxt');
  const own = isServer
    ? [
        joinPath(serverFolderOf(layer, project), 'utils/**'),
        ...stringsIn(asObject(asObject(config.nitro).imports).dirs).map((each) => configuredPath(root, each)),
      ]
    : [
        ...['composables', 'utils', ...(hasStores ? ['stores'] : [])].map((name) => joinPath(source, name)),
        ...stringsIn(imports.dirs).map((each) => pathIn(layer, each)),
      ];
  return [...own, joinPath(root, 'shared/utils'), joinPath(root, 'shared/types')].flatMap((pattern) => {
    if (SCRIPT.test(pattern) && project.hasFile(pattern)) return pattern;
    const isGlob = /[*{]/.test(pattern);
    const files = project.filesUnder(isGlob ? baseOf(pattern) : pattern).filter((path) => SCRIPT.test(path));
    // A folder stands for the files directly in it.
    return files.filter(
      isGlob && files.length ? globsFrom('', [pattern, `${pattern}/*`]) : (path) => folderOf(path) === pattern,
    );
  });
}

/** The name of a script's default export. */
export function defaultNameOf(path: string): string {
  const [name, folder] = path.replace(SCRIPT, '').split('/').reverse();
  return camelCase(name === 'index' ? (folder ?? name) : name!);
}

function componentsOf(layer: Layer, project: Project): Map<string, string[]> {
  const { components } = layer.config;
  const written = Array.isArray(components) ? components : asObject(components).dirs;
  const defaults = components === false ? [] : ['components/islands', 'components/global', 'components'];
  const folders = (Array.isArray(written) ? written : defaults)
    .map((each) => (typeof each === 'string' ? { path: each } : asObject(each)))
    .flatMap((each: Json) => (typeof each.path === 'string' ? { options: each, folder: pathIn(layer, each.path) } : []))
    // A file belongs to the deepest folder that is listed.
    .sort((a, b) => b.folder.split('/').length - a.folder.split('/').length);
  const found = new Map<string, string[]>();
  const taken = new Set<string>();
  for (const { folder, options } of folders) {
    for (const path of project.filesUnder(folder)) {
      if (!COMPONENT.test(path) || taken.has(path)) continue;
      taken.add(path);
      const between = path
        .slice(folder.length + 1)
        .replace(COMPONENT, '')
        .split('/');
      const file = between.pop()!;
      const isIndex = file.toLowerCase() === 'index';
      const prefix = stringsIn(options.prefix);
      if (options.pathPrefix !== false) append(found, nameOf([...prefix, ...between], isIndex ? '' : file), path);
      else append(found, nameOf(prefix, isIndex ? (between.at(-1) ?? '') : file), path);
    }
  }
  return found;
}

/** `base/form/Button` is `BaseFormButton`, and so is `base/form/FormButton`: what the file repeats counts once. */
function nameOf(folders: readonly string[], file: string): string {
  const wordsOf = (text: string): string[] => splitByCase(text).filter(Boolean);
  const [prefix, own] = [folders.flatMap(wordsOf), wordsOf(file)];
  const repeatsFrom = (start: number): boolean =>
    prefix.slice(start).every((word, index) => word.toLowerCase() === own[index]?.toLowerCase());
  const kept = prefix.findIndex((_, start) => repeatsFrom(start));
  return pascalCase([...(kept < 0 ? prefix : prefix.slice(0, kept)), ...own]);
}
