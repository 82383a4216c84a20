// Classes, structs, unions and enums.
import { builtin, declared, member } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Scope } from '../../../facts/facts';
import { declarationsIn } from '../../../facts/scopes';
import { SymbolFlag } from '../../../graph/model';
import type { SyntaxNode } from '../../../syntax/node';
import { CONSTRUCTOR, pathOf, traitsOf } from '../names';
import type { Extractor } from './extractor';
import { splitName, type QualifiedName } from './syntax';

export class Classes {
  private readonly specializations = new Set<Declaration>();

  constructor(private readonly x: Extractor) {}

  /**
   * Returns the written type that stands for the class.
   * @param alias The name that a `typedef` gives it.
   * @param whole The declaration that does nothing but define it.
   */
  define(node: SyntaxNode, alias?: SyntaxNode, whole?: SyntaxNode): Expression {
    const { x } = this;
    const { facts, declarations, place } = x;
    const [written, body] = [node.child('name') ?? alias, node.child('body')!];
    const isEnum = node.type === 'enum_specifier';
    if (!written && isEnum) return this.enumerators(body, undefined, x.target);
    if (!written && whole && place.class) {
      // The members of an unnamed union or struct are those of the class around it.
      declarations.all(body);
      return declared(place.class);
    }
    const name = written && splitName(written);
    const outer = name ? this.scopeFor(name) : facts.localScope();
    const flags = Flag.Type | Flag.Value | (isEnum ? Flag.ValueType : 0) | (name ? 0 : Flag.Structural);
    const declaration = x.declare('class', name?.last.text ?? '', flags, outer);
    if (name?.typeArguments) this.specializations.add(declaration);
    const parent = name?.qualifiers.length ? declarations.holderOf(name)?.symbol : this.parentIn(outer);
    const symbol =
      name &&
      facts.define(declaration, {
        kind: isEnum ? 'enum' : 'class',
        at: name.last.start,
        span: declarations.spanOf(whole ?? node),
        bodyStart: body.start,
        parent,
        qualifier: parent ? undefined : declarations.classesIn(name),
        // The branches of an `#if` define one class, while a specialization is another.
        twin: name.typeArguments
          ? undefined
          : outer.names.get(declaration.name)!.find(({ kind, symbol }) => kind === 'class' && symbol)?.symbol,
        suffix: name.typeArguments?.text.replace(/\s+/g, '') ?? '',
      });
    const visit = (): void => {
      declarations.takeTemplate(declaration);
      x.types.arguments(name?.typeArguments);
      x.types.of(node.child('base'));
      const bases = node.find('base_class_clause')?.children.filter(({ type }) => type !== 'access_specifier');
      declaration.bases = bases?.map((base) => ({ relation: 'extends', type: x.types.of(base, 'extends') }));
      const members = facts.membersOf(declaration);
      const self: Expression = { kind: 'self', owner: declaration, isStatic: false };
      facts.within(members, undefined, () => {
        if (isEnum) this.enumerators(body, declaration, node.has('class') || node.has('struct') ? undefined : outer);
        else x.at({ ...place, class: declaration, isInFunction: false, self }, () => declarations.all(body));
      });
      this.addCopyConstructor(declaration);
      // A specialization of another file's template, such as `fmt::formatter<Cart>`, is most often used by a library.
      if (name?.typeArguments && outer.names.get(declaration.name)!.every((each) => this.specializations.has(each)))
        for (const { kind, symbol } of declarationsIn(members))
          if (kind === 'function' && symbol) symbol.flags |= SymbolFlag.Implicit;
    };
    facts.within(facts.scope, symbol, () => (name ? declarations.inside(name, visit) : visit()));
    return declared(declaration);
  }

  /** `class Cart;` has no symbol. It says that the name means a class, which is defined elsewhere. */
  declareAhead(name: SyntaxNode | undefined): void {
    const { x } = this;
    if (name?.type !== 'type_identifier' || x.place.isInFunction) return;
    if (!x.place.class) x.declare('class', name.text, Flag.Type | Flag.Value | Flag.Bodiless);
    else if (!this.isDefinedBeside(name))
      x.declare('alias', name.text, Flag.Type | Flag.Value).value = member(x.namespaceAt(pathOf(x.target)), name.text);
  }

  private isDefinedBeside(name: SyntaxNode): boolean {
    let list = name.parent;
    while (list && list.type !== 'field_declaration_list') list = list.parent;
    const defines = (type: SyntaxNode | undefined): boolean =>
      type?.child('name')?.text === name.text && !!type.child('body');
    return !!list?.children.some((each) => defines(each.child('type') ?? each.children.at(-1)));
  }

  /**
   * In C, a struct that is defined inside another belongs to the file. `struct Cart::State { … }` is kept as if `Cart`
   * were a namespace, which is where its declaration in `Cart` leads.
   */
  private scopeFor({ qualifiers, isGlobal }: QualifiedName): Scope {
    const { x } = this;
    if (!qualifiers.length) return x.tree.isCpp || x.place.isInFunction ? x.target : x.place.namespace;
    return qualifiers.reduce(
      (scope, each) => x.namespaceIn(scope, splitName(each).last.text),
      isGlobal ? x.global : x.place.namespace,
    );
  }

  private parentIn(scope: Scope): Declaration['symbol'] {
    return scope === this.x.place.namespace ? this.x.facts.file.symbols[0] : undefined;
  }

  /** @param outer The scope in which the enumerators are visible too, unless the enum is scoped. */
  private enumerators(body: SyntaxNode, owner: Declaration | undefined, outer: Scope | undefined): Expression {
    const { x } = this;
    const { facts } = x;
    const type = owner ? declared(owner) : builtin('_int');
    for (const node of body.children) {
      const name = node.child('name');
      if (!name) continue;
      x.preprocessor.readUpTo(node.start);
      const declaration = x.declare(
        'variable',
        name.text,
        Flag.Value | Flag.Static | Flag.Constant,
        owner?.members ?? outer,
      );
      declaration.type = type;
      if (owner && outer) x.share(declaration, outer);
      const isField = !!owner || (!!x.place.class && !x.place.isInFunction);
      const syntax = {
        at: name.start,
        span: node,
        bodyStart: node.child('value')?.start,
        flags: isField ? SymbolFlag.Static : 0,
      };
      const symbol =
        owner || !x.place.isInFunction
          ? facts.define(declaration, { kind: isField ? 'field' : 'variable', ...syntax })
          : undefined;
      facts.within(facts.scope, symbol, () => {
        x.expressions.of(node.child('value'));
        x.preprocessor.readUpTo(node.end);
      });
    }
    x.preprocessor.readUpTo(body.end);
    return type;
  }

  /** A class with constructors can still be copied, by one that the compiler adds and that has no symbol. */
  private addCopyConstructor(owner: Declaration): void {
    const { facts } = this.x;
    const constructors = declarationsIn(owner.members!).filter(
      ({ name, kind }) => name === CONSTRUCTOR && kind === 'function',
    );
    const copies = (each: Declaration): boolean => traitsOf(each).key.replace(/^\((const )?|&+\)$/g, '') === owner.name;
    if (!constructors.length || constructors.some(copies)) return;
    const constructor = facts.declare(
      'function',
      CONSTRUCTOR,
      Flag.Value | Flag.Method | Flag.Constructor,
      owner.members,
    );
    const original = facts.declare('parameter', 'original', Flag.Value, facts.localScope(constructor));
    original.type = declared(owner);
    constructor.signature = { parameters: [original], returns: undefined, guard: undefined };
  }
}
