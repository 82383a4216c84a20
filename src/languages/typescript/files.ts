// What the name of a file, or the specifier of an import, says about it.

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
