import { SymbolFlag, type SymbolKind } from '../../../graph/model';
import { builtin, call, declared } from '../../../facts/expressions';
import { Flag, type Base, type Declaration } from '../../../facts/facts';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { CONSTRUCTOR, Provided, qualify, withArity } from '../names';
import { hasModifier, headerStart, textOf, unconditional } from './syntax';

export const TYPE_KINDS = new Map<string, SymbolKind>([
  ['class_declaration', 'class'],
  ['struct_declaration', 'class'],
  ['record_declaration', 'class'],
  ['interface_declaration', 'interface'],
  ['enum_declaration', 'enum'],
  ['delegate_declaration', 'type'],
]);

/** A subclass of one of these marks tests too. */
const TEST_ATTRIBUTE = /(Fact|Theory|\bTest|TestCase|TestMethod)Attribute$/;

/** Classes, structs, records, interfaces, enums and delegates. */
export class Classes {
  constructor(protected readonly x: Extractor) {}

  declaration(node: SyntaxNode): void {
    const { x } = this;
    const { facts, types } = x;
    const [name, body, kind] = [node.child('name') ?? node, node.child('body'), TYPE_KINDS.get(node.type)!];
    const arity = node.find('type_parameter_list')?.children.length ?? 0;
    const declaration = this.declare(node, withArity(textOf(name), arity), kind);
    const bodyStart = body?.start ?? node.end;
    const shown = { start: headerStart(node), end: bodyStart };
    const symbol = facts.define(declaration, {
      kind,
      name: textOf(name),
      at: name.start,
      span: node,
      bodyStart,
      shown,
    });
    if (hasModifier(node, 'abstract')) symbol.flags |= SymbolFlag.Abstract;
    if (kind === 'class' && /.Attribute$/.test(textOf(name))) symbol.flags |= SymbolFlag.AnnotationType;

    const outer = { enclosing: x.enclosing, frame: x.frame };
    facts.within(facts.localScope(), symbol, () => {
      if (types.attributes(node, declaration).includes('SetUpFixture')) this.runOnLoad(declaration);
      facts.markAnnotated(declaration);
      if (TEST_ATTRIBUTE.test(codeOf(node.find('base_list')?.children[0]))) symbol.flags |= SymbolFlag.MarksTests;
      // Each part of a partial type names the others, which is how they are known as one.
      if (declaration.flags & Flag.Partial)
        facts.refer('type', facts.plainName(withArity(textOf(name), arity)), name.start);
      declaration.typeParameters = types.parameters(node);
      declaration.bases = kind === 'enum' ? [{ relation: 'extends', type: builtin('Enum') }] : this.bases(node, kind);
      // A primary constructor's parameters are in scope for the whole body, behind the members.
      const list = kind === 'class' ? node.find('parameter_list') : undefined;
      const parameters = list && x.functions.parameters(list);
      Object.assign(x, { enclosing: declaration, frame: undefined });
      facts.within(facts.membersOf(declaration), undefined, () => {
        if (kind === 'type')
          x.functions.fill(facts.declare('function', 'Invoke', Flag.Method | Flag.Value), node, false);
        if (parameters) this.primaryConstructor(node, list, parameters);
        for (const child of unconditional(body)) x.members.one(child);
        if (node.has('struct')) this.defaultConstructor(declaration);
        if (kind === 'class' && !declaration.members!.names.has(CONSTRUCTOR) && !hasModifier(node, 'partial'))
          this.callBase(name.start);
      });
    });
    Object.assign(x, outer);
  }

  /** Makes a class or method a part of its file's top-level code, which runs for whoever loads the assembly. */
  runOnLoad(declaration: Declaration): void {
    const { facts } = this.x;
    facts.within(facts.scope, facts.file.symbols[0], () =>
      facts.refer('value', declared(declaration), declaration.symbol!.at),
    );
  }

  /** A constructor's `: base(…)`, or the one that the compiler adds. */
  callBase(at: number, list?: SyntaxNode): void {
    const { facts, enclosing, calls } = this.x;
    // Written arguments prove that there is a base class, even if it is named like an interface or in another part.
    if (!enclosing || (!list && enclosing.bases?.[0]?.relation !== 'extends')) return;
    calls.arguments(facts.refer('call', call({ kind: 'super', owner: enclosing, isStatic: false }, 'new'), at), list);
  }

  /** A type outside any other is kept under its full name, by which other files ask for it. */
  private declare(node: SyntaxNode, name: string, kind: SymbolKind): Declaration {
    const { facts, enclosing, namespace, isPrelude } = this.x;
    const isValue = node.has('struct') || kind === 'enum';
    const flags =
      Flag.Type |
      Flag.Value |
      (kind === 'interface' ? Flag.Interface : 0) |
      (isValue ? Flag.ValueType | Flag.Final : hasModifier(node, 'sealed') ? Flag.Final : 0) |
      (hasModifier(node, 'public') ? 0 : Flag.NotPublic) |
      (hasModifier(node, 'partial') ? Flag.Partial : 0);
    if (enclosing || isPrelude) return facts.declare('class', name, flags, enclosing ? facts.scope : facts.file.scope);
    facts.file.provides.push(Provided.type(qualify(namespace, name)));
    return facts.declare('class', qualify(namespace, name), flags, facts.file.exports);
  }

  /** The bases of a type. Only the first can be a class, and for an outside base only its name can tell. */
  private bases(node: SyntaxNode, kind: SymbolKind): Base[] {
    const written = node.find('base_list')?.children.filter(({ type }) => type !== 'argument_list') ?? [];
    return written.map((base, index) => {
      const isInterface = index > 0 || node.has('struct') || /^([\w.]+\.)?I[A-Z][a-z]/.test(codeOf(base));
      const relation = kind === 'interface' || !isInterface ? 'extends' : 'implements';
      return { relation, type: this.x.types.of(base, kind === 'interface' || !index ? 'extends' : 'implements') };
    });
  }

  /** A struct can be made without arguments, whatever constructors it has. */
  private defaultConstructor({ members }: Declaration): void {
    const written = members!.names.get(CONSTRUCTOR);
    if (!written?.every(({ signature }) => signature?.parameters.length)) return;
    this.x.facts.declare('function', CONSTRUCTOR, Flag.Method | Flag.Constructor).signature = {
      parameters: [],
      returns: undefined,
      guard: undefined,
    };
  }

  private primaryConstructor(node: SyntaxNode, list: SyntaxNode, parameters: Declaration[]): void {
    const { facts } = this.x;
    facts.declare('function', CONSTRUCTOR, Flag.Method | Flag.Constructor).signature = {
      parameters,
      returns: undefined,
      guard: undefined,
    };
    const bases = node.find('base_list');
    this.callBase(
      (bases ?? list).start,
      (bases?.find('primary_constructor_base_type') ?? bases)?.find('argument_list'),
    );
    if (node.type !== 'record_declaration') return;
    list.children.forEach((written, index) => {
      const parameter = parameters[index];
      const name = written.child('name');
      if (!parameter || !name) return;
      const property = facts.declare('variable', parameter.name, Flag.Value | Flag.Method);
      property.value = declared(parameter);
      property.annotations = parameter.annotations;
      facts.define(property, {
        kind: 'property',
        at: name.start,
        span: written,
        flags: SymbolFlag.Assigned | SymbolFlag.Stored,
      });
      facts.declare('variable', `Item${index + 1}`, Flag.Value).value = property.value;
    });
  }
}
