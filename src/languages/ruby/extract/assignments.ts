import { anyOf, builtin, call, declared, inferred, member, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type SymbolFacts } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import { descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { ANY_USE, lastNameOf, Provided, selfOf } from '../names';
import { makerOf } from './classes';
import type { Extractor } from './extractor';
import { calleeOf, constantPathOf, isConstant, spanOf } from './syntax';

const ASSIGNED_LISTS = /^(left_assignment_list|destructured_left_assignment|rest_assignment)$/;
const LISTS = new Set(['left_assignment_list', 'destructured_left_assignment', 'destructured_parameter']);

/** Assignments, which are also what declares locals, constants and instance variables. */
export class Assignments {
  constructor(private readonly x: Extractor) {}

  /** `a = b`, `a ||= b` and `a += b` */
  assignment(node: SyntaxNode): Expression {
    const { x } = this;
    const [left, right] = [node.child('left'), node.child('right')];
    if (!left) return x.expressions.of(right);
    if (isConstant(left)) return this.constant(left, right, node);
    const operator = node.child('operator')?.type.slice(0, -1);
    // The name is a local from here on, so `x = x` reads nil and calls nothing.
    if (left.type === 'identifier' && !x.scopeOfLocal(left.text))
      x.facts.declare('variable', left.text, ANY_USE | Flag.Constant);
    if (!operator) return this.assign(left, x.expressions.of(right));

    const old = x.expressions.of(left);
    const given = x.expressions.of(right);
    if (operator !== '||' && operator !== '&&')
      return this.assign(left, x.expressions.operation(operator, old, given, node.child('operator')!.start), old);
    this.assign(left, given, old);
    const either = anyOf([old, given]);
    if (left.type === 'identifier') x.facts.narrowings.replace(left.text, either);
    // What is only ever memoized here has this value, and a cycle through the old one would say nothing more.
    return left.type === 'element_reference' ? given : either;
  }

  /** @param read The target as it has just been read, so that its parts are not visited again. */
  assign(target: SyntaxNode, value: Expression, read?: Expression): Expression {
    const { x } = this;
    if (LISTS.has(target.type)) this.takeApart(target, value, (part, item) => this.assign(part, item));
    else if (target.type === 'identifier') this.local(target.text, value);
    else if (target.type === 'global_variable') this.global(target, value);
    else if (target.type.endsWith('_variable')) this.field(target.text, value, target);
    else if (isConstant(target)) this.declareConstant(target, target).value = value;
    else if (target.type === 'call') {
      const earlier = read?.kind === 'call' && read.callee.kind === 'member' ? read.callee.object : undefined;
      const object = earlier ?? x.expressions.of(target.child('receiver'));
      const at = (target.child('method') ?? target).start;
      x.facts.refer('call', call(member(object, `${calleeOf(target)}=`), 'plain', [value]), at);
    } else if (target.type === 'element_reference') {
      const entry = read ?? x.expressions.entry(target);
      if (entry.kind === 'index')
        x.expressions.operator('[]=', entry.object, [entry.key, value], target.find('[')!.start);
      x.facts.write(entry, value, target.start);
      x.facts.store(entry, value, target.start);
    }
    return value;
  }

  /** Declares a block's own local, whatever the code around it calls so. */
  shadow(name: string, value: Expression): void {
    const { facts } = this.x;
    const declaration = facts.declare('variable', name, ANY_USE | Flag.Constant);
    declaration.value = value;
    facts.narrowings.replace(name, declared(declaration));
  }

  shadowAll(pattern: SyntaxNode, value: Expression): void {
    if (LISTS.has(pattern.type)) this.takeApart(pattern, value, (part, item) => this.shadowAll(part, item));
    else if (pattern.type === 'identifier') this.shadow(pattern.text, value);
  }

  local(name: string, value: Expression): void {
    const { facts } = this.x;
    const scope = this.x.scopeOfLocal(name) ?? facts.scope;
    const earlier = scope.names.get(name) ?? [];
    const [first] = earlier;
    const isWaiting = earlier.length === 1 && first!.kind === 'variable' && !first!.value;
    if (first && !isWaiting) first.flags &= ~Flag.Constant;
    const declaration = isWaiting
      ? first!
      : facts.declare('variable', name, ANY_USE | (first ? 0 : Flag.Constant), scope);
    declaration.value = value;
    facts.reassignments.noteWrite(facts.plainName(name));
    facts.narrowings.replace(name, declared(declaration));
  }

  /**
   * For code that can run again or be left midway, as a loop, a block or the statements before a `rescue` can. Each local that
   * it assigns goes back to having any of its values.
   */
  forgetAssignedIn(code: readonly SyntaxNode[]): void {
    const { narrowings } = this.x.facts;
    if (!narrowings.current?.size) return;
    for (const name of code.flatMap(localsAssignedIn)) narrowings.replace(name);
  }

  /** From here on, a local is known to be an instance of the constant's class. */
  narrow(local: Expression, constant: Expression): void {
    const { narrowings } = this.x.facts;
    narrowings.current = narrowings.test(local, { kind: 'instance', class: constant }).whenTrue;
  }

  /** An instance variable or a class variable, as it is read. */
  fieldNamed(name: string): Expression {
    const { self } = this.x.frame;
    if (!self) return this.x.topLevel(name);
    return member(self.kind === 'self' && name.startsWith('@@') ? selfOf(self.owner, true) : self, name);
  }

  /** Assigns to an instance variable or a class variable. */
  field(name: string, value: Expression, { start, end, parent }: Pick<SyntaxNode, 'start' | 'end' | 'parent'>): void {
    const { facts, frame } = this.x;
    const target = this.fieldNamed(name);
    if (target.kind !== 'member') return;
    if (target.object.kind === 'self') {
      const { owner, isStatic } = target.object;
      const isInBody = frame.isBody && parent?.type === 'assignment';
      const flags = ANY_USE | (isInBody ? 0 : Flag.Assigned) | (isStatic ? Flag.Static : 0);
      const declaration = facts.declare('variable', name, flags, owner.members);
      declaration.value = value;
      if (owner.symbol) {
        facts.define(declaration, {
          kind: 'field',
          at: start,
          span: { start, end },
          parent: owner.symbol,
          flags: SymbolFlag.Assigned | (isStatic ? SymbolFlag.Static : 0),
        });
      }
    }
    facts.refer('write', target, start);
    facts.write(target, value, start);
  }

  private global(target: SyntaxNode, value: Expression): void {
    const { facts } = this.x;
    const { text, start } = target;
    // `$stdout` and the like are Ruby's own.
    if (!/^\$(?!std|[A-Z_]+$)\p{L}/u.test(text)) return;
    const declaration = facts.declare('variable', text, ANY_USE | Flag.Assigned, facts.file.scope);
    declaration.value = value;
    const parent = facts.file.symbols[0];
    facts.define(declaration, { kind: 'variable', at: start, span: target, parent, flags: SymbolFlag.Assigned });
    facts.file.provides.push(Provided.global(text));
    facts.refer('write', this.x.topLevel(text), start);
  }

  private constant(left: SyntaxNode, right: SyntaxNode | undefined, statement: SyntaxNode): Expression {
    const { x } = this;
    const { facts } = x;
    if (right && makerOf(right)) return x.classes.made(right, left);
    if (facts.file.path.startsWith('<')) {
      (x.frame.nesting!.typeParameters ??= []).push(facts.declare('typeParameter', left.text, Flag.Type));
      return UNKNOWN_VALUE;
    }
    const declaration = this.declareConstant(left, statement);
    const value = facts.within(facts.scope, declaration.symbol, () => x.expressions.of(right));
    return (declaration.value = value);
  }

  private declareConstant(name: SyntaxNode, statement: SyntaxNode): Declaration {
    const { facts, frame, classes } = this.x;
    const path = constantPathOf(name) ?? name.child('name')!.text;
    const scope = frame.nesting?.members ?? facts.file.scope;
    const declaration = facts.declare('variable', path, ANY_USE | Flag.Constant | Flag.Static, scope);
    const parent: SymbolFacts | undefined = frame.nesting?.symbol;
    facts.define(declaration, {
      kind: parent ? 'field' : 'variable',
      name: lastNameOf(path),
      at: (name.child('name') ?? name).start,
      span: spanOf(statement),
      bodyStart: name.end,
      flags: parent ? SymbolFlag.Static | SymbolFlag.HasValue : 0,
    });
    classes.provide(declaration);
    return declaration;
  }

  private takeApart(list: SyntaxNode, whole: Expression, bind: (part: SyntaxNode, value: Expression) => void): void {
    const rest = list.children.findIndex(({ type }) => type === 'rest_assignment' || type === 'splat_parameter');
    const isKnown = whole.kind === 'list' && whole.items.every(({ kind }) => kind !== 'element');
    list.children.forEach((part, index) => {
      const position = rest >= 0 && index > rest ? index - list.children.length : index;
      if (index !== rest) bind(part, (isKnown && whole.items.at(position)) || { kind: 'item', of: whole, position });
      else if (part.children[0]) bind(part.children[0], builtin('Array', { kind: 'element', of: inferred(whole) }));
    });
  }
}

function localsAssignedIn(code: SyntaxNode): string[] {
  const isTarget = ({ type, field, parent }: SyntaxNode): boolean =>
    type === 'identifier' &&
    (field === 'left' ? parent!.type.endsWith('assignment') : ASSIGNED_LISTS.test(parent!.type));
  return descendants(code, isTarget).map(({ text }) => text);
}
