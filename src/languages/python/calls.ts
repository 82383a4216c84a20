import { anyOf, call, member, special, UNKNOWN_VALUE } from '../core/expressions';
import type { Call, Expression } from '../core/facts';
import type { SyntaxNode } from '../syntax/node';
import type { Extractor } from './extractor';
import { lastName, prefixOf, stringOf } from './syntax';

/** Calls, and the built-in functions that reach code by name. */
export class CallExpressions {
  constructor(private readonly x: Extractor) {}

  call(node: SyntaxNode): Expression {
    const { frame, expressions } = this.x;
    const written = node.child('function');
    const list = node.child('arguments');
    // The grammar reads `[*f(x)]` as a call of `*f`.
    const callee = written?.type === 'list_splat' ? written.children[0] : written;
    if (!callee) return UNKNOWN_VALUE;
    const nodes = list?.type === 'argument_list' ? list.children : list ? [list] : [];
    if (callee.type === 'identifier' && callee.text === 'super' && frame.owner) {
      const named = nodes.map((argument) => expressions.of(argument))[0];
      const after = nodes[0]?.text === frame.owner.name || nodes[0]?.type === 'call' ? undefined : named;
      return { kind: 'super', owner: frame.owner, isStatic: frame.receiver?.value.isStatic ?? false, after };
    }
    if (callee.child('object')?.text === '__all__') this.x.assignments.extendExports();
    const made = this.start(callee, 'plain');
    const name = lastName(callee);
    nodes.forEach((argument, position) => {
      const spread = argument.type === 'list_splat' ? '*' : argument.type === 'dictionary_splat' ? '**' : '';
      if (spread || argument.type === 'keyword_argument')
        (made.labels ??= nodes.map(() => ''))[position] = spread || (argument.child('name')?.text ?? '');
      if (!position && name === 'cast') return void made.args.push(this.x.annotations.of(argument));
      made.args.push(
        expressions.of(spread ? argument.children[0] : argument, { kind: 'argument', call: made, position }),
      );
    });
    return this.reflective(node, name, made, nodes) ?? made;
  }

  decorator(node: SyntaxNode | undefined): void {
    if (node?.type === 'call') this.call(node);
    else if (node) this.start(node, 'implied');
  }

  /** `raise Problem` constructs it. */
  raised(node: SyntaxNode): void {
    if (node.field !== 'cause' && node.type !== 'call' && /^[A-Z]/.test(lastName(node))) this.start(node, 'implied');
    else this.x.expressions.of(node);
  }

  private start(callee: SyntaxNode, form: Call['form']): Call {
    const { facts, expressions } = this.x;
    if (callee.type === 'identifier' || callee.type === 'attribute') {
      const { expression, at } = expressions.reference(callee);
      return facts.refer('call', call(expression, form), at);
    }
    const value = expressions.of(callee);
    // `Box[int](…)` constructs `Box`.
    const generic =
      value.kind === 'index' && /^[A-Z]\w*[a-z]/.test(lastName(callee)) ? callee.child('value') : undefined;
    if (generic && value.kind === 'index')
      facts.refer('call', call(value.object, 'implied'), (generic.child('attribute') ?? generic).start);
    return call(value, form);
  }

  private reflective(
    node: SyntaxNode,
    name: string,
    { args, callee }: Call,
    nodes: readonly SyntaxNode[],
  ): Expression | undefined {
    const { facts } = this.x;
    const isBuiltin = callee.kind === 'name';
    if (isBuiltin && name === 'getattr' && args[0] && nodes[1]) {
      const attribute = stringOf(nodes[1]);
      if (attribute !== undefined)
        return anyOf([facts.refer('value', member(args[0], attribute), nodes[1].start + 1), ...args.slice(2)]);
      facts.blindSpot('reflection', node, '`getattr` reads a member by a computed name', args[0], prefixOf(nodes[1]));
      return UNKNOWN_VALUE;
    }
    if (isBuiltin && name === 'type' && args.length === 1) return special('class', args[0]!);
    if (isBuiltin && (name === 'eval' || name === 'exec'))
      facts.blindSpot('reflection', node, `\`${name}\` runs code that is not in the source`);
    if ((name === 'import_module' || name === '__import__') && nodes[0]) {
      const specifier = stringOf(nodes[0]);
      if (specifier) return facts.refer('import', facts.module(specifier), nodes[0].start + 1);
      const prefix = prefixOf(nodes[0]);
      facts.blindSpot(
        'dynamicImport',
        node,
        'imports a module by a computed name',
        undefined,
        prefix?.startsWith('.') ? undefined : prefix?.replaceAll('.', '/'),
      );
      return UNKNOWN_VALUE;
    }
    return undefined;
  }
}
