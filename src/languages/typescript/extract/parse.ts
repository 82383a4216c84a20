import type { Parse } from '../../language';
import type { SyntaxTree } from '../../../syntax/node';
import { templateCodeOf, type ComponentTree } from './components';
import { maskMarkup } from './components/markup';
import { isComponent } from '../files';

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** Valid code that the grammar rejects, each with a replacement of the same length that it accepts. */
const REPAIRS: [RegExp, (text: string) => string][] = [
  [/(?<=\bexport )type(?= +\*)/g, blank],
  [/(?<=\bimport )(defer|source)(?= +(\*|\w+ +from\b))/g, blank],
  [/(?<=\b(static|abstract|override|declare) )accessor(?= +[\w$#])/g, blank],
  [/\b(in out|in|out)(?= +[\w$]+\s*(,|>|=|extends\b))(?<=[<,]\s{0,40}(const )?(in out|in|out))/g, blank],
  [/(?<=\bfrom *['"][^'"\n]{1,200}['"] *)(with|assert) *\{[^{}]{0,200}\}/g, blank],
  // A member with an operator's name, after a line without a semicolon.
  [/(?<=^[ \t]{1,80})(in|instanceof)(?=\??(:|\(.{0,200}\):))/gm, (text) => '_'.repeat(text.length)],
  // An escape in a template literal type.
  [/\\[`$\\nt]/g, () => '__'],
  // The name's real text is still read, so `import('x')` is recognised in it.
  [/\bimport\((['"])[^'"\n]{1,200}\1\)(?=\s*[.>,])(?!\s*\.(then|catch)\b)/g, (text) => '$'.repeat(text.length)],
];

export async function parse(path: string, text: string, parseWith: Parse): Promise<SyntaxTree | ComponentTree> {
  const tree = await parseScript(path, text, parseWith);
  if (!isComponent(path)) return tree;
  return { ...tree, template: await templateCodeOf(path, text).finish((program) => parseWith('typescript', program)) };
}

async function parseScript(path: string, text: string, parseWith: Parse): Promise<SyntaxTree> {
  const hasJsx = isComponent(path) ? /<script[^>]*lang=["'][jt]sx/.test(text) : !/\.[cm]?ts$/.test(path);
  const grammar = hasJsx ? 'tsx' : 'typescript';
  const source = maskModuleTypes(maskUsing(isComponent(path) ? maskMarkup(text) : text));
  const tree = await parseWith(grammar, source === text ? undefined : source);
  if (!tree.errors.length) return tree;

  let repaired = endCallSignatures(
    REPAIRS.reduce((each, [pattern, replace]) => each.replace(pattern, replace), source),
    hasJsx,
  );
  if (hasJsx) repaired = maskAmpersands(repaired, tree.errors);
  if (repaired === source) return tree;
  const second = await parseWith(grammar, repaired);
  return second.errors.length <= tree.errors.length || second.errors[0]! > tree.errors[0]! ? second : tree;
}

/** `using r = open()` parses, without an error, as an assignment. */
function maskUsing(text: string): string {
  if (!text.includes('using ')) return text;
  return text.replace(/\b(await +)?using(?= +[\w$]+ *(=|:|of\b))/g, (match) => 'const'.padEnd(match.length));
}

/** `load<typeof import('x')>('x')` parses, without an error, as two comparisons. */
function maskModuleTypes(text: string): string {
  if (!text.includes('<typeof import(')) return text;
  return text.replace(/(?<=<typeof )import\((['"])[^'"\n]{1,200}\1\)(?=>\()/g, (match) => '$'.repeat(match.length));
}

/** Without a semicolon before it, a generic call signature reads as the type arguments of the line above. */
function endCallSignatures(text: string, hasJsx: boolean): string {
  const signatureStart = hasJsx ? /^\s+<[A-Z]\w*(,| extends |>\()/ : /^\s+<(\s*$|[\w$])/;
  let previous = '';
  const lines = text.split('\n').map((line) => {
    const code = line.trim();
    if (!code || /^(\/\/|\/\*|\*)/.test(code)) return line;
    const continues = /(=>|[(,=:|&?{;[<]|\b(return|extends|new|async|default))$/.test(previous);
    previous = code.replace(/\s\/\/.*$/, '').trimEnd();
    return !continues && signatureStart.test(line) ? `;${line.slice(1)}` : line;
  });
  return lines.join('\n');
}

/** A bare `&` in the text or in an attribute of JSX. */
function maskAmpersands(text: string, errors: readonly number[]): string {
  let result = text;
  for (const at of errors.slice(0, 200)) {
    const ampersand = /^[^\n&]{0,2}&+/.exec(result.slice(at, at + 8))?.[0];
    if (ampersand) result = result.slice(0, at) + ampersand.replaceAll('&', '_') + result.slice(at + ampersand.length);
  }
  return result;
}
