// Lowers a template to terms (../../jvm/terms.ts). ../resolve/variables.ts describes those that are Thymeleaf's own.
//
// The variables of `th:each` and `th:with` are replaced by the terms of their values, so only those that come from outside
// the template are left to look up.
import type { Range } from '../../../common/ranges';
import type { FactsBuilder } from '../../../facts/builder';
import { anyOf, asText, textOf, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import { HOLE } from '../../../frameworks/keys';
import { ANY_METHOD } from '../../../frameworks/rows';
import { readExpression, readPropertyPath, refer, type Roots } from '../../jvm/extract/expressions';
import { operandsOf, operatorOf, OUTSIDE_VALUE, term, tupleOf } from '../../jvm/terms';
import { attributeOf, type Element } from '../../markup';
import { Provided, templateOfView } from '../names';
import { assignmentIn, isExpression, itemsOf, piecesOf, textWithHoles, withArguments } from './values';

interface Context {
  locals: ReadonlyMap<string, Expression>;
  /** What `th:object` has selected. */
  selection: Expression;
  /** The method by which a link here is requested. */
  method: string;
  isInlining: boolean;
  depth: number;
}

const DIALECT = /^(?:data-(th|layout|sec)-|(th|layout|sec):)(.+)/;
const INCLUDES = /^(?:th:(?:replace|insert|include|substituteby)|layout:(?:decorat(?:e|or)|replace|insert|include))$/;
/** The attributes that change the context, in the order in which Thymeleaf applies them. */
const FIRST = ['th:fragment', 'th:each', 'th:object', 'th:with'];
const PREPROCESSED = /__([$*#@]\{.*?\})__/gs;
const INLINED = /\[\[(.*?)\]\]|\[\((.*?)\)\]/gs;
/** An element of a template in text mode, as scripts have them: `[# th:each="a : ${all}"]`. */
const TEXT_ATTRIBUTE = /\bth:\w+="([^"]*)"/dg;
const MAX_DEPTH = 16;

export class TemplateReader {
  /** Whether any attribute of Thymeleaf was met. */
  hasAttributes = false;
  /** The text in which each part that is preprocessed is filled with `HOLE`. */
  private readonly source: string;

  constructor(
    private readonly written: string,
    private readonly facts: FactsBuilder,
  ) {
    this.source = written.replace(/__[$*#@]\{[^"\n]*?\}__/g, (all) => HOLE.repeat(all.length));
  }

  read(root: Element): void {
    this.element(root, { locals: new Map(), selection: term('selection'), method: 'GET', isInlining: true, depth: 0 });
  }

  private element(element: Element, outer: Context): void {
    const attributes = element.attributes.flatMap(({ name, range }) => {
      const [, data, plain, rest] = DIALECT.exec(name) ?? [];
      return rest ? { name: `${data ?? plain}:${rest}`, range } : [];
    });
    this.hasAttributes ||= attributes.length > 0;
    const rank = ({ name }: { name: string }): number => (FIRST.includes(name) ? FIRST.indexOf(name) : FIRST.length);
    let context = outer;
    for (const { name, range } of attributes.sort((a, b) => rank(a) - rank(b))) {
      this.preprocessed(name, range, context);
      context = this.attribute(name, range, context, element) ?? context;
    }
    for (const range of context.isInlining ? element.texts : []) this.text(range, context, element);
    for (const child of element.children) this.element(child, context);
  }

  /** Returns the context of the element's content, if the attribute changes it. */
  private attribute(name: string, range: Range, context: Context, element: Element): Context | undefined {
    const { source, facts } = this;
    const value = source.slice(...range).trim();
    switch (name) {
      case 'th:fragment':
        return this.fragment(range, context);
      case 'th:each':
        return this.loop(range, context);
      case 'th:object':
        return { ...context, selection: this.value(range, context) };
      case 'th:with':
        return itemsOf(source, range).reduce((inner, item) => {
          const assigned = assignmentIn(source, item);
          return withLocal(inner, assigned.name ?? '', this.value(assigned.value, inner));
        }, context);
      case 'th:inline':
        return { ...context, isInlining: value !== 'none' };
      case 'th:field':
      case 'th:errors': {
        const [path] = piecesOf(source, range);
        if (path?.sign !== '*' || /^(?:\*|all|global)$/.test(source.slice(...path.range))) break;
        if (!this.fieldOfParameter(path.range, context))
          readPropertyPath(context.selection, path.range, 'bind', facts, source);
        return undefined;
      }
      case 'sec:authorize':
        if (value.includes('${')) break;
        return void readExpression(source, range, { name: () => OUTSIDE_VALUE }, facts);
    }
    if (INCLUDES.test(name)) this.includes(range, context);
    else this.value(range, { ...context, method: methodOf(name, element) });
    return undefined;
  }

  /** `__${name}__` is evaluated first, and its result becomes a part of the attribute. */
  private preprocessed(attribute: string, [start, end]: Range, context: Context): void {
    if (attribute === 'th:fragment') return;
    for (const { 1: inner, index } of this.written.slice(start, end).matchAll(PREPROCESSED)) {
      const range: Range = [start + index + 4, start + index + 1 + inner!.length];
      if ('$*'.includes(inner![0]!)) readExpression(this.written, range, this.roots(inner![0]!, context), this.facts);
    }
  }

  /** `*{__${name}__}` in a fragment is the property that each caller names, so it is those callers that use it. */
  private fieldOfParameter(range: Range, { locals, selection }: Context): boolean {
    const name = /^\s*__\$\{(\w+)\}__\s*$/.exec(this.written.slice(...range))?.[1];
    const parameter = name ? locals.get(name) : undefined;
    if (!parameter || operatorOf(parameter) !== 'parameter' || operatorOf(selection) !== 'selection') return false;
    refer(this.facts, range[0], 'fragment', ...operandsOf(parameter));
    return true;
  }

  private fragment(range: Range, context: Context): Context {
    const { head, items } = withArguments(this.source, range);
    const fragment = this.source.slice(...head).trim();
    return items.reduce((inner, item, position) => {
      const name = this.source.slice(...item).trim();
      return withLocal(inner, name, term('parameter', fragment, String(position), name));
    }, context);
  }

  private loop([start, end]: Range, context: Context): Context {
    const [head = '', item = '', status = `${item}Stat`] =
      /^\s*([\w$]+)\s*(?:,\s*([\w$]+)\s*)?:/.exec(this.source.slice(start, end)) ?? [];
    const element = term('element', this.value([start + head.length, end], context), 'entrySet');
    return withLocal(withLocal(context, item, element), status, OUTSIDE_VALUE);
  }

  private text([start, end]: Range, context: Context, { name, attributes }: Element): void {
    const text = this.source.slice(start, end);
    const inner = { ...context, method: ANY_METHOD };
    for (const { 0: all, index } of text.matchAll(INLINED)) {
      const range: Range = [start + index + 2, start + index + all.length - 2];
      this.preprocessed('', range, inner);
      this.value(range, inner);
    }
    const isTextMode = name === 'script' || attributes.some((each) => each.name.endsWith('inline'));
    for (const { indices } of isTextMode ? text.matchAll(TEXT_ATTRIBUTE) : [])
      this.value([start + indices![1]![0], start + indices![1]![1]], inner);
  }

  /** Reads a value, and returns what it can be. Anything that is computed from several parts is a text or a number. */
  private value(range: Range, outer: Context, isRequired = false): Expression {
    if (outer.depth > MAX_DEPTH) return UNKNOWN_VALUE;
    const context = { ...outer, depth: outer.depth + 1 };
    let values: Expression[] = [];
    for (const { sign, range: inner } of piecesOf(this.source, range)) {
      const isCondition = sign === '?' && this.source[inner[1]] !== ':';
      if (isCondition) values = [];
      else if (sign === '$' || sign === '*') values.push(this.expression(sign, inner, context));
      else if (sign === '@') this.link(inner, context);
      else if (sign === '~') this.include(inner, context, isRequired);
      else if (sign === '#') this.value(inner, context);
    }
    const ours = values.filter((each) => each !== OUTSIDE_VALUE);
    return ours.length ? anyOf(ours) : OUTSIDE_VALUE;
  }

  private expression(sign: string, [start, end]: Range, context: Context): Expression {
    // Double braces ask for a conversion to text.
    const range: Range =
      this.source[start] === '{' && this.source[end - 1] === '}' ? [start + 1, end - 1] : [start, end];
    if (sign === '*' && this.fieldOfParameter(range, context)) return UNKNOWN_VALUE;
    return readExpression(this.source, range, this.roots(sign, context), this.facts);
  }

  private roots(sign: string, { locals, selection }: Context): Roots {
    const { facts } = this;
    const variable = (name: string): Expression | undefined => (name === 'object' ? selection : locals.get(name));
    if (sign === '*') {
      const name = (text: string, at: number): Expression =>
        text.includes(HOLE) ? refer(facts, at, 'anyProperty', selection) : refer(facts, at, 'read', selection, text);
      return { name, variable, receiver: selection };
    }
    const name = (text: string, at: number): Expression => {
      if (!text.includes(HOLE)) return locals.get(text) ?? (text === 'param' ? OUTSIDE_VALUE : term('variable', text));
      facts.blindSpot('reflection', { start: at }, 'an expression of the template is computed');
      return UNKNOWN_VALUE;
    };
    return { name, variable };
  }

  private link(range: Range, context: Context): void {
    this.value(range, context);
    const written = textWithHoles(this.source, withArguments(this.source, range).head);
    const url = written
      .replace(/[?#].*/s, '')
      .replace(/^~/, '')
      .replace(/\{\w+\}/g, HOLE);
    if (!/[^\0/]|^\/$/.test(url) || /^(?:\w+:|\/\/)|[\s()]/.test(url)) return;
    refer(this.facts, range[0], 'link', url, context.method);
  }

  /** The braces around a fragment may be left out. */
  private includes(range: Range, context: Context): void {
    const pieces = piecesOf(this.source, range);
    const [first] = pieces;
    const text = this.source.slice(...range).trim();
    const isOnePiece = pieces.length === 1 && text.length === first!.range[1] - first!.range[0] + 3;
    if (isOnePiece && first!.sign === '$') {
      const value = this.value(range, context);
      // A parameter holds markup that the caller has written.
      if (operatorOf(value) !== 'parameter') this.refer(range[0], HOLE, '', [], [], context, false);
    } else if (pieces.some(({ sign }) => sign === '?')) {
      this.value(range, context);
      const branches = pieces.find(({ sign }) => sign === '?')!.range[1];
      for (const { 1: inner, index } of text.includes('~{')
        ? []
        : this.source.slice(branches, range[1]).matchAll(/'([^']+)'/g))
        this.include([branches + index + 1, branches + index + 1 + inner!.length], context, false);
    } else if (text.startsWith('~{')) this.value(range, context, isOnePiece);
    else this.include(range, context, true);
  }

  /** `orders/rows :: row(${order}, 'wide')`. Without a template, it is a fragment of this one. */
  private include(range: Range, context: Context, isRequired: boolean): void {
    const { source } = this;
    const { head, items } = withArguments(source, range);
    for (const piece of piecesOf(source, head).filter(isExpression))
      this.value([piece.range[0] - 2, piece.range[1] + 1], context);
    const [template = '', fragment = ''] = textWithHoles(source, head)
      .split('::')
      .map((part) => part.trim());
    const [positional, named]: [Expression[], Expression[]] = [[], []];
    for (const item of items) {
      const { name, value } = assignmentIn(source, item);
      const literal = /^\s*'([^'\0]*)'\s*$/.exec(source.slice(...value))?.[1];
      // A fragment may make a link of it, after any base.
      if (literal && /^\/\w[\w./-]*$/.test(literal)) refer(this.facts, value[0], 'link', HOLE + literal, ANY_METHOD);
      // Only a text that may be the path of a property is kept.
      const given: Expression = literal && /^[\w.[\]]+$/.test(literal) ? asText(literal) : this.value(value, context);
      if (name) named.push(tupleOf([name, given]));
      else positional.push(given);
    }
    if (!template && !items.length) return;
    const name = !template || template === 'this' ? '' : templateOfView(template);
    this.refer(head[0], name, fragment, positional, named, context, isRequired && !name.includes(HOLE));
  }

  private refer(
    at: number,
    template: string,
    fragment: string,
    positional: readonly Expression[],
    named: readonly Expression[],
    { locals, selection }: Context,
    isRequired: boolean,
  ): void {
    const { facts } = this;
    const isGiven = (name: string): boolean => named.some((each) => textOf(operandsOf(each)[0]) === name);
    const variables = [...named, ...[...locals].filter(([name]) => !isGiven(name)).map(tupleOf)];
    const requirement = isRequired ? 'required' : '';
    refer(facts, at, 'include', template, fragment, tupleOf(positional), tupleOf(variables), selection, requirement);
    if (template) facts.file.provides.push(Provided.user(template));
  }
}

function withLocal(context: Context, name: string, value: Expression): Context {
  return { ...context, locals: new Map(context.locals).set(name, value) };
}

function methodOf(attribute: string, element: Element): string {
  if (attribute === 'th:href' || attribute === 'th:src') return 'GET';
  const ofLibrary = /^th:hx-(get|post|put|patch|delete)$/.exec(attribute)?.[1];
  if (attribute !== 'th:action') return ofLibrary?.toUpperCase() ?? ANY_METHOD;
  // A script may send the form in its own way, and a hidden field may give it another method.
  const isPlain =
    !attributeOf(element, 'th:method') &&
    !element.children.some((child) => attributeOf(child, 'name')?.value === '_method');
  const written = isPlain ? attributeOf(element, 'method')?.value.toUpperCase() : undefined;
  return written === 'GET' || written === 'POST' ? written : ANY_METHOD;
}
