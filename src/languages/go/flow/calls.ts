// Calls, conversions, and the built-in functions.
import { ANY, HANDLED, INERT, RESULTS, type Argument, type Value } from '../../../facts/flow/ir';
import { invoke, writeTo } from '../../../facts/flow/lowering/calls';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { typeNameOf } from '../extract/syntax';

/** They write their other arguments to the first. */
const WRITES_TO_FIRST =
  /^(fmt\.Fprint(f|ln)?|io\.(WriteString|Copy\w*)|binary\.Write|pem\.Encode)$|\.Execute(Template)?$/;
/** In `f[T](x)`, as opposed to `handlers[kind](x)`. */
const LOOKS_LIKE_TYPE =
  /^([A-Z*[]|\w+\.[A-Z]|(string|bool|byte|rune|any|error|u?int\d*|float\d+)$|(map|func|struct|chan)\b)/;

export const callOf: Rule = (x, node) => {
  const [callee, nodes = []] = [node.child('function'), node.child('arguments')?.children];
  if (!callee) return INERT;
  const made = callee.type === 'identifier' && !x.out.scope.sees(callee.text) ? builtIn(x, callee, nodes) : undefined;
  if (made !== undefined) return made;
  let args: Argument[] = [];
  const result = invoke(x, callee, () => (args = argumentsOf(x, nodes)));
  if (nodes.length > 1 && WRITES_TO_FIRST.test(callee.text))
    writeTo(
      x,
      args[0]!.value,
      'Write',
      args.slice(1).map(({ value }) => value),
      nodes[0]!.end,
    );
  return result;
};

/** A lone call may give several results, which are then the arguments. */
function argumentsOf(x: Lowering, nodes: readonly SyntaxNode[]): Argument[] {
  const args = x.arguments(nodes);
  return nodes.length === 1 && nodes[0]!.type === 'call_expression' ? [{ ...args[0]!, label: RESULTS }] : args;
}

/** The grammar also reads a call with one argument, of `f[x]`, as a conversion. */
export const conversionOf: Rule = (x, node) => {
  const type = node.child('type');
  if (type?.type !== 'generic_type') return x.part(node, 'operand');
  const args = (): Argument[] => x.arguments(node.all('operand'));
  const inBrackets = type.child('type_arguments')?.children[0];
  if (!inBrackets || LOOKS_LIKE_TYPE.test(inBrackets.text)) return invoke(x, type, args);
  return x.out.call({ at: type.end, name: '', callee: x.out.load(x.of(type), ANY, type.end), args: args() });
};

/** `recover` in a deferred function literal catches the panics of the function around it. */
export const deferred: Rule = (x, node) => {
  const outer = x.caught;
  x.caught = x.out.current.thrown;
  x.part(node, 0);
  x.caught = outer;
};

function builtIn(x: Lowering, { text, start, end }: SyntaxNode, nodes: readonly SyntaxNode[]): Value | undefined {
  const { out } = x;
  const [first, ...rest] = nodes;
  const elementsOf = (node: SyntaxNode): Value => out.load(x.of(node), ANY, node.end);
  switch (text) {
    case 'make':
      return out.literal();
    case 'new':
      return typeNameOf(first) ? x.typed(typeNameOf(first)) : out.anyOf(out.literal(), x.of(first));
    case 'append':
    case 'copy': {
      // `append` writes to the array of its first argument, if that has room.
      const slice = out.anyOf(x.of(first), out.literal());
      for (const node of rest)
        out.store(
          slice,
          ANY,
          end,
          text === 'copy' || node.type === 'variadic_argument' ? elementsOf(node) : x.of(node),
        );
      return text === 'copy' ? INERT : slice;
    }
    case 'panic':
      out.throw(x.of(first), start);
      out.control.leave();
      return INERT;
    case 'recover':
      return x.caught === INERT ? out.make((to) => ({ kind: 'name', at: end, to, name: HANDLED })) : x.handled(start);
    default:
      return undefined;
  }
}
