import {
  anyOf,
  anyOfSample,
  builtin,
  inferred,
  member,
  NO_VALUE,
  special,
  truthLiteral,
  UNKNOWN_VALUE,
} from '../../../facts/expressions';
import type { Context, Expression, RecordEntry } from '../../../facts/facts';
import { listLiteral, recordLiteral } from '../../../facts/literals';
import { negate, type Branches, type Path } from '../../../facts/narrowings';
import type { SyntaxNode } from '../../../syntax/node';
import { Builtin, Operator } from '../names';
import type { Extractor } from './extractor';
import { include } from './includes';
import { isName, lastPartOf, nameIn, variableIn } from './syntax';

/** A list of up to this many items may be taken apart, so each item keeps its own type. */
const MAX_TUPLE_LENGTH = 4;
const PASSES_VALUE_ON = /^(?:array_\w+|conditional_expression|parenthesized_expression)$/;
const KEEPS_VALUE = /^(?:return_statement|(?:property|const)_element|(?:assignment|yield|match_\w+)_expression)$/;

const operatorOf = (node: SyntaxNode): string => node.child('operator')?.type.toLowerCase() ?? '';

export class Expressions {
  private readonly truths = {
    true: truthLiteral(Builtin.scalar, 'true'),
    false: truthLiteral(Builtin.scalar, 'false'),
  };

  constructor(private readonly x: Extractor) {}

  of(node: SyntaxNode | undefined, context?: Context): Expression {
    if (!node) return UNKNOWN_VALUE;
    const { x } = this;
    const { facts, types, variables, calls, strings } = x;
    const [first, second] = node.children;
    switch (node.type) {
      case 'variable_name':
      case 'dynamic_variable_name': {
        const name = variableIn(node);
        const value = name === undefined ? this.unknownAfter(node) : variables.read(name);
        x.references.noteRead(node, value);
        return value;
      }
      case 'name':
      case 'qualified_name':
      case 'relative_name':
        if (/^__[A-Z]+__$/.test(node.text)) return node.text === '__CLASS__' ? this.ownClass('self') : types.string;
        return facts.refer('value', x.namespaces.reference('constant', nameIn(node)), lastPartOf(node).start);
      case 'member_access_expression':
      case 'nullsafe_member_access_expression':
      case 'scoped_property_access_expression': {
        const property = this.property(node, 'value');
        x.references.noteRead(node, property);
        return variables.ofTestCase(property) ?? property;
      }
      case 'class_constant_access_expression':
        return this.classConstant(node);
      case 'function_call_expression':
        return calls.ofFunction(node, context);
      case 'member_call_expression':
      case 'nullsafe_member_call_expression':
      case 'scoped_call_expression':
        return calls.ofMethod(node, context);
      case 'object_creation_expression':
        return calls.creation(node, context);
      case 'anonymous_function':
      case 'arrow_function':
        return x.functions.closure(node, context);
      case 'string':
      case 'encapsed_string':
      case 'heredoc':
      case 'nowdoc':
        return strings.literal(node);
      case 'integer':
      case 'float':
        return types.scalar;
      case 'boolean':
        return this.truths[node.text.toLowerCase() === 'true' ? 'true' : 'false'];
      case 'null':
        return NO_VALUE;
      case 'array_creation_expression':
        return this.array(node, context);
      case 'subscript_expression': {
        const object = this.of(first);
        // In a string, `$row[name]` has a key without quotes.
        const isBare = second?.type === 'name' && /string|heredoc/.test(node.parent!.type);
        return { kind: 'index', object, key: isBare ? UNKNOWN_VALUE : this.of(second) };
      }
      case 'parenthesized_expression':
      case 'error_suppression_expression':
      case 'clone_expression':
        return this.of(first, context);
      case 'by_ref':
        x.references.noteAlias(first);
        return this.of(first, context);
      case 'assignment_expression':
      case 'reference_assignment_expression': {
        const value = this.of(node.child('right'));
        variables.bind(node.child('left'), value);
        if (node.type !== 'assignment_expression') for (const side of node.children) x.references.noteAlias(side);
        return value;
      }
      case 'augmented_assignment_expression':
        return this.augmented(node);
      case 'conditional_expression':
        return this.conditional(node, context);
      case 'match_expression':
        return this.match(node, context);
      case 'binary_expression':
        return this.binary(node);
      case 'cast_expression': {
        const [type, value] = [node.child('type')?.text.toLowerCase(), this.of(node.child('value'))];
        if (type === 'string') return facts.string([value], node.start, types.string);
        return type === 'array' ? anyOf([value, types.array]) : type === 'object' ? UNKNOWN_VALUE : types.scalar;
      }
      case 'unary_op_expression':
      case 'update_expression':
        this.of(first);
        return types.scalar;
      case 'yield_expression': {
        const value = (first?.type === 'array_element_initializer' ? first.children : node.children)
          .map((child) => this.of(child))
          .at(-1);
        facts.reassignments.noteCall();
        variables.frame.yields.push(node.has('from') ? { kind: 'element', of: value! } : (value ?? NO_VALUE));
        return UNKNOWN_VALUE;
      }
      case 'throw_expression':
        this.of(first);
        return NO_VALUE;
      case 'include_expression':
      case 'include_once_expression':
      case 'require_expression':
      case 'require_once_expression':
        return include(x, node);
      default:
        return this.unknownAfter(node);
    }
  }

  private unknownAfter(node: SyntaxNode): Expression {
    for (const child of node.children) this.of(child);
    return UNKNOWN_VALUE;
  }

  /** Visits a condition, and returns what is known on each of its outcomes. */
  condition(node: SyntaxNode | undefined): Branches {
    const { narrowings } = this.x.facts;
    if (node?.type === 'parenthesized_expression') return this.condition(node.children[0]);
    const operator = node ? operatorOf(node) : '';
    if (node && operator === '!') return negate(this.condition(node.children[0]));
    const [left, right] = [node?.child('left'), node?.child('right')];
    if (/^(?:&&|\|\||and|or)$/.test(operator)) {
      const isAnd = operator === '&&' || operator === 'and';
      return narrowings.combine(
        isAnd,
        () => this.condition(left),
        () => this.condition(right),
      );
    }
    if (operator === 'instanceof') return this.instanceTest(left, right);
    this.of(node);
    return narrowings.either();
  }

  private instanceTest(written: SyntaxNode | undefined, type: SyntaxNode | undefined): Branches {
    const { facts, variables } = this.x;
    // The grammar may bind `!` more tightly than `instanceof`, which PHP does not.
    if (written && operatorOf(written) === '!') return negate(this.instanceTest(written.children[0], type));
    const value = this.of(written);
    const assigned = variableIn(
      written?.type === 'parenthesized_expression' ? written.children[0]?.child('left') : undefined,
    );
    const subject =
      variableIn(written) === 'this' ? variables.narrowableThis() : assigned ? facts.name(assigned) : value;
    return facts.narrowings.test(subject, { kind: 'instance', class: this.classIn(type, 'type') });
  }

  /** The class before `::`, or after `new` or `instanceof`. */
  classIn(node: SyntaxNode | undefined, role: 'value' | 'type' | undefined): Expression {
    const { facts, namespaces } = this.x;
    const keyword = /^(?:self|static|parent)$/i.exec(node && node.end - node.start < 7 ? node.text : '')?.[0];
    if (keyword) return this.ownClass(keyword.toLowerCase());
    if (!isName(node)) return special(Operator.classOf, this.of(node));
    const name = namespaces.reference('class', nameIn(node));
    return role ? facts.refer(role, name, lastPartOf(node).start) : name;
  }

  ownClass(keyword: string): Expression {
    const { enclosing } = this.x;
    if (!enclosing) return UNKNOWN_VALUE;
    const { declaration: owner, isTrait, parent } = enclosing;
    if (keyword === 'parent') return parent || isTrait ? { kind: 'super', owner, isStatic: false } : UNKNOWN_VALUE;
    if (keyword === 'static' || isTrait || !owner.name) return { kind: 'self', owner, isStatic: true };
    return { kind: 'name', name: owner.name, scope: owner.scope, narrowed: undefined };
  }

  /** `$order->total` or `Order::$count`. */
  property(node: SyntaxNode, role: 'value' | 'write'): Expression {
    const { facts, calls } = this.x;
    const [scope, name] = [node.child('scope'), node.child('name')];
    const object = scope ? this.classIn(scope, 'value') : this.of(node.child('object'));
    const written = scope ? name?.type === 'variable_name' && name.children[0] : name?.type === 'name' && name;
    if (written) return facts.refer(role, facts.member(object, written.text), written.start);
    calls.computedMember(object, name, 'a property');
    return UNKNOWN_VALUE;
  }

  private classConstant(node: SyntaxNode): Expression {
    const { facts, calls } = this.x;
    const [scope, name] = node.children;
    const holder = this.classIn(scope, 'value');
    if (!name || name.children.length) {
      calls.computedMember(holder, name?.children[0], 'a constant');
      return UNKNOWN_VALUE;
    }
    if (name.text.toLowerCase() !== 'class') return facts.refer('value', member(holder, name.text), name.start);
    // A class's name that is kept in a table or returned can reach any code, which may then construct the class.
    let user = node.parent!;
    while (PASSES_VALUE_ON.test(user.type)) user = user.parent!;
    if (isName(scope) && KEEPS_VALUE.test(user.type))
      facts.file.stores.push({ object: special(Operator.outside), value: holder, at: scope.start, from: facts.owner });
    return holder;
  }

  private array(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, calls } = this.x;
    const inner: Context | undefined = context && { kind: 'element', collection: context };
    let [hasKeys, position] = [false, 0];
    const entries = node.children.map(({ children: [first, second] }): RecordEntry => {
      if (first?.type === 'variadic_unpacking') {
        const spread: Expression = { kind: 'element', of: this.of(first.children[0]) };
        return { key: spread, value: spread };
      }
      hasKeys ||= second !== undefined;
      const key: Expression = second ? this.of(first) : { kind: 'text', text: String(position++) };
      return { key, value: this.of(second ?? first, inner) };
    });
    const items = entries.map(({ value }) => value);
    const array = builtin(Builtin.array, items.length ? anyOfSample(items) : NO_VALUE);
    if (hasKeys) {
      const record = recordLiteral(entries, array);
      facts.record(record, entries.length, node.start);
      return record;
    }
    calls.noteComputedPair(node, items);
    const isTuple = position === items.length && position > 1 && position <= MAX_TUPLE_LENGTH;
    return listLiteral(
      items,
      calls.callablePair(items) ?? (isTuple ? { kind: 'tuple', items: items.map(inferred) } : array),
    );
  }

  private binary(node: SyntaxNode): Expression {
    const { facts, types, strings } = this.x;
    const operator = operatorOf(node);
    if (operator === '.') return strings.concatenation(node);
    if (/^(?:&&|\|\||and|or|instanceof)$/.test(operator)) {
      const before = facts.narrowings.current;
      const { whenTrue, whenFalse } = this.condition(node);
      facts.narrowings.join(before, [whenTrue, whenFalse]);
      return types.scalar;
    }
    const left = this.of(node.child('left'));
    let right = UNKNOWN_VALUE;
    if (operator === '??') facts.narrowings.maybe(() => (right = this.of(node.child('right'))));
    else right = this.of(node.child('right'));
    // `+` also joins arrays. A `|` may be the pipe `|>`, whose `>` the parser was not shown.
    if (operator === '??' || operator === '+') return anyOf([left, right]);
    return operator === '|' ? UNKNOWN_VALUE : types.scalar;
  }

  private augmented(node: SyntaxNode): Expression {
    const { facts, types, variables } = this.x;
    const [target, operator] = [node.child('left'), operatorOf(node)];
    const [name, right] = [variableIn(target), this.of(node.child('right'))];
    const isChoice = operator === '??=' || operator === '+=';
    const before = name !== undefined || isChoice ? this.of(target) : UNKNOWN_VALUE;
    // A variable's earlier text is left unknown, since its declarations include this one.
    const joined = operator === '.=' ? facts.string([UNKNOWN_VALUE, right], node.start, types.string) : types.scalar;
    const value = isChoice ? anyOf([before, right]) : joined;
    variables.bind(target, value);
    return value;
  }

  private conditional(node: SyntaxNode, context: Context | undefined): Expression {
    const { narrowings } = this.x.facts;
    const [condition, body] = [node.child('condition'), node.child('body')];
    const before = narrowings.current;
    const values = body ? [] : [this.of(condition, context)];
    const { whenTrue, whenFalse } = body ? this.condition(condition) : narrowings.either();
    narrowings.join(before, [
      narrowings.along(whenTrue, () => body && values.push(this.of(body, context))),
      narrowings.along(whenFalse, () => values.push(this.of(node.child('alternative'), context))),
    ]);
    return anyOf(values);
  }

  private match(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts } = this.x;
    const { narrowings } = facts;
    const subject = node.child('condition');
    const testsArms = subject?.children[0]?.text.toLowerCase() === 'true';
    this.of(subject);
    const before = narrowings.current;
    const [values, ends]: [Expression[], Path[]] = [[], []];
    for (const arm of node.child('body')?.children ?? []) {
      const labels = arm.child('conditional_expressions')?.children ?? [];
      const paths = labels.map((label) => ((narrowings.current = before), this.condition(label).whenTrue));
      narrowings.join(before, testsArms && paths.length ? paths : [before]);
      facts.branch(arm);
      values.push(this.of(arm.child('return_expression'), context));
      ends.push(narrowings.current);
    }
    narrowings.join(before, ends.length ? ends : [before]);
    return anyOf(values);
  }
}
