import { fileNameOf } from './strings';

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
const FIXTURE_FOLDER =
  /(^|\/)(_*([\w.]+[-_])?(fixtures?|templates?|snapshots?)([-_][\w.-]*)?|test[-_]?(data|cases|resources)|resources|baselines|[^/]*\{\{[^/]*)\//i;
/** Markdown in these folders is data even inside the manual, or under the name README. */
const MARKDOWN_DATA =
  /(^|\/)(content|_?posts|pages|_?templates?|(__)?(fixtures?|tests?)(__)?|test[-_]?data)\/.*\.(mdx?|markdown)$/i;
/** Settings of a CI service, a code host, a bot or an editor. A script in such a folder is still code. */
const IN_TOOL_FOLDER =
  /(^|\/)\.(github|gitlab|gitea|forgejo|circleci|buildkite|woodpecker|azure-pipelines|vscode|idea|zed|devcontainer)\/.*\.(ya?ml|jsonc?|json5|xml|iml|toml|code-snippets)$/i;
const TOOL_FILE = new RegExp(
  `^(${[
    // CI services and bots.
    /\.?(gitlab-ci|travis|appveyor|cirrus|drone|woodpecker|azure-pipelines|bitbucket-pipelines)\.ya?ml|Jenkinsfile/,
    /\.?(codecov|mergify|readthedocs|coderabbit)\.ya?ml|\.?renovate(rc)?(\.json5?)?/,
    // Git and the code host.
    /CODEOWNERS|\.(gitignore|mailmap|git-blame-ignore-revs)|\.pre-commit-config\.ya?ml|\.?lefthook\.ya?ml/,
    // Editors, formatters and linters.
    /\.editorconfig|.+\.code-workspace|\.(flake8|clang-format|clang-tidy|isort\.cfg)|\.?pylintrc|biome\.jsonc?/,
    /\.(prettier|eslint|stylelint|markdownlint|oxlint|commitlint|lintstaged|yamllint)(rc|ignore)?(\.(jsonc?|json5|ya?ml|toml))?/,
    /\.?(ruff|rustfmt|clippy|typos)\.toml|\.golangci\.(ya?ml|toml|json)|\.?cspell\.json|\.codespellrc/,
  ]
    .map(({ source }) => source)
    .join('|')})$`,
);
const CONFIGURATION =
  /(^\.|\.(jsonc?|json5|ya?ml|toml|ini|cfg|conf|xml|properties|env|gradle|gradle\.kts|csproj|props|targets|config|mod)$|^requirements.*\.txt$)/i;

export type FileRole = 'lockFile' | 'documentation' | 'tooling' | 'configuration' | 'other';

/** What a file that is not indexed is for, going by its name. */
export function roleOf(path: string): FileRole {
  const name = fileNameOf(path);
  if (LOCK_FILE.test(name)) return 'lockFile';
  if (isDocumentation(path, name)) return 'documentation';
  if ((IN_TOOL_FOLDER.test(path) || TOOL_FILE.test(name)) && !IN_DATA.test(path)) return 'tooling';
  return CONFIGURATION.test(name) ? 'configuration' : 'other';
}

/** Whether a change to the file can alter what the code does, even if no code is seen to read it. */
export function bearsOnCode(path: string): boolean {
  const role = roleOf(path);
  return role !== 'documentation' && role !== 'tooling';
}

function isDocumentation(path: string, name: string): boolean {
  if (MARKDOWN_DATA.test(path)) return false;
  const [docs, data] = [path.search(IN_DOCS), path.search(IN_DATA)];
  // The outer folder decides: `docs/templates/` is about templates, and `tests/docs/` is for tests.
  const isInDocs = docs >= 0 && (data < 0 || docs < data);
  if (isInDocs) return PROSE.test(name) || NOTICE.test(name) || DOC_ASSET.test(name);
  return NOTICE.test(name) || (PROSE.test(name) && data < 0);
}

/** Whether the file lies among samples or templates, which need not parse or load. */
export function isInFixtureFolder(path: string): boolean {
  return FIXTURE_FOLDER.test(path);
}

/** Whether the file is a README, a changelog or a licence. Many strings hold these names without meaning this file. */
export function isNotice(path: string): boolean {
  return NOTICE.test(fileNameOf(path));
}

export function isInTestFolder(path: string): boolean {
  return /(?:^|\/)_*(?:tests?|specs?|testdata|fixtures?)_*\//i.test(path);
}

/** Whether the file is a linter's or formatter's settings, written as code. Its globs say what to check, and read nothing. */
export function configuresLinter(path: string): boolean {
  return /(^|\/)((eslint|prettier|stylelint)\.config|\.(eslint|prettier|stylelint)rc)\.\w+$/.test(path);
}
