// What the script of a Vue file offers to its template, to `this`, and to the templates that use the component.
//
// With the options API, the props, data, computed properties and methods are written in several objects and are members of
// one instance. That instance is put together here, and takes the place of `this` in those objects' functions. With
// `<script setup>`, the template sees the script's own names, and the props that `defineProps` declares.
import { camelCase, pascalCase } from 'scule';
import { descendantsOf } from '../../../../facts/constructs/syntax';
import { anyOf, call, declared, member, typed, UNKNOWN_VALUE } from '../../../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression, type Scope } from '../../../../facts/facts';
import { declarationsIn } from '../../../../facts/scopes';
import type { SyntaxNode } from '../../../../syntax/node';
import { componentName } from '../../names';
import type { Extractor } from '../extractor';
import { keyOf, stringOf, unwrap } from '../syntax';

const objectOf = (value: Expression | undefined): Scope | undefined =>
  value?.kind === 'declared' && value.declaration.flags & Flag.Structural ? value.declaration.members : undefined;

const entryOf = (object: Scope | undefined, key: string): Declaration | undefined => object?.names.get(key)?.[0];

const entriesOf = (object: Scope | undefined): Declaration[] => (object ? declarationsIn(object) : []);

const keyNodeOf = (node: SyntaxNode): SyntaxNode => node.child('key') ?? node.child('name') ?? node;

export class VueScript {
  readonly props: Expression[] = [];
  readonly events: Expression[] = [];
  /** The members of `this`. Undefined without the options API. */
  instance: Scope | undefined;

  constructor(
    private readonly x: Extractor,
    root: SyntaxNode,
  ) {
    this.options(root);
    if (x.facts.text.includes('define')) this.macros(root);
  }

  private newObject(): Scope {
    const { facts } = this.x;
    return facts.membersOf(facts.declare('class', '', Flag.Structural));
  }

  /** Makes a symbol of a member that has none, so that it can be changed, and asked about, on its own. */
  private define(declaration: Declaration, span: SyntaxNode, group: string): void {
    const { facts } = this.x;
    const { symbols } = facts.file;
    const around = symbols.filter(({ spans }) =>
      spans.some(({ start, end }) => start <= span.start && span.end <= end),
    );
    const parent = around.at(-1) ?? symbols[0]!;
    const qualifier = parent.name === group ? undefined : group;
    const { at } = facts.define(declaration, { kind: 'field', at: keyNodeOf(span).start, span, parent, qualifier });
    facts.refer('value', declared(declaration), at);
  }

  /** The props or events that a list of names or an object declares. */
  private declaredBy(node: SyntaxNode | undefined, value: Expression | undefined, group: string): Expression {
    const { facts } = this.x;
    const [members, written] = [this.newObject(), objectOf(value)];
    const list = node && unwrap(node);
    if (list?.type !== 'array' && list?.type !== 'object') members.wildcards = [UNKNOWN_VALUE];
    for (const child of members.wildcards ? [] : list!.children) {
      const name =
        list!.type === 'array'
          ? stringOf(child)
          : child.type === 'spread_element'
            ? undefined
            : keyOf(keyNodeOf(child));
      if (name === undefined) {
        members.wildcards = [UNKNOWN_VALUE];
        continue;
      }
      const entry = entryOf(written, name);
      // `user: Object as PropType<User>`, or the same under `type`.
      const type = entryOf(objectOf(entry?.value), 'type')?.value ?? entry?.value;
      const field = facts.declare('variable', camelCase(name), Flag.Value, members);
      field.value = type?.kind === 'typed' ? type : UNKNOWN_VALUE;
      if (entry?.symbol) field.symbol = entry.symbol;
      else this.define(field, child, group);
    }
    return declared(members.owner!);
  }

  private macros(root: SyntaxNode): void {
    const { facts } = this.x;
    const calls = new Map(facts.file.references.filter(({ role }) => role === 'call').map((each) => [each.at, each]));
    for (const node of descendantsOf(root)) {
      const name = node.type === 'call_expression' ? node.child('function')?.text : undefined;
      const reference = name && /^define(Props|Emits|Model)$/.test(name) ? calls.get(node.start) : undefined;
      if (!reference) continue;
      const made = reference.expression as Call;
      const argument = node.child('arguments')?.children[0];
      if (name === 'defineModel') {
        const members = this.newObject();
        const prop = facts.declare('variable', camelCase(stringOf(argument) ?? 'modelValue'), Flag.Value, members);
        prop.symbol = reference.from;
        prop.value = made.typeArgs?.[0] ? typed(made.typeArgs[0]) : UNKNOWN_VALUE;
        this.props.push(declared(members.owner!));
        continue;
      }
      const [list, group] = name === 'defineProps' ? [this.props, 'props'] : [this.events, 'emits'];
      const type = (made.typeArgs ??= [this.declaredBy(argument, made.args[0], group)])[0]!;
      for (const child of node.child('type_arguments')?.find('object_type')?.children ?? []) {
        const field = entryOf(objectOf(type), keyOf(child.child('name')) ?? '');
        if (field && !field.symbol) this.define(field, child, group);
      }
      list.push(typed(type));
    }
  }

  private options(root: SyntaxNode): void {
    const { file } = this.x.facts;
    const exported = root.children
      .find((each) => each.type === 'export_statement' && each.has('default'))
      ?.child('value');
    const written = exported && unwrap(exported);
    // `defineComponent({…})` and `Vue.extend({…})` take the options as their argument.
    const node = written?.type === 'call_expression' ? written.child('arguments')?.children[0] : written;
    const alias = entryOf(file.exports, 'default')?.value;
    const value = alias?.kind === 'declared' ? alias.declaration.value : undefined;
    const options = objectOf(value?.kind === 'call' ? value.args[0] : value);
    if (alias?.kind === 'declared' && alias.declaration.kind === 'class') {
      // A component that is written as a class.
      this.instance = this.newObject();
      this.instance.wildcards = [typed(alias)];
    } else if (options && node?.type === 'object') {
      this.assemble(options, (key) => node.children.find((child) => keyOf(keyNodeOf(child)) === key));
    }
  }

  private assemble(options: Scope, nodeOf: (key: string) => SyntaxNode | undefined): void {
    const { facts } = this.x;
    const instance = (this.instance = this.newObject());
    const valueOf = (key: string): Expression | undefined => entryOf(options, key)?.value;
    const resultOf = (key: string): Expression | undefined => entryOf(options, key)?.signature?.returns;
    const wildcards: Expression[] = (instance.wildcards = options.wildcards ? [UNKNOWN_VALUE] : []);

    const mixins = valueOf('mixins');
    for (const mixin of mixins?.kind === 'list' || mixins?.kind === 'tuple' ? mixins.items : [])
      wildcards.push(member(mixin, 'methods'), member(mixin, 'computed'));
    if (['mixins', 'extends', 'inject', 'asyncData'].some((key) => options.names.has(key)))
      wildcards.push(UNKNOWN_VALUE);
    for (const key of ['filters', 'methods']) wildcards.push(...[valueOf(key) ?? []].flat());
    for (const key of ['setup', 'data'])
      if (options.names.has(key)) wildcards.push(resultOf(key) ?? valueOf(key) ?? UNKNOWN_VALUE);

    const data = objectOf(resultOf('data'));
    const dataNode = data && [...descendantsOf(nodeOf('data')!)].find((each) => isReturnedObject(each, data));
    for (const child of dataNode?.children ?? []) {
      const field = entryOf(data, keyOf(keyNodeOf(child)) ?? '');
      if (field?.kind !== 'variable' || field.symbol) continue;
      // `null` and `[]` say nothing of what the field holds later.
      if (field.value?.kind !== 'typed') field.value = anyOf([field.value ?? UNKNOWN_VALUE, UNKNOWN_VALUE]);
      this.define(field, child, 'data');
    }
    for (const [key, list] of [
      ['props', this.props],
      ['emits', this.events],
    ] as const)
      if (options.names.has(key)) list.push(this.declaredBy(nodeOf(key)?.child('value'), valueOf(key), key));
    wildcards.push(...this.props);

    const computed = objectOf(valueOf('computed'));
    if (options.names.has('computed')) wildcards.push(...(computed ? (computed.wildcards ?? []) : [UNKNOWN_VALUE]));
    const accessors = entriesOf(computed).flatMap(({ value }) => objectOf(value) ?? []);
    for (const entry of entriesOf(computed)) {
      const parts = objectOf(entry.value) ? entriesOf(objectOf(entry.value)) : [entry];
      for (const part of parts) {
        const property = facts.declare('variable', entry.name, Flag.Value, instance);
        property.symbol = part.symbol;
        if (part.name !== 'set') property.value = call(declared(part), 'implied');
      }
    }
    for (const each of entriesOf(objectOf(valueOf('components'))))
      facts.alias(componentName(pascalCase(each.name)), member(valueOf('components')!, each.name), instance);
    for (const each of entriesOf(objectOf(valueOf('directives'))))
      facts.alias(`v${pascalCase(each.name)}`, member(valueOf('directives')!, each.name), instance);

    const watch = objectOf(valueOf('watch'));
    const watchers = entriesOf(watch).map(({ value }) => objectOf(value));
    const holders = new Set([options, objectOf(valueOf('methods')), computed, watch, ...watchers, ...accessors]);
    for (const { expression } of facts.file.references) {
      const named = expression.kind === 'call' ? expression.callee : expression;
      if (named.kind === 'member' && named.object.kind === 'self' && holders.has(named.object.owner.members))
        named.object = declared(instance.owner!);
    }
  }
}

/** Whether this is the object literal of `return {…}` or `() => ({…})` that declares these members. */
function isReturnedObject(node: SyntaxNode, members: Scope): boolean {
  const isReturned = node.parent?.type === 'return_statement' || node.parent?.field === 'body';
  const keys = node.type === 'object' ? node.children.filter(({ type }) => type === 'pair') : undefined;
  return isReturned && !!keys?.length && keys.every((pair) => members.names.has(keyOf(keyNodeOf(pair)) ?? ''));
}
