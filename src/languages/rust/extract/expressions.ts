import { builtin, call, inferred, member, NO_VALUE, special, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Call, Context, Expression, RecordEntry } from '../../../facts/facts';
import { listLiteral, namedEntry, recordLiteral } from '../../../facts/literals';
import type { SyntaxNode } from '../../../syntax/node';
import { referToBinary } from './binaries';
import type { Extractor } from './extractor';
import { merge } from './statements';
import { isCapitalized, lastNameOf, nameOf, stringOf } from './syntax';
import { UNIT } from './types';

/** The prelude has no class for it: a literal without a suffix may be of any numeric type. */
const NUMBER = builtin('number');
const BOOL = builtin('bool');
const STR = builtin('str');
const OPERATORS: Record<string, string | undefined> = {
  '+': 'add',
  '-': 'sub',
  '*': 'mul',
  '/': 'div',
  '%': 'rem',
  '&': 'bitand',
  '|': 'bitor',
  '^': 'bitxor',
  '<<': 'shl',
  '>>': 'shr',
};
const FILLS = /^(push|push_back|push_front|insert)$/;
const KEEPS_TEXT = /^(to_string|to_owned|into)$/;
const MAX_HINTS = 4;

/** A closure that is written on the spot, or held by a variable, is a part of the symbol that calls it. */
function isOwnClosure(callee: Expression | undefined): boolean {
  if (callee?.kind !== 'declared') return false;
  const { kind, value } = callee.declaration;
  return kind === 'function' || (value?.kind === 'declared' && value.declaration.kind === 'function');
}

export class Expressions {
  constructor(private readonly x: Extractor) {}

  of(node: SyntaxNode | undefined, context?: Context): Expression {
    const { x } = this;
    const { facts, statements } = x;
    if (!node) return NO_VALUE;
    switch (node.type) {
      case 'self':
        return x.local('self') ?? UNKNOWN_VALUE;
      case 'identifier':
      case 'scoped_identifier':
        return this.path(node);
      case 'generic_function':
        x.types.arguments(node.child('type_arguments'));
        return this.of(node.child('function'));
      case 'field_expression': {
        const [object, field] = [this.of(node.child('value')), node.child('field')];
        if (!field) return UNKNOWN_VALUE;
        const access = member(object, nameOf(field));
        return field.type === 'integer_literal' ? access : facts.refer('value', access, field.start);
      }
      case 'call_expression':
        return this.call(node, context);
      case 'struct_expression':
        return this.struct(node);
      case 'macro_invocation':
        return x.macros.invocation(node);
      case 'closure_expression':
        return x.functions.closure(node, context);
      case 'block':
        return statements.block(node, context);
      case 'if_expression':
        return statements.conditional(node, context);
      case 'match_expression':
        return statements.match(node, context);
      case 'for_expression':
      case 'while_expression':
      case 'loop_expression':
        return statements.loop(node);
      case 'return_expression':
      case 'break_expression':
      case 'continue_expression':
        return statements.leave(node);
      case 'let_condition':
        x.patterns.bind(node.child('pattern'), this.of(node.child('value')));
        return BOOL;
      case 'parenthesized_expression':
      case 'reference_expression':
      case 'unsafe_block':
      case 'const_block':
        return this.of(node.children.at(-1), context);
      case 'async_block':
        return builtin('Future', this.of(node.children.at(-1)));
      case 'try_expression':
        return special('try', this.of(node.children[0]));
      case 'await_expression':
        return special('await', this.of(node.children[0]));
      case 'unary_expression': {
        const operand = this.of(node.children[0]);
        if (node.has('*')) return special('deref', operand);
        return special('operator', operand, { kind: 'text', text: node.has('-') ? 'neg' : 'not' });
      }
      case 'binary_expression': {
        const left = this.of(node.child('left'));
        const right = this.of(node.child('right'));
        const method = OPERATORS[node.child('operator')?.type ?? ''];
        const result = method ? special('operator', left, { kind: 'text', text: method }) : BOOL;
        return method === 'add' && left.kind === 'string' ? facts.string([left, right], node.start, result) : result;
      }
      case 'assignment_expression':
        return this.assignment(node);
      case 'type_cast_expression':
        this.of(node.child('value'));
        return typed(x.types.of(node.child('type')));
      case 'index_expression': {
        const [object, key] = node.children.map((each) => this.of(each));
        return special('index', object!, key ?? NO_VALUE);
      }
      case 'range_expression':
        return builtin('Range', merge(node.children.map((each) => this.of(each))));
      case 'tuple_expression':
        return { kind: 'tuple', items: this.list(node) };
      case 'array_expression': {
        const items = this.list(node);
        return node.has(';')
          ? builtin('Slice', merge(items.slice(0, 1)))
          : listLiteral(items, builtin('Slice', merge(items)));
      }
      case 'unit_expression':
        return UNIT;
      case 'string_literal':
      case 'raw_string_literal': {
        const type = node.text.startsWith('b') ? builtin('Slice', builtin('u8')) : STR;
        const literal = facts.string([stringOf(node)], node.start, type);
        x.macros.mention(node, literal);
        return literal;
      }
      case 'char_literal':
        return builtin(node.text.startsWith('b') ? 'u8' : 'char');
      case 'boolean_literal':
        return BOOL;
      case 'integer_literal':
      case 'float_literal': {
        const suffix = /[iuf](size|\d+)$/.exec(node.text)?.[0];
        return suffix ? builtin(suffix) : NUMBER;
      }
      case 'attribute_item':
      case 'label':
        return NO_VALUE;
      default:
        for (const child of node.children) this.of(child);
        return UNKNOWN_VALUE;
    }
  }

  list(node: SyntaxNode): Expression[] {
    return node.children.filter(({ type }) => type !== 'attribute_item').map((each) => this.of(each));
  }

  private path(node: SyntaxNode): Expression {
    const { facts, paths } = this.x;
    const local = node.type === 'identifier' ? this.x.local(nameOf(node)) : undefined;
    if (local) return local;
    const { text, start } = lastNameOf(node);
    if (text === '_') return UNKNOWN_VALUE;
    if (text === 'Self') return special('unit', paths.qualifier(paths.head(text)));
    const path = facts.refer('value', paths.of(node, 'value'), start);
    return isCapitalized(text) ? special('unit', path) : path;
  }

  private call(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, types } = this.x;
    const written = node.child('function');
    const callee = written?.type === 'generic_function' ? written.child('function') : written;
    if (!callee) return UNKNOWN_VALUE;
    const made = call(UNKNOWN_VALUE);
    const name = this.callee(callee, made, context);
    if (name) facts.refer('call', made, name.start);
    else if (isParameter(made.callee)) facts.refer('call', made, callee.start);
    else if (!isOwnClosure(made.callee)) facts.callsValue(callee.start);
    if (name) referToBinary(facts, node, name.text);
    if (callee !== written) made.typeArgs = types.arguments(written!.child('type_arguments'));
    const nodes = node.child('arguments')?.children.filter(({ type }) => type !== 'attribute_item') ?? [];
    made.args = nodes.map((each, position) => this.of(each, { kind: 'argument', call: made, position }));

    const receiver = name && callee.type === 'field_expression' && made.callee.kind === 'member' && made.callee.object;
    if (receiver && FILLS.test(name.text)) this.hint(receiver, (old) => special('filled', old, ...made.args));
    if (receiver && KEEPS_TEXT.test(name.text) && (receiver.kind === 'string' || name.text === 'to_string'))
      return facts.string([receiver], node.start, made);
    const collects = receiver && made.typeArgs && name.text === 'collect';
    return collects ? special('partial', made, builtin('Collected', { kind: 'element', of: receiver })) : made;
  }

  /** Sets what is called. Returns its name, unless it is a value that was computed or kept in a variable. */
  private callee(node: SyntaxNode, made: Call, context: Context | undefined): SyntaxNode | undefined {
    const { paths, frame } = this.x;
    const field = node.type === 'field_expression' ? node.child('field') : undefined;
    if (field?.type === 'field_identifier') {
      const object = this.of(node.child('value'));
      const { within } = frame;
      const isSameTrait = within?.name === field.text;
      made.callee = member(
        isSameTrait ? special('within', object, { kind: 'declared', declaration: within.block }, made) : object,
        nameOf(field),
      );
      return field;
    }
    if ((node.type !== 'identifier' || this.x.local(nameOf(node))) && node.type !== 'scoped_identifier') {
      made.callee = this.of(node);
      return undefined;
    }
    const path = paths.of(node, 'value');
    made.callee = node.text === 'Self' ? paths.qualifier(path) : path;
    const qualifier = node.child('path');
    if (
      path.kind === 'member' &&
      qualifier &&
      !isCapitalized(path.name) &&
      !/^[a-z]\w*$/.test(lastNameOf(qualifier).text)
    ) {
      // Which `impl` is meant may depend on the arguments, or on what is done with the result.
      const { object } = path;
      made.context = context;
      if (object.kind === 'name' || object.kind === 'member')
        object.narrowed = special('dispatch', object.narrowed!, made);
      else path.object = special('dispatch', object, made);
    }
    return lastNameOf(node);
  }

  private struct(node: SyntaxNode): Expression {
    const { facts, paths } = this.x;
    const name = node.child('name');
    if (!name) return UNKNOWN_VALUE;
    const type = paths.of(name, 'type');
    facts.refer('call', call(name.text === 'Self' ? paths.qualifier(type) : type, 'implied'), lastNameOf(name).start);
    const holder = special('holder', type);
    const entries: RecordEntry[] = [];
    for (const each of node.child('body')?.children ?? []) {
      const isShort = each.type === 'shorthand_field_initializer';
      const field = isShort ? each.children.at(-1) : each.child('field');
      if (!field) {
        this.of(each.children[0], { kind: 'type', type: { kind: 'typeOf', value: special('literal', type) } });
        continue;
      }
      const target = member(holder, nameOf(field));
      if (field.type !== 'integer_literal') facts.refer('write', target, field.start);
      const value = this.of(isShort ? field : each.child('value'), { kind: 'target', target });
      facts.store(target, value, field.start);
      if (value.kind === 'call' || value.kind === 'declared') facts.write(target, value, field.start);
      entries.push(namedEntry(target.name, value));
    }
    return recordLiteral(entries, special('literal', type, ...entries.flatMap(({ key, value }) => [key, value])));
  }

  private assignment(node: SyntaxNode): Expression {
    const target = this.of(node.child('left'));
    const value = this.of(node.child('right'), target.kind === 'member' ? { kind: 'target', target } : undefined);
    this.hint(target, (old) => special('merge', old, value));
    if (value.kind === 'call') this.x.facts.write(target, value, node.start);
    return UNIT;
  }

  /** A variable that starts as `None` or `Vec::new()` gets its type from what is put in it later. */
  private hint(variable: Expression, improve: (old: Expression) => Expression): void {
    if (variable.kind !== 'declared' || variable.declaration.kind !== 'variable') return;
    const { declaration } = variable;
    let hints = 0;
    const value = inferred(declaration.value!);
    for (let each = value; each.kind === 'special'; each = inferred(each.operands[0] ?? NO_VALUE)) hints++;
    if (value.kind !== 'typed' && hints <= MAX_HINTS) declaration.value = improve(value);
  }
}

/** A local that is bound to a whole parameter. */
function isParameter(local: Expression): boolean {
  const value = local.kind === 'declared' ? local.declaration.value : undefined;
  return value?.kind === 'declared' && value.declaration.kind === 'parameter';
}
