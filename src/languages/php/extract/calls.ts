// Calls, and the values that stand for a function or method.
//
// A callable is written as `$cart->total(...)`, as `[$cart, 'total']` or as a string. Each is a reference to what it
// names. A pair or a string may also be plain data, so neither is a gap or a broken use where it names nothing.
import { anyOf, asText, builtin, call, member, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Call, Context, Expression } from '../../../facts/facts';
import { isPlainString, recordLiteral } from '../../../facts/literals';
import { printfParts } from '../../../facts/string-syntax';
import { awaitsContext } from '../../../linker/inference/overloads';
import type { SyntaxNode } from '../../../syntax/node';
import { Builtin, dotted, Operator, split } from '../names';
import type { Extractor } from './extractor';
import {
  argumentsOf,
  functionCalledBy,
  IDENTIFIER,
  isName,
  lastPartOf,
  nameIn,
  namesClass,
  variableIn,
  textOf,
} from './syntax';
import { noteTestCase } from './tests';

/** These look like calls, and are a part of the language. */
const CONSTRUCT = /^(?:isset|empty|die|exit)$/;
const CALLS_ARGUMENT = /^(?:call_user_func|forward_static_call)(?:_array)?$/;
/** The standard functions that take a callback, by its position. */
const TAKE_CALLBACK = [
  /^(?:(?:call_user_func|forward_static_call)(?:_array)?|array_map|register_\w+_function|set_\w+_handler|spl_autoload_register|ob_start)$/,
  /^(?:u[ak]?sort|array_(?:filter|reduce|walk(?:_recursive)?|find|any|all)|preg_replace_callback)$/,
];
const MAY_BE_OBJECT = new Set<Expression['kind']>(['name', 'member', 'self', 'call', 'special', 'refined']);
const MAY_BE_TEXT = new Set<Expression['kind']>(['name', 'member', 'call', 'index', 'string', 'union', 'unknown']);
const NAMES_METHOD = /^\$[\w>-]*(?:method|action|func|handler|callback)\w*$|^(?:'\w+'\s*\.|"\w+\{?\$)/i;

/** -1 for a function that takes none. */
export const callbackPositionOf = (name: string): number => TAKE_CALLBACK.findIndex((names) => names.test(name));

export class Calls {
  constructor(private readonly x: Extractor) {}

  ofFunction(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, namespaces, expressions, types } = this.x;
    const written = node.child('function');
    if (!isName(written)) return this.ofValue(expressions.of(written), node, context);
    const [name, [first, second]] = [functionCalledBy(node)!, argumentsOf(node)];
    if (CONSTRUCT.test(name)) {
      for (const argument of argumentsOf(node)) expressions.of(argument);
      return types.scalar;
    }
    if (name === 'assert' && first) {
      facts.narrowings.current = expressions.condition(first).whenTrue;
      return expressions.of(second);
    }
    const constant = name === 'define' && second ? textOf(first) : undefined;
    if (constant) {
      this.x.fields.defined(dotted(constant), first!, node, () => expressions.of(second));
      return types.scalar;
    }
    const made = this.named(namespaces.reference('function', nameIn(written)), lastPartOf(written), node, context);
    return made.kind === 'call' ? this.ofStandardFunction(name, made, node) : made;
  }

  /** What a call means beyond itself, if its function is one of PHP's. */
  private ofStandardFunction(name: string, made: Call, node: SyntaxNode): Expression {
    const { facts, namespaces } = this.x;
    const [first, ...rest] = made.args;
    const callback = made.args[callbackPositionOf(name)];
    if (isPlainString(callback) && IDENTIFIER.test(callback.text)) {
      this.referIfMethod(namespaces.named(callback.text), callback.at + 1);
      callback.mayBeCalled = false;
    }
    if (isPlainString(first) && IDENTIFIER.test(first.text)) {
      // The test in `defined('ROOT') or define('ROOT', …)` is a part of the declaration, and no use.
      const isUse = name === 'constant' || (name === 'defined' && !declaresConstant(facts.text, first.text));
      if (isUse) facts.referFromTemplate('value', namespaces.named(first.text), first.at + 1, 'optional');
    }
    if (CALLS_ARGUMENT.test(name) && first) {
      if (first.kind === 'string' && first.spans) this.blindSpot(node, 'a function', undefined, first);
      else if (first.kind !== 'list' && first.kind !== 'string') facts.callsValue(node.start);
    }
    if (name === 'array_merge')
      made.args = made.args.map((of, index) => (made.labels?.[index] === '*' ? { kind: 'element', of } : of));
    if (/^array_(?:push|unshift|splice)$/.test(name) && rest.length) {
      const added = name === 'array_splice' ? rest.slice(2).map(() => UNKNOWN_VALUE) : rest;
      const value = made.labels ? UNKNOWN_VALUE : anyOf(added);
      if (added.length) this.x.variables.addTo(argumentsOf(node)[0]!, builtin(Builtin.array, value));
    }
    if (/^array_walk(?:_recursive)?$/.test(name)) this.x.references.noteWalk(node);
    if (name === 'class_alias' && first) namespaces.alias(argumentsOf(node)[1], first);
    if (name === 'eval') facts.blindSpot('reflection', node, '`eval` runs code that is put together as text');
    if (name === 'compact' && made.args.every(isPlainString))
      return recordLiteral(
        made.args.map((key) => ({ key, value: this.x.variables.read(key.text) })),
        made,
      );
    if (/^get_(?:class_methods|object_vars)$/.test(name) && first)
      facts.blindSpot('reflection', node, `\`${name}\` lists the members of a class`, first);
    if (name === 'constant' && !isPlainString(first)) this.blindSpot(node, 'a constant', undefined, first);
    return name === 'sprintf' && isPlainString(first)
      ? facts.string(printfParts(first.text, rest), node.start, made)
      : made;
  }

  /** `$handler($event)`. */
  private ofValue(value: Expression, node: SyntaxNode, context: Context | undefined): Expression {
    const { facts } = this.x;
    if (node.find('arguments')?.has('variadic_placeholder')) return value;
    const isVariable = variableIn(node.child('function')) !== undefined && value.kind === 'name';
    const made = facts.refer('call', call(isVariable ? value : special(Operator.value, value)), node.start);
    if (!isVariable) facts.callsValue(node.start);
    if (knownStartOf(value) !== undefined) this.blindSpot(node, 'a function', undefined, value);
    return this.arguments(made, node, context);
  }

  ofMethod(node: SyntaxNode, context: Context | undefined): Expression {
    const { expressions, facts } = this.x;
    const [scope, name] = [node.child('scope'), node.child('name')];
    const object = scope ? expressions.classIn(scope, 'value') : expressions.of(node.child('object'));
    if (name?.type !== 'name') {
      this.computedMember(object, name, 'a method');
      this.arguments(call(UNKNOWN_VALUE), node, undefined);
      return UNKNOWN_VALUE;
    }
    const made = this.named(member(object, name.text), name, node, context);
    const [type, subject] = made.kind === 'call' && name.text === 'assertInstanceOf' ? made.args : [];
    if (type && subject)
      facts.narrowings.current = facts.narrowings.test(subject, { kind: 'instance', class: type }).whenTrue;
    return made;
  }

  private named(callee: Expression, name: SyntaxNode, node: SyntaxNode, context: Context | undefined): Expression {
    const { facts } = this.x;
    if (node.find('arguments')?.has('variadic_placeholder'))
      return special(Operator.callable, facts.referToMethod(callee, name.start));
    const made = this.arguments(facts.refer('call', call(callee), name.start), node, context);
    noteTestCase(this.x, made);
    return made;
  }

  creation(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, classes, expressions } = this.x;
    const [written] = node.children;
    if (!written) return UNKNOWN_VALUE;
    if (written.type === 'anonymous_class')
      return this.arguments(
        facts.refer('call', call(classes.anonymous(written), 'new'), written.start),
        written,
        context,
      );
    const callee = expressions.classIn(written, undefined);
    if (callee.kind === 'special') this.computedClass(node, knownStartOf(callee.operands[0]));
    const at = isName(written) ? lastPartOf(written).start : written.start;
    const constructed = callee.kind === 'self' ? special(Operator.orSubclasses, callee) : callee;
    const made = this.arguments(facts.refer('call', call(constructed, 'new'), at), node, context);
    // `new static` may run any subclass's constructor, but it gives the class that was asked.
    if (constructed !== callee) return { ...made, callee };
    if (callee.kind === 'name' && /^Reflection(?:Class|Object|Method|Property)$/.test(callee.name)) {
      const reason = `\`${callee.name}\` finds members by their names`;
      facts.blindSpot(
        'reflection',
        node,
        reason,
        made.args[0] && special(Operator.classOf, made.args[0]),
        knownStartOf(made.args[1]),
      );
    }
    return made;
  }

  /** `new $class`. A known start is that of a namespace or of a global class's name, and says nothing of the file's path. */
  private computedClass(node: SyntaxNode, start = ''): void {
    const { facts } = this.x;
    const reason = '`new` makes a class whose name is computed';
    const [namespace, name] = split(dotted(start));
    if (namespace) facts.blindSpot('dynamicImport', node, reason, special(Operator.classesBelow, asText(namespace)));
    else facts.blindSpot(name ? 'reflection' : 'dynamicImport', node, reason, undefined, name);
  }

  /** Visits the arguments that `holder` has, and adds them to the call. */
  arguments(made: Call, holder: SyntaxNode, context: Context | undefined): Call {
    const written = holder.find('arguments')?.children.filter(({ type }) => type === 'argument') ?? [];
    const labels = written.map((each) => (each.has('variadic_unpacking') ? '*' : (each.child('name')?.text ?? '')));
    made.args = written.map(({ children }, position) => {
      const value = children.at(-1);
      const inner = value?.type === 'variadic_unpacking' ? value.children[0] : value;
      return this.x.expressions.of(inner, { kind: 'argument', call: made, position });
    });
    written.forEach((argument, position) => this.x.references.noteArgument(argument, position));
    this.x.facts.reassignments.noteCall();
    if (labels.some(Boolean)) [made.labels, made.at] = [labels, written.map(({ start }) => start)];
    if (made.args.some(awaitsContext)) made.context = context;
    return made;
  }

  /** What inference is to see of `[$object, 'method']`. Undefined for any other list. */
  callablePair(items: readonly Expression[]): Expression | undefined {
    const [first, name] = items;
    if (items.length !== 2 || !isPlainString(name) || !IDENTIFIER.test(name.text)) return undefined;
    const isClassName = isPlainString(first) && /^\\?\p{Lu}[\p{L}\p{N}_\\]*$/u.test(first.text);
    const object = isClassName ? this.x.namespaces.named(dotted(first.text)) : first!;
    if (!MAY_BE_OBJECT.has(object.kind)) return undefined;
    const method = this.referIfMethod(member(object, name.text), name.at + 1);
    // Whoever gets a class and a method may construct the class. Its name is in a scope that has no parent.
    const isClass = object.kind === 'name' && !object.scope.parent;
    // The reference says which method the string names, so it is no mention of any other.
    if ((isClass || object.kind === 'self') && this.x.facts.file.mentions.at(-1) === name)
      this.x.facts.file.mentions.pop();
    return special(Operator.callable, method, ...(isClass ? [object] : []));
  }

  /** `[$this, $method]` is a callable whose method is computed, unless it looks like any other list of two values. */
  noteComputedPair(list: SyntaxNode, items: readonly Expression[]): void {
    const [object, method] = items;
    if (items.length !== 2 || !MAY_BE_TEXT.has(method!.kind) || isPlainString(method)) return;
    const [first, second] = list.children.map(({ children }) => children.at(-1));
    if (!first || !second || namesClass(second)) return;
    const user = list.parent!;
    const call = user.type === 'argument' ? user.parent?.parent : undefined;
    const position = callbackPositionOf(functionCalledBy(call) ?? '');
    const isCalled = list.field === 'function' || (position >= 0 && argumentsOf(call!)[position] === list);
    const looksCallable =
      MAY_BE_OBJECT.has(object!.kind) &&
      (variableIn(first) === 'this' || namesClass(first) || NAMES_METHOD.test(second.text));
    if (isCalled || looksCallable) this.blindSpot(list, 'a method', object, method);
  }

  referIfMethod(named: Expression, at: number): Expression {
    const { facts } = this.x;
    facts.referToMethod(named, at);
    facts.file.references.at(-1)!.binding = 'optional';
    return named;
  }

  /** `$order->$name`, `$order->{'get' . $name}()` and their like. */
  computedMember(object: Expression, name: SyntaxNode | undefined, what: string): void {
    if (name) this.blindSpot(name, what, object, this.x.expressions.of(name));
  }

  private blindSpot(
    node: SyntaxNode,
    what: string,
    receiver: Expression | undefined,
    name: Expression | undefined,
  ): void {
    const holder = receiver && special(Operator.classOf, receiver);
    this.x.facts.blindSpot('reflection', node, `${what} is chosen by a computed name`, holder, knownStartOf(name));
  }
}

function declaresConstant(source: string, name: string): boolean {
  return new RegExp(String.raw`\bdefine\s*\(\s*['"]${name}['"]`).test(source);
}

/** The text that a string, or a variable that was just assigned one, starts with. */
function knownStartOf(value: Expression | undefined): string | undefined {
  const known = value?.kind === 'name' ? value.narrowed : value;
  return known?.kind === 'string' ? known.text : undefined;
}
