// React Router and Remix: tables of routes, and the two conventions that make routes of files.
import type { Framework, Rule } from '../../schema';

const APPLICATION = 'shared:application';
const CODE = '{js,jsx,ts,tsx,md,mdx}';
const ROUTER = '{react-router,react-router-dom,react-router-native}';
/** What runs or is shown for a page, and for the pages below it. */
const PARTS = [
  ...['loader', 'clientLoader', 'clientMiddleware', 'shouldRevalidate', 'headers', 'meta', 'links', 'handle'],
  ...['ErrorBoundary', 'errorElement', 'HydrateFallback', 'hydrateFallbackElement', 'Layout'],
];

const common = { channel: 'http', manifests: ['package.json'] } satisfies Partial<Framework>;

export const reactRouter: Framework = {
  ...common,
  name: 'react-router',
  packages: ['react-router', 'react-router-dom', 'react-router-native', '@react-router/dev'],
  syntax: 'colons',
  routeTables: {
    key: 'path',
    index: 'index',
    children: 'children',
    pages: ['Component', 'component', 'element', 'default'],
    guards: ['middleware'],
    wrappers: PARTS,
    methods: [
      { field: 'loader', method: 'GET', withoutPage: true },
      { field: 'action', method: 'POST' },
      { field: 'clientAction', method: 'POST' },
    ],
    loadedFields: ['lazy'],
    calls: [
      { api: '@react-router/dev/routes.route', key: 'arg0', module: 'arg1', children: 'arg3|arg2' },
      { api: '@react-router/dev/routes.index', module: 'arg0', isIndex: true },
      { api: '@react-router/dev/routes.layout', module: 'arg0', children: 'arg2|arg1' },
      { api: '@react-router/dev/routes.prefix', key: 'arg0', children: 'arg1' },
      { api: `${ROUTER}.createRoutesFromElements`, children: 'arg0' },
    ],
  },
  rules: [
    { call: `${ROUTER}.create{Browser,Hash}Router`, tabulates: { routes: 'arg0', prefix: 'arg1.basename' } },
    // Such a table may be rendered by the element of another route, whose path then stands before its own.
    { call: `${ROUTER}.useRoutes`, tabulates: { routes: 'arg0', mayBeNested: true } },
    { call: `${ROUTER}.{Routes,Switch}`, tabulates: { routes: 'arg0', mayBeNested: true } },
    {
      file: 'app/routes.{js,ts}',
      exports: ['default'],
      tabulates: { routes: 'self', root: './root', router: APPLICATION },
    },
    basename(),
  ],
};

function basename(): Rule {
  return {
    file: 'react-router.config.{js,ts}',
    containing: 'basename',
    exports: ['default'],
    prefixes: { router: APPLICATION, key: 'options.basename' },
    syntax: 'colons',
  };
}

/** The table may put the routes of the files below a prefix or another route, as `prefix('shop', await flatRoutes())` does. */
function prefixesInTable(): Rule[] {
  const table = { file: 'app/routes.{js,ts}', prefixes: { router: APPLICATION, key: 'unknown' } };
  const unless = { value: 'item', is: '{@react-router/dev/routes.*,(record)}' };
  return [
    { ...table, containing: 'basePath' },
    ...['call:prefix.arg1', 'call:route.arg2'].map((each) => ({ ...table, containing: 'flatRoutes', each, unless })),
  ];
}

/** @param modules The paths of the route modules below the folder `routes`, with the route's name marked. */
function fileRoutes(modules: string, nesting: 'dots' | 'plus'): Rule[] {
  const route = { file: `app/routes/${modules}.${CODE}`, except: '**/{.*,*.{server,client,test,spec}.*}', nesting };
  const root = `app/root.${CODE}`;
  const served = { router: APPLICATION, key: 'path', handler: 'self' };
  const wrapped = { around: 'self', named: 'paths' };
  return [
    basename(),
    ...prefixesInTable(),
    { ...route, exports: ['default'], roots: APPLICATION, serves: { ...served, kind: 'page' }, wraps: wrapped },
    { ...route, exports: ['default'], wraps: { around: 'self', named: 'PAGES' } },
    { ...route, exports: ['loader'], lacking: 'default', roots: APPLICATION, serves: { ...served, method: 'GET' } },
    { ...route, exports: ['action', 'clientAction'], roots: APPLICATION, serves: { ...served, method: 'POST' } },
    { ...route, exports: ['default', ...PARTS, 'middleware'], wraps: { by: 'self', name: 'path' }, explains: true },
    // Middleware runs for the loaders and actions below it too, and a layout does not. So it has names of its own.
    { ...route, under: 'middleware', exports: ['middleware'], wraps: { by: 'self', name: 'path' } },
    { ...route, under: 'middleware', exports: ['loader', 'action'], wraps: wrapped },
    { file: root, exports: ['default', ...PARTS], wraps: { by: 'self', name: 'PAGES' }, explains: true },
    { file: root, exports: ['middleware'], wraps: { by: 'self' }, explains: true },
  ];
}

export const fsRoutes: Framework = {
  ...common,
  name: 'react-router-fs-routes',
  packages: ['@react-router/fs-routes', '@remix-run/dev'],
  unlessPackages: ['remix-flat-routes'],
  configs: [],
  syntax: 'dollars',
  rules: fileRoutes('{(*),(*)/{route,index}}', 'dots'),
};

export const flatRoutes: Framework = {
  ...common,
  name: 'remix-flat-routes',
  packages: ['remix-flat-routes'],
  configs: [],
  syntax: 'dollars',
  rules: fileRoutes('({*,**+/*,**/{index,route,layout,page,_*,*.route}})', 'plus'),
};
