// Whether a value is a credential, given what its name says.
import { secrecyOf, wordsOf, type Secrecy } from './names';

/** A value is judged by its start, so that a long one costs no more than a short one. */
export const JUDGED_LENGTH = 200;

/** Where the real value is put in later: `${X}`, `{{ x }}`, `$(cmd)`, `{0}`, `%s`, `$X`. A default (`${X:-y}`) is a value. */
const HOLE =
  /\$?\{\{[^{}]*\}\}|\{%[^{}]*%\}|\$\{(?![\w.-]+:[-=]?[^-=?+}])[^{}]*\}|(?<!\$)[#%]?\{[\w.()[\]!' -]*\}|\$\([^()]*\)|%\(\w+\)s|%[sdvqr]\b|^%\w+%$|^@[\w.]+@$|^<[^<>]*>$|^\$(?:[A-Z_][A-Z\d_]*|[a-zA-Z_:]*(?:[pP]ass|[pP]w|[sS]ecret|[tT]oken|[kK]ey)\w*|\d)$/g;
/** Switches, types, permissions, versions, a protobuf field's number, and what is blanked out already. */
const NO_VALUE =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|required|optional|read|write|inherit|include|omit|same-origin|string|str|bytes|bool|boolean|int|number|any|x+|\[masked\]|[~^<>=]*\d+\.\d+\.[\dx]+|[^\p{L}\p{N}]{0,4}|[*.#•_=-]+|\d{1,3};|\\[nrt0]|.)$/iu;
const VARIABLE_NAME = /^[A-Z]+(?:_[A-Z]+)+$/;
const PATH_OR_URL = /^(?:\.\.?\/|\/[\w.-]+[/.]|~\/|[A-Z]:\\|(?:https?|file):\/\/|classpath:)/;
const SPEAKS_OF_CREDENTIALS = /^[A-Z][a-z]+ (?:.* )?(?:[pP]ass(?:word|phrase)|[sS]ecret|[tT]oken|[kK]ey)|[:?]$/;
/** Names with digits that are words to a programmer. */
const TECHNICAL_WORD =
  /utf-?\d+|base\d\d|sha-?\d+|md5|u?int(?:8|16|32|64|128|256)(?!\d)|float(?:16|32|64)|oauth\d|[il]1[08]n|x509|ipv\d|[her]s(?:256|384|512)|aes-?\d+|pkcs\d+|pbkdf2|argon2|win32|x(?:64|86)|v\d+\b/gi;
/** What stands before the credential in an `Authorization` header. */
const SCHEME = /^(?:Bearer|Basic|Token|ApiKey|Bot) /i;
const HEX_OR_UUID = /^(?:0x)?(?=.*\d)(?=.*[a-f])[\da-f-]{16,}$/i;

/** Random text changes between digits, capitals and small letters far more often than a name or a path does. */
export function looksRandom(text: string): boolean {
  const runs = text.match(/\d+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  return /[A-Za-z]/.test(text) && runs.length > text.replace(/[^A-Za-z\d]/g, '').length * 0.34;
}

/** Whether it reads as a password or a key and not as words: `hunter22`, `t0ken-value`, but not `utf8Decoder`. */
export function looksMadeUp(value: string): boolean {
  if (value.length < 7 || /\s/.test(value)) return false;
  // The second field of a form: `new_password2`.
  if (/^[a-z_-]+\d$/i.test(value) && secrecyOf(value)) return false;
  const plain = value.replace(TECHNICAL_WORD, '_');
  const parts = plain.split(/[-_./:,\\[\]()]/);
  if (PATH_OR_URL.test(value)) return parts.some((part) => part.length >= 16 && looksRandom(part));
  return (
    HEX_OR_UUID.test(value) ||
    /[A-Za-z]\d+[A-Za-z]|[A-Za-z][-_]?\d{4}/.test(plain) ||
    parts.some((part) => (part.length >= 7 && /\d/.test(part) && /[a-z]/i.test(part)) || isLongAndRandom(part))
  );
}

function isLongAndRandom(text: string): boolean {
  if (text.length < 16 || !/^[\w+/=-]+$/.test(text)) return false;
  const isSlug = /^[a-z\d]*[-_/][a-z\d_/-]*$/.test(text);
  return HEX_OR_UUID.test(text) || (!isSlug && looksRandom(text));
}

/** Whether a value only stands for one that comes from elsewhere. */
export function isPlaceholder(value: string): boolean {
  return NO_VALUE.test(value.slice(0, JUDGED_LENGTH).replace(HOLE, '').trim());
}

export function isCredential(secrecy: Secrecy, name: string, written: string): boolean {
  if (isPlaceholder(written)) return false;
  const whole = written.slice(0, JUDGED_LENGTH).trim();
  const value = whole.replace(HOLE, '');
  if (secrecy === 'possible') return isLongAndRandom(value);
  if (looksMadeUp(value.replace(SCHEME, ''))) return true;
  // A generated password can hold what looks like a placeholder, but then much is left without it.
  const isWrittenOut = value === whole || /^\S{8,}$/.test(value);
  return secrecy === 'certain' && isWrittenOut && !isLabel(name, value);
}

/** `PASSWORD = 'password'`, `apiKey: 'OPENAI_API_KEY'`, `password: 'Enter your password'`, `secret: '/run/db'`. */
function isLabel(name: string, value: string): boolean {
  if (VARIABLE_NAME.test(value) || PATH_OR_URL.test(value)) return true;
  if (/\s/.test(value) && SPEAKS_OF_CREDENTIALS.test(value)) return true;
  const [own, words] = [wordsOf(name), wordsOf(value)];
  return words.length > 0 && !/\d/.test(value) && words.every((word) => own.includes(word));
}
