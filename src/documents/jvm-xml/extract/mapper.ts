// Reads a mapper of MyBatis. Each statement, fragment of SQL and result map is a symbol.
import type { Range } from '../../../common/ranges';
import type { FactsBuilder } from '../../../facts/builder';
import { asText, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import { readExpression, readPropertyPath, refer, type Roots } from '../../jvm/extract/expressions';
import { OUTSIDE_VALUE, term } from '../../jvm/terms';
import { attributeOf, descendantsOf, type Attribute, type Element } from '../../markup';
import { NAMESPACE, partName, Provided, type PartKind } from '../names';

const KINDS = new Map<string, PartKind>([
  ...['select', 'insert', 'update', 'delete'].map((name) => [name, 'statement'] as const),
  ['sql', 'sql'],
  ['resultMap', 'resultMap'],
  ['cache', 'cache'],
  ['cache-ref', 'cache'],
]);
export const PARAMETER = /([#$])\{([^{}]*)\}/g;
/** `name AS "product.name"` fills a property of another object. */
const NESTED_COLUMN = /["'`](\w+)\.(\w+)["'`]/g;
const CLASS_OPTION = /\b(?:typeHandler|javaType)\s*=\s*([\w.$]+)/dg;

type Locals = Map<string, Expression>;

export class MapperReader {
  constructor(
    private readonly facts: FactsBuilder,
    private readonly namespace: Attribute,
  ) {}

  read(mapper: Element): void {
    const { facts, namespace } = this;
    facts.file.provides.push(Provided.anyMapper, Provided.mapper(namespace.value));
    facts.declare('variable', NAMESPACE, Flag.Value).value = asText(namespace.value);
    const hasCache = mapper.children.some(({ name }) => KINDS.get(name) === 'cache');
    for (const element of mapper.children) {
      const kind = KINDS.get(element.name);
      const id = kind === 'cache' ? { value: 'cache', range: [element.start + 1] } : attributeOf(element, 'id');
      if (!kind || !id?.value) continue;
      const at = id.range[0]!;
      const declaration = facts.declare('variable', partName(kind, id.value), Flag.Value);
      const symbol = facts.define(declaration, {
        kind: kind === 'statement' ? 'function' : 'variable',
        name: id.value,
        at,
        span: element,
        // Its callers depend on all of it alike, so it has no header.
        bodyStart: element.start,
        shown: { start: element.start, end: element.contentStart },
      });
      facts.within(facts.scope, symbol, () => {
        if (kind === 'resultMap') declaration.value = this.result(element, UNKNOWN_VALUE);
        else if (kind === 'cache') this.classIn(element, 'type');
        else this.sql(element, new Map());
        if (kind !== 'statement') return;
        this.statement(element, declaration, at);
        if (hasCache) refer(facts, at, 'part', 'cache', 'cache');
      });
    }
  }

  private statement(element: Element, declaration: Declaration, at: number): void {
    const { facts } = this;
    refer(facts, at, 'method');
    declaration.value = this.classIn(element, 'parameterType');
    this.partsIn(element, 'resultMap', 'resultMap');
    const type = this.classIn(element, 'resultType');
    if (!type) return;
    const typeAt = attributeOf(element, 'resultType')!.range[0];
    refer(facts, typeAt, 'construct', type, '');
    // Without a result map, each column is given to the property of its name.
    const sql = facts.text
      .slice(element.contentStart, element.end)
      .replace(PARAMETER, (all) => (all[0] === '$' ? '*' : ''));
    for (const [, outer, inner] of sql.matchAll(NESTED_COLUMN))
      refer(facts, typeAt, 'columns', term('read', type, outer!), 'only', inner!.toLowerCase());
    const words = new Set(
      sql
        .replace(NESTED_COLUMN, '$1')
        .toLowerCase()
        .replaceAll('_', '')
        .match(/[\p{L}\p{N}]+/gu),
    );
    if (/(?<!\()\*|<include\b/.test(sql)) refer(facts, typeAt, 'columns', type, 'except', '');
    else refer(facts, typeAt, 'columns', type, 'only', [...words].join(' '));
  }

  /** Reads dynamic SQL. A `bind` adds to `locals` for the rest of its statement. */
  private sql(element: Element, locals: Locals): void {
    const { facts } = this;
    const valueOf = (name: string): Expression | undefined => {
      const attribute = attributeOf(element, name);
      return attribute && readExpression(facts.text, attribute.range, this.roots(locals), facts);
    };
    const declare = (name: string, value: Expression, scope: Locals): unknown => {
      const attribute = attributeOf(element, name);
      return attribute && scope.set(attribute.value, value);
    };
    let inner = locals;
    valueOf('test');
    this.generatedKeys(element, locals);
    if (element.name === 'bind') declare('name', valueOf('value') ?? UNKNOWN_VALUE, locals);
    else if (element.name === 'include') this.include(element, locals);
    else if (element.name === 'foreach') {
      const collection = valueOf('collection') ?? UNKNOWN_VALUE;
      declare('item', term('element', collection, 'values'), (inner = new Map(locals)));
      declare('index', UNKNOWN_VALUE, inner);
    }
    const parts = [...element.children, ...element.texts];
    const startOf = (part: Element | Range): number => ('start' in part ? part.start : part[0]);
    for (const part of parts.sort((a, b) => startOf(a) - startOf(b))) {
      if ('start' in part) this.sql(part, inner);
      else this.parameters(part, inner);
    }
  }

  private include(element: Element, locals: Locals): void {
    const id = attributeOf(element, 'refid')?.value ?? '';
    this.partsIn(element, 'refid', 'sql');
    this.facts.file.provides.push(Provided.includer(id.includes('.') ? id : `${this.namespace.value}.${id}`));
    for (const child of element.children) {
      const value = attributeOf(child, 'value');
      if (value) this.parameters(value.range, locals);
    }
  }

  /** `#{line.total,jdbcType=DECIMAL}` is a path with options, and `${…}` an expression. */
  private parameters([start, end]: Range, locals: Locals): void {
    const { facts } = this;
    for (const { 1: sign, 2: content = '', index } of facts.text.slice(start, end).matchAll(PARAMETER)) {
      const from = start + index + 2;
      const length = sign === '#' ? content.search(/[,:]|$/) : content.length;
      readExpression(facts.text, [from, from + length], this.roots(locals), facts);
      for (const option of content.matchAll(CLASS_OPTION))
        refer(facts, from + option.indices![1]![0], 'class', option[1]!);
    }
  }

  /** The key that the database makes is written to the parameter, or to each of a list. */
  private generatedKeys(element: Element, locals: Locals): void {
    const { facts } = this;
    const attribute = attributeOf(element, 'keyProperty');
    for (const { 0: path, index } of attribute?.value.matchAll(/[\w.]+/g) ?? []) {
      const [start, dot] = [attribute!.range[0] + index, path.lastIndexOf('.')];
      const holder =
        dot < 0
          ? term('variable', '_parameter')
          : readExpression(facts.text, [start, start + dot], this.roots(locals), facts);
      refer(facts, start + dot + 1, 'write', term('parameter', holder), path.slice(dot + 1));
    }
  }

  private roots(locals: Locals): Roots {
    const name = (text: string, at: number): Expression =>
      locals.get(text) ?? (text === '_databaseId' ? OUTSIDE_VALUE : refer(this.facts, at, 'variable', text));
    return { name, receiver: term('variable', '_parameter') };
  }

  /** Reads a result map, or a mapping inside one. Returns the object that it fills. */
  private result(element: Element, outer: Expression): Expression {
    const { facts } = this;
    const { name, children } = element;
    const property = attributeOf(element, 'property');
    const held = property ? readPropertyPath(outer, property.range, 'write', facts) : outer;
    const [javaType, ...others] = ['javaType', 'type', 'ofType', 'resultType'].map((each) =>
      this.classIn(element, each),
    );
    const named = others.find(Boolean) ?? (name === 'collection' || name === 'discriminator' ? undefined : javaType);
    const filled = named ?? (name === 'collection' ? term('element', held, 'values') : held);
    this.classIn(element, 'typeHandler');
    this.partsIn(element, 'resultMap', 'resultMap');
    this.partsIn(element, 'extends', 'resultMap');
    this.partsIn(element, 'select', 'statement');
    for (const child of children) this.result(child, filled);
    if (name !== 'resultMap' && !(children.length && /^(?:association|collection|case)$/.test(name))) return filled;

    const count = children.find((child) => child.name === 'constructor')?.children.length;
    refer(facts, element.start + 1, 'construct', filled, count ? String(count) : '');
    // By default, a map that joins no other objects also fills the properties that it does not list.
    const joins = descendantsOf(element).some(
      (each) => /^(?:association|collection)$/.test(each.name) && !attributeOf(each, 'select'),
    );
    const isAutomatic = attributeOf(element, 'autoMapping')?.value ?? String(name === 'resultMap' && !joins);
    const listed = children.map((child) => attributeOf(child, 'property')?.value.toLowerCase() ?? '');
    if (isAutomatic === 'true') refer(facts, element.start + 1, 'columns', filled, 'except', listed.join(' '));
    return filled;
  }

  private classIn(element: Element, name: string): Expression | undefined {
    const attribute = attributeOf(element, name);
    return attribute && refer(this.facts, attribute.range[0], 'class', attribute.value.trim());
  }

  private partsIn(element: Element, name: string, kind: PartKind): void {
    const attribute = attributeOf(element, name);
    for (const { 0: id, index } of attribute?.value.matchAll(/[^\s,]+/g) ?? [])
      refer(this.facts, attribute!.range[0] + index, 'part', kind, id);
  }
}
