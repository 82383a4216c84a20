import { SymbolFlag, type SymbolKind } from '../../../graph/model';
import { anyOf, builtin, declared, UNKNOWN_VALUE } from '../../../facts/expressions';
import {
  Flag,
  type Context,
  type Declaration,
  type Expression,
  type Scope,
  type Signature,
} from '../../../facts/facts';
import { NO_KNOWLEDGE } from '../../../facts/narrowings';
import type { SyntaxNode } from '../../../syntax/node';
import { ANY_USE, TAKES_CLASS } from '../names';
import type { Extractor, Frame } from './extractor';
import { declareRecordMembers } from './records';
import { annotationName, lastName } from './syntax';

/** Decorators that leave a function's parameters as they are. */
const TRANSPARENT =
  /^(staticmethod|classmethod|abstractmethod|overload|override|final|cache|lru_cache|(async)?contextmanager|dataclass)$/;
/** Decorators that only complete or describe a class, and hand it to nobody. */
const KEEPS_CLASS =
  /^(dataclass|define|frozen|mutable|attrs|s|final|total_ordering|unique|verify|runtime_checkable|type_check_only|dataclass_transform|deprecated)$/;

/** Functions and classes. */
export class Definitions {
  constructor(private readonly x: Extractor) {}

  definition(outer: SyntaxNode): void {
    const node = outer.child('definition') ?? outer;
    const name = node.child('name');
    const decorators =
      node === outer
        ? []
        : outer.children.flatMap((each) => (each.type === 'decorator' ? each.children.slice(0, 1) : []));
    if (!name) return this.x.statements.all(outer);
    const { facts, calls, assignments, tests } = this.x;
    const isClass = node.type === 'class_definition';
    const scope = assignments.scopeOf(name.text);
    const declaration = facts.declare(isClass ? 'class' : 'function', name.text, ANY_USE, scope);
    if (!isClass) declaration.flags |= functionFlags(name.text, decorators.map(lastName), scope.kind === 'members');

    const test = isClass ? undefined : tests.roleOf(decorators, declaration);
    if (isClass && name.text === 'Protocol') declaration.flags |= Flag.Interface;
    const bodyStart = node.find(':')?.end ?? node.end;
    const isImplicit =
      scope.kind === 'members'
        ? /^__\w+__$/.test(name.text) && !(declaration.flags & Flag.Constructor)
        : scope === facts.file.scope && /^__(getattr|dir)__$/.test(name.text);
    const symbol = facts.define(declaration, {
      kind: test === 'case' ? 'test' : isClass ? 'class' : kindOf(declaration),
      at: name.start,
      span: outer,
      bodyStart,
      shown: { start: node.start, end: bodyStart },
      flags:
        (declaration.flags & Flag.Static ? SymbolFlag.Static : 0) |
        (isImplicit ? SymbolFlag.Implicit : 0) |
        (decorators.some((each) => lastName(each) === 'abstractmethod') ? SymbolFlag.Abstract : 0) |
        (test === 'hook' ? SymbolFlag.TestHook : 0),
    });
    facts.narrowings.replace(name.text);
    facts.within(facts.scope, symbol, () => {
      // `@name.setter` is how the language declares an accessor, which the flags say.
      for (const decorator of decorators)
        if (!/^(setter|getter|deleter)$/.test(lastName(decorator)))
          facts.annotate(declaration, [calls.decorator(decorator, handsToNobody(lastName(decorator), declaration))]);
      facts.markAnnotated(declaration);
      if (isClass) this.class(declaration, node);
      else this.function(declaration, node, decorators.map(lastName));
      if (isClass) declareRecordMembers(declaration, node, decorators, facts);
      if (test) tests.useFixtures(declaration, node, decorators);
    });
  }

  lambda(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts } = this.x;
    const declaration = facts.declare('function', '', Flag.Value, facts.localScope());
    declaration.context = context;
    this.function(declaration, node, []);
    return declared(declaration);
  }

  namedLambda(name: SyntaxNode, node: SyntaxNode, span: SyntaxNode, annotation: SyntaxNode | undefined): void {
    const { facts, assignments, annotations } = this.x;
    const declaration = facts.declare('function', name.text, ANY_USE, assignments.scopeOf(name.text));
    const symbol = facts.define(declaration, {
      kind: kindOf(declaration),
      at: name.start,
      span,
      bodyStart: node.child('body')?.start,
    });
    facts.narrowings.replace(name.text);
    facts.within(facts.scope, symbol, () => {
      annotations.of(annotation);
      this.function(declaration, node, []);
    });
  }

  /** Code in a function does not see the names of a class around it. */
  private lexicalParent(): Scope {
    let { scope } = this.x.facts;
    while (scope.kind === 'members') scope = scope.parent!;
    return scope;
  }

  private class(declaration: Declaration, node: SyntaxNode): void {
    const { x } = this;
    const { facts, annotations, expressions } = x;
    const list = node.child('type_parameters');
    const outer = list ? facts.localScope() : facts.scope;
    facts.within(outer, undefined, () => {
      declaration.typeParameters = annotations.parameters(list);
      declaration.bases = [];
      for (const base of node.child('superclasses')?.children ?? []) {
        if (base.type === 'keyword_argument' || base.type.endsWith('splat')) expressions.of(base);
        else declaration.bases.push({ relation: 'extends', type: annotations.of(base, 'extends') });
        if (base.type === 'keyword_argument') declaration.flags |= Flag.HasClassOptions;
        if (lastName(base) === 'Protocol') declaration.flags |= Flag.Interface;
      }
    });
    const scope = facts.membersOf(declaration, list ? outer : this.lexicalParent());
    const visit = (): void => x.statements.all(node.child('body'));
    facts.narrowings.apart(NO_KNOWLEDGE, () =>
      facts.within(scope, undefined, () => x.inFrame(scope, undefined, undefined, visit)),
    );
    const metaclass = node.child('superclasses')?.children.find((each) => each.child('name')?.text === 'metaclass');
    const hasMetaclass = metaclass !== undefined && lastName(metaclass.child('value')) !== 'ABCMeta';
    if (hasMetaclass || scope.names.has('__init_subclass__')) declaration.symbol!.flags |= SymbolFlag.Registers;
  }

  private function(declaration: Declaration, node: SyntaxNode, decorators: readonly string[]): void {
    const { x } = this;
    const { facts, annotations } = x;
    const list = node.child('type_parameters');
    const outer = list ? facts.localScope() : facts.scope;
    const scope = facts.newScope('local', declaration, list ? outer : this.lexicalParent());
    const signature: Signature = { parameters: [], returns: undefined, guard: undefined };
    declaration.signature = signature;
    const owner = declaration.scope.kind === 'members' ? declaration.scope.owner : undefined;
    facts.within(outer, undefined, () => {
      declaration.typeParameters = annotations.parameters(list);
      signature.parameters = this.parameters(node.child('parameters'), scope);
      const result = node.child('return_type');
      declaration.type = result && annotations.of(result);
      if (declaration.type?.kind === 'applied' && /^Type(Guard|Is)$/.test(annotationName(result))) {
        signature.guard = { parameter: 0, type: declaration.type.args[0]! };
      }
    });

    let receiver = owner ? undefined : x.frame.receiver;
    const first = signature.parameters[0];
    if (owner && first && !decorators.includes('staticmethod') && !(first.flags & (Flag.Rest | Flag.KeywordRest))) {
      const value = {
        kind: 'self',
        owner,
        isStatic: (declaration.flags & Flag.Static) !== 0 || TAKES_CLASS.test(declaration.name),
      } as const;
      first.flags |= Flag.Receiver;
      first.value = value;
      receiver = { name: first.name, value };
    } else if (signature.parameters.some(({ name }) => name === x.frame.receiver?.name)) receiver = undefined;

    const body = node.child('body');
    const visit = (): void => {
      // Until it is assigned, a parameter means its own declaration, and not those that later assignments add.
      for (const parameter of signature.parameters) facts.narrowings.replace(parameter.name, declared(parameter));
      if (node.type === 'lambda') x.frame.returns.push(x.expressions.of(body));
      else x.statements.all(body);
    };
    const { narrowings } = facts;
    const inBody = (): Frame =>
      facts.within(scope, undefined, () => x.inFrame(scope, owner ?? x.frame.owner, receiver, visit));
    const frame =
      node.type === 'lambda'
        ? narrowings.closure(narrowings.current, inBody)
        : narrowings.apart(NO_KNOWLEDGE, () => facts.reassignments.inFunction(inBody));
    // Any later call may assign the names that the function declares `nonlocal`.
    for (const name of frame.outerNames?.keys() ?? []) narrowings.replace(name);
    this.result(declaration, frame, node.has('async'), decorators);
  }

  private result(
    declaration: Declaration,
    { returns, yields }: Frame,
    isAsync: boolean,
    decorators: readonly string[],
  ): void {
    const isContextManager = decorators.some((name) => name.endsWith('contextmanager'));
    const isCoroutine = isAsync && !yields.length;
    const { type } = declaration;
    // The text that a function returns may be a URL or a key, which a framework's rules read.
    if (type?.kind === 'name' && type.name === 'str' && !isAsync) declaration.signature!.returns = anyOf(returns);
    if (type && !isContextManager) return void (declaration.type = isCoroutine ? builtin('Awaitable', type) : type);
    // A body that only raises is meant to be overridden, and the override's result is unknown.
    const returned = returns.length ? anyOf(returns) : UNKNOWN_VALUE;
    let result: Expression = yields.length ? builtin('Generator', anyOf(yields)) : returned;
    if (type) result = { kind: 'typed', type };
    if (isContextManager) result = builtin('ContextManager', { kind: 'element', of: result });
    declaration.type = undefined;
    declaration.signature!.returns = isCoroutine ? builtin('Awaitable', result) : result;
  }

  private parameters(list: SyntaxNode | undefined, scope: Scope): Declaration[] {
    const { facts, annotations, expressions } = this.x;
    const parameters: Declaration[] = [];
    let later = 0;
    for (const node of list?.children ?? []) {
      if (node.type === 'keyword_separator') later = Flag.KeywordOnly;
      if (node.type === 'positional_separator') for (const earlier of parameters) earlier.flags |= Flag.PositionalOnly;
      if (node.type.endsWith('_separator')) continue;
      const pattern = node.child('name') ?? (node.type === 'typed_parameter' ? (node.children[0] ?? node) : node);
      const rest =
        pattern.type === 'list_splat_pattern'
          ? Flag.Rest
          : pattern.type === 'dictionary_splat_pattern'
            ? Flag.KeywordRest
            : 0;
      const annotation = node.child('type');
      const fallback = node.child('value');
      const flags = ANY_USE | (rest || later) | (fallback ? Flag.Optional : 0);
      const parameter = facts.declare(
        'parameter',
        (rest ? (pattern.children[0] ?? pattern) : pattern).text,
        flags,
        scope,
      );
      const type = annotation && annotations.of(annotation);
      if (rest)
        parameter.type =
          rest === Flag.Rest
            ? builtin('tuple', type ?? UNKNOWN_VALUE)
            : builtin('dict', builtin('str'), type ?? UNKNOWN_VALUE);
      else parameter.type = type;
      parameter.value = fallback && expressions.of(fallback);
      if (rest) later = Flag.KeywordOnly;
      parameters.push(parameter);
    }
    return parameters;
  }
}

function handsToNobody(decorator: string, { kind, scope }: Declaration): boolean {
  if (kind === 'class') return KEEPS_CLASS.test(decorator);
  return !(functionFlags('', [decorator], scope.kind === 'members') & Flag.Decorated);
}

function functionFlags(name: string, decorators: readonly string[], isMethod: boolean): number {
  let flags = isMethod && (name === '__init__' || name === '__new__') ? Flag.Constructor : 0;
  if (isMethod && /^__\w*[^_]_?$/.test(name)) flags |= Flag.Private;
  for (const decorator of decorators) {
    if (decorator === 'overload') flags |= Flag.Bodiless;
    else if (/^(staticmethod|classmethod)$/.test(decorator)) flags |= Flag.Static;
    else if (/^(setter|deleter)$/.test(decorator)) flags |= Flag.Setter;
    else if (isMethod && /property$|^(getter|reify|cached_attribute)$/i.test(decorator))
      flags |= Flag.Getter | (decorator.startsWith('class') ? Flag.Static : 0);
    else if (!TRANSPARENT.test(decorator)) flags |= Flag.Decorated;
  }
  return flags;
}

function kindOf({ flags, scope }: Declaration): SymbolKind {
  if (flags & Flag.Constructor) return 'constructor';
  return flags & (Flag.Getter | Flag.Setter) ? 'property' : scope.kind === 'members' ? 'method' : 'function';
}
