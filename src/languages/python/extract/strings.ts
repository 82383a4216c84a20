import type { StringLiteral } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { lastName, stringOf } from './syntax';

/** Stands for the part of a text that is only known when the program runs. It is also how a glob says so. */
export const HOLE = '*';
/** Stands for `__name__`. */
export const OWN_MODULE = '\0';

const JOINS_PATHS = /^(join|joinpath|Path|PurePath)$/;
/** Functions whose strings name loggers. A logger is named after a module, but does not load it. */
const NAMES_LOGGERS = /^(getLogger|get_logger|get_task_logger|getChild|assertLogs|assertNoLogs|at_level|set_level)$/;
const LOGGER_KEY = /^(logger|loggers|logger_name)$/;

/** String literals, by which a program may find a module, a symbol or a file. */
export class Strings {
  /** The text of the module's constants. A name that is assigned twice is a hole. */
  private readonly constants = new Map<string, string>();

  /** For each constant, the others that its text is made from. */
  private readonly sources = new Map<string, string[]>();
  /** The constants that were assigned more than once. */
  private readonly reassigned = new Set<string>();
  private constantsRead: Set<string> | undefined = undefined;

  constructor(private readonly x: Extractor) {}

  /** Reports a string, or several that stand side by side. */
  literal(node: SyntaxNode, written?: StringLiteral): void {
    // Without a hole, an escape, a prefix or a second part, the literal's text is what stands between its quotes.
    const isPlain = isPlainString(written) && written.text.length === node.end - node.start - 2;
    if (!namesLogger(node)) this.mention(isPlain ? written.text : this.textOf(node), node, written);
  }

  noteConstant(name: string, value: SyntaxNode): void {
    if (this.constants.has(name)) this.reassigned.add(name);
    this.sources.set(name, this.constantsIn(value));
    this.constants.set(name, this.constants.has(name) ? HOLE : this.textOf(value));
  }

  /** The constants that an expression's text is put together from, directly or not. */
  constantsIn(node: SyntaxNode | undefined): string[] {
    const read = (this.constantsRead = new Set<string>());
    this.textOf(node);
    this.constantsRead = undefined;
    return [...read];
  }

  /** Whether the file binds a constant's name more than once, in any way. It is known only at the end of the file. */
  isRebound(name: string): boolean {
    return this.reassigned.has(name) || (this.x.facts.file.scope.names.get(name)?.length ?? 0) > 1;
  }

  /** The text of an expression, as far as it is put together from literals and the module's constants. */
  textOf(node: SyntaxNode | undefined): string {
    switch (node?.type) {
      case 'string':
      case 'concatenated_string':
        return node.children.map((part) => this.textOf(part)).join('');
      case 'string_start':
      case 'string_end':
        return '';
      case 'string_content':
        return node.text;
      case 'interpolation':
      case 'parenthesized_expression':
        return this.textOf(node.children[0]);
      case 'binary_operator':
        // Only one level, so that a long sum takes no deep recursion.
        return node.has('+') && node.child('left')?.type !== 'binary_operator'
          ? this.textOf(node.child('left')) + this.textOf(node.child('right'))
          : HOLE;
      case 'identifier':
        return node.text === '__name__' ? OWN_MODULE : this.constant(node.text);
      default:
        return HOLE;
    }
  }

  /** Removes the mentions inside an argument, because the call around it says exactly what the string means. */
  claim({ start, end }: SyntaxNode): void {
    const { mentions } = this.x.facts.file;
    for (let i = mentions.length - 1; i >= 0 && mentions[i]!.at >= start; i--)
      if (mentions[i]!.at < end) mentions.splice(i, 1);
  }

  /** After a visit of `ROOT / "scripts" / "bump.py"` or `"shop." + name`, reports the whole in place of its parts. */
  operation(node: SyntaxNode): void {
    if (node.has('+') && node.child('right')?.type === 'string' && node.child('left')?.type === 'identifier') {
      const text = this.textOf(node);
      if (!text.includes(HOLE)) this.mention(text, node);
    }
    if (!node.has('/') || (node.field === 'left' && node.parent!.has('/'))) return;
    const parts: SyntaxNode[] = [];
    for (let left = node; left.type === 'binary_operator' && left.has('/'); left = left.child('left') ?? node.parts[0]!)
      parts.unshift(...left.all('right'));
    this.path(parts);
  }

  /** The same for `os.path.join(HERE, "scripts", "bump.py")`. */
  call(name: string, args: readonly SyntaxNode[]): void {
    if (args.length > 1 && JOINS_PATHS.test(name)) this.path(args);
  }

  private path(parts: readonly SyntaxNode[]): void {
    const known = parts.slice(parts.findLastIndex(({ type }) => type !== 'string') + 1);
    if (known.length < 2) return;
    for (const part of known) this.claim(part);
    this.mention(known.map((part) => this.textOf(part)).join('/'), known[0]!);
  }

  private mention(text: string, { start }: SyntaxNode, written?: StringLiteral): void {
    if (!text.includes(HOLE)) return this.x.facts.mention(text, start, written);
    // A path that starts with a computed folder is known by its end, and any other computed part makes it a glob.
    const glob = text.replace(/\*{3,}/g, HOLE).replace(/^\*\/(?=[^*]+$)/, '');
    if (/\/|\.\w+$/.test(glob)) this.x.facts.mention(glob, start);
  }

  private constant(name: string): string {
    const text = this.constants.get(name);
    if (text === undefined) return HOLE;
    for (let { scope } = this.x.facts; scope.parent; scope = scope.parent) if (scope.names.has(name)) return HOLE;
    if (this.constantsRead) for (const each of [name, ...this.sources.get(name)!]) this.constantsRead.add(each);
    return text;
  }
}

/** An argument of a logging function, `logger="…"`, or a key of the `loggers` in a logging configuration. */
function namesLogger({ parent, field }: SyntaxNode): boolean {
  switch (parent?.type) {
    case 'argument_list':
      return NAMES_LOGGERS.test(lastName(parent.parent));
    case 'keyword_argument':
      return LOGGER_KEY.test(parent.child('name')?.text ?? '') || NAMES_LOGGERS.test(lastName(parent.parent?.parent));
    case 'pair':
      return field === 'key' && LOGGER_KEY.test(stringOf(parent.parent?.parent?.child('key')) ?? '');
    case 'subscript':
      return LOGGER_KEY.test(stringOf(parent.child('value')?.child('subscript')) ?? '');
    default:
      return false;
  }
}
