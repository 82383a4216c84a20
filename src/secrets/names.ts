// What the name of a variable, key or flag says about the value that it holds.
import { wordSet } from '../common/words';

/**
 * - `certain`: any value is a credential: `DB_PASS`, `apiKey`, `JWT_SECRET_PROD`.
 * - `likely`: a value is one unless it reads as words: `STRIPE_KEY`, or `token`, which parsers have too.
 * - `possible`: only a long random value is one: `key`, `signature`.
 */
export type Secrecy = 'certain' | 'likely' | 'possible';

/** Every name that has a secrecy matches. It spares the other names the cost of being split into words. */
export const NAME_HINT =
  /pass|pw|secret|token|key|cred|auth|salt|pepper|sig|cookie|session|mnemonic|(?:pat|sas)(?![a-z])/i;

/** A table whose own keys are the names of credentials: `secrets: { stripe: x }`. */
export const TABLE_OF_SECRETS = /(?:secrets|passwords|api[-_]?keys|tokens)$/i;

/** In a table of secrets, these keys describe a credential and are none. */
export const DESCRIBES =
  /(?:name|key|file|path|type|kind|id|user|description|label|title|source|target|environment|ref|mode|driver|provider|backend|region)$/i;

const MAX_NAME_LENGTH = 100;

const PASSWORD_WORD =
  /(?:password|passwd|passphrase|passcode|secret|pwd|pswd|(?:api|secret|access|private|master)key|(?:auth|access|api)token)$|^(?:(?:pg|db|smtp|store|key|admin|user|root|ssh|ftp|mail|require|master)?pass|(?:root|bind)?pw|passwords|masterauth|mnemonic)$/;
const LIKELY_WORDS = wordSet('token secrets credential credentials creds authorization salt pepper pat');
const POSSIBLE_WORDS = wordSet('keys tokens auth sig signature cookie session sessionid sas');
/** Before `key` or `token`, these leave no doubt. */
const CREDENTIAL_KINDS = wordSet(`
  api access auth secret private signing encryption master license licence account subscription hmac jwt
  refresh bearer oauth bot admin deploy`);
/** Before `key`, these make it the key of a table or a keyboard, or one that is meant to be known. */
const LOOKUP_KINDS = wordSet(`
  public pub publishable cache primary foreign sort partition storage row map object routing idempotency translation
  message context config setting preference property hot shortcut meta`);
/** Before `pass`, these make it a pass over some data, or the result of a test. */
const PASS_KINDS = wordSet('first second last next single multi render shadow low high band by should must will proxy');
/** After the secret word, these say which one it is: `JWT_SECRET_PROD`. */
const QUALIFIERS = wordSet(`
  prod production live dev development test testing stage staging local default fallback old new current previous
  primary secondary backup value val str string text plain plaintext raw bytes base b hex v admin root`);
/** After the secret word, these make it a fact about the credential: `PASSWORD_FILE`. */
const FACTS = wordSet(`
  file files filename path dir directory url uri endpoint name names field fields label header param parameter prefix
  suffix length len size type kind error errors message msg regex regexp pattern format policy ref arn algorithm
  method mode provider class hint placeholder title description help prompt template env var version ttl timeout mask`);

/** With one of these in its name, a number is a limit, an id or an error's code: `ERROR_INVALID_PASSWORD = 1326`. */
const NUMBER_KINDS = wordSet(`
  max min id idc ids idd er err error e status code result request event action type flag opt option menu invalid wrong bad
  incorrect missing weak expired no not need needs require reset change forgot`);
/** What the name of a form's field adds to the name of its value: `passwordInput`, `#password-confirmation`. */
const FIELD_WORDS = wordSet('field input box textbox el element locator selector confirm confirmation again repeat');

export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}

export function secrecyOf(name: string): Secrecy | undefined {
  if (name.length > MAX_NAME_LENGTH || !NAME_HINT.test(name)) return undefined;
  // An assembly's `PublicKeyToken`.
  if (/public_?key/i.test(name)) return undefined;
  const words = wordsOf(name);
  for (let index = words.length - 1; index >= 0; index--) {
    const secrecy = secrecyOfWord(words[index]!, words[index - 1]);
    if (!secrecy) continue;
    const following = words.slice(index + 1);
    if (following.some((word) => FACTS.has(word))) return undefined;
    if (following.every((word) => QUALIFIERS.has(word))) return secrecy;
    return secrecy === 'certain' ? 'likely' : 'possible';
  }
  return undefined;
}

/** Whether it names a table in which even a plain word is a credential. A table of tokens may be a parser's. */
export function holdsOnlySecrets(name: string): boolean {
  return TABLE_OF_SECRETS.test(name) && !/tokens$/i.test(name);
}

/** Whether a number under this name is a password. */
export function mayBeNumeric(name: string): boolean {
  return name !== '' && !wordsOf(name).some((word) => NUMBER_KINDS.has(word));
}

/** The credential that a variable, a label or a selector such as `input[name="password"]` stands for, if any. */
export function fieldNamedBy(text: string): string | undefined {
  if (text.length > MAX_NAME_LENGTH || !NAME_HINT.test(text)) return undefined;
  return (text.match(/[\w -]+/g) ?? [])
    .map((part) =>
      wordsOf(part)
        .filter((word) => !FIELD_WORDS.has(word))
        .join('_'),
    )
    .find((name) => secrecyOf(name) === 'certain');
}

/** Configuration has no parser's tokens and few lookup keys, so there `token` and `STRIPE_KEY` hold credentials. */
export function secrecyOfSetting(name: string): Secrecy | undefined {
  const secrecy = secrecyOf(name);
  return secrecy === 'likely' &&
    /(?:^|[^a-z])token$|Token$|^[A-Z\d_]+_(?:KEY|PAT)$/.test(name.replace(/TOKEN$/, 'Token'))
    ? 'certain'
    : secrecy;
}

function secrecyOfWord(word: string, previous: string | undefined): Secrecy | undefined {
  if (word === 'pass' && PASS_KINDS.has(previous ?? '')) return undefined;
  if (PASSWORD_WORD.test(word)) return 'certain';
  if ((word === 'key' || word === 'token') && CREDENTIAL_KINDS.has(previous ?? '')) return 'certain';
  if (word === 'keys' && CREDENTIAL_KINDS.has(previous ?? '')) return 'likely';
  if (word === 'key') return previous === undefined ? 'possible' : LOOKUP_KINDS.has(previous) ? undefined : 'likely';
  if (LIKELY_WORDS.has(word)) return 'likely';
  return POSSIBLE_WORDS.has(word) ? 'possible' : undefined;
}
