// The names that a file of a Nuxt application uses without importing them. ../manifests/nuxt.ts says which files have them.
import { append } from '../../../common/collections';
import type { FileFacts } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { ABSENT, either, firstOf, OUTSIDE, UNRESOLVED, type Resolution } from '../../../linker/inference/resolution';
import { Entry } from '../../../linker/tracking/outline';
import type { Project } from '../../../linker/tracking/project';
import { defaultNameOf, suppliesFor } from '../manifests/nuxt';

/**
 * What Vue, Nuxt and its server supply themselves. A module can supply any other name too, but that stays unresolved: only
 * a name that is absent can show that a composable of the workspace was renamed.
 */
const OF_NUXT = new RegExp(
  `^(${String.raw`
    ref shallowRef computed reactive shallowReactive readonly markRaw toRefs? toValue toRaw unref isRef h nextTick
    watch watch(Post|Sync)?Effect provide inject getCurrentInstance resolveComponent
    on(Before)?(Mount|Unmount|Update)(ed|d)? on(Activated|Deactivated|ErrorCaptured|ScopeDispose|NuxtReady|BeforeRoute(Leave|Update))
    define(Nuxt|Nitro)\w+ define(Async)?Component define(PageMeta|AppConfig|Store) (define(Cached)?E|e)ventHandler
    use(Lazy)?(Fetch|AsyncData) use(State|Route|Router|Cookie|Head|SeoMeta|NuxtApp|RuntimeConfig|AppConfig|Error|Slots|Attrs|TemplateRef|Id)
    useRequest(Headers|Event|URL|Fetch) navigateTo abortNavigation (create|show|clear)Error refreshNuxtData \$fetch
    read(Validated)?Body get(Validated)?(Query|RouterParams?) (get|set)(Cookie|Headers?) setResponse(Status|Headers?) sendRedirect
  `
    .trim()
    .split(/\s+/)
    .join('|')})$`,
);

/** Undefined if the file is not part of a Nuxt application. A component's name is in angle brackets. */
export function autoImported(name: string, space: number, from: string, inference: Inference): Resolution | undefined {
  const { project, names } = inference;
  const supplies = suppliesFor(from, project);
  if (!supplies) return undefined;
  const exportOf = (path: string, key: string): Resolution => {
    const exports = project.facts(path)?.exports;
    return exports ? names.inScope(exports, key, space) : UNRESOLVED;
  };
  const missing = supplies.isWhole ? ABSENT : UNRESOLVED;
  if (name.startsWith('<')) {
    const { components } = supplies;
    const files = components.get(name.slice(1, -1)) ?? components.get(name.slice(1, -1).replace(/^Lazy/, ''));
    return files ? either(files.map((path) => exportOf(path, 'default'))) : missing;
  }
  const { byName, barrels } = project.cached(`${supplies.key} exports`, () => exportsOf(supplies.scripts, project));
  const candidates = [...(byName.get(name) ?? []), ...barrels.map((path) => ({ path, key: name }))];
  const found = firstOf(candidates, ({ path, key }) => exportOf(path, key));
  return found.matches.length ? found : OF_NUXT.test(name) ? OUTSIDE : found.rest === 'absent' ? missing : found;
}

interface Exports {
  byName: Map<string, { path: string; key: string }[]>;
  /** The files with `export *`, whose names only a lookup can tell. */
  barrels: string[];
}

function exportsOf(paths: readonly string[], project: Project): Exports {
  const all: Exports = { byName: new Map(), barrels: [] };
  for (const file of paths.flatMap((path): FileFacts | [] => project.facts(path) ?? [])) {
    const { path, exports } = file;
    project.read(file, Entry.allNames(exports!));
    project.read(file, Entry.wildcards);
    for (const key of exports!.names.keys())
      append(all.byName, key === 'default' ? defaultNameOf(path) : key, { path, key });
    if (exports!.wildcards) all.barrels.push(path);
  }
  return all;
}
