import type { Parse } from '../../language';
import { masking, parseWithRepairs, type MaskedSource, type Repair } from '../../../syntax/repairs';
import { withMacroArguments, type RustTree } from './macro-arguments';

/** Block comments nest, which this follows to one level. */
const NON_CODE =
  /\/\/.*|\/\*(?:\/\*[^]*?(?:\*\/|$)|[^])*?(?:\*\/|$)|\b[bc]?r(#*)"[^]*?(?:"\1|$)|"(?:\\[^]|[^"\\])*"?|'(?:\\.[^'\n]{0,8}|[^'\\\n]|[\ud800-\udbff].)'/g;
/** What follows a pattern, and never a struct's declaration. */
const AFTER_PATTERN = /^([=|:)\]]|(in|if)\b)/;

const REPAIRS: readonly Repair[] = [
  // Names that the grammar takes for keywords.
  masking(/\btry(?=\s*!)/g, '___'),
  masking(/\braw\b(?!\s+(const|mut)\b)/g, '___'),
  // Among a macro's tokens.
  masking(/~|\$(?=\s*[\])}])/g, '-'),
  // In an `unsafe extern` block.
  masking(/\bsafe(?=\s+(fn|static)\b)|\bunsafe(?=\s+static\b)/g, ''),
  // A negative const argument.
  masking(/-(?=\s*\d\w*\s*[,>])/g, '', (source, at) => /(::|\b[A-Z]\w*)<([^<>()]*,)?$/.test(source.before(at))),
  // `dyn 'static + Trait`
  masking(/'\w+\s*\+/g, '', (source, at) => /\b(dyn|impl)$/.test(source.before(at))),
  // `Point { x, .. } = point;`
  masking(/\.\.(?=\s*\}\s*=[^=>])/g, ''),
  // An empty list of bounds.
  masking(/(?<!:):(?=\s*[,>])/g, ''),
  masking(/:(?=\s*\{)/g, '', (source, at) => /\btrait\s+\w+(<.*>)?$/.test(source.before(at))),
  maskUnitStructBounds,
  maskInPatterns,
];

export async function parse(_path: string, text: string, parseWith: Parse): Promise<RustTree> {
  const { tree } = await parseWithRepairs(text, NON_CODE, REPAIRS, (masked) => parseWith('rust', masked));
  return withMacroArguments(tree, parseWith);
}

/** `struct Marker<T> where T: Bound;` */
function maskUnitStructBounds(source: MaskedSource): void {
  for (const { 0: header, index } of source.code.matchAll(/\bstruct\s+\w+\s*(?=<)/g)) {
    const at = source.skipSpace(source.endOf(index + header.length));
    const clause = source.read(/where\b[^;{[]*(?=;)/y, at);
    if (clause) source.blank(at, at + clause.length);
  }
}

/** The grammar lacks type arguments before a struct pattern, and attributes on its fields and on a closure's parameters. */
function maskInPatterns(source: MaskedSource): void {
  const isPattern = (brace: number | undefined): boolean =>
    brace !== undefined &&
    source.code[brace] === '{' &&
    /(\b[A-Z]\w*|>)$/.test(source.before(brace)) &&
    !/\b(struct|enum|union|trait|impl|for|fn)\b|->/.test(source.before(brace).split(/[;{}]/).at(-1)!) &&
    AFTER_PATTERN.test(source.after(source.endOf(brace)));
  const braces: number[] = [];
  for (const { 0: token, index } of source.code.matchAll(/[{}]|#\[|::</g)) {
    if (token === '{') braces.push(index);
    else if (token === '}') braces.pop();
    else {
      const end = source.endOf(index + token.length - 1);
      const isInClosure = token === '#[' && /[(,=]\s*(move\s*)?\|$/.test(source.before(index));
      if (isInClosure || isPattern(token === '#[' ? braces.at(-1) : source.skipSpace(end))) source.blank(index, end);
    }
  }
}
