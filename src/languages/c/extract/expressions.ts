// Values. An operator is kept as a call, since a class may define it (../resolve/callees.ts).
import {
  anyOf,
  builtin,
  call,
  inferred,
  member,
  NO_VALUE,
  special,
  typed,
  UNKNOWN_VALUE,
} from '../../../facts/expressions';
import type { Call, Expression, Member, Name } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { DESTRUCTOR, NAMED_CAST, Special } from '../names';
import type { Extractor } from './extractor';
import { looksLikeMacro } from './masking/words';
import { stringOf, TEXT, textOf } from './strings';
import { nameOf, splitName } from './syntax';
import { arithmeticType, pointerTo } from './types';

const BOOL = builtin('_bool');
const INT = builtin('_int');
/** They construct their first template argument, or the element of their container, from their arguments. */
const MAKES_POINTER = /^make_(unique|shared|optional)$/;
const MAKES_ELEMENT = /^emplace_(back|front)$/;
const FINDS_BY_NAME = /^(dlsym|GetProcAddress)$/;
const NAME_TYPES = /^(identifier|qualified_identifier|template_function|field_expression)$/;

export class Expressions {
  constructor(private readonly x: Extractor) {}

  of(node: SyntaxNode | undefined): Expression {
    const { x } = this;
    const { facts, types } = x;
    if (!node) return NO_VALUE;
    switch (node.type) {
      case 'identifier':
      case 'qualified_identifier':
      case 'template_function':
      case 'field_expression': {
        const { named, at } = this.named(node);
        return facts.refer('value', named, at);
      }
      case 'call_expression':
        return this.callOf(node);
      case 'number_literal':
        // An argument of a macro that is no value was masked as a number.
        return /^[-+.\d]/.test(node.text) ? numberType(node.text) : UNKNOWN_VALUE;
      case 'string_literal':
      case 'raw_string_literal':
        return stringOf(facts, node);
      case 'concatenated_string':
        return facts.string(
          node.parts.flatMap((part) =>
            part.isExtra ? [] : part.text.endsWith('"') ? textOf(part.text) : UNKNOWN_VALUE,
          ),
          node.start,
          TEXT,
        );
      case 'char_literal':
        return builtin('_char');
      case 'true':
      case 'false':
        return BOOL;
      case 'null':
        return NO_VALUE;
      case 'this':
        return x.place.self ? special(Special.address, x.place.self) : UNKNOWN_VALUE;
      case 'parenthesized_expression':
        return this.of(node.children[0]);
      case 'comma_expression':
        return node.children.map((each) => this.of(each)).at(-1)!;
      case 'conditional_expression':
        this.of(node.child('condition'));
        return anyOf([this.of(node.child('consequence')), this.of(node.child('alternative'))]);
      case 'cast_expression':
        return this.cast(types.of(node.child('type')), node.child('value'));
      case 'assignment_expression':
        return this.assignment(node);
      case 'pointer_expression':
        if (node.has('&')) return special(Special.address, this.of(node.child('argument')));
        return this.operator('*', node.start, [this.of(node.child('argument'))]);
      case 'subscript_expression': {
        const indices = node.child('indices');
        return this.operator(
          '[]',
          indices?.start ?? node.start,
          [node.child('argument'), ...(indices?.children ?? [])].map((each) => this.of(each)),
        );
      }
      case 'unary_expression':
      case 'update_expression':
      case 'binary_expression': {
        const sign = node.child('operator');
        const operands = node.children.map((each) => this.of(each));
        // A postfix operator is declared with a further parameter.
        if (node.type === 'update_expression' && sign?.start !== node.start) operands.push(INT);
        return this.operator(sign?.text ?? '', sign?.start ?? node.start, operands);
      }
      case 'new_expression':
        return this.allocation(node);
      case 'delete_expression': {
        const object = special(Special.arrow, this.of(node.children[0]));
        return x.referIfPresent('call', call(member(object, DESTRUCTOR), 'implied'), node.start);
      }
      case 'compound_literal_expression':
        return this.braced(node);
      case 'initializer_list':
        x.initializers.list(node, UNKNOWN_VALUE);
        return UNKNOWN_VALUE;
      case 'lambda_expression':
        return x.functions.lambda(node);
      case 'sizeof_expression':
      case 'alignof_expression':
        for (const child of node.children) this.of(child);
        return builtin('_ulong');
      case 'offsetof_expression': {
        const [type, field] = [types.of(node.child('type')), node.child('member')];
        if (field) facts.refer('value', member(typed(type), field.text), field.start);
        return builtin('_ulong');
      }
      case 'type_descriptor':
      case 'type_identifier':
      case 'template_type':
        return types.of(node);
      case 'compound_statement':
        x.functions.body(node);
        return UNKNOWN_VALUE;
      case 'field_identifier':
        facts.refer('value', member(UNKNOWN_VALUE, node.text), node.start);
        return UNKNOWN_VALUE;
      default:
        for (const child of node.children) {
          if (/(_statement|declaration|_definition)$/.test(child.type)) x.functions.body(child);
          else this.of(child);
        }
        return UNKNOWN_VALUE;
    }
  }

  /** @param isMacro An argument that is a bare name may then be the name of a member. */
  call(callee: Name | Member, at: number, args: readonly SyntaxNode[], isMacro: boolean): Call {
    const { x } = this;
    const made = x.facts.refer('call', call(callee), at);
    made.args = args.map((each) => this.of(each));
    if (args.some(({ type }) => type === 'parameter_pack_expansion'))
      made.labels = args.map(({ type }) => (type === 'parameter_pack_expansion' ? '*' : ''));
    const takesNames =
      isMacro || made.args.some((each, index) => each === UNKNOWN_VALUE && args[index]!.type === 'number_literal');
    made.args.forEach((arg, index) => {
      if (takesNames && arg.kind === 'name' && !x.local(arg.name))
        x.referIfPresent('value', member(special(Special.anyClass, arg), arg.name), args[index]!.start);
    });
    return made;
  }

  private named(node: SyntaxNode): { named: Name | Member; at: number; typeArgs: Expression[] | undefined } {
    const { types } = this.x;
    const name = splitName(node.child('field') ?? node);
    const at = name.last.start;
    if (node.type !== 'field_expression')
      return { named: types.named(name), at, typeArgs: types.arguments(name.typeArguments) };
    let object = this.of(node.child('argument'));
    if (node.has('->')) {
      this.operator('->', node.find('->')!.start, [object]);
      object = special(Special.arrow, object);
    }
    const named = name.qualifiers.length ? types.named(name) : member(object, nameOf(name.last));
    return { named, at, typeArgs: types.arguments(name.typeArguments) };
  }

  private callOf(node: SyntaxNode): Expression {
    const { x } = this;
    const { facts } = x;
    const args = node.child('arguments')?.children ?? [];
    const written = node.child('function');
    const callee = calledName(written);
    if (written?.type === 'primitive_type') return this.cast(arithmeticType(written.text), args[0]);
    if (!callee) {
      const value = this.of(written);
      facts.callsValue(node.start);
      // An array of functions stands for each of its elements.
      const table = written?.type === 'subscript_expression' && value.kind === 'call' ? value.args[0]! : undefined;
      if (table?.kind === 'name' && !x.local(table.name)) x.referIfPresent('call', call(table, 'implied'), node.start);
      return this.callValue(
        value,
        node,
        args.map((each) => this.of(each)),
      );
    }
    const text = splitName(callee.child('field') ?? callee).last.text;
    // The grammar cannot tell the cast `(size_t)(n)` from a call.
    if (
      written?.type === 'parenthesized_expression' &&
      written.children[0] === callee &&
      args.length === 1 &&
      /^[A-Z]|_t$/.test(text) &&
      callee.type !== 'field_expression'
    )
      return this.cast(x.types.of(callee), args[0]);
    if (NAMED_CAST.test(text))
      return this.cast(x.types.arguments(splitName(callee).typeArguments)?.[0] ?? UNKNOWN_VALUE, args[0]);
    const { named, at, typeArgs } = this.named(callee);
    const made = this.call(named, at, args, looksLikeMacro(text));
    made.typeArgs = typeArgs;
    if (named.name === DESTRUCTOR)
      facts.file.references.findLast(({ expression }) => expression === made)!.binding = 'optional';
    const open = node.child('arguments')!.start;
    if (MAKES_POINTER.test(text) && typeArgs?.[0]) x.initializers.construct(typed(typeArgs[0]), made.args, open);
    else if (MAKES_ELEMENT.test(text) && named.kind === 'member')
      x.initializers.construct({ kind: 'element', of: named.object }, made.args, open);
    else if (FINDS_BY_NAME.test(text)) this.lookUpByName(node, text, made.args[1]);
    // A variable may hold an object whose class defines the call.
    if (named.kind === 'name' && x.local(text)) this.callValue(named, node, made.args);
    return made;
  }

  private callValue(value: Expression, node: SyntaxNode, args: Expression[]): Expression {
    this.operator('()', node.child('arguments')!.start, [value, ...args]);
    return call(value, 'implied', args);
  }

  private lookUpByName(node: SyntaxNode, lookUp: string, name: Expression | undefined): void {
    const prefix = name?.kind === 'string' ? name.text : undefined;
    this.x.facts.blindSpot(
      'reflection',
      node,
      `\`${lookUp}\` finds a function by a name in a string`,
      undefined,
      prefix,
    );
  }

  private cast(type: Expression, value: SyntaxNode | undefined): Expression {
    return special(Special.cast, typed(type), this.of(value));
  }

  private operator(sign: string, at: number, operands: Expression[]): Expression {
    const { x } = this;
    const values = operands.map(inferred);
    const isBuiltIn = values.every((value) => this.isBuiltIn(value));
    if (/^([=!<>]=|[<>!]|&&|\|\||and|or|not)$/.test(sign) && (isBuiltIn || !x.tree.isCpp)) return BOOL;
    const made = call(special(Special.operator, { kind: 'text', text: `operator${sign}` }), 'implied', values);
    const isOnBuiltIn = /^(->|\[\]|\(\)|=)$/.test(sign) ? this.isBuiltIn(values[0]!) : isBuiltIn;
    return x.tree.isCpp && !isOnBuiltIn ? x.referIfPresent('call', made, at) : made;
  }

  /** Whether the file alone shows that a value is a number or a pointer, for which no class defines an operator. */
  private isBuiltIn(value: Expression): boolean {
    if (value.kind === 'special') return value.operator === Special.address;
    if (value.kind !== 'name') return value.kind === 'builtin' || value.kind === 'nothing';
    const type = this.x.local(value.name)?.type;
    return (type?.kind === 'special' && type.operator === Special.const ? type.operands[0] : type)?.kind === 'builtin';
  }

  private assignment(node: SyntaxNode): Expression {
    const { facts, initializers } = this.x;
    const [left, right, sign] = [node.child('left'), node.child('right'), node.child('operator')];
    const name = left && NAME_TYPES.test(left.type) ? this.named(left) : undefined;
    const target = name ? facts.refer('write', name.named, name.at) : this.of(left);
    if (right?.type === 'initializer_list') initializers.list(right, target);
    const value = right?.type === 'initializer_list' ? UNKNOWN_VALUE : this.of(right);
    // An array of functions stands for each of its elements.
    const isElement = left?.type === 'subscript_expression' && target.kind === 'call';
    initializers.assign(isElement ? target.args[0]! : target, value, node.start);
    this.operator(sign?.text ?? '=', sign?.start ?? node.start, [target, value]);
    return target;
  }

  private allocation(node: SyntaxNode): Expression {
    this.of(node.child('placement'));
    this.of(node.child('declarator'));
    const isArray = !!node.child('declarator');
    const type = this.construction(node.child('type'), node.child('arguments'), isArray);
    // The stars of `new Item*[size]` are hidden from the parser.
    const stars = isArray ? node.parts.filter(({ text }) => text === '*') : [];
    return typed(stars.reduce(pointerTo, pointerTo(type)));
  }

  private braced(node: SyntaxNode): Expression {
    return typed(
      this.construction(node.child('type'), node.child('value'), node.child('type')?.type === 'type_descriptor'),
    );
  }

  /** Returns the written type. */
  private construction(
    written: SyntaxNode | undefined,
    list: SyntaxNode | undefined,
    isPlainData: boolean,
  ): Expression {
    const { facts, types, initializers } = this.x;
    if (!written || isPlainData || !/identifier$|^template_type$/.test(written.type)) {
      const type = types.of(written);
      initializers.arguments(list, typed(type));
      return type;
    }
    const name = splitName(written);
    const named = types.named(name);
    const made = facts.refer(
      'call',
      call(named, list?.type === 'initializer_list' ? 'implied' : 'new'),
      name.last.start,
    );
    made.typeArgs = types.arguments(name.typeArguments);
    const applied: Expression = made.typeArgs ? { kind: 'applied', base: named, args: made.typeArgs } : named;
    const type = named.kind === 'member' ? special(Special.nested, applied) : applied;
    made.args = initializers.arguments(list, typed(type));
    return type;
  }
}

/** The name in `f(…)` or `(*f)(…)`. */
function calledName(callee: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!callee || NAME_TYPES.test(callee.type)) return callee;
  if (callee.type === 'parenthesized_expression') return calledName(callee.children[0]);
  return callee.type === 'pointer_expression' && callee.has('*') ? calledName(callee.child('argument')) : undefined;
}

function numberType(text: string): Expression {
  const isHexadecimal = /^[-+]?0x/i.test(text);
  if (!isHexadecimal && /[.e]/i.test(text)) return builtin(/f$/i.test(text) ? '_float' : '_double');
  const suffix = /[ul]*$/i.exec(text)![0].toLowerCase();
  if (suffix) return builtin(suffix.includes('l') ? (suffix.includes('u') ? '_ulong' : '_long') : '_unsigned');
  return text === '0' ? builtin('_zero') : INT;
}
