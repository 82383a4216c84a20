import { declared, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Annotation, type Declaration, type Expression } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import {
  after,
  annotationsOf,
  bodyOf,
  headerStart,
  modifiersOf,
  nameOf,
  receiverTypeOf,
  takesReceiver,
  suffixOf,
  modifierFlags,
  type ParameterSyntax,
} from './syntax';
import { INSTANCE } from '../names';

const SHOWN_LENGTH = 140;

/**
 * The properties of classes and files. One that only keeps a value is a `field` or a `variable`, and one with accessors,
 * a delegate or no storage is a `property`. An extension is declared as a getter, whose parameter is the receiver.
 */
export class Properties {
  constructor(private readonly x: Extractor) {}

  declaration(node: SyntaxNode): void {
    const { facts, types, functions, classes, expressions } = this.x;
    const variable = node.find('variable_declaration');
    const name = variable?.find('identifier');
    if (!variable || !name) return void facts.within(facts.localScope(), undefined, () => this.x.statements.one(node));
    const [modifiers, receiver, value] = [modifiersOf(node), receiverTypeOf(node), after(node, '=')];
    const [delegate, getter, setter] = [node.find('property_delegate'), node.find('getter'), node.find('setter')];
    const { owner } = facts.scope;
    const isAbstract = modifiers.has('abstract') || (!!owner && (owner.flags & Flag.Interface) !== 0 && !getter);
    const isStored = !isAbstract && !delegate && !bodyOf(getter) && !bodyOf(setter);
    const isConstant = node.has('val') && isStored && !modifiers.has('open');
    const flags =
      Flag.Value |
      modifierFlags(modifiers) |
      (isAbstract ? Flag.Bodiless : 0) |
      (receiver ? Flag.Getter : isConstant ? Flag.Constant : 0);
    const property = facts.declare(receiver ? 'function' : 'variable', nameOf(name), flags);
    // An object has one instance, so its properties are as static ones.
    const isInObject = facts.scope.names.get(INSTANCE)?.some(({ flags, symbol }) => flags & Flag.Bridge && !symbol);
    const bodyStart = (value ?? delegate ?? getter ?? setter)?.start ?? node.end;
    const symbol = facts.define(property, {
      kind: !isStored ? 'property' : owner ? 'field' : 'variable',
      at: name.start,
      span: node,
      bodyStart,
      shown: { start: headerStart(node), end: value && value.end - node.start <= SHOWN_LENGTH ? value.end : bodyStart },
      suffix: receiver ? `~property${suffixOf(receiver, [])}` : isStored ? '~field' : '~property',
      flags:
        (value ? SymbolFlag.HasValue : 0) |
        (modifiers.has('abstract') ? SymbolFlag.Abstract : 0) |
        (takesReceiver(node) ? SymbolFlag.Extension : isInObject ? SymbolFlag.Static : 0),
    });
    const written = annotationsOf(node);
    const scope = facts.localScope(receiver && property);
    const annotations = facts.within(scope, symbol, () => {
      property.typeParameters = types.parameters(node);
      if (receiver) property.signature = { parameters: functions.receiver(node), returns: undefined, guard: undefined };
      functions.context(node);
      property.type = variable.has(':') ? types.of(after(variable, ':')) : undefined;
      return [written, ...[getter, setter].map((each) => (each ? annotationsOf(each) : []))].map((each) =>
        types.annotations(each),
      );
    });
    const initial = facts.within(facts.scope, symbol, () =>
      classes.initializing(() =>
        delegate
          ? this.delegated(delegate, node.has('var'))
          : value && expressions.of(value, property.type && { kind: 'type', type: property.type }),
      ),
    );
    const got = facts.within(scope, symbol, () => {
      if (setter) this.accessor(property, setter);
      return getter && this.accessor(property, getter);
    });
    if (property.signature) property.signature.returns = property.type ? undefined : (initial ?? got);
    else
      property[property.type ? 'initializer' : 'value'] = initial ?? got ?? (property.type ? undefined : UNKNOWN_VALUE);
    facts.annotate(property, annotations.flat());
    const isWritable = node.has('var') && !(setter && modifiersOf(setter).has('private'));
    this.finish(property, written, annotations, isWritable, modifiers);
  }

  /** The property that a parameter of a primary constructor declares. */
  ofParameter({ node, name, type, modifiers, annotations }: ParameterSyntax, parameter: Declaration): Declaration {
    const { facts, types } = this.x;
    const property = facts.declare(
      'variable',
      parameter.name,
      Flag.Value | modifierFlags(modifiers) | (node.has('val') ? Flag.Constant : 0),
    );
    const symbol = facts.define(property, {
      kind: 'field',
      at: name.start,
      span: node,
      shown: { start: headerStart(node), end: node.end },
      suffix: '~field',
    });
    property.type = parameter.type;
    // The constructor refers to the type already, and the property depends on it too.
    facts.within(facts.scope, symbol, () => types.of(type));
    facts.annotate(
      property,
      (parameter.annotations ?? []).map((each) => ({ ...each })),
    );
    this.finish(property, annotations, [parameter.annotations ?? []], node.has('var'), modifiers);
    return property;
  }

  /** The value of `by delegate`, which the delegate's `getValue` gives. */
  delegated(node: SyntaxNode, isWritable: boolean): Expression {
    const { expressions, calls } = this.x;
    const delegate = expressions.of(node.children[0]);
    const [object, property] = [UNKNOWN_VALUE, UNKNOWN_VALUE];
    if (isWritable) calls.operator(delegate, 'setValue', [object, property, UNKNOWN_VALUE], node.start);
    return special('delegated', calls.operator(delegate, 'getValue', [object, property], node.start), delegate);
  }

  /** @param annotations Those of the property itself, which `nodes` are the syntax of, of its getter and of its setter. */
  private finish(
    property: Declaration,
    nodes: readonly SyntaxNode[],
    [own = [], getter = [], setter = []]: readonly Annotation[][],
    isWritable: boolean,
    modifiers: ReadonlySet<string>,
  ): void {
    const { facts, bridges } = this.x;
    const aimedAt = (target: string): Annotation[] =>
      own.filter(({ at }) =>
        nodes.some((node) => node.start === at && node.find('use_site_target')?.text.startsWith(`${target}:`)),
      );
    facts.markAnnotated(property);
    const isPublicMember = property.scope.kind === 'members' && !(property.flags & (Flag.Private | Flag.Protected));
    if (isPublicMember && !modifiers.has('const')) property.symbol!.flags |= SymbolFlag.FoundByName;
    bridges.ofProperty(property, {
      getter: [...getter, ...aimedAt('get')],
      setter: isWritable ? [...setter, ...aimedAt('set')] : undefined,
      showsField: modifiers.has('const') || modifiers.has('lateinit'),
    });
  }

  /** In an accessor, `field` and the setter's parameter have the property's type. */
  private accessor(property: Declaration, node: SyntaxNode): Expression | undefined {
    const { facts, functions, types } = this.x;
    const body = bodyOf(node);
    if (!body) return undefined;
    const visit = (): Expression => {
      const type: Expression = property.type ?? { kind: 'typeOf', value: declared(property) };
      const parameter = node.find('identifier');
      for (const name of ['field', ...(parameter ? [nameOf(parameter)] : [])])
        facts.declare('variable', name, Flag.Value).type = type;
      if (node.has(':')) types.of(after(node, ':'));
      return functions.body(property, body);
    };
    return facts.narrowings.apart(undefined, () => facts.within(facts.localScope(), undefined, visit));
  }
}
