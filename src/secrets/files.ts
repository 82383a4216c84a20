// How a file is searched for credentials, going by its name.
import type { Format } from './formats';
import { SYNTAXES, type Syntax } from './tokens';

export type FileKind =
  | { kind: 'code'; syntax: Syntax }
  /** It exists to hold secrets or one machine's settings. With a format, its keys can be shown. */
  | { kind: 'secrets'; format: Format | undefined }
  | { kind: 'settings'; format: Format }
  | { kind: 'rows' }
  | { kind: 'text' };

function byExtension<T>(rows: [extensions: string, value: T][]): ReadonlyMap<string, T> {
  return new Map(rows.flatMap(([extensions, value]) => extensions.split(' ').map((each) => [each, value] as const)));
}

const CODE = byExtension([
  ['ts tsx mts cts js jsx mjs cjs', SYNTAXES.javascript],
  ['py pyi pyw pyx ex exs', SYNTAXES.python],
  ['rb rake ru gemspec jbuilder', SYNTAXES.ruby],
  ['go java cs kt kts scala swift c cc cpp cxx h hh hpp hxx inl ipp tpp m mm fs proto', SYNTAXES.c],
  ['rs', SYNTAXES.rust],
  ['php phtml', SYNTAXES.heredocs],
  ['groovy gradle dart', SYNTAXES.mixed],
]);
const FORMATS = byExtension<Format>([
  ['yaml yml', 'yaml'],
  ['json jsonc json5 tfstate', 'json'],
  ['toml', 'toml'],
  ['xml config csproj props targets pubxml resx settings runsettings plist', 'xml'],
  ['ini cfg conf cnf properties service', 'lines'],
]);

/** `application.yml.example` is read as `application.yml` is. */
const COPY_SUFFIX = /(?:\.(?:example|sample|template|tmpl|tpl|j2|dist|default|local|bak|backup|old|orig)|~)+$/;
const SECRETS_WITH_KEYS = new RegExp(
  `(?:^|/)(?:${[
    /\.env(?:rc|[._-][^/]*)?|[^/]*\.env|env\.(?:local|dev\w*|prod\w*|staging|test)|\.flaskenv|\.dev\.vars|\.envs?\/.*/,
    /\.(?:npmrc|pypirc|yarnrc\.yml|s3cfg|boto|my\.cnf|pg_service\.conf|dockercfg|terraformrc|databrickscfg)/,
    /[^/]*\.(?:tfvars(?:\.json)?|tfstate|kubeconfig|secrets?)|kubeconfig[^/]*|\.kube\/config|\.docker\/config\.json/,
    /(?:[^/]*[._-])?(?:secrets?|credentials?)(?:[._-][^/]*)?\.(?:ya?ml|json|toml|ini|properties|conf|cfg|txt)/,
    /\.?(?:secrets|credentials)|\.?secrets\/[^/]*\.(?:ya?ml|json|toml)|(?:key|keystore|signing)\.properties/,
    /service[-_]?account[^/]*\.json|auth\.json|local\.settings\.json|vault\.ya?ml/,
  ]
    .map(({ source }) => source)
    .join('|')})$`,
);
const SECRETS_WITHOUT_KEYS = new RegExp(
  `(?:^|/)(?:${[
    /[^/]*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|asc|gpg|ovpn|publishsettings|token|jwk)|id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*/,
    /[._]netrc|\.pgpass|pgpass\.conf|\.?ht(?:passwd|digest)|\.git-credentials|\.?secrets\/[^/.]*(?:\.txt)?/,
    /(?:[^/]*[._-])?(?:passwords?|passwd|pass|secret|token|api[-_]?key)\.txt|\.?(?:vault|db)[-_](?:pass(?:word)?|token)/,
  ]
    .map(({ source }) => source)
    .join('|')})$`,
);

export function kindOf(path: string): FileKind {
  const original = path.toLowerCase().replace(COPY_SUFFIX, '');
  const extension = /\.(\w+)$/.exec(original)?.[1] ?? '';
  const [syntax, format] = [CODE.get(extension), FORMATS.get(extension)];
  // `.env.py` is a program, and `.env.c` is not worth telling from one.
  if (syntax) return { kind: 'code', syntax };
  if (SECRETS_WITHOUT_KEYS.test(original)) return { kind: 'secrets', format: undefined };
  if (SECRETS_WITH_KEYS.test(original) || SECRETS_WITH_KEYS.test(path)) {
    return { kind: 'secrets', format: format && format !== 'xml' ? format : 'lines' };
  }
  if (extension === 'csv' || extension === 'tsv') return { kind: 'rows' };
  return format ? { kind: 'settings', format } : { kind: 'text' };
}

/** `locales/de.json`, `i18n/pt-BR/login.yml`, `messages_de.properties`. */
const TRANSLATIONS =
  /(?:^|\/)(?:(?:_?locales?|i18n|l10n|langs?|translations?)\/[a-z]{2}(?:[-_]\w{2,4})?(?:\/[^/]+)?\.(?:json|ya?ml|toml)|messages(?:_\w{2,5})?\.properties)$/i;

/** There the key `password` holds the word for it in some language. */
export function holdsTranslations(path: string): boolean {
  return TRANSLATIONS.test(path);
}

export function holdsSecrets(path: string): boolean {
  return kindOf(path).kind === 'secrets';
}
