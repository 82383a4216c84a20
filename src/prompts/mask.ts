// Hides what looks like a credential before text goes to a model. Lines keep their numbers.

export const MASK = '[masked]';

/** Longer lines are generated or data. Clipping them first also bounds the time that the patterns take. */
const MAX_LINE_LENGTH = 400;

export interface Masking {
  isCode?: boolean;
  maxLength?: number;
}

const KNOWN_TOKEN = new RegExp(
  [
    /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
    /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|pypi-)[\w-]{20,}/,
    /\b(?:sk-|[sr]k_(?:live|test)_|xox[abeprs]-|AIza|ya29\.|SG\.)(?=[\w.-]*\d)[\w.-]{16,}/,
    /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
    /(?<=hooks\.slack\.com\/services\/)[\w/]+/,
    /(?<=\b(?:Bearer|Basic) )(?=[\w+/.~-]*[\d=])[\w+/.~-]{12,}=*/,
    /(?<=:\/\/[^\s/:@]{0,100}:)(?![$%{<])[^\s/@'"`]+(?=@)/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'g',
);

const SECRET_NAME = String.raw`(?:passw(?:or)?d|passphrase|pwd|secret|token|credentials?|(?:api|access|auth|private|secret|signing|encryption)[_-]?key)`;
/** Between a name and its value: `: Optional[str]`, `: string | null`, `: &'static str`, or Go's ` string`. */
const ANNOTATION = String.raw`\s*:\s*(?:&'static )?[\w&](?:[\w&.<>[\]]| \| )*|\s+string`;
/** `password = "..."`, `apiKey: '...'`, `token: str = "..."`, `"secret": "..."`, `getenv("TOKEN", "...")`. */
const QUOTED_SECRET = new RegExp(
  String.raw`(${SECRET_NAME}(?:["']\s*,|["']?\]?(?:${ANNOTATION})?\s*(?::=|=>|={1,3}|:|\|\||\?\?))\s*[a-z@$]{0,2})("{3}|'{3}|["'\x60])((?:\\.|(?!\2)[^\\]){4,})(\2|$)`,
  'gi',
);
const BARE_SECRET = new RegExp(String.raw`(${SECRET_NAME}["']?\s*[=:]\s*)(?![\s"'$[{])\S.*`, 'gi');
const LONG_RUN = /[A-Za-z0-9+/_-]{40,}={0,2}/g;
const KEY_BLOCK = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----/;
const KEY_BODY = /[A-Za-z0-9+/]{16,}={0,2}|[A-Za-z0-9+/]+={1,2}(?=\\n|["'`]?$)/g;

/** Random text changes between digits, capitals and small letters far more often than a name or a path does. */
function looksRandom(run: string): boolean {
  const parts = run.match(/\d+|[A-Z]+|[a-z]+/g) ?? [];
  return /\d/.test(run) && /[A-Z]/.test(run) && /[a-z]/.test(run) && parts.length > run.length * 0.45;
}

/** A parser's `token = 'comma'` or a message is not a secret, but any password is. */
function looksSecret(name: string, value: string): boolean {
  if (/^(?:\$?\{.*\}|<.*>|%.*)$/.test(value)) return false;
  if (name.includes(',')) return /^\S{8,}$/.test(value) && /\d/.test(value);
  return !/^token/i.test(name) || (/^\S{8,}$/.test(value) && /\d/.test(value)) || /^\S{20,}$/.test(value);
}

function maskLine(line: string, isCode: boolean, maxLength: number): string {
  const masked = line
    .slice(0, maxLength * 2)
    .replace(KNOWN_TOKEN, MASK)
    .replace(QUOTED_SECRET, (whole, name: string, quote: string, value: string, end: string) =>
      looksSecret(name, value) ? `${name}${quote}${MASK}${end}` : whole,
    )
    .replace(LONG_RUN, (run) => (looksRandom(run) ? MASK : run));
  const safe = isCode ? masked : masked.replace(BARE_SECRET, `$1${MASK}`);
  const isWhole = safe.length <= maxLength && line.length <= maxLength * 2;
  return isWhole ? safe : `${safe.slice(0, maxLength).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** The lines of a text, each masked and clipped when it is first read. */
export class MaskedLines {
  private readonly raw: string[];
  private readonly masked: (string | undefined)[] = [];

  /** @param isCode False for configuration, where values need no quotes. */
  constructor(
    text: string,
    private readonly isCode = true,
    private readonly maxLength = MAX_LINE_LENGTH,
  ) {
    this.raw = text.replace(/\n$/, '').split('\n');
    if (text.includes('PRIVATE KEY')) this.maskKeyBlocks();
  }

  get length(): number {
    return this.raw.length;
  }

  /** Counts from 1. */
  line(number: number): string {
    return (this.masked[number] ??= maskLine(this.raw[number - 1] ?? '', this.isCode, this.maxLength).trimEnd());
  }

  private maskKeyBlocks(): void {
    let isInKey = false;
    this.raw.forEach((line, index) => {
      const begins = KEY_BLOCK.test(line);
      const masked = isInKey || begins ? line.replace(KEY_BODY, MASK) : line;
      // Code that only names the marker has no key after it.
      const continues = begins || masked !== line || /^\W*(?:[\w-]+: .*)?$/.test(line);
      isInKey = (isInKey || begins) && continues && !line.includes('-----END');
      this.raw[index] = masked;
    });
  }
}

export function maskText(text: string, { isCode, maxLength }: Masking = {}): string {
  const lines = new MaskedLines(text, isCode, maxLength);
  return Array.from({ length: lines.length }, (_, index) => lines.line(index + 1)).join('\n');
}
