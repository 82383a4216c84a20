import { declared } from '../../../facts/expressions';
import { Flag, type Context, type Declaration, type Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { dottedName, isFunctionOrClass, keyOf, unwrap } from './syntax';

/** Values that may turn out to be functions. */
const MAY_BE_CALLED = new Set(['call_expression', 'ternary_expression']);

/** Object literals, whose members are declarations like a class's. */
export class Objects {
  constructor(private readonly x: Extractor) {}

  /** In an object that a module exports, every member is a symbol, and a plain name is a re-export. */
  literal(node: SyntaxNode, context: Context | undefined, isExported = false): Expression & { kind: 'declared' } {
    const object = this.x.facts.declare('class', '', Flag.Structural);
    object.context = context;
    this.members(object, node, isExported);
    const value = { kind: 'declared', declaration: object } as const;
    this.x.facts.record(value, node.children.length, node.start);
    return value;
  }

  members(object: Declaration, node: SyntaxNode, isExported: boolean): void {
    const { facts, expressions, functions } = this.x;
    const members = facts.membersOf(object);
    for (const child of node.children) {
      if (child.type === 'method_definition') {
        const { symbol } = functions.method(child, object, [], true);
        if (symbol && !isExported) this.handOn(symbol.declarations[0]!);
      } else if (child.type === 'spread_element') {
        (members.wildcards ??= []).push(expressions.of(child.children[0]));
      } else if (child.type === 'shorthand_property_identifier') {
        this.secondName(object, child.text, child, isExported);
      } else if (child.type === 'pair') {
        this.pair(object, child, isExported);
      } else {
        expressions.of(child);
      }
      const added = members.names.get(keyOf(child.child('key') ?? child) ?? '')?.at(-1);
      if (added) added.at ||= child.start;
    }
  }

  /**
   * Makes top-level code depend on a function in an object that it passes on. Inside a symbol, nesting does the same.
   */
  private handOn(member: Declaration): void {
    const { facts } = this.x;
    if (facts.owner.kind === 'file') facts.refer('value', declared(member), member.symbol!.at);
  }

  private secondName(object: Declaration, name: string, node: SyntaxNode, isExported: boolean): void {
    const { facts, expressions } = this.x;
    const { expression, at } = expressions.reference(node);
    facts.refer(isExported ? 'import' : 'value', expression, at);
    const isNarrowed = 'narrowed' in expression && expression.narrowed !== undefined;
    if (!this.x.isTopLevel && (isNarrowed || expression.kind === 'member')) {
      facts.declare('variable', name, Flag.Value, object.members).value = expression;
    } else {
      facts.alias(name, expression, object.members);
    }
  }

  private pair(object: Declaration, node: SyntaxNode, isExported: boolean): void {
    const { expressions, variables, modules, isTopLevel } = this.x;
    const key = node.child('key');
    const value = node.child('value');
    if (key?.type === 'computed_property_name') expressions.of(key.children[0]);
    const name = keyOf(key);
    const context: Context = { kind: 'member', object, name: name ?? '' };
    if (!key || !value || !name) return void expressions.of(value, context);
    const imported = modules.imported(value);
    if (imported) return void modules.reexport(name, imported, node, key.start, object.members!);
    if (value.type !== 'this' && dottedName(value)) return this.secondName(object, name, value, isExported);

    const inner = unwrap(value);
    const hasSymbol = isFunctionOrClass(inner) || isExported || (isTopLevel && MAY_BE_CALLED.has(inner.type));
    const self: Expression = { kind: 'self', owner: object, isStatic: false };
    const member = variables.hold({
      name,
      at: key.start,
      span: node,
      scope: object.members!,
      value,
      context,
      self,
      hasSymbol,
      isMember: true,
    });
    if (member.symbol && !isExported) this.handOn(member);
  }
}
