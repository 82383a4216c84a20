// Functions, methods, lambdas and function types.
import { offsetsOfWord } from '../../../common/words';
import type { SymbolSyntax } from '../../../facts/builder';
import { anyOf, call, declared, member, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type SymbolFacts } from '../../../facts/facts';
import { SymbolFlag, type SymbolKind } from '../../../graph/model';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { CONSTRUCTOR, DESTRUCTOR, MEMBERS, isCSource, Provided, Special, traitsAsValue, traitsOf } from '../names';
import { aliasedAt, isFoundByLoader, outsideMarkIn } from './bindings';
import type { Extractor } from './extractor';
import { hasSpecifier, nameOf, splitDeclarator, splitName, type Declarator } from './syntax';
import { defineByMacro } from './tests';
import { pointerTo } from './types';

const CALLABLE = Flag.Value | Flag.Method;
/** Operators, and what a range-based `for` calls. */
const CALLED_UNNAMED = /^(operator\b|(begin|end)$)/;
/** The functions that the templates of libraries look for in the namespace of an argument's class. */
const HOOK =
  /^(swap|(to|from)_json|hash_value|qHash|PrintTo|Absl[A-Z]\w+|format_as|tag_invoke|serialize|make_error_(code|condition)|intrusive_ptr_\w+)$/;
const PURE_VIRTUAL = /=0;$/;

export class Functions {
  /** What the function that is being visited returns, if its type is not written. */
  private returned: Expression[] | undefined;

  constructor(private readonly x: Extractor) {}

  /** A definition or a prototype. */
  declare(node: SyntaxNode, declarator: Declarator): void {
    const { x } = this;
    const { facts, declarations, place } = x;
    const body = node.child('body') ?? node.find('try_statement');
    if (!declarator.name || !declarator.function) return this.body(body);
    // A prototype in a block says nothing that the function's own file does not.
    if (place.isInFunction && !body) return;
    const name = splitName(declarator.name);
    const written = nameOf(name.last);
    const ownerName = name.qualifiers.length ? splitName(name.qualifiers.at(-1)!).last.text : place.class?.name;
    const isConstructor = x.tree.isCpp && written === ownerName && !node.child('type');
    const isSpecial = isConstructor || written === DESTRUCTOR || name.last.type === 'operator_cast';
    if (body && !node.child('type') && !isSpecial && !name.qualifiers.length)
      return defineByMacro(x, node, name.last, body);

    const isDefined =
      node.type === 'function_definition'
        ? !node.has('pure_virtual_clause')
        : x.preprocessor.hiddenBetween(x.preprocessor.startOf(node), node.end).some((_, at, all) => aliasedAt(all, at));
    const isStatic = !!place.class && hasSpecifier(node, 'static');
    const flags =
      CALLABLE |
      (isDefined ? 0 : Flag.Bodiless) |
      (isConstructor ? Flag.Constructor : 0) |
      (isStatic ? Flag.Static : 0);
    const qualified = name.qualifiers.length ? declarations.placeOf(name) : undefined;
    const declaration = x.declare(
      'function',
      isConstructor ? CONSTRUCTOR : written,
      flags | declarations.linkageOf(node),
      qualified?.scope,
    );
    const key = keyOf(declarator.function);
    const isVirtual = hasSpecifier(node, 'virtual') || declarator.function.has('virtual_specifier');
    const isExplicit = node.has('explicit_function_specifier');
    declaration.value = traitsAsValue({ key, namespace: '', qualifier: '', ...qualified, isVirtual, isExplicit });
    if (place.class && !isSpecial) x.share(declaration, x.namespaceIn(x.global, MEMBERS));
    else if (!place.class && !qualified && x.tree.isCpp) facts.file.provides.push(Provided.function(written));

    const holder = qualified && declarations.holderOf(name);
    const qualifier = qualified && (holder?.kind === 'class' ? holder.name : declarations.classesIn(name));
    const isMember = !!place.class || !!qualifier || isSpecial;
    // Each branch of an `#if` may define the function, and each body is a symbol of its own.
    const isTwin = (other: Declaration): boolean =>
      other.kind === 'function' &&
      !!other.symbol &&
      (!isDefined || !!(other.symbol.flags & SymbolFlag.Prototype)) &&
      (!x.tree.isCpp || traitsOf(other).key === key);
    const namesakes = (qualified ? holder?.members : declaration.scope)?.names.get(declaration.name) ?? [];
    const kind: SymbolKind = isConstructor ? 'constructor' : isMember ? 'method' : 'function';
    const isImplicit = isConstructor
      ? !isExplicit && !qualified && takesOneArgument(declarator.function) && !node.has('delete_method_clause')
      : x.tree.isCpp && (written === DESTRUCTOR || CALLED_UNNAMED.test(written) || (!isMember && HOOK.test(written)));
    const span = declarations.spanOf(node);
    const symbol = this.define(declaration, {
      kind,
      name: written === DESTRUCTOR ? codeOf(name.last) : written,
      at: name.last.start,
      span,
      bodyStart: (node.find('field_initializer_list') ?? body)?.start,
      parent: holder?.symbol,
      qualifier: holder?.symbol ? undefined : qualifier,
      twin: name.typeArguments ? undefined : namesakes.find(isTwin)?.symbol,
      suffix: x.tree.isCpp ? key : '',
      flags: (isStatic ? SymbolFlag.Static : 0) | (isImplicit ? SymbolFlag.Implicit : 0),
    });
    if (place.class && !isDefined && PURE_VIRTUAL.test(codeOf(node))) symbol.flags |= SymbolFlag.Abstract;
    if (!isMember && isDefined && !(declaration.flags & Flag.NotPublic)) symbol.flags |= SymbolFlag.Linkable;
    if (symbol.flags & SymbolFlag.Linkable && isFoundByLoader(written)) symbol.flags |= SymbolFlag.ForLoader;
    this.noteAttributes(declaration, span.start, body?.start ?? span.end);
    facts.within(facts.scope, symbol, () => {
      declarations.takeTemplate(declaration);
      if (declaration.typeParameters)
        markNamedParameters(declaration.typeParameters, body && facts.text.slice(declarator.function!.end, node.end));
      x.types.arguments(name.typeArguments);
      const result = x.types.sharedBy(name.last.type === 'operator_cast' ? name.last : node);
      declarations.inside(name, () => {
        declaration.type = x.types.wrapped(result, declarator.layers);
        // Whatever destroys an object destroys its bases too.
        if (written === DESTRUCTOR && isDefined && x.place.self)
          x.referIfPresent(
            'call',
            call(member(special(Special.base, x.place.self), DESTRUCTOR), 'implied'),
            name.last.start,
          );
        if (isConstructor && isDefined && (body || key === '()')) x.initializers.unlisted(node, name.last.start);
        this.signatureAndBody(declaration, declarator.function, node, body);
      });
      x.preprocessor.readUpTo(node.end);
    });
  }

  /**
   * Gives a function or variable its symbol. Where one file has a prototype and the definition, the two share it. It is
   * then at the definition, except that a member stays in its class.
   */
  define(declaration: Declaration, syntax: SymbolSyntax): SymbolFacts {
    const { facts } = this.x;
    const isAhead = (declaration.flags & Flag.Bodiless) !== 0;
    const wasAhead = !!syntax.twin?.declarations.every(({ flags }) => flags & Flag.Bodiless);
    const symbol = facts.define(declaration, {
      ...syntax,
      flags: (syntax.flags ?? 0) | (isAhead ? SymbolFlag.Prototype : 0),
    });
    if (wasAhead && !isAhead) {
      if (!symbol.parent!.parent) symbol.at = syntax.at;
      symbol.flags &= ~SymbolFlag.Prototype;
    }
    return symbol;
  }

  /** Marks a declaration whose attributes, between these offsets, let a loader or another program find it. */
  noteAttributes({ symbol, scope }: Declaration, start: number, end: number): void {
    if (symbol && scope.owner?.kind !== 'class' && outsideMarkIn(this.x.preprocessor.hiddenBetween(start, end)))
      symbol.flags |= SymbolFlag.ForLoader;
  }

  lambda(node: SyntaxNode): Expression {
    const { facts, expressions } = this.x;
    return facts.within(facts.localScope(), undefined, () => {
      for (const capture of node.child('captures')?.children ?? []) {
        const value = expressions.of(capture.child('right') ?? capture);
        if (capture.child('left')) facts.declare('variable', capture.child('left')!.text, CALLABLE).value = value;
      }
      this.x.types.parameters(node.child('template_parameters'));
      const declaration = facts.declare('function', '', CALLABLE);
      this.signatureAndBody(declaration, node.child('declarator'), node, node.child('body'));
      return declared(declaration);
    });
  }

  type(declarator: SyntaxNode, result: Expression): Expression {
    const { facts } = this.x;
    const declaration = facts.declare('function', '', CALLABLE, facts.localScope());
    declaration.type = result;
    this.signatureAndBody(declaration, declarator, declarator, undefined);
    return declared(declaration);
  }

  returns(value: Expression): void {
    this.returned?.push(value);
  }

  body(node: SyntaxNode | undefined): void {
    const { x } = this;
    if (node) x.at({ ...x.place, isInFunction: true }, () => x.statements.one(node));
  }

  private signatureAndBody(
    declaration: Declaration,
    declarator: SyntaxNode | undefined,
    node: SyntaxNode,
    body: SyntaxNode | undefined,
  ): void {
    const { x } = this;
    const { facts } = x;
    const list = declarator?.child('parameters');
    facts.within(facts.localScope(declaration), undefined, () => {
      const parameters = parametersIn(list).map((each) => this.parameter(each, !!body));
      // The code can construct the type of an `auto` parameter only through `decltype`.
      for (const each of x.tree.isCpp ? parameters : [])
        if (each.type === UNKNOWN_VALUE && body?.text.includes('decltype')) each.flags |= Flag.Constructible;
      // In C, a prototype without parameters says nothing about them.
      const isOpen = list?.has('...') || (!body && !list?.children.length && isCSource(facts.file.path));
      if (isOpen) parameters.push(facts.declare('parameter', '', CALLABLE | Flag.Rest));
      declaration.signature = { parameters, returns: undefined, guard: undefined };
      const trailing = declarator?.find('trailing_return_type')?.children[0];
      if (trailing) declaration.type = x.types.of(trailing);
      const outer = this.returned;
      const returned = (this.returned = declaration.type ? undefined : []);
      x.at({ ...x.place, isInFunction: true }, () => {
        for (const each of node.find('field_initializer_list')?.children ?? []) x.initializers.member(each);
      });
      this.body(body);
      if (returned && body) declaration.signature.returns = anyOf(returned);
      this.returned = outer;
    });
  }

  private parameter(node: SyntaxNode, isInDefinition: boolean): Declaration {
    const { facts, types, expressions, tree } = this.x;
    const { name, layers, function: last } = splitDeclarator(node.child('declarator'));
    // An old-style definition lists only the names.
    if (!tree.isCpp && isInDefinition && node.parts.length === 1 && node.child('type')?.type === 'type_identifier')
      return Object.assign(facts.declare('parameter', node.text, CALLABLE), { type: UNKNOWN_VALUE });
    const type = types.wrapped(types.sharedBy(node), last ? [...layers, last] : layers);
    const fallback = node.child('default_value');
    expressions.of(fallback);
    const isPack = node.type === 'variadic_parameter_declaration';
    const parameter = facts.declare(
      'parameter',
      name?.text ?? '',
      CALLABLE | (fallback ? Flag.Optional : 0) | (isPack ? Flag.Rest : 0),
    );
    parameter.type = isPack ? pointerTo(type ?? UNKNOWN_VALUE) : (type ?? UNKNOWN_VALUE);
    return parameter;
  }
}

/**
 * A function template can construct a type that a call deduces only if its code has a name for that type.
 * @param code What follows the parameters. Undefined for a prototype.
 */
function markNamedParameters(typeParameters: readonly Declaration[], code: string | undefined): void {
  for (const parameter of typeParameters)
    if (code === undefined || code.includes('decltype') || offsetsOfWord(code, parameter.name).length)
      parameter.flags |= Flag.Constructible;
}

/** Without the `void` of `f(void)`. */
function parametersIn(list: SyntaxNode | undefined): SyntaxNode[] {
  return list?.children.filter((each) => each.type.endsWith('parameter_declaration') && each.text !== 'void') ?? [];
}

/** A constructor that does can convert or copy a value, unless it is `explicit`. */
function takesOneArgument(declarator: SyntaxNode): boolean {
  const [first, ...others] = parametersIn(declarator.child('parameters'));
  return !!first && others.every(({ type }) => type !== 'parameter_declaration');
}

/** The parameters' types as they are written, without what may differ between a prototype and its definition. */
function keyOf(declarator: SyntaxNode): string {
  const list = declarator.child('parameters');
  const types = parametersIn(list).map((node) => {
    const { layers, function: last } = splitDeclarator(node.child('declarator'));
    const marks = layers.map((each) =>
      /function/.test(each.type) ? '()' : /array/.test(each.type) ? '*' : each.parts[0]!.text,
    );
    const written = node.child('type');
    const { last: name, typeArguments } = written
      ? splitName(written.child('name') && /_specifier$/.test(written.type) ? written.child('name')! : written)
      : { last: node, typeArguments: undefined };
    const type = (codeOf(name) + codeOf(typeArguments)).replace(/(::)?(\w+::)+/g, '');
    return `${marks.length && hasSpecifier(node, 'const') ? 'const ' : ''}${type}${marks.join('')}${last ? '()*' : ''}`;
  });
  const qualifiers =
    (hasSpecifier(declarator, 'const') ? 'const' : '') + (declarator.find('ref_qualifier')?.text ?? '');
  return `(${[...types, ...(list?.has('...') ? ['...'] : [])].join()})${qualifiers}`;
}
