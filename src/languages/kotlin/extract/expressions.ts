import {
  anyOf,
  builtin,
  declared,
  inferred,
  NO_VALUE,
  special,
  truthLiteral,
  typed,
  UNKNOWN_VALUE,
} from '../../../facts/expressions';
import type { Context, Expression, Member, Name } from '../../../facts/facts';
import { listLiteral, type StringPart } from '../../../facts/literals';
import { unescaped } from '../../../facts/string-syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { primitive } from '../../jvm/names';
import { receiverOf } from '../names';
import type { Extractor } from './extractor';
import {
  isType,
  jumpOf,
  lastNameOf,
  nameOf,
  OPERATOR_FUNCTIONS,
  startsUpper,
  stringOf,
  UNARY_FUNCTIONS,
} from './syntax';

/** The properties of a `KClass` that list its members. */
const REFLECTION =
  /^(?:(?:declaredM|m)ember(?:Properties|Functions)|declared(?:Members|Functions|Methods|Fields)|primaryConstructor|sealedSubclasses)$/;

export class Expressions {
  private readonly string = builtin('String');
  private readonly keywords = new Map([
    ['true', truthLiteral(primitive('boolean'), 'true')],
    ['false', truthLiteral(primitive('boolean'), 'false')],
    ['null', NO_VALUE],
  ]);

  constructor(private readonly x: Extractor) {}

  of(node: SyntaxNode | undefined, context?: Context): Expression {
    if (!node) return UNKNOWN_VALUE;
    const { facts, types, statements, conditions, calls, functions } = this.x;
    switch (node.type) {
      case 'identifier':
        if (jumpOf(node)) return this.leave();
        return this.keywords.get(node.text) ?? facts.refer('value', this.name(node), node.start);
      case 'navigation_expression':
      case 'callable_reference':
        return node.has('::') ? this.reference(node) : this.navigation(node);
      case 'this_expression':
        return this.self(node.find('identifier')?.text);
      case 'super_expression':
        return this.super(node);
      case 'call_expression':
        return calls.of(node, context);
      case 'infix_expression':
        return calls.infix(node);
      case 'index_expression': {
        const [object, ...keys] = node.children.map((each) => this.of(each));
        return calls.operator(object ?? UNKNOWN_VALUE, 'get', keys, (node.find('[') ?? node).start);
      }
      case 'lambda_literal':
        return functions.lambda(node, context);
      case 'anonymous_function':
        return functions.anonymous(node, context);
      case 'object_literal':
        return this.x.classes.anonymous(node);
      case 'string_literal':
      case 'multiline_string_literal':
        return this.text(node);
      case 'character_literal':
        return types.primitive('char');
      case 'number_literal':
        return /u/i.test(node.text) ? builtin('UInt') : types.primitive(/L$/.test(node.text) ? 'long' : 'int');
      case 'float_literal':
        return types.primitive(/f$/i.test(node.text) ? 'float' : 'double');
      case 'collection_literal':
        return listLiteral(
          node.children.map((item) => this.of(item)),
          UNKNOWN_VALUE,
        );
      case 'parenthesized_expression':
      case 'spread_expression':
        return this.of(node.children[0], context);
      case 'annotated_expression':
        types.annotationsIn(node.children[0]!);
        return statements.one(node.children[1], context);
      case 'labeled_expression': {
        const [label, inner] = node.children;
        if (jumpOf(node)) return this.leave();
        return inner?.type === 'lambda_literal'
          ? functions.lambda(inner, context, label!.text.slice(0, -1))
          : this.of(inner, context);
      }
      case 'as_expression':
        return this.cast(node);
      case 'is_expression':
        return conditions.asValue(node);
      case 'in_expression': {
        const item = this.of(node.child('left'));
        calls.operator(this.of(node.child('right')), 'contains', [item], (node.child('operator') ?? node).start);
        return types.primitive('boolean');
      }
      case 'binary_expression':
      case 'range_expression':
        return this.binary(node, context);
      case 'unary_expression':
        return this.unary(node, context);
      case 'if_expression':
        return conditions.branch(node, context);
      case 'when_expression':
        return conditions.when(node, context);
      case 'try_expression':
        return statements.attempt(node, context);
      case 'return_expression':
        return this.return(node);
      case 'throw_expression':
        this.of(node.children[0]);
        return this.leave();
      default:
        if (isType(node)) types.of(node);
        else statements.block(() => statements.sequence(node.children, undefined));
        return UNKNOWN_VALUE;
    }
  }

  /** A bare name. After `this is Cart`, it stands in a scope that has the members of `Cart`. */
  name(node: SyntaxNode): Name {
    const { facts, statements } = this.x;
    const name = facts.name(nameOf(node));
    statements.namesUsed.add(name.name);
    const { narrowed } = facts.name('this');
    if (narrowed) name.scope = Object.assign(facts.localScope(), { wildcards: [narrowed] });
    return name;
  }

  member(object: Expression, name: string): Member {
    const { facts } = this.x;
    return Object.assign(facts.member(object, name), { scope: facts.scope });
  }

  /** What `name` or `object.name` names, not yet recorded as a reference. */
  named(node: SyntaxNode | undefined): { expression: Name | Member; at: number } | undefined {
    if (node?.type === 'identifier') return { expression: this.name(node), at: node.start };
    const name = node?.type === 'navigation_expression' && !node.has('::') ? node.children[1] : undefined;
    return name && { expression: this.member(this.of(node!.children[0]), nameOf(name)), at: name.start };
  }

  assignment(node: SyntaxNode): void {
    const { facts, calls } = this.x;
    const [left, right, operator] = [node.child('left'), node.child('right'), node.child('operator') ?? node];
    const arithmetic = OPERATOR_FUNCTIONS[operator.type.slice(0, -1)];
    if (left?.type === 'index_expression') {
      const [object = UNKNOWN_VALUE, ...keys] = left.children.map((each) => this.of(each));
      if (arithmetic) calls.operator(object, 'get', keys, left.find('[')!.start);
      return void calls.operator(object, 'set', [...keys, this.of(right)], operator.start);
    }
    const named = this.named(left);
    const target = named ? facts.refer('write', named.expression, named.at) : this.of(left);
    const value = this.of(right, arithmetic ? undefined : { kind: 'target', target });
    if (arithmetic) {
      const read = named ? facts.refer('value', { ...named.expression }, named.at) : target;
      for (const name of [`${arithmetic}Assign`, arithmetic]) calls.operator(read, name, [value], operator.start);
      return;
    }
    facts.store(target, value, node.start);
    facts.reassignments.noteWrite(target);
    if (target.kind === 'name') facts.narrowings.replace(target.name);
  }

  private navigation(node: SyntaxNode): Expression {
    const { facts } = this.x;
    const [object, name] = node.children;
    // `Cart::class.java` is a class literal too.
    if (name?.text === 'java' && object?.has('::')) return this.reference(object, 'Class');
    if (name && REFLECTION.test(name.text))
      facts.blindSpot('reflection', name, `\`${name.text}\` lists the members of a class`);
    const named = this.named(node);
    return named ? facts.refer('value', named.expression, named.at) : this.of(object);
  }

  /** `::total`, `Cart::total`, `cart::total` or `Cart::class`. */
  private reference(node: SyntaxNode, classType = 'KClass'): Expression {
    const { facts, types } = this.x;
    const name = node.parts.at(-1)!;
    const holder = node.children[0] === name ? undefined : node.children[0];
    const isClass = holder !== undefined && (isType(holder) || startsUpper(lastNameOf(holder)?.text ?? ''));
    if (name.text === 'class')
      return typed(builtin(classType, isClass ? this.asType(holder) : { kind: 'typeOf', value: this.of(holder) }));
    const object = holder && (isType(holder) ? special('class', types.of(holder)) : this.of(holder));
    return special(
      'reference',
      facts.referToMethod(object ? this.member(object, nameOf(name)) : this.name(name), name.start),
    );
  }

  /** The class before `::class`, which the grammar takes for a value. */
  private asType(node: SyntaxNode): Expression {
    const { facts, types } = this.x;
    if (isType(node)) return types.of(node);
    const named = this.named(node);
    return named ? facts.refer('type', named.expression, named.at) : UNKNOWN_VALUE;
  }

  /** In a lambda, only the linker can tell what a plain `this` is, since the lambda may have a receiver. */
  private self(label: string | undefined): Expression {
    const { facts, frames } = this.x;
    const plain = facts.name('this');
    if (!label && plain.narrowed) return plain;
    const frame = frames.findLast(
      (each) =>
        (label ?? each.label) === each.label &&
        (each.isLambda || each.declaration.kind === 'class' || receiverOf(each.declaration)),
    );
    if (!frame) return UNKNOWN_VALUE;
    const { declaration } = frame;
    if (frame.isLambda) return label ? special('receiver', declared(declaration)) : plain;
    return declaration.kind === 'class'
      ? { kind: 'self', owner: declaration, isStatic: false }
      : declared(receiverOf(declaration)!);
  }

  private super(node: SyntaxNode): Expression {
    const [label, type] = [node.find('identifier')?.text, node.children.find(isType)];
    const owner = this.x.enclosing.findLast(({ name }) => (label ?? name) === name);
    if (type) return typed(this.x.types.of(type));
    return owner ? { kind: 'super', owner, isStatic: false } : UNKNOWN_VALUE;
  }

  /** After `shape as Circle`, `shape` is a `Circle`. */
  private cast(node: SyntaxNode): Expression {
    const { facts, types, conditions } = this.x;
    const subject = conditions.subject(node.child('left'));
    const type = types.of(node.child('right'));
    if (node.has('as')) facts.narrowings.current = conditions.isInstance(subject, type).whenTrue;
    return typed(type);
  }

  private binary(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, types, conditions, calls } = this.x;
    const operator = node.child('operator') ?? node;
    if (operator.type === '&&' || operator.type === '||') return conditions.asValue(node);
    const test = operator.type === '-' && calls.test(node, node.child('left'), node.child('right'), 'suite');
    if (test) return test;
    const left = this.of(node.child('left'));
    if (operator.type === '?:')
      return anyOf([
        left,
        facts.narrowings.apart(facts.narrowings.current, () => this.of(node.child('right'), context)),
      ]);
    const right = this.of(node.child('right'));
    const name = OPERATOR_FUNCTIONS[operator.type];
    if (!name) {
      if (/^[<>]/.test(operator.type)) calls.operator(left, 'compareTo', [right], operator.start);
      return types.primitive('boolean');
    }
    const result =
      inferred(left) === this.string
        ? this.string
        : special('operator', calls.operator(left, name, [right], operator.start));
    return name === 'plus' ? facts.sum(left, right, node.start, result) : result;
  }

  private unary(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, conditions, calls } = this.x;
    const [operator, argument] = [node.child('operator') ?? node, node.child('argument')];
    if (operator.type === '!') return conditions.asValue(node);
    const value = this.of(argument, context);
    const name = UNARY_FUNCTIONS[operator.type];
    if (!name) return value;
    if (name === 'inc' || name === 'dec') {
      if (value.kind === 'name' || value.kind === 'member')
        facts.refer('write', { ...value }, (lastNameOf(argument) ?? node).start);
      else if (argument?.type === 'index_expression' && value.kind === 'call' && value.callee.kind === 'member')
        calls.operator(value.callee.object, 'set', [...value.args, value], argument.end - 1);
    }
    return special('operator', calls.operator(value, name, [], operator.start));
  }

  private text(node: SyntaxNode): Expression {
    const { facts } = this.x;
    const isRaw = node.type === 'multiline_string_literal';
    const parts = node.children.map((part): StringPart => {
      if (part.type !== 'interpolation') return isRaw ? part.text : unescaped(part.text);
      return part.text === "${'$'}" ? '$' : part.text === '$this' ? this.self(undefined) : this.of(part.children[0]);
    });
    const literal = facts.string(parts.length ? parts : [''], node.start, this.string);
    facts.mention(stringOf(node)?.trim() ?? '', node.start, literal);
    return literal;
  }

  private return(node: SyntaxNode): Expression {
    const label = node.child('label');
    const frame = this.x.frames.findLast((each) => (label ? each.label === label.text : !each.isLambda));
    const written = node.children.find((each) => each !== label);
    const value = written ? this.of(written, frame && { kind: 'result', function: frame.declaration }) : NO_VALUE;
    frame?.returns.push(value);
    return this.leave();
  }

  /** Ends the current path, as a jump does. */
  leave(): Expression {
    this.x.facts.narrowings.current = undefined;
    return NO_VALUE;
  }
}
