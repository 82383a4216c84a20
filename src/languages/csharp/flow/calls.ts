// Calls, the ways to make an object, and queries.
import { ANY, Bound, INERT, QUERY_CONDITION, type Argument, type Value } from '../../../facts/flow/ir';
import { construct } from '../../../facts/flow/lowering/calls';
import { addressOf } from '../../../facts/flow/lowering/expressions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { ArgumentRule, Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';

/** The last name of a type or a member, without its type arguments. */
export function simpleNameOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (node?.type === 'qualified_name' || node?.type === 'alias_qualified_name') return simpleNameOf(node.child('name'));
  if (node?.type === 'generic_name' || node?.type === 'nullable_type') return simpleNameOf(node.children[0]);
  return node?.type === 'identifier' ? node : undefined;
}

/** The name of a variable's type. That of a delegate would say nothing of what calling it runs. */
export function objectTypeOf(variable: SyntaxNode): SyntaxNode | undefined {
  const name = simpleNameOf(variable.child('type'));
  return name && /^(Func|Action|Predicate|EventHandler)$/.test(name.text) ? undefined : name;
}

/** The value of a declarator or a parameter. It may be `this`, which is no child. */
export const afterEquals = (node: SyntaxNode): SyntaxNode | undefined =>
  node.has('=') ? node.parts.findLast(({ isExtra }) => !isExtra) : undefined;

export const argumentOf: ArgumentRule = (x, node) => {
  const [written, label] = [node.parts.at(-1)!, node.child('name')?.text];
  if (!node.has('out') && !node.has('ref')) return { value: x.of(written), label };
  const declared = written.type === 'declaration_expression' ? written.child('name') : undefined;
  if (declared) x.assign(written, INERT);
  const pointer = addressOf(x, declared ?? written);
  return { value: pointer, label };
};

export const argumentsIn = (x: Lowering, node: SyntaxNode | undefined): Argument[] =>
  x.arguments(node?.find('argument_list')?.children ?? []);

const QUERY_METHOD = /^(?:Where|Any|All|Find|(?:Long)?Count|(?:First|Single|Last)(?:OrDefault)?)(?:Async)?$/;

/** Whether an expression is in a `where` clause, or in a lambda that a provider such as Entity Framework may turn into SQL. */
function isInQueryCondition(node: SyntaxNode): boolean {
  let outer = node.parent;
  while (outer && /^(?:binary|parenthesized|prefix_unary)_expression$/.test(outer.type)) outer = outer.parent;
  if (outer?.type !== 'lambda_expression') return outer?.type === 'where_clause';
  const callee = outer.parent?.parent?.parent?.child('function');
  return QUERY_METHOD.test(simpleNameOf(callee?.child('name'))?.text ?? '');
}

export function noteQueryCondition({ out }: Lowering, node: SyntaxNode, operands: readonly Value[]): void {
  if (isInQueryCondition(node)) for (const each of operands) out.protocol(each, QUERY_CONDITION, node.start, [each]);
}

export const callOf: Rule = (x, node) => {
  const { out } = x;
  const written = node.child('function');
  if (!written || written.text === 'nameof') return INERT;
  const callee = x.callee(written);
  const args = argumentsIn(x, node);
  const isOut = node.child('arguments')?.children.map((argument) => argument.has('out')) ?? [];
  const inputs = args.filter((_, index) => !isOut[index]).map(({ value }) => value);
  for (const [index, { value: to }] of args.entries()) {
    if (!isOut[index]) continue;
    // Outside code gives an element of its object, as `TryGetValue` does, or something of its arguments, as `TryParse` does.
    const given = callee.name.startsWith('TryGet') ? INERT : out.combine('derive', callee.at, inputs);
    const from = out.ifBound(out.anyOf(out.load(callee.receiver, ANY, node.end), given), callee.at, Bound.Nothing);
    out.emit({ kind: 'overwrite', at: callee.at, from, to });
    // It is the same object, so a change to it shows in the collection.
    const target = node.child('arguments')!.children[index]!.parts.at(-1)!;
    x.assign(target.type === 'declaration_expression' ? target.child('name') : target, from);
  }
  if (/^(?:Contains|StartsWith|EndsWith|Equals)$/.test(callee.name))
    noteQueryCondition(x, node, [callee.receiver, ...inputs]);
  // A deserializer runs the setters of its type argument.
  const made = callee.name.startsWith('Deserialize') && (written.child('name') ?? written).find('type_argument_list');
  if (made && inputs[0] !== undefined) {
    const from = out.ifBound(inputs[0], callee.at, Bound.Nothing);
    out.store(x.typed(simpleNameOf(made.children[0])), ANY, node.end, from, { key: out.newValue() });
  }
  return out.call({ ...callee, args });
};

export const creationOf: Rule = (x, node) => {
  const name = simpleNameOf(node.child('type')) ?? { text: node.child('type')?.text ?? 'new', start: node.start };
  const made = construct(x, name, argumentsIn(x, node), 'new');
  initialize(x, made, node.find('initializer_expression'));
  return made;
};

function initialize(x: Lowering, object: Value, initializer: SyntaxNode | undefined): void {
  const { out } = x;
  for (const item of initializer?.children ?? []) {
    const [left, right] = item.type === 'assignment_expression' ? [item.child('left'), item.child('right')] : [];
    if (left?.type !== 'identifier') {
      const values = x.each(
        left && right ? [...left.children, right] : item.type === 'initializer_expression' ? item.children : [item],
      );
      for (const value of values) out.store(object, ANY, item.end, value);
      out.protocol(object, 'Add', item.start, values);
    } else if (right?.type === 'initializer_expression') {
      initialize(x, out.load(object, left.text, left.start), right);
    } else {
      out.store(object, left.text, left.start, x.of(right));
    }
  }
}

/** `new { Name = a, b.Size }`. */
export const anonymousOf: Rule = (x, { parts }) => {
  const made = x.out.literal();
  parts.forEach((part, index) => {
    if ((!part.isNamed && part.type !== 'this') || part.isExtra || parts[index + 1]?.type === '=') return;
    const name = parts[index - 1]?.type === '=' ? parts[index - 2] : simpleNameOf(part.child('name') ?? part);
    x.out.store(made, name?.text ?? ANY, part.end, x.of(part), { isFresh: true });
  });
  return made;
};

/** `a with { Name = b }`. */
export const copyOf: Rule = (x, node) => {
  const made = x.out.combine('spread', node.start, [x.of(node.parts[0])]);
  for (const {
    children: [name],
    parts,
  } of node.children.filter(({ type }) => type === 'with_initializer'))
    if (name) x.out.store(made, name.text, name.start, x.of(parts.at(-1)));
  return made;
};

/** Each variable of a query may be what a clause before it gave, or an element of that. */
export const queryOf: Rule = (x, node) =>
  x.inBlock(() => {
    const { out } = x;
    const result = out.literal();
    let last = INERT;
    const visit = ({ type, children, parts }: SyntaxNode): void => {
      if (type === 'join_into_clause') return x.declareFromHere(children[0], last);
      const declared = parts.find((_, index) => /^(in|=)$/.test(parts[index + 1]?.type ?? ''));
      const [first, ...others] = children.filter(({ start }) => !declared || start > declared.start);
      const value = x.of(first);
      if (declared)
        x.declareFromHere(declared, type === 'let_clause' ? value : x.element((last = value), declared.end));
      const rest = others.map((each) => (each.type === 'join_into_clause' ? visit(each) : x.of(each)) ?? INERT);
      if (type === 'select_clause') last = value;
      if (type === 'group_clause') last = out.combine('derive', declared?.end ?? node.start, [value, ...rest]);
      if (type === 'select_clause' || type === 'group_clause')
        out.store(result, ANY, node.start, last, { isFresh: true });
    };
    for (const clause of node.children) {
      if (clause.type === 'identifier') x.declareFromHere(clause, last);
      else visit(clause);
    }
    return result;
  });
