// Credentials that a name gives away in text without a grammar: strings, comments, scripts and documents.
// Connection strings, command lines and snippets of configuration are all found here.
import type { Range } from '../common/ranges';
import { NAME_HINT, secrecyOf, secrecyOfSetting, type Secrecy } from './names';
import { findInInserts } from './tables';
import { isCredential, isPlaceholder, JUDGED_LENGTH, looksMadeUp } from './values';

/** How a value follows its name. The first form that fits decides. */
interface Form {
  /** What must stand before the name. */
  before?: RegExp;
  /** The name itself. */
  name?: RegExp;
  /** From the end of the name to the value, or to its opening quote. */
  link: RegExp;
  /** What ends a value without quotes. */
  end: RegExp;
  /** The form is also that of a sentence, so a value without quotes may be the next word. */
  isLoose?: true;
}

const END_OF_WORD = /[\s"'`]|\\[nr"']/;
const FORMS: Form[] = [
  // ${PGPASS:-x}
  { before: /\$\{$/, link: /^:[-=]?(?![?+])|^[-=]/, end: /[}\n]/ },
  // <password>x</password>
  {
    before: /[<:]$/,
    link: /^(?: [^<>/\n]{0,100})?>(?:<!\[CDATA\[)?(?=[^<\n]{1,200}<\/|[^\n]{1,200}\]\]>)/,
    end: /<\/|\]\]>|\n/,
  },
  // name: DB_PASSWORD, value: x
  {
    before: /\b(?:name|key)\\?["']?\s{0,3}[=:]\s{0,3}\\?["']?$/i,
    link: /^\\?["']?[,\s]{1,80}\\?["']?value\\?["']? ?[=:] ?/i,
    end: /\n/,
  },
  // <key>ApiKey</key><string>x</string>
  { before: /<key>$/, link: /^<\/key>\s{0,80}<string>/, end: /[<\n]/ },
  // variable "db_password" { default = "x" }
  { before: /variable "$/, link: /^" \{[^}]{0,300}?\bdefault {0,20}= /, end: END_OF_WORD },
  // {{ .Values.password | default "x" }}
  { link: /^ \| default (?=")/, end: END_OF_WORD },
  // Markdown: **Password:** `x`, and | Password | x |
  { link: /^(?::\*\*|\*\*:) `?|^: `|^\*{0,2} {1,40}\| `?/, end: END_OF_WORD, isLoose: true },
  // Server=db;Password=two words;
  { before: /; ?$/, link: /^ ?= ?(?=[^;\n]{1,100};)/, end: /[;\n]/ },
  // ?token=x&page=2
  { before: /[?&]$/, link: /^=/, end: /[&#\s"'`<]/ },
  // password=x
  { link: /^=(?![=>])/, end: /[;\s"'`]|\\[nr"']|&\w+=/ },
  // "password": "x"
  { link: /^\\?["']?\]?[ \t]{0,40}(?:=>|[:?]=|={1,3}|:(?!:))[ \t]{0,40}/, end: END_OF_WORD, isLoose: true },
  // --password x
  { name: /^--?[a-z]/i, link: /^[ \t]{1,10}(?:\\\n\s{0,40})?(?![-|>&])/, end: END_OF_WORD },
  // The same as two items of a list.
  { name: /^--[a-z]/, link: /^["']?(?:, ?(?=["'][^-])|\n {0,40}- (?!["']?-))/, end: END_OF_WORD },
  // requirepass x, db.password x, LOGIN PASSWORD 'x'
  {
    before: /(?:^|\n) *$/,
    name: /^(?:\w+(?:pass|pw|auth)|[a-z]+[._A-Z].*)$/,
    link: /^[ \t]{1,40}(?=\S{1,200}(?:\n|$))/,
    end: END_OF_WORD,
  },
  { before: /\b(?:with|login|encrypted) $/i, link: /^ (?=\\?')/, end: END_OF_WORD },
  // ENV DB_PASSWORD x
  { before: /(?:^|\n)\s*(?:ENV|[Ss]et[Ee]nv|setx|#define) +$/, link: /^[ \t]{1,40}/, end: END_OF_WORD },
  // CREATE USER app PASSWORD 'x', the password is x
  { link: /^[ \t]{1,40}(?:is:? )?/, end: END_OF_WORD, isLoose: true },
];

/** Commands that take a password without naming it. The last group is the password. */
const COMMANDS = [
  /\bIDENTIFIED (?:WITH \w{1,40} )?BY \\?(["'])([^"'\n]{1,200}?)\\?\1/dgi,
  /\b(?:mysql\w{0,8}|mariadb)\b[^\n]{0,200}? ["']?-p["']?([^\s"']{1,200})/dg,
  /\b(?:sshpass|(?:docker|podman|az) login|mongo\w{0,8})\b[^\n]{0,200}? -p ["']?([^\s"']{1,200})/dg,
  /\becho (?:-n )?["']?([^\s"'|]{1,200})["']? ?\|[^\n]{0,200}? --password-stdin/dg,
  /\bredis-cli\b[^\n]{0,200}? ["']?-a(?:["'],)? ["']?([^\s"']{1,200})/dg,
  /\b(?:sqlcmd|bcp)\b[^\n]{0,200}? ["']?-P(?:["'],)? ["']?([^\s"']{1,200})/dg,
  /\bhtpasswd -\w{0,5}b\w{0,5} (?:\S{1,200} ){1,2}["']?([^\s"'|>&;]{1,200})/dg,
  /\becho ["']?[\w-]{1,40}:([^\s"'|]{1,200})["']? ?\| ?(?:sudo )?chpasswd/dg,
  /\bConvertTo-SecureString (?:-(?:String|AsPlainText|Force) ){0,3}["']([^"'\n]{1,200})/dgi,
  /\s(?:-u|--user)[ =]["']?[\w.@-]{1,100}:(?!\d+\s)([^\s"']{1,200})/dg,
];

/** A connection string's password in ODBC's braces, or in the doubled quotes of a verbatim C# string. */
const ENCLOSED_PASSWORD =
  /(?<![\w-])(?:pwd|password) ?= ?(?:\{(?!\{)((?:[^}\n]|\}\}){1,200})\}(?=[;"']|$)|""([^\s"][^"\n]{0,200})"")/dgim;
/** What opens a string of Python or C# in which braces hold code. */
const INTERPOLATING_QUOTE = /(?:\b(?:fr?|rf)|\$@?)["']{1,3}$/i;
/** In any other string, braces may still be filled in later: `{0}`, `{db_password}`. */
const FORMAT_FIELD = /^(?:\w{1,2}|%\w|\$.*|(?=.*(?:pass|pw|secret))[a-z_.[\]]+)$|^["']\s*[+.]/i;

const HINT = new RegExp(NAME_HINT.source, 'gi');
const NAME_CHARACTER = /[\w.-]/;
const OPENING_QUOTE = /^\\?["']/;
/** A value that is code, as in `connect(password=settings.pw)`. */
const REFERENCE =
  /^[&*]?[A-Za-z_][\w.]*[([<]|^(?:self|this|os|process|env|config|settings|req|request|options|args|var)\.|^[A-Za-z_.]+[,;)\]}]+$|^[[({]|^\$?\{\{|^\$\(/;

/** Looks at `text` from `from` up to `to`. */
export function findInText(text: string, from = 0, to = text.length): Range[] {
  const part = text.slice(from, to);
  const found: Range[] = [];
  HINT.lastIndex = 0;
  for (let hint; (hint = HINT.exec(part));) {
    let [start, end] = [hint.index, HINT.lastIndex];
    while (start > 0 && NAME_CHARACTER.test(part[start - 1]!)) start--;
    while (end < part.length && NAME_CHARACTER.test(part[end]!)) end++;
    const value = valueAfter(part, start, end);
    if (value) found.push(value);
    HINT.lastIndex = Math.max(end, value?.[1] ?? 0);
  }
  const isInterpolated = INTERPOLATING_QUOTE.test(text.slice(Math.max(0, from - 6), from));
  for (const { 1: braced, 2: quoted, indices } of part.matchAll(ENCLOSED_PASSWORD)) {
    const isValue = quoted ? !isPlaceholder(quoted) : !isInterpolated && !FORMAT_FIELD.test(braced!);
    if (isValue) found.push(indices![quoted ? 2 : 1]!);
  }
  for (const range of findInInserts(part)) found.push(range);
  if (/ ["']?-|identified |chpasswd|SecureString/i.test(part)) {
    for (const match of COMMANDS.flatMap((command) => [...part.matchAll(command)])) {
      if (!isPlaceholder(match.at(-1)!)) found.push(match.indices!.at(-1)!);
    }
  }
  return found.map(([start, end]) => [from + start, from + end]);
}

function valueAfter(text: string, nameStart: number, nameEnd: number): Range | undefined {
  const name = text.slice(nameStart, nameEnd);
  const named = /^[A-Z\d_]+$/.test(name) ? secrecyOfSetting(name) : secrecyOf(name);
  if (!named) return undefined;
  const before = text.slice(Math.max(0, nameStart - 20), nameStart);
  const after = text.slice(nameEnd, nameEnd + 2 * JUDGED_LENGTH);
  const form = FORMS.find(
    (each) => (each.before?.test(before) ?? true) && (each.name?.test(name) ?? true) && each.link.test(after),
  );
  if (!form) return undefined;

  const link = form.link.exec(after)![0];
  const quote = OPENING_QUOTE.exec(after.slice(link.length))?.[0] ?? '';
  const start = nameEnd + link.length + quote.length;
  const lengthIn = (rest: string): number => {
    const length = rest.search(quote ? closerOf(quote) : form.end);
    return length < 0 ? rest.length : length;
  };
  const ahead = text.slice(start, start + JUDGED_LENGTH);
  const value = ahead.slice(0, lengthIn(ahead));
  // `"password=" + value`: the quote ends a string and starts none.
  if (quote ? /^\s|^[+,.)%]\s|^[,;)]*$/.test(value) : REFERENCE.test(value)) return undefined;

  const isAssigned = /[=:]/.test(link);
  const endsLine = /^\s*$|^[ \t]*(?:\n|\\n|#)/.test(ahead.slice(value.length));
  const isSure = !form.isLoose || (quote ? isAssigned || name === 'PASSWORD' : isAssigned && endsLine);
  // "Use --password to log in", or "--password PASSWORD" in a usage line.
  const isFlagInSentence = form.name && !quote && /^(?:[a-z]+ [a-z]+ [a-z]+\b|[a-z]{1,3}\b|[A-Z]+\b)/.test(ahead);
  const secrecy: Secrecy = isSure && !isFlagInSentence ? named : named === 'certain' ? 'likely' : 'possible';
  if (!isAssigned && !isSure && (value.startsWith('-') || !looksMadeUp(value))) return undefined;
  if (form.isLoose && !quote && /^[a-z_]+(?:\.[a-z_]+)+$/i.test(value)) return undefined;
  if (!isCredential(secrecy, name, value)) return undefined;
  return [start, start + (value.length < JUDGED_LENGTH ? value.length : lengthIn(text.slice(start)))];
}

function closerOf(quote: string): RegExp {
  if (quote.length > 1) return /\\["']|\n/;
  return quote === '"' ? /(?<!\\)"|\n/ : /(?<!\\)'|\n/;
}
