import { applied, builtin, call, declared, member, NO_VALUE, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Call, type Expression, type StringLiteral } from '../../../facts/facts';
import { isPlainString, listLiteral, type StringPart } from '../../../facts/literals';
import { braceParts } from '../../../facts/string-syntax';
import { codeOf, descendants, tokensOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { referToBinary } from './binaries';
import type { Extractor } from './extractor';
import { mentionIncludedFiles, noteIncludedCode } from './includes';
import { isItem } from './items';
import { Key } from '../keys';
import { isQuoted } from './macro-arguments';
import { merge } from './statements';
import { isStandardMacro } from '../standard-names';
import { attributeName, isCapitalized, lastNameOf, nameOf, stringOf, type Item } from './syntax';

const DIVERGES = /^(panic|unreachable|todo|unimplemented|bail)$/;
const PATH_START = /^(identifier|crate|super|self|metavariable|primitive_type)$/;

/** Whether a word stands by itself, and not as a part of a path, a call or a `key: value` pair. */
function isWholeArgument(word: SyntaxNode): boolean {
  const tokens = tokensOf(word.parent!);
  const index = tokens.indexOf(word);
  return /^([,;)\]}]|)$/.test(tokens[index + 1]?.type ?? '') && !/^(::|\.)$/.test(tokens[index - 1]?.type ?? '');
}

/** `macro_rules!` definitions, and invocations. Macros are not expanded: their arguments are read as they stand. */
export class Macros {
  /** The statics that `thread_local!` wraps. */
  readonly threadLocals = new Set<SyntaxNode>();
  /** The macros of this file that write tests. */
  private readonly testMakers = new Set<string>();

  constructor(private readonly x: Extractor) {}

  definition(item: Item): void {
    const { x } = this;
    const { facts } = x;
    const name = item.node.child('name');
    if (!name) return;
    // A macro is in scope by its place in the text, which modules do not bound.
    const scope = facts.scope.kind === 'local' ? facts.scope : facts.file.scope;
    const declaration = facts.declare('function', Key.macro(name.text), Flag.Value, scope);
    const isShared = item.attributes.some((each) => attributeName(each) === 'macro_export');
    if (!isShared && x.frame.isTestOnly) declaration.flags |= Flag.Private;
    if (scope.kind !== 'local') x.announce(declaration.name, declaration);
    const shown = { start: item.node.start, end: name.end };
    // Macros of one name in two modules of a file are two macros.
    const syntax = { name: name.text, at: name.start, span: item, bodyStart: name.end, shown, suffix: '!' };
    const symbol = x.define(declaration, { ...syntax, kind: 'function' });
    if (item.node.text.includes('test') && /#\[(\w+::)*test\b/.test(codeOf(item.node))) this.testMakers.add(name.text);
    facts.within(facts.scope, symbol, () => {
      for (const body of item.node.children.flatMap((rule) => rule.child('right') ?? [])) {
        const parsed = x.macroArguments.get(body.start);
        if (parsed)
          x.inFrame({ isTemplate: true, holder: undefined, trait: undefined }, () => x.expressions.of(parsed));
        else this.tokens(body);
      }
    });
  }

  /** An invocation among declarations. `check!(name, …)` is a test case if the macro writes one. */
  item(item: Item): void {
    const { x } = this;
    const { facts, frame } = x;
    const macro = lastNameOf(item.node.children[0]!).text;
    const [, first, second] = item.node.find('token_tree')?.parts.filter((part) => !part.isExtra) ?? [];
    const isInTest = frame.isTestOnly || facts.file.isTest;
    const makesTest = this.testMakers.has(macro) || (isInTest && /test/.test(macro));
    if (frame.holder || (!makesTest && (isInTest || facts.scope.kind === 'local')))
      return void this.invocation(item.node);
    if (!makesTest) return this.topLevel(item.node);
    const isNamed = first?.type === 'identifier' && !isCapitalized(first.text) && !/^(::|\.|!)$/.test(second!.type);
    x.inFrame({ isTestOnly: true }, () => {
      const { start, end } = isNamed ? first : item.node.children[0]!;
      const name = isNamed ? first.text : `${macro}!`;
      const shown = { start: item.node.start, end: isNamed ? end : end + 1 };
      const syntax = { name, at: start, span: item, bodyStart: end, shown, flags: x.testFlag() };
      x.scoped(() => {
        if (isNamed) x.patterns.variable(name, UNKNOWN_VALUE);
        facts.within(facts.scope, facts.symbol({ ...syntax, kind: 'test' }), () => this.invocation(item.node));
      });
    });
  }

  /**
   * Visits a macro that is invoked at the top level. Its code may run in any program that links the crate, as with
   * `inventory::submit!`. So it is the file's top-level code, and its arguments count as one callback, which is handed
   * over if the macro is a library's.
   */
  private topLevel(node: SyntaxNode): void {
    const { facts } = this.x;
    const { references, symbols } = facts.file;
    const before = references.length;
    facts.within(facts.scope, symbols[0], () => {
      this.invocation(node);
      const macro = references[before];
      if (macro?.role !== 'call' || macro.at !== lastNameOf(node.children[0]!).start) return;
      // Where the arguments do not parse as code, a function's bare name has been passed over.
      const words = this.argumentsOf(node)
        ? []
        : descendants(node.find('token_tree'), ({ type }) => type === 'identifier');
      for (const word of words) if (isWholeArgument(word) && !isCapitalized(word.text)) this.word(word);
      const code = facts.declare('function', '', Flag.Value, facts.localScope());
      for (const reference of references.slice(before + 1)) reference.callback = code;
      (macro.expression as Call).args = [declared(code)];
    });
  }

  wrapsItems(statement: SyntaxNode): boolean {
    const node = statement.type === 'expression_statement' ? statement.children[0] : statement;
    const parsed = node?.type === 'macro_invocation' ? this.argumentsOf(node) : undefined;
    return parsed?.type === 'block' && parsed.children.every((each) => isItem(each) || this.isMacro(each));
  }

  wrappedItems(node: SyntaxNode): readonly SyntaxNode[] | undefined {
    if (!this.wrapsItems(node)) return undefined;
    const { children } = this.argumentsOf(node)!;
    if (this.refer(node.children[0]!) === 'thread_local') for (const each of children) this.threadLocals.add(each);
    return children;
  }

  invocation(node: SyntaxNode): Expression {
    const { facts, expressions } = this.x;
    const macro = this.refer(node.children[0]!);
    const [tree, parsed] = [node.find('token_tree'), this.argumentsOf(node)];
    referToBinary(facts, node, macro);
    if (macro === 'include') noteIncludedCode(this.x, node);
    if (macro.startsWith('include')) mentionIncludedFiles(facts, node);
    if (isQuoted(macro)) return UNKNOWN_VALUE;
    for (const token of tree?.children ?? []) if (token.type === 'string_literal') this.formatString(token);
    let values: Expression[] = [];
    if (!parsed) this.tokens(tree);
    else if (parsed.type !== 'array_expression') expressions.of(parsed);
    else values = parsed.children.map((each) => this.argument(each, isStandardMacro(macro)));

    if (DIVERGES.test(macro)) return NO_VALUE;
    const [first = UNKNOWN_VALUE] = values;
    switch (macro) {
      case 'vec': {
        const type = builtin('Vec', values.length ? merge(tree!.has(';') ? [first] : values) : UNKNOWN_VALUE);
        return tree && !tree.has(';') ? listLiteral(parsed ? values : this.literals(tree), type) : type;
      }
      case 'format':
        return facts.string(this.formatParts(tree, parsed, values), node.start, builtin('String'));
      case 'concat':
        return facts.string(parsed || !tree ? values : this.literals(tree), node.start, builtin('outside'));
      case 'dbg':
      case 'pin':
        return first;
      case 'try':
      case 'ready':
        return { kind: 'special', operator: 'try', operands: [first] };
      default:
        return isStandardMacro(macro) ? builtin('outside') : UNKNOWN_VALUE;
    }
  }

  /** Reports a node if it is a string literal. */
  mention(node: SyntaxNode | undefined, written?: StringLiteral): void {
    if (node?.type.endsWith('string_literal'))
      this.x.facts.mention(node.find('string_content')?.text ?? '', node.start, written);
  }

  /** A token's value, which is known only if it is a string. */
  literal(token: SyntaxNode): Expression {
    const isString = token.type.endsWith('string_literal');
    return isString ? this.x.facts.string([stringOf(token)], token.start, UNKNOWN_VALUE) : UNKNOWN_VALUE;
  }

  /** Arguments that were not parsed as code, mostly because they are all literals. */
  private literals(tree: SyntaxNode): Expression[] {
    return tree.children.map((token) => this.literal(token));
  }

  /** A name in the format is a named argument or, failing that, a variable or constant in scope. */
  private formatParts(
    tree: SyntaxNode | undefined,
    parsed: SyntaxNode | undefined,
    values: readonly Expression[],
  ): StringPart[] {
    const [format, ...args] = parsed || !tree ? values : this.literals(tree);
    if (!isPlainString(format)) return [UNKNOWN_VALUE];
    const labels =
      parsed?.children.slice(1).map((each) => (each.has('=') ? each.child('left')?.text : undefined)) ?? [];
    return braceParts(
      format.text,
      args,
      (name) => args[labels.indexOf(name)] ?? this.x.local(name) ?? this.x.facts.plainName(name),
    );
  }

  private isMacro(node: SyntaxNode): boolean {
    return (node.type === 'expression_statement' ? node.children[0] : node)?.type === 'macro_invocation';
  }

  private argumentsOf(node: SyntaxNode): SyntaxNode | undefined {
    return this.x.macroArguments.get(node.find('token_tree')?.start ?? -1);
  }

  private refer(path: SyntaxNode): string {
    const { facts } = this.x;
    const last = lastNameOf(path);
    const name = nameOf(last);
    if (!/^(std|core|alloc)\b/.test(path.text) && !name.startsWith('$'))
      facts.refer('call', call(facts.plainName(Key.macro(name)), 'implied'), last.start);
    return name;
  }

  private argument(node: SyntaxNode, isStandard: boolean): Expression {
    const { expressions } = this.x;
    const isNamed = node.type === 'assignment_expression' && node.child('left')?.type === 'identifier';
    const value = isNamed ? node.child('right') : node;
    // To any other macro a bare word may be a keyword, or a name to declare.
    return value?.type === 'identifier' && !isStandard && !this.x.local(value.text)
      ? this.word(value)
      : expressions.of(value);
  }

  /** A word that gives an edge if it names something, and no gap if it does not. */
  private word(token: SyntaxNode): Expression {
    const { facts } = this.x;
    const name = facts.plainName(nameOf(token));
    return token.text === 'Self' ? UNKNOWN_VALUE : facts.refer('value', applied(name, [UNKNOWN_VALUE]), token.start);
  }

  /** Refers to the names in a format string, such as `"{LIMIT}"`. */
  private formatString({ text, start }: SyntaxNode): void {
    for (const { 1: name, index } of text.matchAll(/(?<!\{)\{([A-Z][A-Z\d_]*)[:}]/g))
      this.x.paths.inText(name!, start + index + 1);
  }

  /** Tokens that do not parse as code: paths, and the chains of calls and fields that follow them. */
  tokens(tree: SyntaxNode | undefined): void {
    const { facts } = this.x;
    const tokens = tree?.parts.filter((part) => !part.isExtra) ?? [];
    const isArguments = (token: SyntaxNode | undefined): boolean => token?.parts[0]?.type === '(';
    let value = UNKNOWN_VALUE;
    for (let i = 0; i < tokens.length; i++) {
      const token = tokens[i]!;
      const before = tokens[i - 1];
      this.mention(token);
      if (token.type.startsWith('token_')) {
        if (before?.type !== '#') this.tokens(token);
        if (value.kind !== 'call' || before?.type !== 'identifier') value = UNKNOWN_VALUE;
      } else if (before?.type === '.' && token.type === 'identifier') {
        const access = member(value, nameOf(token));
        const isCall = isArguments(tokens[i + 1]) || tokens[i + 1]?.type === '::';
        value = facts.refer(
          isCall ? 'call' : 'value',
          isCall ? call(access, 'implied', [UNKNOWN_VALUE]) : access,
          token.start,
        );
        if (value.kind === 'call') value.labels = ['*'];
      } else if (PATH_START.test(token.type) && before?.type !== "'" && before?.type !== '$') {
        const first = i;
        while (tokens[i + 1]?.type === '::' && PATH_START.test(tokens[i + 2]?.type ?? '')) i += 2;
        const names = tokens.slice(first, i + 1).filter((_, index) => index % 2 === 0);
        value = this.tokenPath(names, before, tokens[i + 1], isArguments(tokens[i + 1]));
      } else if (token.type !== '.') {
        value = token.type === '?' ? { kind: 'special', operator: 'try', operands: [value] } : UNKNOWN_VALUE;
      }
    }
  }

  private tokenPath(
    names: readonly SyntaxNode[],
    before: SyntaxNode | undefined,
    after: SyntaxNode | undefined,
    isCall: boolean,
  ): Expression {
    const { facts, paths } = this.x;
    const [first, last] = [names[0]!, names.at(-1)!];
    if (last.type !== 'identifier' && last.type !== 'self') return UNKNOWN_VALUE;
    if (after?.type === '!') {
      if (!/^(std|core|alloc|macro_rules)$/.test(first.text)) this.refer(last);
      return UNKNOWN_VALUE;
    }
    if (/^(fn|let|mod|struct|enum|type|const|static)$/.test(before?.type ?? '')) return UNKNOWN_VALUE;
    const local = names.length === 1 ? this.x.local(nameOf(first)) : undefined;
    if (local || last.type === 'self') return local ?? UNKNOWN_VALUE;
    if (names.length === 1 && !isCall && before?.type !== '::') {
      if (isCapitalized(first.text)) this.word(first);
      return UNKNOWN_VALUE;
    }
    const isOpen = before?.type === '::' && !/^(std|core|alloc)$/.test(first.text);
    const head = isOpen
      ? member(UNKNOWN_VALUE, first.text)
      : first.type === 'metavariable' && first.text !== '$crate'
        ? UNKNOWN_VALUE
        : paths.head(nameOf(first));
    const path = names.slice(1).reduce((object, name, index) => {
      if (isCapitalized(names[index]!.text) && object.kind !== 'unknown')
        facts.refer('type', object, names[index]!.start);
      return name.type === 'metavariable' ? UNKNOWN_VALUE : paths.step(object, nameOf(name));
    }, head);
    if (!isCall) return facts.refer('value', path, last.start);
    return facts.refer('call', { ...call(path, 'implied', [UNKNOWN_VALUE]), labels: ['*'] }, last.start);
  }
}
