import { SymbolFlag } from '../../../graph/model';
import { call, declared } from '../../../facts/expressions';
import { Flag, type Declaration, type SymbolFacts } from '../../../facts/facts';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { isExtensionBlock } from './extensions';
import type { Extractor } from './extractor';
import { CONSTRUCTOR, IMPLICIT_CONVERSION, INDEXER, operatorName } from '../names';
import { holds } from './parse';
import { hasModifier, headerStart, textOf } from './syntax';

/** xUnit, NUnit and MSTest. */
const TEST_CASE = /^(\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(Data)?TestMethod)$/;
const TEST_HOOK = /^((OneTime)?(SetUp|TearDown)|(Test|Class|Assembly)(Initialize|Cleanup))$/;
const RUNS_ON_LOAD = /^(ModuleInitializer|Assembly(Initialize|Cleanup))$/;
/** Members that the language and its collections use without naming them: in loops, patterns, `await`, queries and strings. */
const IMPLICIT = new RegExp(
  `^(${[
    'ToString|Equals|GetHashCode|CompareTo|PrintMembers|TryFormat|Append(Literal|Formatted)',
    'Get(Async)?Enumerator|MoveNext(Async)?|Dispose(Async)?|Deconstruct|GetPinnableReference|Slice',
    'GetAwaiter|GetResult|(Unsafe)?OnCompleted',
    'Select(Many)?|Where|(Order|Then)By(Descending)?|GroupBy|GroupJoin',
  ].join('|')})$`,
);
/** Properties that the language reads, each with a member that their class must have for that. */
const IMPLICIT_BESIDE = new Map([
  ['Current', /^MoveNext(Async)?$/],
  ['IsCompleted', /^GetResult$/],
  ['Length', /^(this|Slice)$/],
  ['Count', /^(this|Slice)$/],
]);
const SHOWN_FIELD_LENGTH = 140;

/** What a type's body declares. */
export class Members {
  private readonly conditional = new Map<string, SymbolFacts>();

  constructor(protected readonly x: Extractor) {}

  one(node: SyntaxNode): void {
    switch (node.type) {
      case 'method_declaration':
        return this.method(node);
      case 'constructor_declaration':
        return this.constructorOf(node);
      case 'operator_declaration':
      case 'conversion_operator_declaration':
      case 'destructor_declaration':
        return this.operator(node);
      case 'property_declaration':
      case 'indexer_declaration':
      case 'event_declaration':
        return this.property(node);
      case 'field_declaration':
      case 'event_field_declaration':
        return this.fields(node);
      case 'enum_member_declaration':
        return this.constant(node);
      default:
        if (isExtensionBlock(node)) this.x.extensions.block(node);
        else this.x.statements.one(node);
    }
  }

  private method(node: SyntaxNode): void {
    const { facts, functions, types } = this.x;
    const name = node.child('name') ?? node;
    const declaration = facts.declare(
      'function',
      textOf(name),
      this.flagsOf(node, Flag.Method | Flag.Value | this.privacyOf(node)) |
        (hasModifier(node, 'partial') ? Flag.Partial : 0),
    );
    const symbol = this.define(declaration, node, name, 'method', IMPLICIT.test(name.text) ? SymbolFlag.Implicit : 0);
    const attributes = facts.within(facts.scope, symbol, () => types.attributes(node, declaration));
    if (attributes.some((each) => TEST_CASE.test(each))) symbol.kind = 'test';
    if (attributes.some((each) => RUNS_ON_LOAD.test(each))) this.x.classes.runOnLoad(declaration);
    // xUnit makes and disposes of an instance for each test.
    const isHook =
      attributes.some((each) => TEST_HOOK.test(each)) ||
      (facts.file.isTest && /^(Dispose|(Initialize|Dispose)Async)$/.test(name.text));
    if (isHook) symbol.flags |= SymbolFlag.TestHook;
    else facts.markAnnotated(declaration);
    functions.fill(declaration, node, true);
    const first = node.child('parameters')?.children[0];
    if (first?.type === 'parameter' && hasModifier(first, 'this')) this.x.extensions.offer(declaration);
  }

  private constructorOf(node: SyntaxNode): void {
    const { facts, functions, classes, calls, enclosing } = this.x;
    const [name, initializer, isStatic] = [
      node.child('name') ?? node,
      node.find('constructor_initializer'),
      hasModifier(node, 'static'),
    ];
    const declaration = facts.declare('function', isStatic ? '.cctor' : CONSTRUCTOR, Flag.Method | Flag.Constructor);
    const flags =
      (isStatic ? SymbolFlag.Implicit : 0) | (facts.file.isTest && /Tests?$/.test(name.text) ? SymbolFlag.TestHook : 0);
    this.define(declaration, node, name, 'constructor', flags);
    functions.fill(declaration, node, true, () => {
      this.x.types.attributes(node, declaration);
      facts.markAnnotated(declaration);
      const [own, list] = [initializer?.find('this'), initializer?.find('argument_list')];
      if (own)
        calls.arguments(
          facts.refer('call', call({ kind: 'self', owner: enclosing!, isStatic: true }, 'new'), own.start),
          list,
        );
      else if (!isStatic) classes.callBase((initializer?.find('base') ?? name).start, list);
    });
  }

  private operator(node: SyntaxNode): void {
    const { facts, functions } = this.x;
    const token = node.child('operator') ?? node.child('type') ?? node.child('name') ?? node;
    // The `=` of a compound assignment is masked.
    const spelling = codeOf(token).replaceAll(',', ', ') + (facts.text[token.end] === '=' ? '=' : '');
    const name = node.type === 'destructor_declaration' ? `~${spelling}` : operatorName(spelling);
    const declaration = facts.declare(
      'function',
      node.has('implicit') ? IMPLICIT_CONVERSION : name,
      Flag.Method | Flag.Static,
    );
    this.define(declaration, node, token, 'method', SymbolFlag.Implicit, name);
    functions.fill(declaration, node, true, () => this.x.types.attributes(node, declaration));
  }

  private property(node: SyntaxNode): void {
    const { x } = this;
    const { facts, functions, types, statements, expressions } = x;
    const isIndexer = node.type === 'indexer_declaration';
    const name = node.child('name') ?? node.find('this') ?? node;
    const flags = this.flagsOf(node, this.valueFlags(node.child('type'))) | (isIndexer ? 0 : Flag.Getter);
    const declaration = facts.declare('function', isIndexer ? INDEXER : textOf(name), flags);
    const symbol = this.define(
      declaration,
      node,
      name,
      'property',
      isIndexer || isReadImplicitly(node, name.text) ? SymbolFlag.Implicit : 0,
      declaration.name,
    );
    const hasCode = node.child('accessors')?.children.some((accessor) => accessor.child('body')) ?? true;
    if (!hasCode && !isIndexer && !hasModifier(node, 'abstract')) symbol.flags |= SymbolFlag.Stored;
    facts.within(facts.localScope(declaration), symbol, () => {
      types.attributes(node, declaration);
      facts.markAnnotated(declaration);
      const type = (declaration.type = types.of(node.child('type')));
      declaration.signature = {
        parameters: functions.parameters(node.child('parameters')),
        returns: undefined,
        guard: undefined,
      };
      if (usesFieldKeyword(node)) facts.declare('variable', 'field', Flag.Value | Flag.Method).type = type;
      x.frame = { declaration, returns: [] };
      for (const accessor of node.child('accessors')?.children ?? []) {
        types.attributes(accessor, declaration);
        facts.within(facts.localScope(), undefined, () => {
          if (accessor.child('name')?.type !== 'get')
            facts.declare('variable', 'value', Flag.Value | Flag.Method).type = type;
          statements.one(accessor.child('body'));
        });
      }
      if (node.child('value')) declaration.initializer = expressions.of(node.child('value'), { kind: 'type', type });
      if (node.child('value')?.type === 'arrow_expression_clause' && node.child('type')?.text === 'string')
        declaration.signature.returns = declaration.initializer;
      x.frame = undefined;
    });
  }

  private fields(node: SyntaxNode): void {
    const { facts, types, expressions } = this.x;
    const list = node.find('variable_declaration');
    const declarators = list?.children.filter(({ type }) => type === 'variable_declarator') ?? [];
    const isStatic = hasModifier(node, 'static') || hasModifier(node, 'const');
    const constancy = hasModifier(node, 'const') || hasModifier(node, 'readonly') ? Flag.Constant : 0;
    const fields = declarators.map((declarator) => {
      const name = declarator.child('name') ?? declarator;
      const field = facts.declare('variable', textOf(name), this.valueFlags(list?.child('type')) | constancy);
      const span = declarators.length === 1 ? node : declarator;
      const shown = {
        start: headerStart(node),
        end: declarator.end - node.start > SHOWN_FIELD_LENGTH ? name.end : declarator.end,
      };
      facts.define(field, {
        kind: 'field',
        at: name.start,
        span,
        bodyStart: declarator.children[1]?.start,
        shown,
        flags: (isStatic ? SymbolFlag.Static : 0) | (declarator.has('=') ? SymbolFlag.HasValue : 0),
      });
      return field;
    });
    const type = facts.sharedBy(
      fields.map(({ symbol }) => symbol!),
      () => {
        types.attributes(node, ...fields);
        facts.markAnnotated(...fields);
        return types.of(list?.child('type'));
      },
    );
    fields.forEach((field, index) => {
      field.type = type;
      const value = declarators[index]!.children[1];
      field.initializer =
        value && facts.within(facts.scope, field.symbol, () => expressions.of(value, { kind: 'type', type }));
    });
  }

  private constant(node: SyntaxNode): void {
    const { facts, types, expressions, enclosing } = this.x;
    const name = node.child('name') ?? node;
    const constant = facts.declare('variable', textOf(name), Flag.Value | Flag.Static);
    constant.type = declared(enclosing!);
    const shown = { start: name.start, end: node.end };
    const symbol = facts.define(constant, {
      kind: 'field',
      at: name.start,
      span: node,
      bodyStart: name.end,
      shown,
      flags: SymbolFlag.Static,
    });
    facts.within(facts.scope, symbol, () => {
      types.attributes(node, constant);
      expressions.of(node.child('value'));
    });
  }

  /** Anything but a keyword type may be a delegate, which can be called. */
  private valueFlags(type: SyntaxNode | undefined): number {
    return type?.type === 'predefined_type' ? Flag.Value : Flag.Value | Flag.Method;
  }

  private privacyOf(node: SyntaxNode): number {
    const { enclosing, isPrelude } = this.x;
    const isOpen =
      isPrelude ||
      (enclosing?.flags ?? 0) & Flag.Interface ||
      ['public', 'internal', 'protected', 'override'].some((each) => hasModifier(node, each));
    if (!isOpen) return Flag.Private;
    return hasModifier(node, 'internal') || hasModifier(node, 'protected') ? Flag.NotPublic : 0;
  }

  /** An explicit implementation of an interface's member has no name to be found by. */
  private flagsOf(node: SyntaxNode, spaces: number): number {
    const isStatic = hasModifier(node, 'static') ? Flag.Static : 0;
    return (
      (node.has('explicit_interface_specifier') ? 0 : spaces) |
      isStatic |
      (hasModifier(node, 'override') ? 0 : Flag.Hides)
    );
  }

  private define(
    declaration: Declaration,
    node: SyntaxNode,
    token: SyntaxNode,
    kind: SymbolFacts['kind'],
    flags: number,
    name = textOf(token),
  ): SymbolFacts {
    const bodyStart = (node.child('body') ?? node.child('accessors') ?? node.child('value'))?.start ?? node.end;
    const headerEnd = node.find('constructor_initializer')?.start ?? bodyStart;
    const suffix = suffixOf(node);
    // The branches of an `#if` may each declare the member. It is one symbol, shown where the usual build has it.
    const key = `${this.x.facts.owner.id} ${name} ${suffix}`;
    const twin = node.parent?.type.startsWith('preproc') ? this.conditional.get(key) : undefined;
    if (twin && !holds(node.parent!.parent?.child('condition')?.text ?? 'true')) twin.at = token.start;
    const symbol = this.x.facts.define(declaration, {
      twin,
      kind,
      name,
      at: token.start,
      span: node,
      bodyStart: headerEnd,
      shown: { start: headerStart(node), end: headerEnd },
      suffix,
      flags: flags | (declaration.flags & Flag.Static ? SymbolFlag.Static : 0),
    });
    if (hasModifier(node, 'abstract')) symbol.flags |= SymbolFlag.Abstract;
    this.conditional.set(key, symbol);
    return symbol;
  }
}

function isReadImplicitly(property: SyntaxNode, name: string): boolean {
  const partner = IMPLICIT_BESIDE.get(name);
  const nameOf = (member: SyntaxNode): string => (member.child('name') ?? member.find('this'))?.text ?? '';
  return partner !== undefined && property.parent!.children.some((member) => partner.test(nameOf(member)));
}

/** Before C# 14, `field` in a property could only be a member of that name. */
function usesFieldKeyword(property: SyntaxNode): boolean {
  // Declaring it is harmless where the word is only in a comment.
  if (!property.text.includes('field')) return false;
  const declaresIt = (member: SyntaxNode): boolean =>
    member.find('variable_declaration')?.children.some((each) => each.child('name')?.text === 'field') === true;
  return !property.parent?.children.some(declaresIt);
}

/** What tells a member from its overloads: `<T>(Item,int&)`, with `&` for `ref`, `out` and `in`. */
function suffixOf(node: SyntaxNode): string {
  const types = node.child('parameters')?.children.flatMap((each) => {
    const type = each.field === 'type' ? each : each.child('type');
    const isByReference = ['ref', 'out', 'in'].some((modifier) => hasModifier(each, modifier));
    return type ? codeOf(type).replace(/^params\b/, '') + (isByReference ? '&' : '') : [];
  });
  const explicit = codeOf(node.find('explicit_interface_specifier')).replace(/\.$/, '');
  const parts = [explicit && `~${explicit}`, codeOf(node.child('type_parameters')), types && `(${types.join()})`];
  return parts.join('').replace(/\s|\w+\./g, '');
}
