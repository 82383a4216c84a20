import { call, inferred, NO_VALUE, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Call, Context, Expression } from '../../../facts/facts';
import { isPlainString, listLiteral } from '../../../facts/literals';
import { printfParts } from '../../../facts/string-syntax';
import { maskMessage } from '../../../secrets/mask';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { argumentOf, lastNameOf, nameOf, startsUpper, stringOf, trailingLambdaOf } from './syntax';

const MAKES_LIST = /^(?:array|list|set|mutableList|mutableSet|arrayList)Of$/;
const STRING_OPERATORS = /^(?:plus|get|compareTo|contains|iterator|rangeTo)$/;
const NEVER_RETURNS = /^(?:error|TODO|fail|exitProcess)$/;
const ASSERTS = /^(?:require|check|assertTrue)$/;
/** By their contracts, the value is of the type argument afterwards. They are those of `kotlin.test`, JUnit and Kotest. */
const ASSERTS_TYPE = /^(?:assertIs|assertInstanceOf|shouldBeInstanceOf|shouldBeTypeOf)$/;
const REFLECTION = /^(?:getMethod|getDeclaredMethod|getField|getDeclaredField|forName|loadClass)$/;
const FINDS_CONSTRUCTOR = /^(?:get(?:Declared)?Constructors?|createInstance)$/;
/** The words of Kotest's styles, and of Spek's. With an `x` before it, a word declares a test that is switched off. */
const SUITE = /^x?(?:describe|context|feature|given|when|and|group)$/i;
const TEST = /^x?(?:test|it|should|then|scenario|expect)$/i;
const MAX_TITLE_LENGTH = 200;

/** Calls, the operators that are calls, and the calls that declare tests. */
export class Calls {
  constructor(private readonly x: Extractor) {}

  of(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, types, expressions, conditions } = this.x;
    const [callee, lambda] = [node.children[0], trailingLambdaOf(node)];
    const args = node.find('value_arguments')?.children ?? [];
    const test = lambda && this.declaredTest(node, lambda);
    if (test) return test;
    const named = expressions.named(callee);
    const name = named?.expression.name ?? '';
    // A capitalised callee is taken for a class, which matters only if it is outside.
    const made = call(
      named?.expression ?? expressions.member(expressions.of(callee), 'invoke'),
      startsUpper(name) ? 'new' : 'plain',
    );
    const at = named?.at ?? node.children[1]?.start ?? node.start;
    facts.refer('call', made, at, callee?.children[0]?.type === 'identifier' ? node.start : undefined);
    if (!named || name === 'invoke') facts.callsValue(at);
    made.typeArgs = types.argumentsOf(node.find('type_arguments'));
    const isBare = made.callee.kind === 'name';
    if (isBare && ASSERTS.test(name) && args[0]?.text.includes(' is ') && !args[0].has('=')) {
      const { whenTrue } = conditions.of(args[0].children[0]);
      made.args.push(types.primitive('boolean'));
      this.arguments(made, args.slice(1), lambda);
      facts.narrowings.current = whenTrue;
      return made;
    }
    this.arguments(made, args, lambda);
    facts.reassignments.noteCall();
    const checked = made.callee.kind === 'member' ? made.callee.object : made.args[0];
    if (ASSERTS_TYPE.test(name) && checked && made.typeArgs?.[0])
      facts.narrowings.current = conditions.isInstance(checked, made.typeArgs[0]).whenTrue;
    // `compareBy { it.price }` gets its type arguments from where it stands.
    if (isBare && lambda && !args.length && name !== 'run') made.context = context;
    this.noteReflection(made, name, callee);
    if (isBare && NEVER_RETURNS.test(name) && !lambda) expressions.leave();
    return this.asLiteral(made, name, node.start) ?? made;
  }

  /** `cart add item` */
  infix(node: SyntaxNode): Expression {
    const { facts, expressions } = this.x;
    const [left, name, right] = node.children;
    if (!name) return UNKNOWN_VALUE;
    const test = /^(?:should|when)$/i.test(nameOf(name)) && this.test(node, left, right, 'suite');
    if (test) return test;
    const made = facts.refer('call', call(expressions.member(expressions.of(left), nameOf(name))), name.start);
    return this.arguments(made, right ? [right] : []);
  }

  /**
   * The call that an operator stands for. It is no gap if it stays unresolved, since a function that is an operator is
   * marked as called implicitly. Those of literals are the standard library's, unless it has none for a string, as in `+"text"`.
   */
  operator(receiver: Expression, name: string, args: Expression[], at: number): Call {
    const { facts, expressions } = this.x;
    const made = call(expressions.member(receiver, name), 'implied', args);
    const isStandard = [receiver, ...args]
      .map(inferred)
      .every((each) => each.kind === 'builtin' && (each.name !== 'String' || STRING_OPERATORS.test(name)));
    return isStandard ? made : facts.referFromTemplate('call', made, at, 'optional');
  }

  /** Visits the arguments in brackets, and the lambda after them. */
  arguments(made: Call, nodes: readonly SyntaxNode[], lambda?: SyntaxNode): Call {
    const { expressions, functions } = this.x;
    const written = nodes.map(argumentOf);
    const skipped = made.args.length;
    const name = 'name' in made.callee ? made.callee.name : '';
    for (const value of [...written.map((each) => each.value), ...(lambda ? [lambda] : [])]) {
      const context: Context = { kind: 'argument', call: made, position: made.args.length };
      const label = value?.parent?.find('label')?.text.slice(0, -1) ?? name;
      made.args.push(
        value?.type === 'lambda_literal' ? functions.lambda(value, context, label) : expressions.of(value, context),
      );
    }
    made.hasTrailingLambda = lambda !== undefined;
    if (written.some((each) => each.name || each.isSpread)) {
      const labelOf = ({ name, isSpread }: (typeof written)[number]): string =>
        isSpread ? '*' : name ? nameOf(name) : '';
      made.labels = made.args.map((_, index) => (written[index - skipped] ? labelOf(written[index - skipped]!) : ''));
      made.at = made.args.map((_, index) => (nodes[index - skipped] ?? lambda ?? nodes[0]!).start);
    }
    return made;
  }

  /** Declares a test or a suite, if this is a title and a lambda in a class whose base is a `…Spec`. */
  test(
    node: SyntaxNode,
    title: SyntaxNode | undefined,
    lambda: SyntaxNode | undefined,
    kind: 'test' | 'suite',
    visitHead = (): unknown => this.x.expressions.of(title),
  ): Expression | undefined {
    const { facts } = this.x;
    if (!title?.type.endsWith('string_literal') || lambda?.type !== 'lambda_literal' || !this.isInSpec())
      return undefined;
    const text = maskMessage(stringOf(title) ?? title.text.slice(1, -1))
      .replace(/\s+/g, ' ')
      .trim();
    const name = [...text].slice(0, MAX_TITLE_LENGTH).join('') || '(untitled)';
    const symbol = facts.symbol({
      kind,
      name,
      at: title.start,
      span: node,
      bodyStart: title.end,
      parent: facts.owner.kind === 'constructor' ? facts.owner.parent : undefined,
    });
    facts.within(facts.scope, symbol, () => {
      visitHead();
      // The lambda has a receiver of the framework's, as that of any outside function may.
      this.arguments(call(facts.plainName('TestScope'), 'new'), [], lambda);
    });
    return NO_VALUE;
  }

  /** `test("title") { … }`, `"title" { … }`, or either with `.config(…)` before the lambda. */
  private declaredTest(node: SyntaxNode, lambda: SyntaxNode): Expression | undefined {
    const callee = node.children[0]!;
    const isConfigured = callee.type === 'navigation_expression' && callee.children[1]?.text === 'config';
    const head = isConfigured ? callee.children[0]! : callee.type === 'identifier' ? node : callee;
    const word = head.type === 'call_expression' ? nameOf(head.children[0]!) : undefined;
    if (word !== undefined && !SUITE.test(word) && !TEST.test(word)) return undefined;
    const title = word === undefined ? head : head.find('value_arguments')?.children[0]?.children[0];
    const visitHead = word === undefined ? undefined : (): void => this.callOfTestWord(head);
    const test = this.test(node, title, lambda, word && SUITE.test(word) ? 'suite' : 'test', visitHead);
    if (test && isConfigured) this.arguments(call(UNKNOWN_VALUE), node.find('value_arguments')?.children ?? []);
    return test;
  }

  /** The word may be a function of the workspace, and may have more arguments than the title. */
  private callOfTestWord(head: SyntaxNode): void {
    const { facts, expressions } = this.x;
    const named = expressions.named(head.children[0]);
    const made = this.arguments(call(named?.expression ?? UNKNOWN_VALUE), head.find('value_arguments')?.children ?? []);
    made.args.push(UNKNOWN_VALUE);
    made.labels?.push('');
    made.at?.push(head.end);
    made.hasTrailingLambda = true;
    if (named) facts.referFromTemplate('call', made, named.at, 'optional');
  }

  private isInSpec(): boolean {
    const { facts, enclosing } = this.x;
    const isSpec = (type: Expression): boolean => 'name' in type && /(?:Spec|^Spek)$/.test(type.name);
    return facts.file.isTest && enclosing.some(({ bases }) => bases?.some(({ type }) => isSpec(type)));
  }

  /** `listOf(a, b)` is a list, and `"/users/%s".format(id)` and `"""…""".trimIndent()` are strings. */
  private asLiteral(made: Call, name: string, at: number): Expression | undefined {
    const { callee, args, labels } = made;
    if (callee.kind === 'name' && MAKES_LIST.test(name))
      return listLiteral(
        args.map((of, index) => (labels?.[index] === '*' ? { kind: 'element', of } : of)),
        made,
      );
    if (callee.kind !== 'member') return undefined;
    const { object } = callee;
    if (name === 'trimIndent' && object.kind === 'string') return object;
    const [format, ...values] = object.kind === 'name' && object.name === 'String' ? args : [object, ...args];
    return name === 'format' && isPlainString(format)
      ? this.x.facts.string(printfParts(format.text, values), at, made)
      : undefined;
  }

  /** Other types have a `getMethod` or a `getField` too, so the receiver or the argument must show that it is reflection. */
  private noteReflection({ args: [first] }: Call, name: string, callee: SyntaxNode | undefined): void {
    if (callee && FINDS_CONSTRUCTOR.test(name)) {
      const reason = `\`${name}\` finds a constructor when the program runs`;
      return this.x.facts.blindSpot('reflection', lastNameOf(callee) ?? callee, reason);
    }
    if (!first || !callee || !REFLECTION.test(name)) return;
    const isAmbiguous = name === 'getMethod' || name === 'getField';
    if (isAmbiguous && first.kind !== 'string' && !/[cC]lass|clazz|cls|[tT]ype/.test(callee.text)) return;
    const literal = isPlainString(first) ? first.text.split(/[.$]/).at(-1) : undefined;
    this.x.facts.blindSpot(
      'reflection',
      lastNameOf(callee) ?? callee,
      `\`${name}\` finds a class or member by its name`,
      undefined,
      literal,
    );
  }
}
