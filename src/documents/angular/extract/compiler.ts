// Angular's own parser of templates, expressions and selectors.
import type * as Compiler from '@angular/compiler';
import type { Range } from '../../../common/ranges';
import type { Selector } from '../names';

let loaded: typeof Compiler | undefined;
let schema: Compiler.DomElementSchemaRegistry | undefined;

/** Loaded on first use, since it is large and most workspaces have no Angular. */
export function compiler(): typeof Compiler {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return (loaded ??= require('@angular/compiler') as typeof Compiler);
}

interface Template {
  nodes: Compiler.TmplAstNode[];
  /** The offsets of what did not parse. */
  errors: number[];
}

/** @param inline The content of the string literal that holds the template, if that is not the whole text. */
export function parseTemplate(text: string, inline?: Range): Template {
  const parse = (enableBlockSyntax: boolean): Template => {
    const { nodes, errors } = compiler().parseTemplate(text, 'template', {
      // Offsets are those of the text only if nothing is normalized.
      preserveWhitespaces: true,
      preserveLineEndings: true,
      leadingTriviaChars: [],
      alwaysAttemptHtmlToR3AstConversion: true,
      enableBlockSyntax,
      escapedString: inline !== undefined,
      range: inline && { startPos: inline[0], endPos: inline[1], startLine: 0, startCol: 0 },
    });
    return { nodes, errors: (errors ?? []).map(({ span }) => span.start.offset) };
  };
  const template = parse(true);
  const hasBlocks = /@(if|for|switch|defer)\s*[({]/.test(inline ? text.slice(...inline) : text);
  if (!template.errors.length || hasBlocks) return template;
  // Before Angular 17, `@` and `}` were plain text.
  const older = parse(false);
  return older.errors.length < template.errors.length ? older : template;
}

/** Parses the value of an entry of `host`, which starts at the offset `at` of its file. */
export function parseHostExpression(code: string, at: number, isListener: boolean): Compiler.AST {
  const { Lexer, Parser, ParseLocation, ParseSourceFile, ParseSourceSpan } = compiler();
  const start = new ParseLocation(new ParseSourceFile(code, 'host'), 0, 0, 0);
  const [parser, span] = [new Parser(new Lexer()), new ParseSourceSpan(start, start)];
  return isListener ? parser.parseAction(code, span, at) : parser.parseBinding(code, span, at);
}

/** Undefined for a selector that Angular rejects. */
export function parseSelectors(text: string): Selector[] | undefined {
  const convert = ({ element, attrs, classNames, notSelectors }: Compiler.CssSelector): Selector => ({
    tag: element === '*' ? '' : (element ?? ''),
    attributes: attrs.flatMap((name, index): Selector['attributes'] => (index % 2 ? [] : [[name, attrs[index + 1]!]])),
    classes: classNames,
    not: notSelectors.map(convert),
  });
  try {
    return compiler().CssSelector.parse(text).map(convert);
  } catch {
    return undefined;
  }
}

/** Whether the element takes a binding of this name even without a directive. */
export function isDomProperty(tag: string, name: string): boolean {
  schema ??= new (compiler().DomElementSchemaRegistry)();
  // A custom element has the properties that all HTML elements share.
  return schema.hasProperty(tag.includes('-') ? 'span' : tag, schema.getMappedPropName(name), []);
}
