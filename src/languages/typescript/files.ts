/** In the order in which an import without an extension tries them. */
export const SOURCE_EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.cts', '.mjs', '.cjs', '.vue', '.svelte'];

export const isComponent = (path: string): boolean => /\.(vue|svelte)$/.test(path);

/** Whether types are written in comments. */
export const isJavaScript = (path: string): boolean => !/\.[cm]?tsx?$/.test(path);

export const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);

/** Without what tells a bundler how to load the file: `loader!./file`, `./file?query`. */
export const withoutLoaders = (specifier: string): string => specifier.replace(/^.*!|\?.*$/g, '');

const ASSET =
  /\.(json[5c]?|p?css|s[ac]ss|less|styl|svg|png|jpe?g|gif|webp|avif|ico|mp[34]|wav|ogg|webm|pdf|woff2?|[ot]tf|eot|html|mdx?|txt|csv|xml|toml|ya?ml|sql|glsl|wasm|node|graphql|gql)$/;

export const isAsset = (specifier: string): boolean => ASSET.test(specifier);

/** The export that stands for the whole module: `module.exports = x`, `export = x`. */
export const WHOLE_EXPORT = '=';
/** The members of an object literal that is the whole export, under a name that no import spells. */
export const WHOLE_MEMBERS = '=.';
export const CALL_SIGNATURE = '()';
export const INDEX_SIGNATURE = '[]';

/** Keys under which a file offers what needs no import. */
export const Provided = {
  global: (name: string): string => `ts global ${name}`,
  /** Offered by each file that defines a global value. */
  anyGlobal: 'ts globals',
  /** Offered by each file that adds to a built-in's prototype. */
  prototypes: 'ts prototypes',
  /** `declare module 'name'`. */
  module: (name: string): string => `ts module ${name}`,
  /** An interface or namespace inside such a block, which may add to one declared elsewhere. */
  augmentation: (name: string): string => `ts augments ${name}`,
};

/** The names of the namespaces that hold `declare global` and `declare module` blocks. No identifier spells them. */
export const GLOBAL_BLOCK = '"global"';
export const MODULE_BLOCKS = '"modules"';
/** The same for what is added to a built-in's prototype. The value of each block is the name of that class. */
export const PROTOTYPE_BLOCKS = '"prototypes"';

/** The operators of `special` expressions, which `rules.ts` evaluates. */
export const Operator = {
  variants: 'variants',
  manualMock: 'manualMock',
  glob: 'glob',
  context: 'context',
  namedMembers: 'namedMembers',
  searchedObject: 'searchedObject',
  scripts: 'scripts',
  visibleModules: 'visibleModules',
  conditionalType: 'conditionalType',
  mappedType: 'mappedType',
  uniqueSymbol: 'uniqueSymbol',
} as const;
