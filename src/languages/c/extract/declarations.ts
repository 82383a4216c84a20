// What a file, a namespace, a class or a block declares, other than classes and functions themselves.
import { special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Scope, type SymbolFacts } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import type { SyntaxNode } from '../../../syntax/node';
import {
  CONSTRUCTOR,
  MEMBERS,
  isHeader,
  pathOf,
  Provided,
  qualifiedBy,
  Special,
  traitsAsValue,
  USING_DIRECTIVES,
} from '../names';
import type { Extractor } from './extractor';
import {
  hasSpecifier,
  isClassSpecifier,
  splitDeclarator,
  splitName,
  type Declarator,
  type QualifiedName,
} from './syntax';

const ANY_SPACE = Flag.Value | Flag.Type | Flag.Method;

export class Declarations {
  /** The `template <…>` that stand before the declaration which is being visited, outermost first. */
  private templates: { node: SyntaxNode; parameters: Declaration[] }[] = [];
  /** The names that the file shows to be namespaces, and so no classes. */
  private readonly namespaces = new Set(['std']);

  constructor(private readonly x: Extractor) {}

  all(list: SyntaxNode): void {
    const { preprocessor } = this.x;
    for (const node of list.children) {
      preprocessor.readUpTo(preprocessor.startOf(node));
      this.one(node);
    }
    preprocessor.readUpTo(list.end);
  }

  /** Returns false if the node declares nothing. */
  one(node: SyntaxNode): boolean {
    const { x } = this;
    if (isClassSpecifier(node)) {
      if (node.child('body')) x.classes.define(node);
      else x.classes.declareAhead(node.child('name'));
      return true;
    }
    switch (node.type) {
      case 'function_definition':
        x.functions.declare(node, splitDeclarator(node.child('declarator')));
        break;
      case 'declaration':
      case 'field_declaration':
      case 'type_definition':
        this.declarators(node);
        break;
      case 'alias_declaration':
      case 'concept_definition':
        this.alias(node);
        break;
      case 'template_declaration':
        this.template(node);
        break;
      case 'namespace_definition':
        this.namespace(node);
        break;
      case 'namespace_alias_definition':
        x.declare('alias', node.child('name')?.text ?? '', ANY_SPACE).value = x.types.named(
          splitName(node.children.at(-1)!),
        );
        break;
      case 'using_declaration':
        this.using(node);
        break;
      case 'friend_declaration':
        // Only a friend with a body is declared here. It belongs to the namespace.
        for (const friend of node.children.filter(({ type }) => type === 'function_definition'))
          x.at({ ...x.place, class: undefined }, () => this.one(friend));
        break;
      case 'linkage_specification':
      case 'export_declaration':
        this.one(node.children.at(-1) ?? node.parts[0]!);
        break;
      case 'declaration_list':
        this.all(node);
        break;
      default:
        if (x.place.isInFunction) return false;
        if (node.type === 'ERROR') this.all(node);
        else
          x.at({ ...x.place, isInFunction: true }, () =>
            x.facts.within(x.facts.localScope(), undefined, () => x.statements.one(node)),
          );
    }
    return true;
  }

  /** The whole of a declaration, with the `template <…>` and the macros before it. */
  spanOf(node: SyntaxNode): { start: number; end: number } {
    let outer = node;
    while (/^(template_declaration|linkage_specification|friend_declaration)$/.test(outer.parent?.type ?? ''))
      outer = outer.parent!;
    return { start: this.x.preprocessor.startOf(outer), end: outer.end };
  }

  /** Gives a class, function or alias the parameters of its template. Call it within its symbol. */
  takeTemplate(declaration: Declaration): void {
    const { templates } = this;
    this.templates = [];
    for (const { node, parameters } of templates) {
      this.x.types.defaultsOf(node.child('parameters'), parameters);
      this.x.expressions.of(node.find('requires_clause'));
    }
    const own = templates.at(-1)?.parameters;
    if (own?.length) declaration.typeParameters = own;
  }

  /** The flags of a function or variable of a namespace that no other source file can use. */
  linkageOf(node: SyntaxNode): number {
    const { place, facts } = this.x;
    if (place.class || !(place.isInternal || hasSpecifier(node, 'static'))) return 0;
    return isHeader(facts.file.path) ? Flag.NotPublic : Flag.NotPublic | Flag.Private;
  }

  /** The classes in the qualifier of a definition, as they stand in its id. Undefined if it names only namespaces. */
  classesIn({ qualifiers }: QualifiedName): string | undefined {
    const names = qualifiers.map((each) => splitName(each).last.text);
    return names.slice(names.findLastIndex((name) => this.namespaces.has(name)) + 1).join('.') || undefined;
  }

  /** Where a definition with a qualifier is kept, and what finds its declaration from there. */
  placeOf({ qualifiers, isGlobal }: QualifiedName): { scope: Scope; namespace: string; qualifier: string } {
    const { x } = this;
    return {
      scope: x.namespaceIn(x.global, qualifiedBy(splitName(qualifiers.at(-1)!).last.text)),
      namespace: isGlobal ? '' : pathOf(x.place.namespace),
      qualifier: qualifiers.map((each) => `::${splitName(each).last.text}`).join(''),
    };
  }

  /** The class or namespace that a qualifier names, if this file declares it in the current namespace or one around it. */
  holderOf({ qualifiers }: QualifiedName): Declaration | undefined {
    for (let scope: Scope | undefined = this.x.place.namespace; scope; scope = scope.parent) {
      let holder: Declaration | undefined;
      let inner: Scope | undefined = scope;
      for (const qualifier of qualifiers) {
        const name = splitName(qualifier).last.text;
        const namesakes: Declaration[] = inner?.names.get(name) ?? [];
        holder =
          namesakes.find(({ members, kind }) => members && kind === 'class') ??
          namesakes.find(({ members }) => members);
        inner = holder?.members;
      }
      if (holder) return holder;
    }
    return undefined;
  }

  /** Visits code that sees the members of each class and namespace in a qualifier, and returns what `visit` does. */
  inside<T>(name: QualifiedName, visit: () => T): T {
    const { x } = this;
    const { facts } = x;
    return facts.within(facts.scope, undefined, () => {
      let self: Expression | undefined;
      for (const holder of x.types.qualifiersOf(name))
        facts.scope = x.scopeSeeing((self = special(Special.inside, holder)));
      return x.at(self ? { ...x.place, self } : x.place, visit);
    });
  }

  private declarators(node: SyntaxNode): void {
    const { x } = this;
    const written = node.child('type');
    const isTypedef = node.type === 'type_definition';
    const declarators = node.all('declarator').map((each) => {
      const declarator = splitDeclarator(each);
      // The value of a field is not a part of its declarator.
      const next = node.children[node.children.indexOf(each) + 1];
      const value = next?.field === 'default_value' || next?.field === 'value' ? next : declarator.value;
      return { ...declarator, value };
    });
    let shared: Expression | undefined;
    if (written && isClassSpecifier(written)) {
      const [first] = declarators;
      const tag = written.child('name');
      // In `typedef struct cart cart;` and `typedef struct { … } cart;` the two are one type.
      const isOneType =
        isTypedef && !!first?.name && !first.function && (tag ? tag.text === first.name.text : !first.layers.length);
      if (written.child('body') && (tag || isOneType || !first || written.type === 'enum_specifier'))
        shared = x.classes.define(written, isOneType ? first.name : undefined, isOneType || !first ? node : undefined);
      else if (!written.child('body') && (isOneType || !first)) x.classes.declareAhead(tag);
      if (isOneType) declarators.shift();
    }
    const values = declarators.filter((each) => isTypedef || !each.function);
    for (const declarator of declarators) if (!values.includes(declarator)) x.functions.declare(node, declarator);
    if (!values.length) return;
    if (x.place.isInFunction && !isTypedef) return x.statements.locals(node, values, shared);
    const defined = values.flatMap((declarator) => {
      const declaration =
        declarator.name && (isTypedef ? this.typedef(node, declarator) : this.variable(node, declarator));
      return declaration ? { declarator, declaration } : [];
    });
    const symbols = defined.flatMap(({ declaration }): SymbolFacts | [] => declaration.symbol ?? []);
    const type = x.facts.sharedBy(symbols, () => {
      if (shared && written?.child('name')) x.facts.refer('type', shared, written.child('name')!.start);
      const own = shared ?? x.types.sharedBy(node);
      x.expressions.of(node.find('bitfield_clause'));
      return own;
    });
    for (const { declarator, declaration } of defined) {
      x.facts.within(x.facts.scope, declaration.symbol, () => {
        this.takeTemplate(declaration);
        this.inside(splitName(declarator.name!), () => this.typeAndValue(declaration, declarator, type, node));
        if (declaration === defined.at(-1)!.declaration) x.preprocessor.readUpTo(node.end);
      });
    }
  }

  private typeAndValue(
    declaration: Declaration,
    declarator: Declarator,
    shared: Expression | undefined,
    node: SyntaxNode,
  ): void {
    const { x } = this;
    declaration.type = x.types.wrapped(
      shared,
      declarator.function ? [...declarator.layers, declarator.function] : declarator.layers,
    );
    if (declaration.kind !== 'variable' || declaration.flags & Flag.Bodiless) return;
    const value = x.at({ ...x.place, isInFunction: true }, () => x.initializers.variable(declaration, declarator));
    declaration.type ??= { kind: 'typeOf', value: value ?? UNKNOWN_VALUE };
    // Other files must know that a field has a value, since their constructors then leave it alone.
    if (declarator.value && declaration.scope.owner?.kind === 'class') declaration.initializer = UNKNOWN_VALUE;
    if (hasSpecifier(node, 'const') || hasSpecifier(node, 'constexpr')) {
      declaration.flags |= Flag.Constant;
      // A table is too large to keep, and only a text is ever asked for.
      if (value?.kind === 'string') declaration.initializer = value;
    }
  }

  private typedef(node: SyntaxNode, { name }: Declarator): Declaration {
    const { x } = this;
    const declaration = x.declare('typeAlias', name!.text, Flag.Type);
    const span = this.spanOf(node);
    const shown = { start: span.start, end: node.child('type')?.child('body')?.start ?? span.end };
    const twin = declaration.scope.names.get(name!.text)!.find(({ kind }) => kind === 'typeAlias')?.symbol;
    if (!x.place.isInFunction)
      x.facts.define(declaration, { kind: 'type', at: name!.start, span, shown, twin, suffix: '' });
    return declaration;
  }

  private alias(node: SyntaxNode): void {
    const { x } = this;
    const name = node.child('name');
    if (!name) return;
    const declaration = this.typedef(node, { name, layers: [], value: undefined, function: undefined });
    x.facts.within(x.facts.scope, declaration.symbol, () => {
      this.takeTemplate(declaration);
      declaration.type = x.types.of(node.children.at(-1));
    });
  }

  private variable(node: SyntaxNode, { name: whole, value }: Declarator): Declaration {
    const { x } = this;
    const name = splitName(whole!);
    const { text, start } = name.last;
    const owner = x.place.class;
    const isStatic = hasSpecifier(node, 'static');
    const qualified = name.qualifiers.length ? this.placeOf(name) : undefined;
    const isAhead =
      !value && !qualified && (owner ? isStatic && !hasSpecifier(node, 'inline') : hasSpecifier(node, 'extern'));
    const flags =
      Flag.Value | (owner && isStatic ? Flag.Static : 0) | (isAhead ? Flag.Bodiless : 0) | this.linkageOf(node);
    const declaration = x.declare('variable', text, flags, qualified?.scope);
    if (qualified) declaration.value = traitsAsValue({ ...qualified, key: '', isVirtual: false, isExplicit: false });
    if (owner) x.share(declaration, x.namespaceIn(x.global, MEMBERS));
    const holder = qualified && this.holderOf(name);
    const namesakes = (qualified ? holder?.members : declaration.scope)?.names.get(text);
    const qualifier = qualified && this.classesIn(name);
    const isField = !!owner || !!qualifier;
    const span = this.spanOf(node);
    const body = node.child('type')?.child('body');
    x.functions.define(declaration, {
      kind: isField ? 'field' : 'variable',
      at: start,
      span,
      bodyStart: value?.start,
      shown: body && { start: span.start, end: body.start },
      parent: holder?.symbol,
      qualifier: holder?.symbol ? undefined : qualifier,
      twin: namesakes?.find(({ kind, symbol }) => kind === 'variable' && symbol)?.symbol,
      suffix: '',
      flags:
        (isField && (isStatic || qualified) ? SymbolFlag.Static : 0) | (isField && value ? SymbolFlag.HasValue : 0),
    });
    x.functions.noteAttributes(declaration, span.start, start);
    return declaration;
  }

  private template(node: SyntaxNode): void {
    const { facts, types, place } = this.x;
    facts.within(facts.localScope(), undefined, () => {
      this.templates.push({ node, parameters: types.parameters(node.child('parameters')) });
      if (!place.isInFunction) this.one(node.children.at(-1)!);
      this.templates = [];
    });
  }

  /** The members of an inline or unnamed namespace are taken for those of the namespace around it. */
  private namespace(node: SyntaxNode): void {
    const { x } = this;
    const { facts } = x;
    const [written, body] = [node.child('name'), node.child('body')];
    const name = written && splitName(written);
    const names = name ? [...name.qualifiers, name.last].map(({ text }) => text) : [];
    facts.within(facts.scope, undefined, () => {
      let { namespace } = x.place;
      for (const each of names) {
        this.namespaces.add(each);
        if (node.has('inline')) {
          x.declare('alias', each, ANY_SPACE, namespace).value = x.namespaceAt(pathOf(namespace));
          continue;
        }
        namespace = x.namespaceIn(namespace, each);
        facts.file.provides.push(Provided.namespace(pathOf(namespace)));
        facts.scope = x.scopeSeeing(x.namespaceAt(pathOf(namespace)));
      }
      if (body) x.at({ namespace, isInternal: x.place.isInternal || !name }, () => this.all(body));
    });
  }

  private using(node: SyntaxNode): void {
    const { x } = this;
    const { facts, place } = x;
    const written = node.children.at(-1);
    if (!written) return;
    const name = splitName(written);
    const named = x.types.named(name);
    if (node.has('namespace') || node.has('enum')) {
      const source = special(Special.scope, named);
      if (node.has('namespace')) for (const { text } of [...name.qualifiers, name.last]) this.namespaces.add(text);
      if (place.isInFunction) facts.scope = x.scopeSeeing(source);
      else x.declare('variable', USING_DIRECTIVES, Flag.Value).value = source;
    } else if (place.class && !place.isInFunction) {
      // A base's other members are found in any case.
      const isConstructor = name.last.text === splitName(name.qualifiers.at(-1) ?? written).last.text;
      if (isConstructor && named.kind === 'member')
        x.declare('alias', CONSTRUCTOR, ANY_SPACE).value = { ...named, name: CONSTRUCTOR };
    } else {
      if (place.isInFunction) facts.scope = facts.localScope();
      x.declare('alias', named.name, ANY_SPACE).value = facts.refer(
        place.isInFunction ? 'type' : 'import',
        named,
        name.last.start,
      );
    }
  }
}
