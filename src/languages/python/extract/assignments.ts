import { SymbolFlag } from '../../../graph/model';
import { anyOf, builtin, NO_VALUE, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Scope, type SymbolFacts } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { ANY_USE } from '../names';
import type { Extractor } from './extractor';
import { annotationName, isSubscripted, keywordOf, lastName, stringOf } from './syntax';

const SEQUENCES = new Set(['pattern_list', 'tuple_pattern', 'list_pattern', 'tuple', 'list', 'expression_list']);
const MAY_BE_LIST = new Set<Expression['kind']>(['list', 'tuple', 'name', 'member', 'special', 'call']);
const SHOWN_VALUE_LENGTH = 60;

interface AssignedField {
  owner: Declaration;
  name: SyntaxNode;
  value: Expression | undefined;
  type: Expression | undefined;
}

const GENERIC_TYPE =
  /^(\w+\.)*(Annotated|Awaitable|Callable|Coroutine|Literal|Optional|Union|[Dd]ict|[Ll]ist|[Tt]uple|[Tt]ype)$/;

const isGenericType = (node: SyntaxNode): boolean =>
  node.type === 'subscript' && GENERIC_TYPE.test(node.child('value')?.text ?? '');

/** Assignments, each of which declares a variable or a field. */
export class Assignments {
  private readonly fields: AssignedField[] = [];

  constructor(private readonly x: Extractor) {}

  scopeOf(name: string): Scope {
    const { outerNames, scope } = this.x.frame;
    return outerNames?.get(name) ?? scope;
  }

  /** Visits `global` and `nonlocal`, which make later assignments declare in an outer scope. */
  sendOut(node: SyntaxNode): void {
    const { frame, facts } = this.x;
    for (const { text } of node.children) {
      const scope = node.type === 'global_statement' ? facts.file.scope : nonlocalScopeOf(text, frame.scope);
      if (scope) (frame.outerNames ??= new Map()).set(text, scope);
    }
  }

  assignment(node: SyntaxNode, statement: SyntaxNode): void {
    const { facts, expressions, annotations, definitions } = this.x;
    const targets: SyntaxNode[] = [];
    let right: SyntaxNode | undefined = node;
    for (; right?.type === 'assignment'; right = right.child('right')) targets.push(right.child('left')!);
    const first = targets[0];
    if (first?.type === 'identifier' && right && targets.length === 1) {
      if (first.text === '__all__') return this.exportList(right);
      if (right.type === 'lambda') return definitions.namedLambda(first, right, statement, node.child('type'));
      if (right.type === 'call' && /^(TypeVar|ParamSpec)$/.test(lastName(right)))
        return this.typeVariable(first, right, statement);
    }

    // The names are symbols before the value is visited, so that they own its references.
    const names = targets.length === 1 ? namesIn(first!) : targets.flatMap(namesIn);
    const declarations = names.map((name) => this.declare(name, statement, right));
    const symbols = declarations
      .filter(({ symbol, flags }) => symbol && !(flags & Flag.Assigned))
      .map(({ symbol }) => symbol!);
    facts.sharedBy(symbols, () => {
      const annotation = node.child('type');
      const qualifier = annotation && !isSubscripted(annotation) ? annotationName(annotation) : '';
      const isAlias = /^(TypeAlias|Final|ClassVar)$/.test(qualifier) && !annotation!.has('string');
      if (qualifier === 'TypeAlias' || (right && isGenericType(right)))
        for (const symbol of symbols) symbol.flags |= SymbolFlag.NamesType;
      const type = annotation && !isAlias ? annotations.of(annotation) : undefined;
      const value =
        right &&
        (qualifier === 'TypeAlias' ? annotations.of(right) : expressions.of(right, type && { kind: 'type', type }));
      for (const target of targets) this.fill(target, value, type, (name) => declarations[names.indexOf(name)]!);
    });
    if (first?.type !== 'identifier' || !right || this.scopeOf(first.text).kind !== 'file') return;
    this.x.strings.noteConstant(first.text, right);
    this.x.tests.assigned(first.text, right);
  }

  augmented(node: SyntaxNode): void {
    const { facts, expressions } = this.x;
    const left = node.child('left');
    const right = node.child('right');
    if (left?.text === '__all__' && right) return this.exportList(right);
    const target = expressions.of(left);
    const operator = node.child('operator')?.type.slice(0, -1) ?? '';
    const operand = expressions.of(right);
    const value = expressions.operation(operator, target, operand, node.start);
    if (target.kind !== 'name' || this.scopeOf(target.name).kind !== 'local') facts.write(target, value, node.start);
    // After `self.url += "more/"`, a test asks for another route than the one that its field was declared with.
    if (facts.file.isTest && operator === '+' && target.kind === 'member')
      facts.file.stores.push({ object: target.object, field: target.name, value, at: node.start, from: facts.owner });
    if (target.kind !== 'name') return;
    for (const declaration of this.scopeOf(target.name).names.get(target.name) ?? [])
      declaration.flags &= ~Flag.Constant;
    if (this.scopeOf(target.name).kind === 'local') return facts.narrowings.assign(target, value);
    // `items += more` stores in a module's list, whose declaration keeps only its first value.
    if (operator === '+' && MAY_BE_LIST.has(operand.kind))
      facts.file.stores.push({ object: target, key: undefined, value: operand, at: node.start, from: facts.owner });
    this.x.strings.noteConstant(target.name, node);
    if (right) this.x.tests.assigned(target.name, right);
  }

  /** Assigns to a target of a `for`, `with`, `except` or pattern. With a `span`, a module's or class's name is a symbol. */
  bind(target: SyntaxNode | undefined, value: Expression, span: SyntaxNode | undefined, scope?: Scope): void {
    const isLoopVariable = span === target;
    if (target)
      this.fill(target, value, undefined, (name) =>
        this.declare(name, isLoopVariable ? undefined : span, undefined, scope),
      );
  }

  /**
   * Declares the fields that were assigned through a receiver. This waits for the end of the file, because a method or
   * property of that name may be defined further down.
   */
  declarePending(): void {
    const { facts } = this.x;
    for (const { owner, name, value, type } of this.fields) {
      if (owner.members!.names.get(name.text)?.some(({ kind }) => kind === 'function' || kind === 'class')) continue;
      const field = facts.declare('variable', name.text, Flag.Value | Flag.Assigned, owner.members);
      field.value = value;
      field.type = type;
      facts.define(field, {
        kind: 'field',
        at: name.start,
        span: name.parent!,
        parent: owner.symbol,
        flags: SymbolFlag.Assigned,
      });
    }
  }

  private declare(
    name: SyntaxNode,
    span: SyntaxNode | undefined,
    value?: SyntaxNode,
    scope = this.scopeOf(name.text),
  ): Declaration {
    const { facts, frame } = this.x;
    const isElsewhere = scope !== frame.scope && scope.kind !== 'local';
    // Each assignment is a declaration, so together they give all values. `+=` is the exception, and clears the flag.
    const declaration = facts.declare(
      'variable',
      name.text,
      ANY_USE | (isElsewhere ? Flag.Assigned : Flag.Constant),
      scope,
    );
    if (scope.kind === 'local' || !span) return declaration;
    const parent: SymbolFacts | undefined = scope.owner?.symbol ?? facts.file.symbols[0];
    const isShort = !value || value.end - value.start <= SHOWN_VALUE_LENGTH;
    const kind = scope.kind === 'members' ? 'field' : 'variable';
    const flags = isElsewhere ? SymbolFlag.Assigned : 0;
    const symbol = facts.define(declaration, {
      kind,
      at: name.start,
      span,
      bodyStart: value?.start,
      shown: isShort ? span : undefined,
      parent,
      flags,
    });
    // Of several assignments, the variable's position is that of the first that gives it a value in this scope.
    const isPlaceholder = ({ flags: other, value: given }: Declaration): boolean =>
      (other & Flag.Assigned) !== 0 || given === NO_VALUE;
    if (!isElsewhere && symbol.declarations.slice(0, -1).every(isPlaceholder))
      Object.assign(symbol, { at: name.start, flags: symbol.flags & SymbolFlag.HasValue });
    if (value && kind === 'field') symbol.flags |= SymbolFlag.HasValue;
    return declaration;
  }

  private fill(
    target: SyntaxNode,
    value: Expression | undefined,
    type: Expression | undefined,
    declarationOf: (name: SyntaxNode) => Declaration,
  ): void {
    const { facts, expressions, frame } = this.x;
    if (target.type === 'identifier') {
      const declaration = declarationOf(target);
      declaration.value = value;
      declaration.type = type;
      if (declaration.flags & Flag.Assigned)
        facts.reassignments.noteWrite(facts.refer('write', facts.plainName(target.text), target.start));
      if (value && declaration.scope.kind === 'local') facts.narrowings.assign(facts.plainName(target.text), value);
      else facts.narrowings.replace(target.text);
    } else if (target.type === 'attribute') {
      const { expression, at } = expressions.reference(target);
      facts.refer('write', expression, at);
      if (value) facts.store(expression, value, at);
      if (value) facts.write(expression, value, at);
      if (value) facts.narrowings.assign(expression, value);
      const { receiver } = frame;
      if (receiver && target.child('object')?.text === receiver.name)
        this.fields.push({ owner: receiver.value.owner, name: target.child('attribute')!, value, type });
    } else if (
      SEQUENCES.has(target.type) &&
      (target.children.length !== 1 || target.has(',') || target.type.startsWith('list'))
    ) {
      const star = target.children.findIndex((part) => part.type.startsWith('list_splat'));
      target.children.forEach((part, index) => {
        const of = value ?? UNKNOWN_VALUE;
        const position = star >= 0 && index > star ? index - target.children.length : index;
        this.fill(
          part,
          index === star ? builtin('list', { kind: 'element', of }) : { kind: 'item', of, position },
          undefined,
          declarationOf,
        );
      });
    } else if (isWrapper(target)) {
      this.fill(target.children[0]!, value, type, declarationOf);
    } else {
      const entry = expressions.of(target);
      facts.store(entry, value ?? UNKNOWN_VALUE, target.start);
      if (value) facts.write(entry, value, target.start);
    }
  }

  /** `__all__` is kept as its strings. Whatever else goes into it makes the list unknown. */
  private exportList(value: SyntaxNode): void {
    const { facts, frame, expressions } = this.x;
    const isLiteral =
      (value.type === 'list' || value.type === 'tuple') && value.children.every((item) => stringOf(item) !== undefined);
    if (!isLiteral) expressions.of(value);
    const items = value.children.map((item): Expression => ({ kind: 'text', text: stringOf(item) ?? '' }));
    facts.declare('variable', '__all__', Flag.Value, frame.scope).value = isLiteral
      ? { kind: 'tuple', items }
      : UNKNOWN_VALUE;
  }

  /** `__all__.append(…)` and the like. */
  extendExports(): void {
    const { facts } = this.x;
    facts.declare('variable', '__all__', Flag.Value, facts.file.scope).value = UNKNOWN_VALUE;
  }

  private typeVariable(name: SyntaxNode, maker: SyntaxNode, span: SyntaxNode): void {
    const { facts, annotations } = this.x;
    const declaration = facts.declare('typeParameter', name.text, ANY_USE, this.scopeOf(name.text));
    if (declaration.scope.kind !== 'local') facts.define(declaration, { kind: 'type', at: name.start, span });
    facts.within(facts.scope, declaration.symbol, () => {
      const constraints =
        maker
          .child('arguments')
          ?.children.slice(1)
          .filter(({ type }) => type !== 'keyword_argument') ?? [];
      const bounds = [keywordOf(maker, 'bound') ?? [], constraints].flat().map((each) => annotations.of(each));
      declaration.type = bounds.length ? anyOf(bounds) : undefined;
    });
  }
}

/** The function around `inner` that binds a name. If none has so far, the nearest one will further down. */
function nonlocalScopeOf(name: string, inner: Scope): Scope | undefined {
  let nearest: Scope | undefined;
  for (let scope = inner.parent; scope; scope = scope.parent) {
    if (scope.kind !== 'local') continue;
    if (scope.names.has(name)) return scope;
    if (scope.owner) nearest ??= scope;
  }
  return nearest;
}

function isWrapper({ type, children }: SyntaxNode): boolean {
  return (
    children.length === 1 &&
    (SEQUENCES.has(type) || type === 'parenthesized_expression' || type.startsWith('list_splat'))
  );
}

function namesIn(target: SyntaxNode): SyntaxNode[] {
  if (target.type === 'identifier') return [target];
  return SEQUENCES.has(target.type) || isWrapper(target) ? target.children.flatMap(namesIn) : [];
}
