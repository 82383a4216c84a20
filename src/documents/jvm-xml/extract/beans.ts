// Reads Spring's definitions of beans. Each bean at the top is a symbol, and the file depends on all of them, since loading
// it makes them.
import type { FactsBuilder } from '../../../facts/builder';
import { declared, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Expression } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import { readPropertyPath, readSpringValue, refer } from '../../jvm/extract/expressions';
import { beanKey, term } from '../../jvm/terms';
import { attributeOf, type Attribute, type Element } from '../../markup';
import { mentionClasses, referToPlaceholders } from '../../settings/extract/values';

const NAMES_BEANS = /^(?:(?:[\w:.-]+-)?ref|depends-on|parent|factory-bean)$/;
/** The elements of other namespaces that are known to name no code. */
const NAMES_NO_CODE =
  /^(?:util:|context:(?:component-scan|annotation-config|property-placeholder)$|\w+:annotation-driven$)/;

/** The property `maxIdle`, for the attribute `p:max-idle` or `p:maxIdle-ref`. */
const propertyOf = (attribute: string): string =>
  attribute.replace(/^p:|-ref$/g, '').replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

export class BeansReader {
  /** That of Spring's own elements, which is seldom written. */
  private prefix = '';

  constructor(private readonly facts: FactsBuilder) {}

  /** @param outer The `beans` elements around this one, whose defaults hold here too. */
  read(beans: Element, outer: readonly Element[] = []): void {
    const { facts } = this;
    this.prefix = beans.name.slice(0, -'beans'.length);
    const around = [beans, ...outer];
    for (const element of beans.children) {
      const name = this.nameOf(element);
      const resource = attributeOf(element, 'resource');
      if (name === 'beans') this.read(element, around);
      else if (name === 'import' && resource) refer(facts, resource.range[0], 'resource', resource.value);
      else if (name === 'bean' || name === 'alias' || attributeOf(element, 'id')) this.define(element, around);
      else this.visit(element, UNKNOWN_VALUE, around);
    }
  }

  private nameOf({ name }: Element): string {
    return name.startsWith(this.prefix) ? name.slice(this.prefix.length) : `other:${name}`;
  }

  private define(element: Element, around: readonly Element[]): void {
    const { facts } = this;
    const isAlias = this.nameOf(element) === 'alias';
    const given = (isAlias ? ['alias'] : ['id', 'name']).flatMap((each) => attributeOf(element, each) ?? []);
    const names = given.flatMap(({ value }) => value.match(/[^\s,;]+/g) ?? []);
    const type = attributeOf(element, 'class');
    const name = names[0] ?? type?.value.split('.').at(-1) ?? element.name;
    const declaration = facts.declare('variable', names.length ? beanKey(name) : '', Flag.Value);
    const at = (given[0] ?? type)?.range[0] ?? element.start;
    // The container may hand the bean to any code that asks for its type.
    const syntax = {
      kind: 'variable',
      name,
      at,
      span: element,
      bodyStart: element.start,
      flags: SymbolFlag.Handed,
    } as const;
    const symbol = facts.define(declaration, syntax);
    // Its other attributes may hold secrets.
    symbol.signature = `<${element.name} ${symbol.name}>`;
    facts.refer('value', declared(declaration), at);
    declaration.value = facts.within(facts.scope, symbol, () => {
      const target = isAlias ? attributeOf(element, 'name') : undefined;
      return target ? refer(facts, target.range[0], 'bean', target.value) : this.visit(element, UNKNOWN_VALUE, around);
    });
    for (const other of names.slice(1))
      Object.assign(facts.declare('variable', beanKey(other), Flag.Value), { symbol, value: declaration.value });
    facts.file.provides.push(...names.map(beanKey));
  }

  /** Returns the object that the element makes. `holder` is the bean around it. */
  private visit(element: Element, holder: Expression, around: readonly Element[]): Expression {
    const { facts } = this;
    const name = this.nameOf(element);
    if (name === 'description') return UNKNOWN_VALUE;
    if (name.includes(':') && !NAMES_NO_CODE.test(element.name)) facts.file.symbols[0]!.flags |= SymbolFlag.PartlyRead;
    for (const attribute of element.attributes) this.attribute(attribute, name);
    for (const range of element.texts) this.value(range);

    const [own, ref, method] = ['name', 'ref', 'method'].map((each) => attributeOf(element, each));
    // Such as an aspect, whose advice names a method of the bean, or a scheduled task.
    const made =
      name === 'bean' ? this.bean(element, around) : ref && name.includes(':') ? term('bean', ref.value) : holder;
    if (name === 'property' && own) {
      readPropertyPath(holder, own.range, 'write', facts);
      // Several of Spring's own beans call the method that such a property names.
      const value = /[mM]ethod(?:Name)?$/.test(own.value) ? attributeOf(element, 'value') : undefined;
      if (value && /^[a-z]\w*$/.test(value.value)) this.call(UNKNOWN_VALUE, value);
    } else if (name.endsWith('-method') && own) this.call(holder, own);
    else if (method) this.call(made, method);
    for (const child of element.children) this.visit(child, made, around);
    return name === 'bean' ? made : UNKNOWN_VALUE;
  }

  private attribute({ name, value, range }: Attribute, element: string): void {
    const isReference =
      NAMES_BEANS.test(name) || (/^(?:id)?ref$|-method$/.test(element) && /^(?:bean|local|replacer)$/.test(name));
    if (isReference)
      for (const { 0: bean, index } of value.matchAll(/[^\s,;&]+/g)) refer(this.facts, range[0] + index, 'bean', bean);
    if (element === 'bean' && name === 'class') referToPlaceholders(range, this.facts);
    else this.value(range);
  }

  private value(range: Attribute['range']): void {
    referToPlaceholders(range, this.facts);
    readSpringValue(this.facts.text, range, this.facts);
    mentionClasses(range, this.facts);
  }

  private bean(element: Element, around: readonly Element[]): Expression {
    const { facts } = this;
    const { attributes, children } = element;
    const get = (name: string): Attribute | undefined => attributeOf(element, name);
    const [type, parent, factory, factoryMethod] = ['class', 'parent', 'factory-bean', 'factory-method'].map(get);
    const source = factory ?? parent;
    const named = type && refer(facts, type.range[0], 'class', type.value.trim());
    let made = named ?? (source ? term('bean', source.value) : UNKNOWN_VALUE);
    const count =
      children.filter((child) => this.nameOf(child) === 'constructor-arg').length +
      attributes.filter(({ name }) => name.startsWith('c:')).length;
    const isAbstract = get('abstract')?.value === 'true';
    if (factoryMethod) made = this.call(made, factoryMethod);
    else if (!isAbstract)
      refer(
        facts,
        (type ?? element.attributes[0])?.range[0] ?? element.start,
        'construct',
        made,
        parent ? '' : String(count),
      );

    for (const { name, start } of attributes)
      if (name.startsWith('p:')) refer(facts, start + 2, 'write', made, propertyOf(name));
    for (const name of ['init-method', 'destroy-method']) {
      const own = get(name);
      const fallback = around.map((beans) => attributeOf(beans, `default-${name}`)).find(Boolean);
      if (own && /^\w+$/.test(own.value)) this.call(made, own);
      else if (!own && fallback) refer(facts, element.start + 1, 'call', made, fallback.value, '', 'optional');
    }
    return made;
  }

  private call(object: Expression, { value, range }: Attribute): Expression {
    return refer(this.facts, range[0], 'call', object, value, '');
  }
}
