import { SymbolFlag } from '../../../graph/model';
import { anyOf, declared, NO_VALUE, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Scope } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { dottedName, isFunction, isFunctionOrClass, unwrap } from './syntax';
import { mayHoldUrl } from './url-variables';

interface AssignedField {
  owner: Declaration;
  name: SyntaxNode;
  isStatic: boolean;
  value: Expression;
  type: Expression | undefined;
}

/** Assignments, which narrow a variable and, in JavaScript, declare members. */
export class Assignments {
  private readonly fields: AssignedField[] = [];

  constructor(private readonly x: Extractor) {}

  assignment(node: SyntaxNode): Expression {
    const { facts, expressions, modules } = this.x;
    const left = node.child('left');
    const right = node.child('right');
    if (!left || !right) return UNKNOWN_VALUE;
    const operator = node.child('operator')?.type;
    if (operator && !['??=', '||=', '&&='].includes(operator)) {
      const operand = expressions.of(right);
      const target = expressions.of(left);
      if (operator === '+=' && target.kind === 'name' && mayHoldUrl(target.name, operand))
        facts.narrowings.assign(target, facts.string([target, operand], node.start, target));
      return target;
    }
    const span = node.parent?.type === 'expression_statement' ? node.parent : node;
    const declaredHere = operator
      ? undefined
      : (modules.commonJsExport(left, right, span) ?? this.addMember(left, right, span));
    const shared = declaredHere ? undefined : this.x.globals.assignment(left, right, span);
    if (shared) return shared;
    if (declaredHere) return declaredHere;
    if (left.type !== 'identifier' && left.type !== 'member_expression') {
      const value = expressions.of(right);
      if (left.type === 'subscript_expression') this.store(expressions.of(left), value, left.start);
      else this.assignTo(left, value);
      return value;
    }
    const { expression: target, at } = expressions.reference(left);
    // A function that is assigned to a variable is that variable's code.
    const holder =
      target.kind === 'name' && isFunctionOrClass(unwrap(right)) ? this.visible(target.name)?.symbol : undefined;
    const assigned = facts.within(facts.scope, holder, () => expressions.of(right, { kind: 'target', target }));
    const value = operator ? anyOf([target, assigned]) : assigned;
    facts.refer('write', target, at);
    this.store(target, assigned, at);
    this.noteValue(target, left, assigned, span);
    facts.narrowings.assign(target, value);
    return value;
  }

  assignTo(pattern: SyntaxNode, source: Expression): void {
    const { facts, expressions, variables } = this.x;
    variables.destructure(pattern, source, (targetNode, value) => {
      if (!/identifier|^member_expression$/.test(targetNode.type)) return void expressions.of(targetNode);
      const { expression: target, at } = expressions.reference(targetNode);
      facts.refer('write', target, at);
      this.noteValue(target, targetNode, value, targetNode);
      facts.narrowings.assign(target, value);
    });
  }

  /**
   * Declares the members that assignments add. This waits for the end of the file, because a method or field of that
   * name may be declared further down.
   */
  declarePending(): void {
    const { facts } = this.x;
    for (const { owner, name, isStatic, value, type } of this.fields) {
      const namesakes = owner.members?.names.get(name.text) ?? [];
      if (
        namesakes.some((each) => !(each.flags & Flag.Assigned) && (each.kind !== 'variable' || this.hasFixedType(each)))
      )
        continue;
      const field = facts.declare(
        'variable',
        name.text,
        Flag.Value | Flag.Assigned | (isStatic ? Flag.Static : 0),
        owner.members,
      );
      field.value = value;
      field.type = type;
      if (owner.symbol)
        facts.define(field, {
          kind: 'field',
          at: name.start,
          span: name.parent!,
          parent: owner.symbol,
          flags: SymbolFlag.Assigned,
        });
    }
  }

  private store(target: Expression, value: Expression, at: number): void {
    const { facts, isJavaScript } = this.x;
    facts.store(target, value, at);
    if (isJavaScript) facts.write(target, value, at);
  }

  /** TypeScript takes the type of an initializer for the variable's own. In JavaScript it is one value among others. */
  private hasFixedType({ type, value }: Declaration): boolean {
    return type !== undefined || (!this.x.isJavaScript && value !== undefined && value !== NO_VALUE);
  }

  /** A variable or field without a fixed type gets its type from what is assigned to it. */
  private noteValue(target: Expression, node: SyntaxNode, value: Expression, span: SyntaxNode): void {
    const { facts, docs, isJavaScript } = this.x;
    if (target.kind === 'name') {
      const first = this.visible(target.name);
      if (first?.kind !== 'variable' || this.hasFixedType(first)) return;
      const again = facts.declare('variable', target.name, first.flags | Flag.Assigned, first.scope);
      again.value = value;
      again.symbol = first.symbol;
    } else if (target.kind === 'member' && target.object.kind === 'self') {
      const { owner, isStatic } = target.object;
      if (owner.flags & Flag.Structural || (!isJavaScript && !owner.members?.names.has(target.name))) return;
      const type = isJavaScript ? docs.of(span)?.type('type') : undefined;
      this.fields.push({ owner, name: node.child('property')!, isStatic, value, type });
    }
  }

  /** `Foo.prototype.bar = …`, `Foo.prototype = {…}` or `Foo.bar = …`, where this file declares `Foo`. */
  private addMember(left: SyntaxNode, right: SyntaxNode, span: SyntaxNode): Expression | undefined {
    const { facts, variables, objects, isJavaScript, isTopLevel } = this.x;
    const names = left.type === 'member_expression' ? dottedName(left) : undefined;
    if (!names) return undefined;
    const onPrototype = names.slice(-2).includes('prototype');
    const owner = this.declarationAt(names.slice(0, onPrototype ? names.lastIndexOf('prototype') : -1));
    if (!owner) return this.addToGroup(names, left, right, span);
    const literal = owner.value?.kind === 'declared' && !owner.type ? owner.value.declaration : undefined;
    const isLiteral = isJavaScript && literal !== undefined && (literal.flags & Flag.Structural) !== 0;
    const isBeside = isTopLevel || owner.scope === facts.scope || owner.scope === this.x.frame.scope;
    const canHold =
      owner.kind === 'function' || (isJavaScript && owner.kind === 'class') || (isLiteral && !onPrototype);
    const isFunction = isFunctionOrClass(unwrap(right));
    if (!canHold || !isBeside || !(isTopLevel || isFunction || onPrototype)) return undefined;

    const holder = isLiteral ? literal : owner;
    const scope = facts.membersOf(holder);
    if (onPrototype && owner.kind === 'function') owner.flags |= Flag.Constructor | Flag.Type;
    if (names.at(-1) === 'prototype') {
      if (right.type !== 'object') return this.inherit(owner, right);
      facts.within(facts.scope, owner.symbol, () => objects.members(owner, right, false));
      return UNKNOWN_VALUE;
    }
    const name = names.at(-1)!;
    if (name === 'constructor' || (scope.names.has(name) && !isFunction)) return undefined;
    const isStatic = !onPrototype && !isLiteral;
    const self: Expression = { kind: 'self', owner: holder, isStatic };
    const at = left.child('property')!.start;
    const flags = isStatic ? Flag.Static : 0;
    const hasSymbol = isFunction || isTopLevel;
    return declared(
      variables.hold({
        name,
        at,
        span,
        scope,
        value: right,
        self,
        flags,
        hasSymbol,
        isMember: true,
        parent: owner.symbol,
      }),
    );
  }

  /**
   * `schema.methods.save = function () {…}`, where `schema` is a top-level variable that a call has made. The functions
   * of one group are the members of an object that is declared under the name `schema.methods`.
   */
  private addToGroup(
    names: readonly string[],
    left: SyntaxNode,
    right: SyntaxNode,
    span: SyntaxNode,
  ): Expression | undefined {
    const { facts, variables, expressions, isTopLevel } = this.x;
    const [variable, group, name] = names as [string, string, string];
    const owner = isTopLevel && names.length === 3 && isFunction(unwrap(right)) ? this.visible(variable) : undefined;
    if (!owner?.symbol || owner.value?.kind !== 'call' || group === 'prototype') return undefined;
    const path = `${variable}.${group}`;
    const holder = owner.scope.names.get(path)?.[0] ?? facts.declare('class', path, Flag.Type, owner.scope);
    const { expression: target, at } = expressions.reference(left);
    const value = declared(
      variables.hold({
        name,
        at,
        span,
        scope: facts.membersOf(holder),
        value: right,
        self: special('this', declared(holder)),
        hasSymbol: true,
        isMember: true,
        parent: owner.symbol,
        qualifier: group,
      }),
    );
    facts.store(target, value, at);
    return value;
  }

  /** `Child.prototype = Object.create(Parent.prototype)`, or `= new Parent()`. */
  private inherit(child: Declaration, right: SyntaxNode): Expression {
    const { facts, expressions } = this.x;
    const parent = /^(?:Object\.create\(\s*([\w$]+)\.prototype|new\s+([\w$]+))/.exec(right.text);
    if (parent) {
      const name = parent[1] ?? parent[2]!;
      const type = facts.plainName(name);
      facts.within(facts.scope, child.symbol, () =>
        facts.refer('extends', type, right.start + parent[0].lastIndexOf(name)),
      );
      child.bases = [{ relation: 'extends', type }];
    }
    return facts.within(facts.scope, child.symbol, () => expressions.of(right));
  }

  /** What a dotted name leads to, as far as this file has declared it by now. */
  private declarationAt(path: readonly string[]): Declaration | undefined {
    const { facts, modules } = this.x;
    const exported = [2, 1].find(
      (length) => modules.exportsNames.has(path.slice(0, length).join('.')) && path.length > length,
    );
    let found = exported ? facts.file.exports!.names.get(path[exported]!)?.[0] : this.visible(path[0] ?? '');
    for (const name of path.slice((exported ?? 0) + 1)) {
      const holder = found?.value?.kind === 'declared' ? found.value.declaration : found;
      found = holder?.members?.names.get(name)?.[0];
    }
    return found;
  }

  /** The value of this name, as far as this file has declared it by now. */
  visible(name: string): Declaration | undefined {
    for (let scope: Scope | undefined = this.x.facts.scope; scope; scope = scope.parent) {
      const found = scope.names.get(name)?.find(({ flags }) => flags & Flag.Value);
      if (found) return found;
    }
    return undefined;
  }
}
