import { lastName } from '../extract/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { INERT, type FlowFunction, type Parameter, type Value } from '../../../facts/flow/ir';
import type { Lowering } from './lowering';

const TAKES_CLASS = /^__(new|init_subclass|class_getitem)__$/;

/** Functions and classes. */
export class Definitions {
  constructor(private readonly x: Lowering) {}

  definition(outer: SyntaxNode): void {
    const { out, calls, patterns, statements } = this.x;
    const node = outer.child('definition') ?? outer;
    const name = node.child('name');
    if (!name) return statements.all(node);
    const decorators = outer.children.flatMap((each) => (each.type === 'decorator' ? each.children.slice(0, 1) : []));
    const made = node.type === 'function_definition' ? this.function(node, name, decorators.map(lastName)) : undefined;
    let value = made?.value ?? this.class(node, name);
    for (const decorator of decorators.toReversed()) {
      if (/^(setter|getter|deleter)$/.test(lastName(decorator))) continue;
      // Whatever else a decorator does, what it gives is taken to run the original too.
      const decorated = value;
      value = out.anyOf(
        value,
        calls.invoke(decorator, () => [{ value: decorated }], 'decorator'),
      );
      if (made) made.decorated = value;
    }
    patterns.bind(name, value, { isSilent: true });
  }

  lambda(node: SyntaxNode, holder?: SyntaxNode): Value {
    return this.function(node, holder?.type === 'identifier' ? holder : undefined, []).value;
  }

  private class(node: SyntaxNode, name: SyntaxNode): Value {
    const { out, expressions, statements } = this.x;
    for (const base of node.child('superclasses')?.children ?? []) {
      const value = expressions.of(base.child('value') ?? base);
      const label = base.type === 'dictionary_splat' ? '**' : base.child('name')?.text;
      if (base.type !== 'dictionary_splat' && (base.type !== 'keyword_argument' || label === 'metaclass')) {
        out.call({
          at: name.start,
          name: label === 'metaclass' ? label : 'base',
          callee: value,
          args: [],
          form: 'base',
        });
        continue;
      }
      // A receiver of which nothing is known stands for whichever base takes the keyword.
      const [receiver, args] = [out.newValue(), [{ value, label }]];
      out.call({ at: base.end, name: '__init_subclass__', receiver, args, form: 'protocol' });
    }
    out.inScope('class', () => statements.all(node.child('body')));
    return out.make((to) => ({ kind: 'class', at: name.start, to, name: name.text }));
  }

  private function(node: SyntaxNode, name: SyntaxNode | undefined, decorators: readonly string[]): FlowFunction {
    const { x } = this;
    const { out, expressions, patterns, statements } = x;
    const parameters = node.child('parameters')?.children ?? [];
    const defaults = parameters.map((parameter) => {
      const value = expressions.of(parameter.child('value'));
      // A framework may fill a parameter from a call in its annotation: `Annotated[User, Depends(current_user)]`.
      const annotations = callsIn(parameter.child('type')).map((call) => expressions.of(call));
      return annotations.length ? out.anyOf(value, ...annotations) : value;
    });
    const isMethod = out.scope.kind === 'class' && !decorators.includes('staticmethod');
    const hasSelf = isMethod && parameters.length > 0 && nameOf(parameters[0]!).type === 'identifier';
    const { start, end } = node;
    const header = {
      name: name?.text ?? '',
      at: name?.start ?? start,
      start,
      end,
      hasSelf,
      isAsync: node.has('async'),
    };
    const outerSelf = x.self;
    const made = out.function(header, () => {
      if (hasSelf) patterns.bind(nameOf(parameters[0]!), (x.self = out.current.self), { isSilent: true });
      this.parameters(parameters.slice(Number(hasSelf)), defaults.slice(Number(hasSelf)));
      const body = node.child('body');
      if (hasSelf && keepsArguments(node)) {
        for (const { value } of out.current.parameters) out.store(out.current.self, 'args', start, value);
      }
      if (node.type === 'lambda') out.return(expressions.of(body), body?.start ?? start);
      else statements.all(body);
    });
    x.self = outerSelf;
    if (hasSelf && !decorators.includes('classmethod') && !TAKES_CLASS.test(header.name)) made.hasExplicitSelf = true;
    return made;
  }

  private parameters(nodes: readonly SyntaxNode[], defaults: readonly Value[]): void {
    const { out, patterns } = this.x;
    let later: Parameter['kind'] = 'plain';
    nodes.forEach((node, index) => {
      if (node.type === 'keyword_separator') later = 'keywordOnly';
      if (node.type.endsWith('_separator')) return;
      const pattern = nameOf(node);
      const name = pattern.children[0] ?? pattern;
      const kind =
        pattern.type === 'list_splat_pattern'
          ? 'rest'
          : pattern.type === 'dictionary_splat_pattern'
            ? 'keywordRest'
            : later;
      if (kind === 'rest') later = 'keywordOnly';
      const value = out.parameter(name.text, name.start, kind);
      out.emit({ kind: 'copy', from: defaults[index] ?? INERT, to: value });
      patterns.bind(name, value, { isSilent: true });
    });
  }
}

/** An exception has its constructor's arguments as `args`, until a base's `__init__` replaces them. */
function keepsArguments(method: SyntaxNode): boolean {
  if (method.child('name')?.text !== '__init__' || method.child('body')?.text.includes('.__init__(')) return false;
  const bases = method.parent?.parent?.child('superclasses')?.children ?? [];
  return bases.some((base) => /(Error|Exception|Warning)$/.test(lastName(base)));
}

function callsIn(node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node?.text.includes('(')) return [];
  return node.type === 'call' ? [node] : node.children.flatMap(callsIn);
}

function nameOf(parameter: SyntaxNode): SyntaxNode {
  return (
    parameter.child('name') ?? (parameter.type === 'typed_parameter' ? parameter.children[0] : undefined) ?? parameter
  );
}
