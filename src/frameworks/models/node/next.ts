// A layout is a wrapper that is named after its folder, and a page asks for the wrappers of all the folders above it.
import type { Framework, Rule } from '../../schema';

const APPLICATION = 'shared:application';
const CODE = '{js,jsx,ts,tsx}';
const PAGE = '{js,jsx,ts,tsx,md,mdx}';
const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];
/** The exports that say how a segment is rendered and cached. */
const SEGMENT_OPTIONS = [
  ...['generateStaticParams', 'dynamic', 'dynamicParams', 'revalidate', 'fetchCache'],
  ...['runtime', 'preferredRegion', 'maxDuration'],
];
const METADATA = ['metadata', 'generateMetadata', 'viewport', 'generateViewport'];
const METADATA_ROUTES = { robots: 'robots.txt', sitemap: 'sitemap.xml', manifest: 'manifest.webmanifest' };
const PRIVATE = '{,src/}app/**/_*/**';
const NO_PAGES = '{,src/}pages/{api/**,_*,**/*.d.ts}';

const served = { router: APPLICATION, key: 'path', handler: 'self' } as const;
const wrapper = { wraps: { by: 'self', name: 'path' }, explains: true } satisfies Partial<Rule>;
const wrapped = { around: 'self', named: 'paths' };

export const next: Framework = {
  name: 'next',
  channel: 'http',
  packages: ['next'],
  manifests: ['package.json'],
  configs: ['next.config.js', 'next.config.mjs', 'next.config.ts', 'next.config.mts'],
  syntax: 'slots',
  rules: [
    { call: 'next/server.NextResponse.rewrite', rewrites: { url: true } },
    { file: 'next.config.*', containing: 'rewrites', rewrites: { url: true } },
    {
      file: 'next.config.{js,mjs,ts,mts}',
      containing: 'basePath',
      exports: ['default'],
      prefixes: { router: APPLICATION, key: 'options.basePath' },
      syntax: 'colons',
    },
    // An extension such as `page.tsx` changes which files are routes, and what their paths are.
    {
      file: 'next.config.{js,mjs,ts,mts}',
      containing: 'pageExtensions',
      exports: ['default'],
      each: 'options.pageExtensions',
      when: { value: 'item', is: '*.*' },
      prefixes: { router: APPLICATION, key: 'unknown' },
    },
    {
      file: '{,src/}{middleware,proxy}.{js,ts}',
      exports: ['middleware', 'proxy', 'default', 'config'],
      wraps: { by: 'self', around: APPLICATION, key: 'export:config.matcher', itemKey: 'item.source|item' },
      syntax: 'matcher',
      explains: true,
    },

    // The app router.
    {
      file: `{,src/}app/(**)/page.${PAGE}`,
      except: PRIVATE,
      exports: ['default'],
      roots: APPLICATION,
      serves: { ...served, kind: 'page' },
    },
    {
      file: `{,src/}app/(**)/route.${CODE}`,
      except: PRIVATE,
      exports: METHODS,
      roots: APPLICATION,
      serves: { ...served, method: 'member' },
    },
    { file: `{,src/}(app/**/page.${PAGE})`, except: PRIVATE, exports: ['default'], wraps: wrapped },
    {
      file: `{,src/}app/(**/route).${CODE}`,
      except: PRIVATE,
      exports: METHODS,
      wraps: { around: 'self', named: 'path' },
    },
    {
      file: `{,src/}(app/**)/{layout,template,loading,error,global-error,not-found,forbidden,unauthorized}.${CODE}`,
      except: PRIVATE,
      exports: ['default', ...METADATA, ...SEGMENT_OPTIONS],
      ...wrapper,
    },
    // What a slot shows where it has no page of its own is shown beside the pages of the folder that has the slot.
    { file: `{,src/}(app/**)/{@*/,}default.${CODE}`, except: PRIVATE, exports: ['default'], ...wrapper },
    { file: `{,src/}(app/**/page.${PAGE})`, except: PRIVATE, exports: [...METADATA, ...SEGMENT_OPTIONS], ...wrapper },
    { file: `{,src/}app/(**/route).${CODE}`, except: PRIVATE, exports: SEGMENT_OPTIONS, ...wrapper },

    ...Object.entries(METADATA_ROUTES).map(([name, path]) => ({
      file: `{,src/}app/${name}.{js,ts}`,
      exports: ['default'],
      roots: APPLICATION,
      serves: { ...served, key: `'${path}'`, method: 'GET' },
    })),

    // The pages router.
    {
      file: `{,src/}pages/{(**)/index,(**)}.${PAGE}`,
      except: NO_PAGES,
      exports: ['default'],
      roots: APPLICATION,
      serves: { ...served, kind: 'page' },
    },
    {
      file: `{,src/}pages/{(api/**)/index,(api/**)}.${CODE}`,
      exports: ['default'],
      roots: APPLICATION,
      serves: served,
    },
    { file: `{,src/}(pages/**).${PAGE}`, except: NO_PAGES, exports: ['default'], wraps: wrapped },
    { file: `{,src/}(pages)/{_app,_document,_error}.${CODE}`, exports: ['default', 'reportWebVitals'], ...wrapper },
    // The name has the file's extension, so that it is no folder's.
    { file: `{,src/}(pages/**.${PAGE})`, exports: ['default'], wraps: { around: 'self', named: 'path' } },
    {
      file: `{,src/}(pages/**.${PAGE})`,
      exports: ['getServerSideProps', 'getStaticProps', 'getStaticPaths', 'config'],
      ...wrapper,
    },
  ],
};
