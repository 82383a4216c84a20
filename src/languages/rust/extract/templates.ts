import { UNKNOWN_VALUE } from '../../../facts/expressions';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';

/** The declarations in the body of a `macro_rules!`. They declare nothing until it is used, so their code is the macro's. */
export class Templates {
  constructor(private readonly x: Extractor) {}

  item(node: SyntaxNode): void {
    const { x } = this;
    const { facts, types } = x;
    if (node.type === 'use_declaration') return x.imports.use(node);
    if (node.type === 'macro_invocation') return void x.macros.invocation(node);
    x.scoped(() =>
      facts.within(facts.localScope(), undefined, () => {
        types.parameters(node);
        if (node.type === 'function_item') return this.function(node);
        const type = types.of(node.child('type'));
        types.of(node.child('trait'));
        x.expressions.of(node.child('value'));
        const body = node.child('body');
        if (body?.type === 'declaration_list')
          x.inFrame({ selfType: node.type === 'impl_item' ? type : undefined }, () => x.items.all(body.children));
        else for (const field of body?.children ?? []) types.of(field.child('type') ?? field);
      }),
    );
  }

  private function(node: SyntaxNode): void {
    const { types, patterns, expressions, frame } = this.x;
    for (const parameter of node.child('parameters')?.children ?? []) {
      const isSelf = parameter.type === 'self_parameter';
      const type = isSelf ? (frame.selfType ?? UNKNOWN_VALUE) : types.of(parameter.child('type'));
      patterns.bind(isSelf ? parameter.find('self') : parameter.child('pattern'), { kind: 'typed', type });
    }
    types.of(node.child('return_type'));
    expressions.of(node.child('body'));
  }
}
