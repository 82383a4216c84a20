// A layout is a wrapper that is named after its folder, and a page asks for the wrappers of all the folders above it.
import type { Framework } from '../schema';

const APPLICATION = 'shared:application';
const CODE = '{js,ts}';
const PAGE = '{,@*}.svelte';
const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];
const OPTIONS = ['prerender', 'entries', 'ssr', 'csr', 'trailingSlash', 'config'];

const served = { router: APPLICATION, key: 'path', handler: 'self' };
const wrapper = { wraps: { by: 'self', name: 'path' }, explains: true } as const;

export const sveltekit: Framework = {
  name: 'sveltekit',
  channel: 'http',
  packages: ['@sveltejs/kit'],
  manifests: ['package.json'],
  configs: ['svelte.config.js', 'svelte.config.ts'],
  syntax: 'brackets',
  rules: [
    {
      file: `svelte.config.${CODE}`,
      containing: 'base',
      exports: ['default'],
      prefixes: { router: APPLICATION, key: 'options.kit.paths.base' },
      syntax: 'colons',
    },
    {
      file: `src/routes/(**)/+page${PAGE}`,
      exports: ['default'],
      roots: APPLICATION,
      serves: { ...served, kind: 'page' },
    },
    {
      file: `src/routes/(**)/+server.${CODE}`,
      exports: METHODS,
      roots: APPLICATION,
      serves: { ...served, method: 'member' },
    },
    { file: `src/routes/(**)/+server.${CODE}`, exports: ['fallback'], roots: APPLICATION, serves: served },
    {
      file: `src/routes/(**)/+page.server.${CODE}`,
      exports: ['actions'],
      roots: APPLICATION,
      serves: { ...served, method: 'POST' },
    },

    { file: `src/(routes/**/+page)${PAGE}`, exports: ['default'], wraps: { around: 'self', named: 'paths' } },
    { file: `src/(routes/**/+page){.server,}.${CODE}`, exports: ['load', ...OPTIONS], ...wrapper },
    { file: `src/(routes/**)/{+layout${PAGE},+error.svelte}`, exports: ['default'], ...wrapper },
    { file: `src/(routes/**)/+layout{.server,}.${CODE}`, exports: ['load', ...OPTIONS], ...wrapper },
    {
      file: `src/hooks{.server,}{,/index}.${CODE}`,
      exports: ['handle', 'handleFetch', 'handleError', 'reroute', 'transport'],
      wraps: { by: 'self' },
      explains: true,
    },
    {
      file: `src/hooks.client.${CODE}`,
      exports: ['handleError'],
      wraps: { by: 'self', name: 'PAGES' },
      explains: true,
    },
    { file: `src/routes/**/+page${PAGE}`, exports: ['default'], wraps: { around: 'self', named: 'PAGES' } },
  ],
};
