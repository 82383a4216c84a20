import { call, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { Operator } from '../names';
import type { Extractor } from './extractor';
import { prefixOf, stringOf, unwrap } from './syntax';

/** The strings that an expression chooses among, if all are written out. */
function literalsOf(written: SyntaxNode | undefined): SyntaxNode[] | undefined {
  const node = written && unwrap(written);
  if (node?.type !== 'ternary_expression') return stringOf(node) === undefined ? undefined : [node!];
  const [first, second] = [literalsOf(node.child('consequence')), literalsOf(node.child('alternative'))];
  return first && second && [...first, ...second];
}

/** Members and code that are chosen at run time. Each gives an edge, or the narrowest blind spot that is known. */
export class Computed {
  /** For each `object[key]` that was visited: the object, the key's value and the key as written. */
  private readonly accesses = new Map<Expression, { object: Expression; key: Expression; node: SyntaxNode }>();

  constructor(private readonly x: Extractor) {}

  /** Notes `object[key]`. What is picked from a module is used somehow, but a member only counts once it is called. */
  access(access: Expression, object: Expression, key: Expression, node: SyntaxNode): void {
    this.accesses.set(access, { object, key, node });
    const isModule = object.kind === 'name' && this.x.assignments.visible(object.name)?.value?.kind === 'module';
    if (isModule && stringOf(node) === undefined) this.call(access, 'picks a member of a module by a computed name');
  }

  /** A call of `object[key]`. Any other callee is ignored. */
  call(callee: Expression, reason = 'calls a member by a computed name'): void {
    const access = this.accesses.get(callee);
    if (!access || access.node.text.startsWith('Symbol.')) return;
    this.accesses.delete(callee);
    const { facts } = this.x;
    const { object, key, node } = access;
    const literals = literalsOf(node);
    for (const each of literals ?? [])
      facts.refer('call', call(facts.member(object, stringOf(each)!), 'implied'), each.start + 1);
    if (literals) return;
    // A member with a constant as its key is declared under that key in brackets, as in `[Events.OPEN]`.
    if (/^([\w$]+\.)*[A-Z][\w$]+$/.test(node.text)) facts.mention(`[${node.text}]`, node.start);
    facts.refer('call', call(special(Operator.namedMembers, object, key), 'implied'), node.start);
    facts.blindSpot('reflection', node, reason, special(Operator.searchedObject, object, key), prefixOf(node));
  }

  /** A call of a variable, which may hold a method that was picked by name: `const visit = this[name]`. */
  callOfVariable(name: string): void {
    const value = this.accesses.size ? this.x.assignments.visible(name)?.value : undefined;
    for (const each of value?.kind === 'union' ? value.options : [value])
      if (each?.kind === 'index' && each.object.kind === 'self') this.call(each);
  }

  /** `eval(code)` sees the names of its file. `new Function(code)` and an indirect `eval` see only globals. */
  code(node: SyntaxNode, isDirectEval: boolean): void {
    const visible = special(isDirectEval ? Operator.visibleModules : Operator.scripts);
    this.x.facts.blindSpot('reflection', node, `\`${node.text}\` runs code that is not in the source`, visible);
  }

  /** The value of `Reflect.get(object, key)`. `Reflect.set` is a write. */
  reflect(
    method: string,
    [object, key]: readonly Expression[],
    written: SyntaxNode | undefined,
  ): Expression | undefined {
    if (!object || !key || !written || (method !== 'get' && method !== 'set')) return undefined;
    const { facts } = this.x;
    const name = stringOf(written);
    if (name !== undefined) {
      const member = facts.refer(method === 'get' ? 'value' : 'write', facts.member(object, name), written.start + 1);
      return method === 'get' ? member : undefined;
    }
    // A proxy's trap only passes on an access that its user wrote out.
    if (method === 'set' || /^(get|set)$/.test(this.x.frame.declaration?.name ?? '')) return undefined;
    const receiver = special(Operator.searchedObject, object, key);
    facts.blindSpot('reflection', written, 'reads a member by a computed name', receiver, prefixOf(written));
    return { kind: 'index', object, key: UNKNOWN_VALUE };
  }
}
