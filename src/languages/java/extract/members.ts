import { SymbolFlag } from '../../../graph/model';
import { anyOf, builtin } from '../../../facts/expressions';
import { Flag, type Declaration } from '../../../facts/facts';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { CONSTRUCTOR } from '../../jvm/names';
import { isCalledByStandardBase } from '../../jvm/extract/standard-bases';
import { constancyOf, constructorKeywordOf } from './syntax';
import { IMPLICIT_METHOD, isForFrameworks, TEST_CASE, TEST_HOOK } from '../../jvm/extract/conventions';

const SHOWN_FIELD_LENGTH = 140;

export function modifierFlags(node: SyntaxNode): number {
  const modifiers = node.find('modifiers');
  return (
    (modifiers?.has('static') ? Flag.Static : 0) |
    (modifiers?.has('private') ? Flag.Private : modifiers?.has('protected') ? Flag.Protected : 0)
  );
}

/** Where a declaration starts, after its leading annotations. */
export function headerStart(node: SyntaxNode): number {
  const parts = node.parts.flatMap((part) => (part.type === 'modifiers' ? part.parts : part));
  return (parts.find((part) => !part.isExtra && !part.type.endsWith('annotation')) ?? node).start;
}

/** Fields, methods and constructors. */
export class Members {
  readonly recordParameters = new Map<Declaration, Declaration[]>();

  constructor(private readonly x: Extractor) {}

  /** @param namesTests Whether public methods are tests without an annotation of their own. */
  all(body: SyntaxNode | undefined, namesTests: boolean): void {
    for (const node of body?.children ?? []) this.one(node, namesTests);
  }

  one(node: SyntaxNode, namesTests: boolean): void {
    if (/^(method|(compact_)?constructor|annotation_type_element)_declaration$/.test(node.type))
      this.method(node, namesTests);
    // The grammar takes a field of a compact source file for a local variable.
    else if (/^(field|constant|local_variable)_declaration$/.test(node.type)) this.fields(node);
    else if (node.type === 'enum_constant') this.x.classes.constant(node);
    else if (node.type === 'enum_body_declarations' || node.type === 'ERROR') this.all(node, namesTests);
    else this.x.statements.one(node.type === 'static_initializer' ? node.children[0] : node);
  }

  /** Declares a parameter in the current scope. */
  parameter(node: SyntaxNode): Declaration {
    const { facts, types } = this.x;
    const isRest = node.type === 'spread_parameter';
    const declarator = node.find('variable_declarator') ?? node;
    const parameter = facts.declare(
      'parameter',
      (declarator.child('name') ?? node).text,
      Flag.Value | (isRest ? Flag.Rest : 0),
    );
    types.annotations(node.find('modifiers'), parameter);
    const written = node.child('type') ?? (isRest ? node.children.find(({ type }) => type !== 'modifiers') : undefined);
    if (!written || written.text === 'var') return parameter;
    const type = types.withDimensions(types.of(written), node);
    parameter.type = isRest ? builtin('_Array', type) : type;
    return parameter;
  }

  private method(node: SyntaxNode, namesTests: boolean): void {
    const { x } = this;
    const { facts, types } = x;
    const [name, body, owner] = [node.child('name') ?? node, node.child('body'), x.enclosing.at(-1)];
    const isConstructor = node.type.includes('constructor');
    const flags =
      Flag.Method | modifierFlags(node) | (isConstructor ? Flag.Constructor : 0) | (body ? 0 : Flag.Bodiless);
    const declaration = facts.declare('function', isConstructor ? CONSTRUCTOR : name.text, flags);
    const parameters = node.child('parameters')?.children.filter(({ type }) => type !== 'receiver_parameter') ?? [];
    const bodyStart = body?.start ?? node.end;
    // A `close` with parameters is not the one that `try` calls.
    const isImplicit = IMPLICIT_METHOD.test(name.text) && (name.text !== 'close' || !parameters.length);
    const symbol = facts.define(declaration, {
      kind: isConstructor ? 'constructor' : 'method',
      name: name.text,
      at: name.start,
      span: node,
      bodyStart,
      shown: { start: headerStart(node), end: bodyStart },
      suffix: `(${parameters.map(erasureOf).join()})`,
      flags: (flags & Flag.Static ? SymbolFlag.Static : 0) | (isImplicit ? SymbolFlag.Implicit : 0),
    });
    if (node.find('modifiers')?.has('abstract')) symbol.flags |= SymbolFlag.Abstract;
    if (/^(get|set|is)\p{Lu}/u.test(name.text) && node.find('modifiers')?.has('public'))
      symbol.flags |= SymbolFlag.FoundByName;
    facts.within(facts.localScope(declaration), symbol, () => {
      const annotations = types.annotations(node.find('modifiers'), declaration);
      const isByName = namesTests && !isConstructor && node.find('modifiers')?.has('public') === true;
      if (annotations.some((each) => TEST_HOOK.test(each)) || (namesTests && /^(setUp|tearDown)$/.test(name.text)))
        symbol.flags |= SymbolFlag.TestHook;
      else if (annotations.some((each) => TEST_CASE.test(each)) || isByName) symbol.kind = 'test';
      else facts.markAnnotated(declaration);
      // The runner calls an interface's tests and hooks for each class that implements it.
      if (
        owner &&
        owner.flags & Flag.Interface &&
        body &&
        (facts.file.isTest ? annotations.some(isForFrameworks) : symbol.kind === 'test')
      )
        symbol.flags |= SymbolFlag.Implicit;
      if (owner && !isConstructor && isCalledByStandardBase(owner, declaration, annotations.includes('Override')))
        symbol.flags |= SymbolFlag.Implicit;
      declaration.typeParameters = types.parameters(node.child('type_parameters'));
      declaration.type = node.child('type') && types.withDimensions(types.of(node.child('type')), node);
      const own =
        owner && node.type === 'compact_constructor_declaration' ? this.recordParameters.get(owner) : undefined;
      declaration.signature = {
        parameters: own ?? parameters.map((each) => this.parameter(each)),
        returns: undefined,
        guard: undefined,
      };
      for (const thrown of node.find('throws')?.children ?? []) types.of(thrown);
      if (isConstructor && owner?.bases?.length && !body?.children.some(constructorKeywordOf))
        x.classes.callSuper(name.start);
      // The default of an annotation's element.
      declaration.initializer = node.child('value') && x.expressions.of(node.child('value'));
      x.frame = { declaration, returns: [] };
      x.statements.one(body);
      // A text that is returned may be a name, such as that of a view.
      if (body && /^(?:String|Object)$/.test(node.child('type')?.text ?? ''))
        declaration.signature.returns = anyOf(x.frame!.returns);
      x.frame = undefined;
    });
  }

  private fields(node: SyntaxNode): void {
    const { facts, types, expressions } = this.x;
    const declarators = node.all('declarator');
    const implied = node.type === 'constant_declaration' ? Flag.Static | Flag.Constant : 0;
    const flags = Flag.Value | modifierFlags(node) | constancyOf(node) | implied;
    const fields = declarators.map((declarator) => {
      const name = declarator.child('name') ?? declarator;
      const field = facts.declare('variable', name.text, flags);
      const span = declarators.length === 1 ? node : declarator;
      const bodyStart = declarator.child('value')?.start ?? span.end;
      const shown = {
        start: headerStart(node),
        end: declarator.end - node.start > SHOWN_FIELD_LENGTH ? bodyStart : declarator.end,
      };
      facts.define(field, {
        kind: 'field',
        at: name.start,
        span,
        bodyStart,
        shown,
        suffix: '~field',
        flags: (flags & Flag.Static ? SymbolFlag.Static : 0) | (declarator.child('value') ? SymbolFlag.HasValue : 0),
      });
      return field;
    });
    const written = facts.sharedBy(
      fields.map(({ symbol }) => symbol!),
      () => {
        types.annotations(node.find('modifiers'), ...fields);
        facts.markAnnotated(...fields);
        return types.of(node.child('type'));
      },
    );
    fields.forEach((field, index) => {
      const type = (field.type = types.withDimensions(written, declarators[index]!));
      const value = declarators[index]!.child('value');
      field.initializer =
        value && facts.within(facts.scope, field.symbol, () => expressions.of(value, { kind: 'type', type }));
    });
  }
}

/** A parameter's type without its package, annotations and arguments. */
export function erasureOf(parameter: SyntaxNode): string {
  const type = parameter.child('type') ?? parameter.children.find((each) => each.type !== 'modifiers');
  const text = codeOf(type)
    .replace(/<[^]*>|@\w+|\s/g, '')
    .replace(/^.*\./, '');
  return parameter.type === 'spread_parameter' ? `${text}[]` : text;
}
