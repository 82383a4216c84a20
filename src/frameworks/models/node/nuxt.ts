// The application's folders are in the project itself, in `app` or in `src`. Those of its server are Nitro's.
import type { Framework, Rule } from '../../schema';

const APPLICATION = 'shared:application';
const IN = '{,app/,src/}';
const PAGE = '{vue,js,jsx,mjs,ts,tsx}';
const CODE = '{js,mjs,ts}';
const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'];
/** A name that starts with a dash is ignored, and so are tests and stories. */
const IGNORED = '**/{-*,*.{spec,test,stories,d}.*}';

const ofDefault = { except: IGNORED, exports: ['default'] };

/** @param ending What stands between a handler's name and its extension. */
function serverRoutes(ending: string, method?: string): Rule {
  return {
    ...ofDefault,
    file: `{,src/}server/{(api/**)/index,(api/**),routes/(**)/index,routes/(**)}${ending}.${CODE}`,
    ...(!method && { except: `{${IGNORED},**.{${METHODS.join()}}.*}` }),
    roots: APPLICATION,
    serves: { router: APPLICATION, key: 'path', handler: 'self', ...(method && { method }) },
  };
}

/** A page may set its own paths. One that does not start with a slash is below that of its parent. */
const OWN_PATH = 'call:definePageMeta.arg0.path';
const ALIASES = 'call:definePageMeta.arg0.alias';

function page(key: string): Rule {
  return {
    ...ofDefault,
    file: `${IN}pages/{(**)/index,(**)}{.client,.server,}.${PAGE}`,
    roots: APPLICATION,
    serves: { router: APPLICATION, key, handler: 'self', kind: 'page' },
  };
}

export const nuxt: Framework = {
  name: 'nuxt',
  channel: 'http',
  packages: ['nuxt'],
  manifests: ['package.json'],
  configs: ['nuxt.config.ts', 'nuxt.config.js', 'nuxt.config.mjs'],
  syntax: 'brackets',
  rewrites: ['*event.{node.req.url,_path}'],
  rules: [
    {
      call: '{,#imports.,#app.,nuxt/app.,ofetch.}{$fetch,useFetch,useLazyFetch}',
      requests: { key: 'arg0', method: 'arg1.method|GET', base: 'arg1.baseURL', followsByDefault: true },
    },
    {
      file: `nuxt.config.${CODE}`,
      containing: 'baseURL',
      exports: ['default'],
      prefixes: { router: APPLICATION, key: 'options.app.baseURL' },
      syntax: 'colons',
    },
    { call: '{,#imports.,h3.}{defineEventHandler,eventHandler}', explains: true },
    serverRoutes(''),
    ...METHODS.map((method) => serverRoutes(`.${method}`, method.toUpperCase())),
    { ...ofDefault, file: `{,src/}server/middleware/**.${CODE}`, wraps: { by: 'self' }, explains: true },

    { ...page('path'), unless: { value: OWN_PATH } },
    { ...page(OWN_PATH), when: { value: OWN_PATH, is: '/*' }, syntax: 'colons' },
    { ...page('unknown'), when: { value: OWN_PATH }, unless: { value: OWN_PATH, is: '/*' } },
    { ...page('item'), each: ALIASES, when: { value: 'item', is: '/*' }, syntax: 'colons' },
    { ...page('unknown'), each: ALIASES, unless: { value: 'item', is: '/*' } },
    // A page wraps those in the folder of its own name.
    { ...ofDefault, file: `${IN}(pages/**).${PAGE}`, wraps: { around: 'self', named: 'paths' } },
    { ...ofDefault, file: `${IN}(pages/**).${PAGE}`, wraps: { by: 'self', name: 'path' } },
    { ...ofDefault, file: `${IN}pages/**.${PAGE}`, wraps: { around: 'self', named: 'PAGES' } },
    {
      ...ofDefault,
      file: `${IN}{{app,error}.vue,middleware/*.global.${CODE}}`,
      wraps: { by: 'self', name: 'PAGES' },
      explains: true,
    },

    // Layouts and named middleware stay exposed, since a template or the configuration can choose them too.
    { ...ofDefault, file: `${IN}pages/**.${PAGE}`, without: 'layout:', wraps: { around: 'self', named: 'LAYOUT' } },
    { ...ofDefault, file: `${IN}layouts/default.vue`, wraps: { by: 'self', name: 'LAYOUT' } },
    { ...ofDefault, file: `${IN}{layouts/(*).vue,middleware/(*).${CODE}}`, wraps: { by: 'self', name: 'path' } },
    { call: '{,#imports.}definePageMeta', wraps: { around: 'enclosing', named: 'arg0.layout' } },
    { call: '{,#imports.}definePageMeta', wraps: { around: 'enclosing', named: 'arg0.middleware' } },
  ],
};
