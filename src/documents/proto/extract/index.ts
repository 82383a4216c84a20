// The facts of a .proto file. A message is a class with fields, and a service an interface with methods.
import type { Range } from '../../../common/ranges';
import { FactsBuilder } from '../../../facts/builder';
import { asText, declared } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type FileFacts } from '../../../facts/facts';
import { SymbolFlag, type SymbolKind } from '../../../graph/model';
import { stemOf } from '../../contracts/names';
import type { DocumentSyntax, Token } from '../../format';
import { endOf } from '../../tokens';
import {
  ANY_EXTENSION,
  ANY_SCHEMA,
  bindingOf,
  elementKey,
  extensionKey,
  fieldKey,
  fileKey,
  IMPORT,
  PACKAGE,
  TARGET_PACKAGE,
} from '../names';
import { readStatements, type Statement } from './statements';

const SCALAR = /^(double|float|[su]?int(32|64)|s?fixed(32|64)|bool|string|bytes)$/;
const TARGET_OPTION = /^(go_package|java_package|csharp_namespace)$/;
const KINDS = new Map<string, SymbolKind>([
  ['message', 'class'],
  ['enum', 'enum'],
  ['service', 'interface'],
]);
/** Statements that declare nothing. Their text belongs to the symbol around them. */
const SETTING = /^(syntax|edition|option|reserved|extensions)$/;
// These two are matched against a statement's tokens, with a space after each.
const FIELD = /^(?:(?:repeated|optional|required) )?(?:map < \w+ , [\w.]+ >|[\w.]+) \w+ = \w+ (?:\[ .*\] )?$/s;
const METHOD = /^rpc \w+ \( (?:stream )?[\w.]+ \) returns \( (?:stream )?[\w.]+ \) $/;
const ENUM_VALUE = /^\w+ = (?:- )?\w+ (?:\[ .*\] )?$/s;
/** `get: "/a"`, `(google.api.http).get = "/a"`, or the `kind` and `path` of a custom pattern. */
const BINDING = /\b(?:(get|put|post|delete|patch) [:=]|kind : ["'](\w+)["'] (?:, )?path :) ["'](\/[^"']*)["']/g;

const spaced = (tokens: readonly Token[]): string => tokens.map(({ text }) => `${text} `).join('');
const unquoted = (token: Token | undefined): string => token?.text.replace(/^["']|["']$/g, '') ?? '';

export const syntax: DocumentSyntax = {
  extract: (path, text) => read(path, text).facts,
  tokenize: (path, text) => read(path, text).tokens,
};

function read(path: string, text: string): { facts: FileFacts; tokens: ReturnType<typeof readStatements> } {
  const tokens = readStatements(text);
  const starts: number[] = [];
  const facts = new FactsBuilder(path, 'typescript', false, { text, errors: starts });
  facts.file.provides.push(ANY_SCHEMA, fileKey(stemOf(path)));
  new Extractor(facts, tokens.errors).all(tokens.statements, undefined, '');
  for (const [start] of tokens.errors.sort((a, b) => a[0] - b[0])) starts.push(start);
  return { facts: facts.finish(), tokens };
}

class Extractor {
  constructor(
    private readonly facts: FactsBuilder,
    private readonly errors: Range[],
  ) {}

  /** @param prefix The names of the messages around the statements, end to end. */
  all(statements: readonly Statement[], owner: Declaration | undefined, prefix: string): void {
    for (const statement of statements) if (!this.declare(statement, owner, prefix)) this.reject(statement);
  }

  private reject({ tokens }: Statement): void {
    this.errors.push([tokens[0]!.start, endOf(tokens.at(-1)!)]);
  }

  /** Returns false for a statement that is not valid where it stands. */
  private declare(statement: Statement, owner: Declaration | undefined, prefix: string): boolean {
    const { block } = statement;
    const tokens = statement.tokens.slice(Number(!!block && /^(export|local)$/.test(statement.tokens[0]!.text)));
    const [keyword = '', second] = [tokens[0]?.text, tokens[1]];
    const [kind, within, written] = [KINDS.get(keyword), owner?.symbol!.kind, spaced(tokens)];
    if (block && kind && second && tokens.length === 2) this.declareType(kind, second, statement, prefix);
    else if (block && keyword === 'oneof') this.all(block.statements, owner, prefix);
    else if (block && keyword === 'extend' && second && tokens.length === 2)
      this.declareExtensions(second, block.statements);
    else if (!owner && (keyword === 'package' || keyword === 'import'))
      this.note(keyword === 'package' ? PACKAGE : IMPORT, unquoted(tokens.at(-1)));
    else if (!owner && keyword === 'option' && TARGET_OPTION.test(second?.text ?? ''))
      this.note(TARGET_PACKAGE, unquoted(tokens.at(-1)));
    else if (SETTING.test(keyword)) this.referToOptions(tokens);
    else if (within === 'interface' && METHOD.test(written)) this.declareMethod(statement, owner!);
    else if (within === 'class' && FIELD.test(written)) this.declareMember(statement, owner!);
    else if (within === 'enum' && ENUM_VALUE.test(written)) this.declareMember(statement, owner!);
    else return false;
    return true;
  }

  private note(name: string, text: string): void {
    this.facts.declare('variable', name, 0, this.facts.file.scope).value = asText(text);
  }

  private declareType(kind: SymbolKind, name: Token, { tokens, block, end }: Statement, prefix: string): void {
    const { facts } = this;
    const type = facts.declare('class', name.text, Flag.Type);
    const span = { start: tokens[0]!.start, end };
    const symbol = facts.define(type, { kind, at: name.start, span, bodyStart: block!.start });
    // Generated code calls a nested message `Outer.Inner` or `Outer_Inner`.
    facts.file.provides.push(elementKey(name.text), elementKey(prefix + name.text));
    facts.within(facts.membersOf(type), symbol, () => this.all(block!.statements, type, prefix + name.text));
  }

  private declareMember(statement: Statement, owner: Declaration): void {
    const { facts } = this;
    const field = this.declareField(statement);
    // Whoever sends a message or reads it relies on all its fields.
    facts.within(facts.scope, owner.symbol, () => facts.refer('value', declared(field), field.symbol!.at));
    facts.file.provides.push(fieldKey(field.name));
  }

  /** An extension is a field of another message, which may be in any file. Its value is that message's name as a text. */
  private declareExtensions(message: Token, statements: readonly Statement[]): void {
    const { facts } = this;
    for (const statement of statements) {
      if (!FIELD.test(spaced(statement.tokens))) {
        this.reject(statement);
        continue;
      }
      const field = this.declareField(statement);
      field.value = asText(message.text);
      facts.within(facts.scope, field.symbol, () => this.typeNamed(message));
      facts.file.provides.push(ANY_EXTENSION, extensionKey(field.name));
    }
  }

  /** A field's number and options are a part of its header, since both ends of the wire must agree on them. */
  private declareField({ tokens, end }: Statement): Declaration {
    const { facts } = this;
    const position = tokens.findIndex(({ text }) => text === '=') - 1;
    const name = tokens[position]!;
    const field = facts.declare('variable', name.text, Flag.Value);
    const flags = position ? SymbolFlag.Optional : SymbolFlag.Static;
    const symbol = facts.define(field, {
      kind: 'field',
      at: name.start,
      span: { start: tokens[0]!.start, end },
      flags,
    });
    const type = tokens[position - (tokens[position - 1]?.text === '>' ? 2 : 1)];
    if (type && !SCALAR.test(type.text)) field.type = facts.within(facts.scope, symbol, () => this.typeNamed(type));
    facts.within(facts.scope, symbol, () => this.referToOptions(tokens));
    return field;
  }

  private declareMethod({ tokens, block, end }: Statement, service: Declaration): void {
    const { facts } = this;
    const name = tokens[1]!;
    const method = facts.declare('function', name.text, Flag.Value | Flag.Bodiless);
    const span = { start: tokens[0]!.start, end };
    const symbol = facts.define(method, { kind: 'method', at: name.start, span, bodyStart: block?.start });
    const types = tokens.filter((_, index) => tokens[index + 1]?.text === ')');
    method.type = facts.within(facts.scope, symbol, () => types.map((type) => this.typeNamed(type))).at(-1);
    for (const option of block?.statements ?? []) {
      facts.within(facts.scope, symbol, () => this.referToOptions(option.tokens));
      const written = spaced(option.tokens);
      for (const [, verb, custom, path] of /^option \( \.?google\.api\.http \)/.test(written)
        ? written.matchAll(BINDING)
        : [])
        this.note(bindingOf(service.name, name.text), `${(verb ?? custom)!.toUpperCase()} ${path}`);
    }
  }

  /** A custom option is the name of an extension in parentheses, as in `[(shop.is_secret) = true]`. */
  private referToOptions(tokens: readonly Token[]): void {
    const { facts } = this;
    for (const [index, { text, start }] of tokens.entries())
      if (tokens[index - 1]?.text === '(' && tokens[index + 1]?.text === ')')
        facts.refer('value', facts.plainName(`(${text})`), start);
  }

  /** A dotted name is kept as one name, since only the linker knows which of its parts are the package. */
  private typeNamed({ text, start }: Token): Expression {
    return this.facts.refer('type', this.facts.plainName(text), start);
  }
}
