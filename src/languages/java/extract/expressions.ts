import {
  anyOf,
  applied,
  builtin,
  call,
  declared,
  inferred,
  member,
  NO_VALUE,
  special,
  truthLiteral,
  typed,
  UNKNOWN_VALUE,
} from '../../../facts/expressions';
import { Flag, type Call, type Context, type Expression, type Scope } from '../../../facts/facts';
import { isPlainString, listLiteral } from '../../../facts/literals';
import { dedented, printfParts, unescaped } from '../../../facts/string-syntax';
import { awaitsContext } from '../../../linker/inference/overloads';
import { codeOf, contains } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { CONSTRUCTOR, primitive } from '../../jvm/names';
import { constructorKeywordOf, segmentsOf, stringOf } from './syntax';

const GIVES_BOOLEAN = /^([<>=!]=|[<>!]|&&|\|\|)$/;
/** The standard library's functional interfaces, and their methods. */
const FUNCTION_TYPE = /(Function|Consumer|Supplier|Predicate|Operator|^Runnable|^Callable|^Comparator)$/;
const FUNCTION_METHOD = /^((apply|get)(As(Int|Long|Double|Boolean))?|accept|test|run|call|compare)$/;
const REFLECTION = /^(getMethod|getDeclaredMethod|getField|getDeclaredField|forName|loadClass)$/;
const FINDS_CONSTRUCTOR = /^get(Declared)?Constructors?$/;

export class Expressions {
  /** The bare names that have been read so far. */
  readonly namesUsed = new Set<string>();
  private readonly string = builtin('String');
  private readonly truths = {
    true: truthLiteral(primitive('boolean'), 'true'),
    false: truthLiteral(primitive('boolean'), 'false'),
  };

  constructor(private readonly x: Extractor) {}

  of(node: SyntaxNode | undefined, context?: Context): Expression {
    if (!node) return UNKNOWN_VALUE;
    const { facts, types, statements, enclosing } = this.x;
    switch (node.type) {
      case 'identifier':
        this.namesUsed.add(node.text);
        return facts.refer('value', facts.plainName(node.text), node.start);
      case 'field_access': {
        const [object, field] = [node.child('object'), node.child('field') ?? node];
        if (field.type === 'this') return this.self(object);
        return facts.refer('value', this.access(node, field.text), field.start);
      }
      case 'this':
        return this.self(undefined);
      case 'super':
        return enclosing.length ? { kind: 'super', owner: enclosing.at(-1)!, isStatic: false } : UNKNOWN_VALUE;
      case 'method_invocation':
      case 'explicit_constructor_invocation': {
        const keyword = constructorKeywordOf(node);
        return keyword ? this.constructorCall(node, keyword) : this.invocation(node, context);
      }
      case 'object_creation_expression':
        return this.creation(node, context);
      case 'method_reference':
        return this.methodReference(node);
      case 'lambda_expression':
        return this.lambda(node, context);
      case 'string_literal': {
        const written = node.text.startsWith('"""') ? dedented(node.text.slice(3, -3)) : node.text.slice(1, -1);
        const literal = facts.string([unescaped(written)], node.start, this.string);
        facts.mention(stringOf(node), node.start, literal);
        return literal;
      }
      case 'template_expression':
        return this.string;
      case 'character_literal':
        return types.primitive('char');
      case 'true':
      case 'false':
        return this.truths[node.type];
      case 'null_literal':
        return NO_VALUE;
      case 'class_literal':
        return typed(builtin('Class', types.of(node.children[0])));
      case 'parenthesized_expression':
        return this.of(node.children[0], context);
      case 'cast_expression': {
        const options = node.all('type').map((type) => types.of(type));
        const type: Expression = options.length === 1 ? options[0]! : { kind: 'intersection', options };
        this.of(node.child('value'), { kind: 'type', type });
        return typed(type);
      }
      case 'assignment_expression': {
        const target = this.of(node.child('left'));
        this.x.assignments.note(target, this.of(node.child('right'), { kind: 'target', target }));
        return target;
      }
      case 'ternary_expression':
        this.of(node.child('condition'));
        return special(
          'either',
          this.of(node.child('consequence'), context),
          this.of(node.child('alternative'), context),
        );
      case 'binary_expression':
      case 'unary_expression': {
        const [operator, operands] = [
          node.child('operator')?.type ?? '',
          node.children.map((operand) => this.of(operand)),
        ];
        if (GIVES_BOOLEAN.test(operator)) return types.primitive('boolean');
        const result = operands.map(inferred).includes(this.string)
          ? this.string
          : special(operator === '+' ? 'sum' : 'arithmetic', ...operands.slice(0, /<<|>>/.test(operator) ? 1 : 2));
        const [left, right] = operands;
        return operator === '+' && left && right ? facts.sum(left, right, node.start, result) : result;
      }
      case 'update_expression': {
        const target = this.of(node.children[0]);
        this.x.assignments.note(target, UNKNOWN_VALUE);
        return target;
      }
      case 'instanceof_expression': {
        this.of(node.child('left'));
        const type = types.of(node.child('right'));
        if (node.child('name')) statements.declare(node.child('name'), type);
        this.of(node.child('pattern'));
        return types.primitive('boolean');
      }
      case 'record_pattern':
        types.of(node.children[0]);
        this.of(node.children[1]);
        return UNKNOWN_VALUE;
      case 'type_pattern':
      case 'record_pattern_component':
        statements.declare(node.children[1], node.children[0]?.text === 'var' ? undefined : types.of(node.children[0]));
        return UNKNOWN_VALUE;
      case 'array_access': {
        const object = this.of(node.child('array'));
        this.of(node.child('index'));
        return { kind: 'index', object, key: UNKNOWN_VALUE };
      }
      case 'array_creation_expression': {
        for (const size of node.all('dimensions')) this.of(size);
        const type = types.withDimensions(types.of(node.child('type')), node);
        const list = this.of(node.child('value'), { kind: 'type', type });
        return list.kind === 'list' ? listLiteral(list.items, typed(type)) : typed(type);
      }
      case 'array_initializer':
      case 'element_value_array_initializer': {
        const items = node.children.map((item) => this.of(item, context && { kind: 'element', collection: context }));
        return listLiteral(items, UNKNOWN_VALUE);
      }
      case 'switch_expression':
        return statements.switch(node, context);
      case 'annotation':
      case 'marker_annotation':
        return types.annotation(node).call;
      default:
        if (node.type.endsWith('integer_literal')) return types.primitive(/l$/i.test(node.text) ? 'long' : 'int');
        if (node.type.endsWith('floating_point_literal'))
          return types.primitive(/f$/i.test(node.text) ? 'float' : 'double');
        if (/type(_identifier)?$/.test(node.type)) types.of(node);
        else for (const child of node.children) statements.one(child);
        return UNKNOWN_VALUE;
    }
  }

  arguments(made: Call, list: SyntaxNode | undefined, context?: Context): Call {
    made.args =
      list?.children.map((argument, position) => this.of(argument, { kind: 'argument', call: made, position })) ?? [];
    if (made.args.some(awaitsContext)) made.context = context;
    return made;
  }

  /** `this`, or `Outer.this`. */
  private self(qualifier: SyntaxNode | undefined): Expression {
    const wanted = qualifier && segmentsOf(qualifier).at(-1)?.name;
    const owner = this.x.enclosing.findLast(({ name }) => wanted === undefined || name === wanted);
    return owner ? { kind: 'self', owner, isStatic: false } : UNKNOWN_VALUE;
  }

  /** What stands before the dot. `Name.super` is an outer class's base, or an interface. */
  private receiver(node: SyntaxNode): Expression {
    const object = node.child('object');
    if (!node.children.some((child) => child.type === 'super' && child !== object)) return this.of(object);
    const outer = this.self(object);
    return outer.kind === 'self' ? { ...outer, kind: 'super' } : this.of(object);
  }

  /** `object.name`. In a compact source file, the members of `this` are the file's. */
  private access(node: SyntaxNode, name: string): Expression {
    const { facts, enclosing } = this.x;
    if (enclosing.length || node.child('object')?.type !== 'this') return member(this.receiver(node), name);
    return { ...facts.plainName(name), scope: facts.file.scope };
  }

  private constructorCall(node: SyntaxNode, keyword: SyntaxNode): Expression {
    const { facts, enclosing } = this.x;
    const owner = enclosing.at(-1);
    this.of(node.child('object'));
    const isOwn = keyword.text === 'this';
    const callee: Expression = owner ? { kind: isOwn ? 'self' : 'super', owner, isStatic: isOwn } : UNKNOWN_VALUE;
    return this.arguments(facts.refer('call', call(callee, 'new'), keyword.start), node.child('arguments'));
  }

  private invocation(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, types } = this.x;
    const name = node.child('name') ?? node;
    const callee = node.child('object') ? this.access(node, name.text) : facts.plainName(name.text);
    const receiverAt = node.child('object')?.type === 'identifier' ? node.start : undefined;
    const made = facts.refer('call', call(callee), name.start, receiverAt);
    made.typeArgs = types.argumentsOf(node.child('type_arguments'));
    if (this.callsFunction(node.child('object'), name.text)) facts.callsValue(name.start);
    const first = node.child('arguments')?.children[0];
    if (first && REFLECTION.test(name.text) && isOnClass(name.text, node.child('object'), first)) {
      const literal = first.type === 'string_literal' ? first.text.slice(1, -1).split(/[.$]/).at(-1) : undefined;
      facts.blindSpot('reflection', name, `\`${name.text}\` finds a class or member by its name`, undefined, literal);
    } else if (FINDS_CONSTRUCTOR.test(name.text)) {
      facts.blindSpot('reflection', name, `\`${name.text}\` finds a constructor when the program runs`);
    }
    this.arguments(made, node.child('arguments'), context);
    return this.formatted(made, node.start) ?? made;
  }

  /** `String.format("/users/%s", id)` or `"/users/%s".formatted(id)`. */
  private formatted(made: Call, at: number): Expression | undefined {
    const { callee } = made;
    if (callee.kind !== 'member' || !callee.name.startsWith('format')) return undefined;
    const isStatic = callee.object.kind === 'name' && callee.object.name === 'String';
    const [format, ...args] = isStatic ? made.args : [callee.object, ...made.args];
    return isPlainString(format) ? this.x.facts.string(printfParts(format.text, args), at, made) : undefined;
  }

  /**
   * Whether a call runs a stored function, which Java does through the method of its interface. Without a written type,
   * the method's name decides.
   */
  private callsFunction(object: SyntaxNode | undefined, method: string): boolean {
    if (!object || !FUNCTION_METHOD.test(method)) return false;
    const name = (object.child('object')?.type === 'this' ? object.child('field') : object)?.text ?? '';
    for (let scope: Scope | undefined = this.x.facts.scope; scope; scope = scope.parent) {
      const type = scope.names.get(name)?.find(({ kind }) => kind === 'variable' || kind === 'parameter')?.type;
      const base = type?.kind === 'applied' ? type.base : type;
      if (base) return 'name' in base && FUNCTION_TYPE.test(base.name);
    }
    return method !== 'get' && object.type !== 'this' && !/^\p{Lu}/u.test(name);
  }

  private creation(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, types, classes } = this.x;
    const [written, body, first] = [node.child('type'), node.find('class_body'), node.parts[0]];
    if (!written) return UNKNOWN_VALUE;
    const named = types.name(written);
    // `outer.new Inner()`
    const callee =
      first?.isNamed && named.expression.kind === 'name'
        ? member(this.of(first), named.expression.name)
        : named.expression;
    const made = facts.refer('call', call(callee, 'new'), named.at);
    made.typeArgs = types.argumentsOf(written.find('type_arguments'));
    this.arguments(made, node.child('arguments'), context);
    return body ? classes.anonymous(applied(callee, made.typeArgs ?? []), body) : made;
  }

  private methodReference(node: SyntaxNode): Expression {
    const { facts, types } = this.x;
    const [first, last] = [node.children[0], node.parts.at(-1)!];
    if (!first) return UNKNOWN_VALUE;
    const isType = /type(_identifier)?$/.test(first.type);
    const object = isType ? special('class', typed(types.of(first))) : this.of(first);
    if (last.type !== 'new') return special('method', facts.referToMethod(member(object, last.text), last.start));
    facts.refer('value', member(object, CONSTRUCTOR), last.start);
    // Whichever constructor is meant, the class's initializers run.
    const made = call(special('maker', object), 'implied', [UNKNOWN_VALUE]);
    facts.refer('call', made, last.start).labels = ['*'];
    return special('method', object);
  }

  private lambda(node: SyntaxNode, context: Context | undefined): Expression {
    const { x } = this;
    const { facts, members, statements } = x;
    const declaration = facts.declare('function', '', Flag.Method, facts.localScope());
    declaration.context = context;
    const [list, body, outer] = [node.child('parameters'), node.child('body'), x.frame];
    const { returns } = (x.frame = { declaration, returns: [] as Expression[] });
    facts.within(facts.localScope(declaration), undefined, () => {
      const parameters = (list?.type === 'identifier' ? [list] : (list?.children ?? [])).map((each) =>
        members.parameter(each),
      );
      if (body?.type === 'block') statements.one(body);
      else returns.push(this.of(body, { kind: 'result', function: declaration }));
      const isNull = returns.length > 0 && anyOf(returns).kind === 'nothing' && contains(body, 'null_literal');
      declaration.signature = { parameters, returns: isNull ? UNKNOWN_VALUE : anyOf(returns), guard: undefined };
    });
    x.frame = outer;
    return declared(declaration);
  }
}

/**
 * Whether a call is reflection. Other types have a `getMethod` or `getField` too, so the receiver or the argument must
 * show that it is.
 */
function isOnClass(method: string, object: SyntaxNode | undefined, argument: SyntaxNode): boolean {
  if (method !== 'getMethod' && method !== 'getField') return true;
  return argument.type === 'string_literal' || /[cC]lass|clazz|cls|[tT]ype/.test(codeOf(object));
}
