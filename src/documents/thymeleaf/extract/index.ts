import type { Range } from '../../../common/ranges';
import { FactsBuilder } from '../../../facts/builder';
import { lastNameOf } from '../../../facts/expressions';
import type { Expression, FileFacts } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import { isTestFile } from '../../../languages/jvm/names';
import type { DocumentSyntax, Token } from '../../format';
import { annotationOf, methodsOf } from '../../jvm/annotations';
import { readMarkup, tokensOf, type Element } from '../../markup';
import { tokensIn } from '../../tokens';
import { choicesOf, HANDLER_ANNOTATION, Provided, templateNameOf, templateOfView } from '../names';
import { TemplateReader } from './template';

/** Spring Boot renders these when a request fails. */
const ERROR_PAGE = /^error(?:\.html$|\/)/;
/** What Mustache, Pebble, FreeMarker and Velocity write, whose templates may lie in the same folder. */
const OTHER_ENGINE = /\{\{|\{%|<#\w|#(?:if|foreach|set)\b|(?<!\[[[(])\$\{/;
const KEEPS_LAYOUT = /^(?:pre|textarea|script)$/;
const RENDERS_VIEWS = /Controller|Mapping|ModelAndView|TemplateEngine/;
const VIEW_STRING = /"([\w./-]+)(?: *::[^"\n]*)?"/g;

export const syntax: DocumentSyntax = {
  extract(path: string, text: string): FileFacts {
    const facts = new FactsBuilder(path, 'java', isTestFile(path), { text, errors: [] });
    const [name, source] = [templateNameOf(path), withoutCommentMarks(text)];
    const reader = new TemplateReader(source, facts);
    reader.read(readMarkup(source, 'html').root);
    if (!reader.hasAttributes && OTHER_ENGINE.test(text)) facts.owner.flags |= SymbolFlag.PartlyRead;
    if (ERROR_PAGE.test(name)) facts.owner.flags |= SymbolFlag.ForLibrary;
    facts.file.provides.push(Provided.anyTemplate, Provided.template(name));
    return facts.finish();
  },

  tokenize(_path, text) {
    const source = withoutCommentMarks(text);
    const tokensOfText = (range: Range, around: readonly Element[]): Token[] =>
      around.some(({ name }) => KEEPS_LAYOUT.test(name))
        ? [{ start: range[0], text: source.slice(...range) }]
        : tokensIn(source, range);
    const markup = readMarkup(source, 'html');
    const { tokens, comments, errors } = tokensOf(markup, tokensOfText);
    // A browser may act on a conditional comment, and an engine fills in the expressions of any.
    const isLive = (range: Range): boolean => /\[if |\[[[(]|\{[{%]|\$\{/.test(source.slice(...range));
    const live = comments.filter(isLive).flatMap((range) => tokensIn(source, range));
    return {
      tokens: [...tokens, ...live].sort((a, b) => a.start - b.start),
      comments: comments.filter((each) => !isLive(each)),
      errors,
    };
  },

  /** Lets a template find the programs that may render it. */
  extendHost(facts) {
    const { classes, references, provides } = facts.file;
    if (!RENDERS_VIEWS.test(facts.text)) return;
    for (const [, view] of facts.text.matchAll(VIEW_STRING)) provides.push(Provided.user(templateOfView(view!)));
    const handlers = classes.flatMap(methodsOf).filter((method) => annotationOf(method, HANDLER_ANNOTATION));
    const named = references.flatMap(({ expression: call }) =>
      call.kind === 'call' && /^(?:ModelAndView|setViewName|process)$/.test(lastNameOf(call.callee))
        ? call.args.slice(0, 1)
        : [],
    );
    const views = [...handlers.map(({ signature }) => signature?.returns), ...named].flatMap(choicesOf);
    if (views.some(isWrittenElsewhere)) provides.push(Provided.anyUser);
    if (classes.some((shape) => annotationOf(shape, /^ControllerAdvice$/))) provides.push(Provided.advice);
  },
};

function isWrittenElsewhere(value: Expression): boolean {
  const named = value.kind === 'call' ? value.callee : value;
  if (named.kind !== 'name') return named.kind === 'member';
  let scope: typeof named.scope | undefined = named.scope;
  while (scope && !scope.names.has(named.name)) scope = scope.parent;
  return !scope || scope.kind === 'file';
}

/**
 * Thymeleaf drops all of a parser-level comment, which may span several comments of HTML, and runs what stands in a
 * prototype-only comment. Both are blanked out so that offsets stay.
 */
function withoutCommentMarks(text: string): string {
  return text.replace(/<!--\/\*\/|\/\*\/-->|<!--\/\*[^]*?(?:\*\/-->|$)/g, (all) => ' '.repeat(all.length));
}
