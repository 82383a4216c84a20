/** In the order in which an import without an extension tries them. */
export const SOURCE_EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.cts', '.mjs', '.cjs', '.vue', '.svelte'];

export const isComponent = (path: string): boolean => /\.(vue|svelte)$/.test(path);

/** Whether types are written in comments. */
export const isJavaScript = (path: string): boolean => !/\.[cm]?tsx?$/.test(path);

export const isTestFile = (path: string): boolean =>
  /(^|\/)(tests?|__tests__|__mocks__|specs?|e2e)\/|[.-](test|spec|test-d|cy)\.\w+$|(^|\/)test\.\w+$/.test(path);

/** The export that stands for the whole module: `module.exports = x`, `export = x`. */
export const WHOLE_EXPORT = '=';
export const CALL_SIGNATURE = '()';
export const INDEX_SIGNATURE = '[]';

/** Keys under which a file offers what needs no import. */
export const Provided = {
  global: (name: string): string => `ts global ${name}`,
  /** `declare module 'name'`. */
  module: (name: string): string => `ts module ${name}`,
  /** An interface or namespace inside such a block, which may add to one declared elsewhere. */
  augmentation: (name: string): string => `ts augments ${name}`,
};

/** The names of the namespaces that hold `declare global` and `declare module` blocks. No identifier spells them. */
export const GLOBAL_BLOCK = '"global"';
export const MODULE_BLOCKS = '"modules"';
