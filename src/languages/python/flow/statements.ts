// The ways in which Python binds names and raises errors, where they differ from other languages'.
import { ANY, MAYBE, type Value } from '../../../facts/flow/ir';
import { imported } from '../../../facts/flow/lowering/calls';
import { addItem, entry, spreadElements, spreadMembers } from '../../../facts/flow/lowering/expressions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import { thrown } from '../../../facts/flow/lowering/statements';
import type { Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { lastName } from '../extract/syntax';

const CATCHES_ALL = /^(Base)?Exception$/;

export const ITEMS = {
  list_splat: spreadElements,
  dictionary_splat: spreadMembers,
  pair: entry({ key: 'key', value: 'value' }),
};

export function bindElement(x: Lowering, loop: SyntaxNode, collection: Value): void {
  x.assign(loop.child('left'), x.element(collection, loop.start, loop.has('async') ? '__aiter__' : undefined));
}

export const comprehensionOf: Rule = (x, node) => {
  const { out } = x;
  const made = out.literal();
  const lowerClauses = ([clause, ...rest]: readonly SyntaxNode[]): void => {
    if (!clause) return node.all('body').forEach((item) => addItem(x, ITEMS, item, made));
    if (clause.type !== 'for_in_clause') {
      x.of(clause);
      return out.control.maybe(() => lowerClauses(rest));
    }
    const collection = out.anyOf(...x.each(clause.all('right')));
    const body = (): void => {
      bindElement(x, clause, collection);
      lowerClauses(rest);
    };
    out.inScope('local', () => out.control.loop({ body }));
  };
  lowerClauses(node.children.filter(({ field }) => field !== 'body'));
  return made;
};

/** In a comprehension, `:=` binds in the function around it. */
export const namedValue: Rule = (x, node) => {
  const { out } = x;
  const value = x.part(node, 'value');
  const inner = out.scope;
  out.scope = out.functionScope;
  x.assign(node.child('name'), value);
  out.scope = inner;
  return value;
};

/** `global` and `nonlocal`. */
export const sendOut: Rule = ({ out: { scope, top } }, node) => {
  for (const { text } of node.children)
    if (scope.parent) scope.sentOut.set(text, node.has('global') ? top : scope.parent);
};

export const importOf: Rule = (x, node) => {
  const module = node.child('module_name');
  for (const item of node.all('name')) {
    const [path, alias] = [item.child('name') ?? item, item.child('alias')];
    const bound = alias ?? path.children[0] ?? path;
    const name = module ? `${module.text}.${path.text}` : alias ? path.text : bound.text;
    x.declare(bound, imported(x, name, (module ?? path).start), true);
  }
};

const classOf = (error: SyntaxNode): string | undefined =>
  error.type === 'call' && /^[A-Z]/.test(lastName(error)) ? lastName(error) : undefined;
const raise = thrown(classOf);

/** The exception being handled becomes the context of the new one, and a traceback shows both. */
export const raiseOf: Rule = (x, node, around) => {
  const [error, cause] = node.children;
  const name = error && classOf(error);
  if (error && !cause) x.out.throw(x.handled(node.start), node.start, name ? [name, MAYBE] : [MAYBE]);
  raise(x, node, around);
};

/** None if the clause may catch anything. */
export function caughtClasses(clause: SyntaxNode): string[] {
  const first = clause.children.find(({ type }) => type !== 'block');
  const written = first?.type === 'as_pattern' ? first.children[0] : first;
  const names = (written?.type === 'tuple' ? written.children : written ? [written] : []).map(lastName);
  return names.some((name) => CATCHES_ALL.test(name)) ? [] : names;
}

/** A pattern of `match`. */
export function matchPattern(x: Lowering, node: SyntaxNode, subject: Value): void {
  const { out } = x;
  const [first, ...rest] = node.children;
  const wholeOrPart = (): Value => out.anyOf(subject, out.load(subject, ANY, node.start));
  switch (node.type) {
    case 'dotted_name':
      return rest.length ? undefined : x.assign(first, subject);
    case 'identifier':
      return x.assign(node, subject);
    case 'keyword_pattern':
      return rest.forEach((part) =>
        matchPattern(x, part, out.load(subject, first!.text, first!.start, { isAttribute: true })),
      );
    case 'class_pattern':
      // A built-in class matches the subject itself.
      return rest.forEach((part) =>
        matchPattern(x, part, part.children[0]?.type === 'keyword_pattern' ? subject : wholeOrPart()),
      );
    case 'list_pattern':
    case 'tuple_pattern':
    case 'dict_pattern':
      return node.children.forEach((part) => matchPattern(x, part, wholeOrPart()));
    default:
      for (const part of node.children) matchPattern(x, part, subject);
  }
}
