// The built-in frameworks and libraries, by ecosystem.
//
// An ecosystem's rules are loaded when they are first asked for. Loading them all would slow down each start of the
// engine and of a linker thread, while most workspaces have one or two languages and a warm command links nothing.
import { remember } from '../common/collections';
import { LANGUAGES } from '../languages/registry';
import type { Library } from './libraries/schema';
import type { Framework } from './schema';

export interface Ecosystem {
  frameworks: readonly Framework[];
  libraries: readonly Library[];
}

/* eslint-disable @typescript-eslint/no-require-imports */
/** By a manifest that the ecosystem's languages have. */
const MODULES: Readonly<Record<string, () => unknown>> = {
  'package.json': () => require('./models/node'),
  'pyproject.toml': () => require('./models/python'),
  'pom.xml': () => require('./models/java'),
  'go.mod': () => require('./models/go'),
  'Cargo.toml': () => require('./models/rust'),
  '.csproj': () => require('./models/csharp'),
  'composer.json': () => require('./models/php'),
  Gemfile: () => require('./models/ruby'),
  'CMakeLists.txt': () => require('./models/c'),
};
/* eslint-enable @typescript-eslint/no-require-imports */

const load = (manifest: string): Ecosystem => (MODULES[manifest]!() as { ecosystem: Ecosystem }).ecosystem;

const hasManifest = ({ runners, packageLists }: (typeof LANGUAGES)[number], name: string): boolean =>
  runners.manifest.test(name) || packageLists.some(({ paths }) => paths.test(name));

/** Whether rules with these `manifests` are for a language. A file that no language knows, as that of Bazel, may be for any. */
export function areForLanguage(manifests: readonly string[], language: string): boolean {
  return manifests.some((name) => {
    const owners = LANGUAGES.filter((each) => hasManifest(each, name));
    return !owners.length || owners.some(({ id }) => id === language);
  });
}

const byLanguage = new Map<string, Ecosystem>();

export function ecosystemOf(language: string): Ecosystem {
  return remember(byLanguage, language, () => {
    const manifest = Object.keys(MODULES).find((name) => areForLanguage([name], language));
    return manifest ? load(manifest) : { frameworks: [], libraries: [] };
  });
}

/** Loads every ecosystem. A broker's rules are in several of them, and are given once. */
export function allFrameworks(): Framework[] {
  return [...new Set(Object.keys(MODULES).flatMap((manifest) => load(manifest).frameworks))];
}

/** Loads every ecosystem. */
export function allLibraries(): Library[] {
  return Object.keys(MODULES).flatMap((manifest) => load(manifest).libraries);
}
