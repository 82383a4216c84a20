import { builtin, declared, NO_VALUE, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Scope } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { TYPE_KINDS } from './classes';
import type { Extractor } from './extractor';
import { ARRAY, holdsUri } from '../names';
import { isExpression, lastOperand, textOf, unconditional } from './syntax';
import { referToExtension } from './unnamed';

const OPENS_SCOPE = /^(block|(for|while|using|fixed)_statement|catch_clause)$/;

export class Statements {
  /** The scope of the block, for each scope that `extend` opens within it. */
  private readonly blocks = new Map<Scope, Scope>();

  constructor(private readonly x: Extractor) {}

  one(node: SyntaxNode | undefined): void {
    if (!node) return;
    const { expressions, classes, types, functions, patterns, frame } = this.x;
    if (TYPE_KINDS.has(node.type)) return classes.declaration(node);
    switch (node.type) {
      case 'variable_declaration':
        return this.variables(node);
      case 'catch_declaration':
        return void this.declare(node.child('name'), types.of(node.child('type')));
      case 'foreach_statement':
        return this.block(() => {
          const [type, of] = [types.written(node.child('type')), expressions.of(node.child('right'))];
          referToExtension(this.x.facts, of, node.has('await') ? 'GetAsyncEnumerator' : 'GetEnumerator', node.start);
          patterns.bind(node.child('left'), type ? { kind: 'typed', type } : { kind: 'element', of });
          this.one(node.child('body'));
        });
      case 'switch_statement': {
        const subject = expressions.of(node.child('value'));
        return this.block(() => {
          for (const part of unconditional(node.child('body')).flatMap(unconditional)) {
            if (part.type.endsWith('pattern')) patterns.match(part, subject);
            else this.one(part);
          }
        });
      }
      case 'if_statement':
        for (const part of ['consequence', 'alternative']) this.x.facts.branch(node.child(part));
        return this.all(node);
      case 'return_statement': {
        const value = lastOperand(node)
          ? expressions.of(lastOperand(node), frame && { kind: 'result', function: frame.declaration })
          : NO_VALUE;
        return void frame?.returns.push(value);
      }
      case 'local_function_statement':
        return functions.local(node);
      case 'labeled_statement':
        return this.one(node.children.at(-1));
      case 'yield_statement':
        return void expressions.of(
          lastOperand(node),
          frame && { kind: 'element', collection: { kind: 'result', function: frame.declaration } },
        );
      case 'global_attribute':
        return void types.attributesIn(node);
      case 'goto_statement':
        return void (node.has('case') && expressions.of(lastOperand(node)));
      case 'extern_alias_directive':
        return;
      default:
        if (OPENS_SCOPE.test(node.type)) this.block(() => this.all(node));
        else if (/_statement$|^(catch_filter|finally|when)_clause$|^ERROR$/.test(node.type)) this.all(node);
        else if (!node.type.startsWith('preproc')) expressions.of(node);
    }
  }

  /** Sections of a `switch` may each declare a name, so a second declaration starts a scope. */
  declare(name: SyntaxNode | undefined, type: Expression | undefined, value: Expression = UNKNOWN_VALUE): Declaration {
    const { facts } = this.x;
    const text = name ? textOf(name) : '';
    if (facts.scope.kind !== 'local' || facts.scope.names.has(text)) facts.scope = facts.localScope();
    return Object.assign(facts.declare('variable', text, Flag.Value | Flag.Method), {
      type,
      value: type ? undefined : value,
    });
  }

  declareArguments(): void {
    const { facts, types } = this.x;
    facts.declare('variable', 'args', Flag.Value).type = builtin(ARRAY, types.keyword('string'));
  }

  assign(target: Expression, value: Expression, at: number): void {
    const { facts } = this.x;
    const local = this.noteAssigned(target);
    if (local && value.kind === 'call') facts.write(declared(local), value, at);
    if (target.kind === 'member' && holdsUri(target))
      facts.file.stores.push({
        object: target.object,
        key: { kind: 'text', text: target.name },
        value,
        at,
        from: facts.owner,
      });
    else facts.store(target, value, at);
  }

  /**
   * After `group = group.MapGroup("a")` in the block that declares `group`, the name certainly means the new value. So it
   * is declared again, with its old type. Returns false for any other assignment.
   */
  extend(target: Expression, value: Expression): boolean {
    const { facts } = this.x;
    const [old] = (target.kind === 'name' && facts.scope.names.get(target.name)) || [];
    const receiver = value.kind === 'call' && value.callee.kind === 'member' ? value.callee.object : undefined;
    if (
      old?.kind !== 'variable' ||
      !(old.flags & Flag.Constant) ||
      receiver?.kind !== 'name' ||
      receiver.name !== old.name
    )
      return false;
    const block = this.blockScope();
    facts.scope = facts.localScope();
    this.blocks.set(facts.scope, block);
    const again = facts.declare('variable', old.name, old.flags);
    Object.assign(again, { type: old.type ?? { kind: 'typeOf', value: declared(old) }, initializer: value });
    return true;
  }

  /** Where a local function is declared, since all of its block sees it. */
  blockScope(): Scope {
    return this.blocks.get(this.x.facts.scope) ?? this.x.facts.scope;
  }

  /** A local counts as a constant until it is seen to be assigned again. Returns the local, if the target is one. */
  noteAssigned(target: Expression): Declaration | undefined {
    if (target.kind !== 'name') return undefined;
    let scope: Scope | undefined = target.scope;
    while (scope && !scope.names.has(target.name)) scope = scope.parent;
    const local = scope?.kind === 'local' ? scope.names.get(target.name)![0] : undefined;
    if (local) local.flags &= ~Flag.Constant;
    return local;
  }

  block(visit: () => void): void {
    const { facts } = this.x;
    facts.within(facts.localScope(), undefined, visit);
  }

  private all(node: SyntaxNode): void {
    for (const child of unconditional(node)) this.one(child);
  }

  private variables(node: SyntaxNode): void {
    const { types, expressions, patterns } = this.x;
    const type = types.written(node.child('type'));
    for (const declarator of node.children) {
      if (declarator.type !== 'variable_declarator') continue;
      const [name, initializer] = declarator.parts.filter(isExpression);
      const value = expressions.of(initializer, type && { kind: 'type', type });
      if (node.parent?.type === 'fixed_statement')
        referToExtension(this.x.facts, value, 'GetPinnableReference', node.start);
      if (type) {
        const variable = this.declare(name, type);
        variable.initializer = value;
        variable.flags |= Flag.Constant;
      } else if (name?.type === 'identifier' && name.text !== '_') {
        this.declare(name, undefined, value).flags |= Flag.Constant;
      } else patterns.bind(name, value);
    }
  }
}
