// What gives a variable or a member its first value: a constructor, a list in braces, or a plain value.
import { call, declared, member, special, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Declaration, Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { DESTRUCTOR, elementTypeOf, ITEM_AT, POINTER, Special } from '../names';
import type { Extractor } from './extractor';
import { markBefore, splitName, type Declarator } from './syntax';

const CONSTANT = /^((number|char)_literal|true|false|null)$/;

export class Initializers {
  constructor(private readonly x: Extractor) {}

  /** Returns the value, if one is written. */
  variable(variable: Declaration, { name, layers, value }: Declarator): Expression | undefined {
    const { x } = this;
    const self = declared(variable);
    const at = name ? splitName(name).last.start : 0;
    const isObject = x.tree.isCpp && !!name && !layers.length && variable.type?.kind !== 'builtin';
    const isField = variable.scope.owner?.kind === 'class';
    if (isObject && !isField) x.referIfPresent('call', call(member(self, DESTRUCTOR), 'implied'), at);
    if (value?.type === 'argument_list' || value?.type === 'initializer_list') {
      const args = this.arguments(value, self);
      if (isObject && variable.type) this.construct(self, args, at, value);
      return args[0];
    }
    const element = variable.type && elementTypeOf(variable.type);
    if (x.tree.isCpp && !value && !isField && element && element !== variable.type && element.kind !== 'builtin')
      this.construct(typed(element), [], at);
    const given = value && x.expressions.of(value);
    if (given) this.assign(self, given, value.start);
    // A field without a value may get one from a constructor, and a value of the same class needs no constructor.
    if (isObject && variable.type && (given ? given.kind !== 'call' : !isField))
      this.construct(self, given ? [given] : [], at);
    return given;
  }

  /** An item of a constructor's list of initializers. It names a field, a base or the class itself. */
  member(node: SyntaxNode): void {
    const { facts, types, place } = this.x;
    const [written, list] = [node.children[0], node.children.at(-1)];
    if (!written || !list || written === list) return;
    const name = splitName(written);
    const { text, start } = name.last;
    // A parameter may have the name of the field.
    const outer = facts.scope.parent ?? facts.scope;
    const named = name.qualifiers.length ? types.named(name) : { ...facts.plainName(text), scope: outer };
    facts.refer('write', named, start);
    types.arguments(name.typeArguments);
    const args = this.arguments(list, named);
    if (place.self) this.construct(named, args, start, list);
  }

  /** Reports that a constructor makes the bases and fields which its list of initializers leaves out. */
  unlisted(constructor: SyntaxNode, at: number): void {
    const { self } = this.x.place;
    const list = (constructor.find('try_statement') ?? constructor).find('field_initializer_list');
    const listed = (list?.children ?? []).flatMap(({ children: [name] }): Expression[] =>
      name ? [{ kind: 'text', text: splitName(name).last.text }] : [],
    );
    if (self) this.x.referIfPresent('call', call(special(Special.parts, self, ...listed), 'implied'), at);
  }

  /** Reports the construction of a value's class, which may be no class at all. */
  construct(value: Expression, args: Expression[], at: number, list?: SyntaxNode): void {
    // Braces may hold the items of a container, so their number is not checked.
    this.x.referIfPresent(
      'call',
      call(special(Special.classOf, value), list?.text.startsWith('{') ? 'implied' : 'new', args),
      at,
    );
  }

  /** The values in parentheses or braces, which initialize `object`. */
  arguments(list: SyntaxNode | undefined, object: Expression): Expression[] {
    if (list?.text.startsWith('{')) return this.list(list, object);
    const args = list?.children.map((each) => this.x.expressions.of(each)) ?? [];
    if (args.length === 1) this.assign(object, args[0]!, list!.start);
    return args;
  }

  list(node: SyntaxNode, object: Expression): Expression[] {
    const { facts, expressions } = this.x;
    return node.children.map((item, position) => {
      const isPair = item.type === 'initializer_pair';
      let [holder, target] = [object, this.itemOf(object, position)];
      item.all('designator').forEach((designator, index) => {
        holder = index ? target : object;
        const field = designator.type === 'field_identifier' ? designator : designator.find('field_identifier');
        target = field ? facts.refer('write', member(holder, field.text), field.start) : this.itemOf(holder, 0);
        if (!field) expressions.of(designator);
      });
      if (!isPair && !CONSTANT.test(item.type)) this.x.referIfPresent('write', target, markBefore(item));
      const written = isPair ? item.child('value') : item;
      if (written?.type === 'initializer_list') {
        this.list(written, target);
        return UNKNOWN_VALUE;
      }
      const value = expressions.of(written);
      // An array of functions stands for each of its elements.
      const isArray = object.kind === 'declared' && object.declaration.type?.kind === 'builtin';
      this.assign(isArray && object.declaration.symbol ? object : target, value, item.start);
      return value;
    });
  }

  itemOf(object: Expression, position: number): Expression {
    return member(object, ITEM_AT + position);
  }

  /** Reports that a variable or member may get a function, which whatever calls it then runs. */
  assign(target: Expression, value: Expression, at: number): void {
    if (!this.mayBeFunction(value)) return;
    const { facts } = this.x;
    const stored = withoutCasts(value);
    facts.store(target, stored, at);
    facts.write(target, stored, at);
  }

  private mayBeFunction(written: Expression): boolean {
    const value = withoutCasts(written);
    if (value.kind === 'member') return value.object.kind === 'special' && value.object.operator === Special.scope;
    if (value.kind !== 'name') return value.kind === 'declared';
    const local = this.x.local(value.name);
    if (!local) return !/^[A-Z\d_]+$/.test(value.name);
    const isData =
      local.type?.kind === 'builtin' && (local.type.name !== POINTER || local.type.args[0]!.kind === 'builtin');
    return local.kind === 'parameter' && !isData;
  }
}

/** `(handler_t) &on_open` is the function `on_open`. */
function withoutCasts(value: Expression): Expression {
  const isWrapper = value.kind === 'special' && (value.operator === Special.cast || value.operator === Special.address);
  return isWrapper ? withoutCasts(value.operands.at(-1)!) : value;
}
