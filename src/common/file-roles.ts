const LOCK_FILE =
  /^(.+[.-]lock(\.(json|ya?ml))?|.+\.lockb|.+\.lockfile|npm-shrinkwrap\.json|go(\.work)?\.sum|pylock\..*toml)$/i;
const PROSE = /\.(md|markdown|rst|adoc|asciidoc)$/i;
const NOTICE =
  /^(readme|change(s|log)|history|news|release[-_]?notes|licen[cs]e|copying|notice|authors|contributors)(\.(txt|mdx?|markdown|rst|adoc))?$/i;
const IN_DOCS = /(^|\/)(docs?|documentation|changelog\.d|\.changeset|newsfragments)\//i;
const DOC_ASSET = /(?<!requirements[^/]*)\.(mdx|txt|png|jpe?g|gif|svg|webp|pdf)$/i;
/** Prose in these folders is a program's input or output: a template, a page of a site, a test's data. */
const IN_DATA =
  /(^|\/)(_?templates?|views|layouts|partials|pages|routes|prompts|resources|(__)?(fixtures?|snapshots?|tests?)(__)?|test[-_]?data)\//i;
const CONFIGURATION =
  /(^\.|\.(jsonc?|json5|ya?ml|toml|ini|cfg|conf|xml|properties|env|gradle|gradle\.kts|csproj|props|targets|config|mod)$|^requirements.*\.txt$)/i;

export type FileRole = 'lockFile' | 'documentation' | 'configuration' | 'other';

/** What a file that is not indexed is for, going by its name. */
export function roleOf(path: string): FileRole {
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (LOCK_FILE.test(name)) return 'lockFile';
  if (isDocumentation(path, name)) return 'documentation';
  return CONFIGURATION.test(name) ? 'configuration' : 'other';
}

function isDocumentation(path: string, name: string): boolean {
  const [docs, data] = [path.search(IN_DOCS), path.search(IN_DATA)];
  // The outer folder decides: `docs/templates/` is about templates, and `tests/docs/` is for tests.
  const isInDocs = docs >= 0 && (data < 0 || docs < data);
  if (isInDocs) return PROSE.test(name) || NOTICE.test(name) || DOC_ASSET.test(name);
  return NOTICE.test(name) || (PROSE.test(name) && data < 0);
}
