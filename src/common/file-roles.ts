const LOCK_FILE =
  /^(.+[.-]lock(\.(json|ya?ml))?|.+\.lockb|.+\.lockfile|npm-shrinkwrap\.json|go(\.work)?\.sum|pylock\..*toml)$/i;
const PROSE = /\.(md|mdx|markdown|rst|adoc|asciidoc)$/i;
const NOTICE =
  /^(readme|change(s|log)|history|news|release[-_]?notes|licen[cs]e|copying|notice|authors|contributors)(\.txt)?$/i;
const IN_DOCS = /(^|\/)(docs?|documentation|changelog\.d|\.changeset|newsfragments)\//i;
const DOC_ASSET = /(?<!requirements[^/]*)\.(txt|png|jpe?g|gif|svg|webp|pdf)$/i;
const CONFIGURATION =
  /(^\.|\.(jsonc?|json5|ya?ml|toml|ini|cfg|conf|xml|properties|env|gradle|gradle\.kts|csproj|props|targets|config|mod)$|^requirements.*\.txt$)/i;

export type FileRole = 'lockFile' | 'documentation' | 'configuration' | 'other';

/** What a file that is not indexed is for, going by its name. */
export function roleOf(path: string): FileRole {
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (LOCK_FILE.test(name)) return 'lockFile';
  if (PROSE.test(name) || NOTICE.test(name) || (IN_DOCS.test(path) && DOC_ASSET.test(name))) return 'documentation';
  return CONFIGURATION.test(name) ? 'configuration' : 'other';
}
