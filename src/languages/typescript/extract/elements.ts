// JSX. An element is a call of its component, with its attributes as one object.
//
// Most elements are markup, of which only that call is kept. But routers are configured by elements too, as in
// `<Route path="a" element={<Page />} />`. Such an element is kept as data: its value is the call, and the object has its
// attributes and children as its initializer, which inference does not read.
import { declared, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Context, type Expression, type RecordEntry } from '../../../facts/facts';
import { listLiteral, namedEntry, recordLiteral } from '../../../facts/literals';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';

/** The attributes that make data of an element. */
const CONFIGURES = /^(path|element)$/;
/** The attributes and fields whose value is an element that is data. */
const HOLDS_ELEMENT = /^element$|Element$/;

const isElement = ({ type }: SyntaxNode): boolean => type === 'jsx_element' || type === 'jsx_self_closing_element';
const isData = (value: Expression): boolean => value.kind === 'call' && value.form === 'implied';

export function elementOf(x: Extractor, node: SyntaxNode, context: Context | undefined): Expression {
  const { facts, expressions, types, calls } = x;
  const [opening = node, ...content] = node.type === 'jsx_element' ? node.children : [node];
  const tag = opening.child('name');
  const isComponent =
    tag !== undefined && (tag.type === 'member_expression' || (tag.type === 'identifier' && !/^[a-z]/.test(tag.text)));
  const props = facts.declare('class', '', Flag.Structural);
  const made = isComponent ? calls.start(tag, 'implied') : undefined;
  if (made) {
    made.typeArgs = types.argumentsOf(opening.child('type_arguments'));
    made.args.push(declared(props));
    props.context = { kind: 'argument', call: made, position: 0 };
  }

  const entries: RecordEntry[] = [];
  let configures = false;
  for (const attribute of opening.all('attribute')) {
    if (attribute.type !== 'jsx_attribute') {
      expressions.of(attribute);
      continue;
    }
    const [key, written] = attribute.children;
    const name = key!.text;
    const value = written ? expressions.of(written, { kind: 'member', object: props, name }) : UNKNOWN_VALUE;
    entries.push(namedEntry(name, value));
    configures ||= CONFIGURES.test(name);
  }

  const isHeld = context?.kind === 'member' && HOLDS_ELEMENT.test(context.name);
  const children = content.flatMap((child) => {
    const value = expressions.of(child, isHeld && isElement(child) ? context : undefined);
    return (value.kind === 'list' && isElement(child) ? value.items : [value]).filter(isData);
  });
  const list = listLiteral(children, UNKNOWN_VALUE);
  // A fragment stands for its children, and so does other markup inside data.
  if (!made) return children.length && (isHeld || !tag) ? list : UNKNOWN_VALUE;
  if (configures || children.length)
    props.initializer = recordLiteral([...entries, namedEntry('children', list)], UNKNOWN_VALUE);
  return configures || isHeld ? made : UNKNOWN_VALUE;
}
