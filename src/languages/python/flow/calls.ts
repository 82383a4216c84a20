// Calls, and the built-in functions that reach members and variables by name.
import { ANY, HANDLED, INERT, type Argument, type Value } from '../../../facts/flow/ir';
import { evaluate, invoke } from '../../../facts/flow/lowering/calls';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Place, Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { lastName, stringOf } from '../extract/syntax';

const READS_EXCEPTION = /^(exc_info|exception|format_exc|print_exc)$/;

export const callOf: Rule = (x, node) => {
  const [callee, list] = [node.child('function'), node.child('arguments')];
  if (!callee) return INERT;
  const nodes = list?.type === 'argument_list' ? list.children : list ? [list] : [];
  // It calls a method of whichever object it is given later.
  if (lastName(callee) === 'methodcaller')
    return x.out.call({ at: callee.start, name: 'methodcaller', args: x.arguments(nodes), form: 'eval' });
  const reflected = callee.type === 'identifier' ? reflective(x, callee, nodes) : undefined;
  return reflected ?? invoke(x, callee, () => [...x.arguments(nodes), ...handled(x, callee, nodes)]);
};

/** The exception being handled, for the calls that fetch it by themselves. */
function handled(x: Lowering, callee: SyntaxNode, nodes: readonly SyntaxNode[]): Argument[] {
  const isAsked = nodes.some((each) => each.child('name')?.text === 'exc_info' && each.child('value')?.type === 'true');
  if (!isAsked && !READS_EXCEPTION.test(lastName(callee))) return [];
  const caught = x.handled(callee.start);
  const value = caught === INERT ? x.out.make((to) => ({ kind: 'name', at: callee.end, to, name: HANDLED })) : caught;
  return [{ value, label: 'exc_info' }];
}

function reflective(x: Lowering, callee: SyntaxNode, nodes: readonly SyntaxNode[]): Value | undefined {
  const { out } = x;
  const [first, second, third] = nodes;
  const member = (): Place => {
    const [object, name] = [x.of(first), stringOf(second)];
    return name ? { object, name, at: second!.start + 1 } : { object, name: ANY, at: callee.end, key: x.of(second) };
  };
  switch (callee.text) {
    case 'super':
      return x.self;
    case 'type':
      if (third) return out.combine('spread', callee.end, [x.of(third)]);
      // Only a method's own class is worth following: that of any other value carries nothing.
      return first?.text === 'self' && !second
        ? out.load(x.of(first), '__class__', callee.end, { isAttribute: true })
        : undefined;
    case 'getattr': {
      if (!second) return undefined;
      const { object, name, at, key } = member();
      if (key !== undefined && !third) out.protocol(object, '__getattribute__', at, [key]);
      if (key !== undefined) out.protocol(object, '__getattr__', at, [key]);
      return out.anyOf(out.load(object, name, at, { key, isAttribute: true }), x.of(third));
    }
    case 'setattr': {
      if (!third) return undefined;
      const { object, name, at, key } = member();
      const value = x.of(third);
      out.store(object, name, at, value, { key });
      out.protocol(object, '__setattr__', at, [key ?? out.text(name), value]);
      return INERT;
    }
    case 'eval':
    case 'exec':
    case 'locals':
    case 'globals':
    case 'vars':
      return callee.text === 'vars' && first ? x.of(first) : evaluate(x, callee, x.arguments(nodes));
    default:
      return undefined;
  }
}
