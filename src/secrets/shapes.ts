// Credentials that show by their own shape, whatever stands around them.
// Each pattern is bounded, or can start only once in a run of characters, which keeps the search linear.
import type { Range } from '../common/ranges';
import { isPlaceholder, looksMadeUp, looksRandom } from './values';

const anyOf = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join('|');

/** The prefixes that services give their tokens. The tests hold these against secretlint's rules. */
const ISSUED_TOKEN = new RegExp(
  `(?<![A-Za-z0-9])(?:${anyOf([
    /(?:A3T[A-Z0-9]|AKIA|AGPA|AIDA|AROA|AIPA|ANPA|ANVA|ASIA)[A-Z0-9]{16}\b/,
    /(?:gh[pousr]_|npm_|hf_|gsk_|r8_|xai-|pplx-|lin_api_|shp(?:at|ca|pa|ss)_|do[opr]_v1_|whsec_|ntn_)[A-Za-z0-9]{20}[\w+/=]*/,
    /(?:github_pat_|gl(?:pat|ptt|rt|dt)-|pypi-Ag|dckr_pat_|GOCSPX-|sq0(?:atp|csp)-|sntry[su]_|gl(?:sa|c)_|hv[sb]\.)[\w-]{20,}/,
    /(?:sk-|[sr]k_(?:live|test)_|xox[abeoprs]-|xapp-|AIza|ya29\.|SG\.|PMAK-|AGE-SECRET-KEY-)(?=[\w.-]{0,100}\d)[\w.-]{16,}/,
    /(?:dapi|key-|SK)[\da-f]{32}\b|[\da-f]{32}-us\d\d?\b|\d{8,10}:AA[\w-]{33}|ops_ey[\w+/=]{40,}/,
    /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
    // Hashes of passwords, as crypt and Django write them.
    /\$(?:2[abxy]\$\d\d|apr1|[156y])\$[\w./$]{20,}|\$argon2\w*\$[\w=,+/$]{20,}|pbkdf2_sha\d+\$[\w+/=$]{20,}/,
  ])})`,
  'g',
);

/** In each, the first group is the credential. */
const IN_CONTEXT: [pattern: RegExp, isCredential: (value: string) => boolean][] = [
  [
    /(?:hooks\.slack\.com\/\w{1,20}|discord(?:app)?\.com\/api\/webhooks|office\.com\/webhookb2)\/([\w/@-]{16,})/dg,
    () => true,
  ],
  [/\b(?:[Bb]earer|Basic|[Tt]oken) ([\w+/.~-]{12,}=*)/dg, (value) => looksMadeUp(value) || value.endsWith('=')],
  // A password may hold `@` and `/`, so it runs to the last `@`. What starts like a port is one.
  [
    /:\/\/[^\s/:'"`[]{0,100}:(?!(?:\d{1,5}|\$?\{\w+\}|%[sd])[/?#])([^\s'"`]{1,200})@/dg,
    (value) => !isPlaceholder(value),
  ],
  [/:\/\/([\w-]{16,200}):?@/dg, looksMadeUp],
  // The data source names of Go's MySQL driver, and of Oracle.
  [/\w:([^\s'"`:]{1,100})@(?:tcp|unix)\(/dg, (value) => !isPlaceholder(value)],
  [/["'`=]\w{1,40}:([^\s'"`:/]{1,100})@\/\w/dg, (value) => !isPlaceholder(value)],
  [
    /(?:["'=]|sqlplus )\w{1,40}\/([^\s'"`/]{1,100})@(?:\/\/)?[\w.-]{1,100}:\d{4}\/\w/dg,
    (value) => !isPlaceholder(value),
  ],
  [/jdbc:oracle:\w{1,10}:\w{1,100}\/([^\s'"`]{1,100})@/dg, (value) => !isPlaceholder(value)],
  // A user and a password in one variable: `NEO4J_AUTH=neo4j/x`.
  [/_AUTH["']?[=:] ?["']?\w{1,40}[:/]([^\s"'`/]{1,100})(?![^\s"'`])/dg, (value) => !isPlaceholder(value)],
  // A form's password field that is filled in.
  [
    /<\w{1,40}(?=[^<]{0,300}?\stype=["']password["'])[^<]{0,300}?\s(?:value|defaultValue)=["']([^"'\n]{1,200})/dg,
    (value) => !isPlaceholder(value) && !/^[<{]/.test(value),
  ],
];

const LONG_RUN = /(?<![\w+/-])[\w+/-]{32,}={0,2}/g;
/** A lock file's checksum, a path with a commit's id in it, or a UUID. */
const PUBLIC_RUN = /^sha\d+-|\/[\da-f]{40}(?:\/|$)|^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** What stands before a checksum of go.sum, and before an image or a font that is written inline. */
const PUBLIC_LEAD = /(?: h1:|\b(?:image|font)\/[\w+-]+;base64,)$/;
const KEY_START = /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----/g;
/** What may stand between the lines of a key in source: quotes, `\n`, `+`, a comment's or a diff's mark, a header. */
const KEY_PART =
  /(?:\\[rn]|(?:Proc-Type|DEK-Info|Version|Comment): .*(?=\n)|[bru](?=["'])|(?!-----)[^A-Za-z0-9+/);\\]|\\\n|[+/](?=\/?[\s"'])){0,200}([A-Za-z0-9+/]+={0,2})/y;

export function findIssuedTokens(text: string): Range[] {
  return Array.from(text.matchAll(ISSUED_TOKEN), ({ 0: token, index }) => [index, index + token.length]);
}

export function findShapes(text: string): Range[] {
  const found = [...findIssuedTokens(text), ...findKeyBodies(text)];
  for (const [pattern, isCredential] of IN_CONTEXT) {
    for (const match of text.matchAll(pattern)) if (isCredential(match[1]!)) found.push(match.indices![1]!);
  }
  for (const { 0: run, index } of text.matchAll(LONG_RUN)) {
    const isMixed = /\d/.test(run) && /[A-Z]/.test(run) && /[a-z]/.test(run);
    if (!isMixed || !looksRandom(run) || PUBLIC_RUN.test(run)) continue;
    if (!PUBLIC_LEAD.test(text.slice(Math.max(0, index - 30), index))) found.push([index, index + run.length]);
  }
  return found;
}

/** Code that only names the marker has no key after it: a key starts with a long line, and only its last is short. */
function findKeyBodies(text: string): Range[] {
  const found: Range[] = [];
  KEY_START.lastIndex = 0;
  while (KEY_START.test(text)) {
    KEY_PART.lastIndex = KEY_START.lastIndex;
    for (let isFirst = true, part; (part = KEY_PART.exec(text)); isFirst = false) {
      const [end, isShort] = [KEY_PART.lastIndex, part[1]!.length < 16];
      if (isShort && isFirst) break;
      found.push([end - part[1]!.length, end]);
      KEY_START.lastIndex = end;
      if (isShort) break;
    }
  }
  return found;
}
