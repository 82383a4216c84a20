// A layout is a wrapper that is named after its folder, and a page asks for the wrappers of all the folders above it.
import type { Framework } from '../../schema';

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
    { file: 'src/hooks.{js,ts}', exports: ['reroute'], rewrites: { url: true } },
    { call: '@sveltejs/kit/hooks.sequence', explains: true },
    // Loaders, actions and endpoints get a `fetch` of their own, as a member of their event.
    {
      call: '{?,@sveltejs/kit.*,*$types*}.fetch',
      requests: { key: 'arg0', method: 'arg1.method|GET', followsByDefault: true },
    },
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
    // A page may be only a `load`, which redirects.
    {
      file: `src/routes/(**)/+page{.server,}.${CODE}`,
      notBeside: '+page.svelte',
      exports: ['load'],
      roots: APPLICATION,
      serves: { ...served, kind: 'page' },
    },
    {
      file: `src/(routes/**)/+page{.server,}.${CODE}`,
      notBeside: '+page.svelte',
      exports: ['load'],
      wraps: { around: 'self', named: 'paths' },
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
