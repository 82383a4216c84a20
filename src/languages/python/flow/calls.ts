import { lastName, stringOf } from '../extract/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { ANY, HANDLED, INERT, type Argument, type Call, type Value } from '../../../facts/flow/ir';
import type { Lowering } from './lowering';

const READS_EXCEPTION = /^(exc_info|exception|format_exc|print_exc)$/;

/** Calls, and the built-in functions that reach members and variables by name. */
export class Calls {
  constructor(private readonly x: Lowering) {}

  call(node: SyntaxNode): Value {
    const [callee, list] = [node.child('function'), node.child('arguments')];
    if (!callee) return INERT;
    const nodes = list?.type === 'argument_list' ? list.children : list ? [list] : [];
    // It calls a method of whichever object it is given later.
    if (lastName(callee) === 'methodcaller')
      return this.x.out.call({
        at: callee.start,
        name: 'methodcaller',
        args: nodes.map((each) => this.argument(each)),
        form: 'eval',
      });
    const reflected = callee.type === 'identifier' ? this.reflective(callee, nodes) : undefined;
    return (
      reflected ??
      this.invoke(callee, () => [...nodes.map((each) => this.argument(each)), ...this.handled(callee, nodes)])
    );
  }

  /** The exception being handled, for the calls that fetch it by themselves. */
  private handled(callee: SyntaxNode, nodes: readonly SyntaxNode[]): Argument[] {
    const isAsked = nodes.some(
      (each) => each.child('name')?.text === 'exc_info' && each.child('value')?.type === 'true',
    );
    if (!isAsked && !READS_EXCEPTION.test(lastName(callee))) return [];
    const caught = this.x.statements.handled(callee.start);
    const value =
      caught === INERT ? this.x.out.make((to) => ({ kind: 'name', at: callee.end, to, name: HANDLED })) : caught;
    return [{ value, label: 'exc_info' }];
  }

  invoke(node: SyntaxNode, args: () => Argument[], form?: Call['form']): Value {
    const { out, expressions } = this.x;
    if (node.type !== 'attribute') {
      const name = node.type === 'identifier' ? node.text : '';
      return out.call({ at: name ? node.start : node.end, name, callee: expressions.of(node), args: args(), form });
    }
    const { object, name, at } = expressions.place(node);
    const isSuper = node.child('object')?.child('function')?.text === 'super';
    const callee = out.load(object, name, at, { isCallee: true, isAttribute: true });
    return out.call({ at, name, callee, receiver: object, args: args(), form: isSuper ? 'super' : form });
  }

  private argument(node: SyntaxNode): Argument {
    const { expressions } = this.x;
    if (node.type === 'keyword_argument')
      return { value: expressions.of(node.child('value')), label: node.child('name')?.text };
    const value = expressions.of(node);
    if (node.type === 'list_splat') return { value: expressions.iterable(value, node.start), label: '*' };
    return node.type === 'dictionary_splat' ? { value, label: '**' } : { value };
  }

  private reflective(callee: SyntaxNode, nodes: readonly SyntaxNode[]): Value | undefined {
    const { out, expressions } = this.x;
    const [first, second, third] = nodes;
    const member = (): { object: Value; name: string; at: number; key?: Value } => {
      const [object, name] = [expressions.of(first), stringOf(second)];
      if (name) return { object, name, at: second!.start + 1 };
      return { object, name: ANY, at: callee.end, key: expressions.of(second) };
    };
    switch (callee.text) {
      case 'super':
        return this.x.self;
      case 'type':
        if (third) return out.combine('spread', callee.end, [expressions.of(third)]);
        // Only a method's own class is worth following: that of any other value carries nothing.
        return first?.text === 'self' && !second
          ? out.load(expressions.of(first), '__class__', callee.end, { isAttribute: true })
          : undefined;
      case 'getattr': {
        if (!second) return undefined;
        const { object, name, at, key } = member();
        if (key !== undefined && !third) out.protocol(object, '__getattribute__', at, [key]);
        if (key !== undefined) out.protocol(object, '__getattr__', at, [key]);
        return out.anyOf(out.load(object, name, at, { key, isAttribute: true }), expressions.of(third));
      }
      case 'setattr': {
        if (!third) return undefined;
        const { object, name, at, key } = member();
        const value = expressions.of(third);
        out.store(object, name, at, value, { key });
        out.protocol(object, '__setattr__', at, [key ?? out.text(name), value]);
        return INERT;
      }
      case 'eval':
      case 'exec':
      case 'locals':
      case 'globals':
      case 'vars': {
        if (callee.text === 'vars' && first) return expressions.of(first);
        const args = [...nodes.map((each) => this.argument(each)), ...out.visibleVariables(callee.end)];
        return out.call({ at: callee.start, name: callee.text, args, form: 'eval' });
      }
      default:
        return undefined;
    }
  }
}
