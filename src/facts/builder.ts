import { append } from '../common/collections';
import { fileNameOf } from '../common/strings';
import { SymbolFlag, type SymbolKind } from '../graph/model';
import { maskExcerpt, maskName } from '../secrets/mask';
import type { SyntaxNode, SyntaxTree } from '../syntax/node';
import { call, declared, inferred, member, UNKNOWN_VALUE } from './expressions';
import {
  Flag,
  type Annotation,
  type BlindSpotFacts,
  type Call,
  type Declaration,
  type DeclarationKind,
  type Expression,
  type FileFacts,
  type Member,
  type Name,
  type Reference,
  type Scope,
  type StringLiteral,
  type SymbolFacts,
} from './facts';
import { mayConcatenate, stringLiteral, type StringPart } from './literals';
import { Narrowings } from './narrowings';
import { lineAt, lineStartsOf } from './positions';
import { Reassignments } from './reassignments';
import { anonymousFunctionAround, declarationsIn } from './scopes';
import { SymbolIds } from './symbol-ids';

export interface SymbolSyntax {
  kind: SymbolKind;
  /** Where the name stands. */
  at: number;
  /** The whole declaration, with its decorators and modifiers. */
  span: { start: number; end: number };
  /** Where the header ends. The default is the end of the span. */
  bodyStart?: number;
  /** The part of the text to show as the signature. The default is the header. */
  shown?: { start: number; end: number };
  /** The symbol's name. The default is the declaration's name. */
  name?: string;
  /** The enclosing symbol. The default is the symbol that is being visited. */
  parent?: SymbolFacts;
  /** Stands before the name in the id, for a method whose type is declared elsewhere. */
  qualifier?: string;
  /** Tells overloads apart. It is added to the id only if another symbol has the same name. */
  suffix?: string;
  /** The symbol of an earlier declaration, which this declaration shares whatever its suffix. */
  twin?: SymbolFacts;
  flags?: number;
}

const MAX_SIGNATURE_LENGTH = 400;
const MAX_SYNTAX_ERRORS = 5;
const MAY_BE_CODE = new Set<Expression['kind']>(['declared', 'name', 'member', 'call', 'special']);
const MAY_BE_URL_PART = new Set<Expression['kind']>(['string', 'name']);
const MAX_RECORDS = 512;
const MAX_MENTION_LENGTH = 200;
/** A name, a path or a glob. Only a file's name may hold spaces. */
const NAME_OR_PATH = /^(?=.*\p{L})(?:[\p{L}\p{N}_$@./*:#+{},[\]-]+|[\p{L}\p{N}_./ -]+\.\w{1,5})$/u;

/** Assembles the facts of one file while an extractor walks its tree. */
export class FactsBuilder {
  readonly file: FileFacts;
  readonly reassignments: Reassignments = new Reassignments(this);
  readonly narrowings = new Narrowings(this.reassignments);
  /** Where names are declared and looked up. */
  scope: Scope;
  /** The symbol whose code is being visited. */
  owner: SymbolFacts;
  private readonly ids: SymbolIds;

  constructor(
    path: string,
    language: string,
    isTest: boolean,
    private readonly tree: Pick<SyntaxTree, 'text' | 'errors'>,
  ) {
    const spans = [{ start: 0, bodyStart: 0, end: tree.text.length }];
    const name = fileNameOf(path);
    this.owner = {
      index: 0,
      id: path,
      kind: 'file',
      name,
      parent: undefined,
      at: 0,
      spans,
      signature: '',
      flags: 0,
      declarations: [],
    };
    const file = {
      path,
      language,
      isTest,
      symbols: [this.owner],
      exports: undefined,
      classes: [],
      references: [],
      mentions: [],
      stores: [],
      records: [],
      valueCalls: [],
      writes: [],
      tryBlocks: [],
      branches: [],
      cases: [],
      loops: [],
      provides: [],
      blindSpots: [],
      lineStarts: lineStartsOf(tree.text),
    } satisfies Omit<FileFacts, 'scope'>;
    // The file and its scope point at each other.
    this.file = file as unknown as FileFacts;
    this.ids = new SymbolIds(path, file.symbols);
    this.file.scope = this.scope = this.newScope('file', undefined, undefined);
  }

  get text(): string {
    return this.tree.text;
  }

  newScope(kind: Scope['kind'], owner: Declaration | undefined, parent: Scope | undefined): Scope {
    return { kind, file: this.file, parent, owner, names: new Map(), wildcards: undefined };
  }

  /** A scope for a block, or for the parameters and body of `owner`. */
  localScope(owner?: Declaration): Scope {
    return this.newScope('local', owner, this.scope);
  }

  /** Gives a class, namespace or object its scope of members. */
  membersOf(declaration: Declaration, parent: Scope | undefined = this.scope): Scope {
    if (!declaration.members) {
      declaration.members = this.newScope('members', declaration, parent);
      this.file.classes.push(declaration);
    }
    return declaration.members;
  }

  within<T>(scope: Scope, owner: SymbolFacts | undefined, visit: () => T): T {
    const { scope: outerScope, owner: outerOwner } = this;
    this.scope = scope;
    this.owner = owner ?? outerOwner;
    const result = visit();
    this.scope = outerScope;
    this.owner = outerOwner;
    return result;
  }

  /** Makes a declaration and adds it to a scope. A declaration with an empty name is added to none. */
  declare(kind: DeclarationKind, name: string, flags: number, scope = this.scope): Declaration {
    const declaration: Declaration = {
      kind,
      name,
      scope,
      flags,
      at: 0,
      symbol: undefined,
      type: undefined,
      value: undefined,
      initializer: undefined,
      annotations: undefined,
      typeParameters: undefined,
      signature: undefined,
      members: undefined,
      bases: undefined,
      context: undefined,
    };
    if (name) append(scope.names, name, declaration);
    return declaration;
  }

  alias(name: string, value: Expression, scope = this.scope): Declaration {
    const declaration = this.declare('alias', name, Flag.Value | Flag.Type | Flag.Method, scope);
    declaration.value = value;
    return declaration;
  }

  /**
   * Gives a declaration its node in the graph. Declarations of one name in a scope share a node, unless their suffixes
   * differ.
   */
  define(declaration: Declaration, syntax: SymbolSyntax): SymbolFacts {
    let symbol = syntax.twin ?? (syntax.suffix === undefined ? twinOf(declaration) : undefined);
    if (!symbol) symbol = this.newSymbol(syntax.name ?? declaration.name, syntax);
    else if (!(declaration.flags & Flag.Assigned)) {
      if (symbol.flags & SymbolFlag.Assigned) symbol.spans = [];
      const { start, end } = syntax.span;
      symbol.spans.push({ start, bodyStart: syntax.bodyStart ?? end, end });
      if (syntax.kind === 'class') symbol.kind = 'class';
    }
    symbol.declarations.push(declaration);
    return (declaration.symbol = symbol);
  }

  /** A node that no name leads to, such as a test case. */
  symbol(syntax: SymbolSyntax & { name: string }): SymbolFacts {
    return this.newSymbol(syntax.name, syntax);
  }

  /** A symbol's name and signature are shown in every answer, so they are masked here, before the signature is clipped. */
  private newSymbol(written: string, syntax: SymbolSyntax): SymbolFacts {
    const { kind, at, span, parent = this.owner, bodyStart = span.end, qualifier, suffix, shown, flags = 0 } = syntax;
    const { path } = this.file;
    const name = maskName(path, this.text, written);
    const within = parent.parent ? `${parent.id.slice(path.length)}.` : '#';
    const id = this.ids.claim(qualifier ? `${within}${qualifier}.${name}` : within + name, kind, suffix);
    const start = shown ? shown.start : span.start;
    const end = Math.min(shown ? shown.end : bodyStart, start + 4 * MAX_SIGNATURE_LENGTH);
    const symbol: SymbolFacts = {
      index: 0,
      id: path + id,
      kind,
      name,
      parent,
      at,
      spans: [{ start: span.start, bodyStart, end: span.end }],
      signature: oneLine(maskExcerpt(path, this.text, start, end)),
      flags,
      declarations: [],
    };
    this.file.symbols.push(symbol);
    this.ids.hold(id, symbol);
    return symbol;
  }

  /** A use of a name in the current scope, narrowed by the assignments and tests before it. */
  name(text: string): Name {
    const name = this.plainName(text);
    name.narrowed = this.narrowings.of(name);
    return name;
  }

  plainName(name: string): Name {
    return { kind: 'name', name, scope: this.scope, narrowed: undefined };
  }

  member(object: Expression, name: string): Member {
    const access = member(object, name);
    access.narrowed = this.narrowings.of(access);
    return access;
  }

  module(specifier: string): Expression {
    return { kind: 'module', specifier, file: this.file };
  }

  refer<T extends Expression>(role: Reference['role'], expression: T, at: number, receiverAt?: number): T {
    this.file.references.push({
      role,
      expression,
      at,
      from: this.owner,
      callback: anonymousFunctionAround(this.scope),
      receiver: receiverAt === undefined ? undefined : { at: receiverAt },
      binding: undefined,
      isMethod: false,
    });
    return expression;
  }

  referToMethod<T extends Expression>(expression: T, at: number): T {
    this.refer('value', expression, at);
    this.file.references.at(-1)!.isMethod = true;
    return expression;
  }

  referFromTemplate<T extends Expression>(
    role: Reference['role'],
    expression: T,
    at: number,
    binding: Reference['binding'],
  ): T {
    this.refer(role, expression, at);
    this.file.references.at(-1)!.binding = binding;
    return expression;
  }

  /** A string literal that starts at the offset `at`. Inference sees `inferredAs` in its place. */
  string(parts: readonly StringPart[], at: number, inferredAs: Expression): StringLiteral {
    return stringLiteral(parts, { at, from: this.owner, inferredAs: inferred(inferredAs) });
  }

  /** `left + right`, which is kept as a string with holes if it may be one. */
  sum(left: Expression, right: Expression, at: number, inferredAs: Expression): Expression {
    return mayConcatenate(left, right) ? this.string([left, right], at, inferredAs) : inferredAs;
  }

  /**
   * Reports a text by which the program may find a file or a symbol.
   * @param written The string that it was read from, which is listed itself if it has exactly this text.
   */
  mention(text: string, at: number, written?: StringLiteral): void {
    if (text.length < 2 || text.length > MAX_MENTION_LENGTH || !NAME_OR_PATH.test(text)) return;
    const isSame = written?.text === text && !written.spans;
    this.file.mentions.push(isSame ? written : this.string([text], at, UNKNOWN_VALUE));
  }

  /**
   * Reports an object literal or a dictionary. A file with very many of them is most often a table of data. It may also be a
   * generated client, so past the limit a literal is still kept if a function returns it.
   */
  record(value: Expression, fields: number, at: number): void {
    const { records } = this.file;
    const isReturned = value.kind === 'declared' && value.declaration.context?.kind === 'result';
    if (fields > 1 && (records.length < MAX_RECORDS || isReturned)) records.push({ value, at, from: this.owner });
  }

  annotate(declaration: Declaration, annotations: readonly Annotation[]): void {
    if (annotations.length) (declaration.annotations ??= []).push(...annotations);
  }

  /** Marks the symbols of those declarations that have an annotation by which a framework may find them. */
  markAnnotated(...declarations: Declaration[]): void {
    for (const { symbol, annotations } of declarations)
      if (symbol && annotations?.some(({ isForTools }) => !isForTools)) symbol.flags |= SymbolFlag.Annotated;
  }

  /** Reports code that runs only under a condition. Frameworks ask only about calls, so code without any is left out. */
  branch(span: { start: number; end: number } | undefined): void {
    if (!span) return;
    const { start, end } = span;
    if (this.text.slice(start, end).includes('(')) this.file.branches.push({ start, end });
  }

  loop({ start, end }: SyntaxNode): void {
    this.file.loops.push({ start, end });
  }

  /** Reports a call whose callee is neither a name nor a member. */
  callsValue(at: number, call?: Call): void {
    this.file.valueCalls.push({ at, from: this.owner, call });
  }

  /** Reports an assignment to a member or an entry, whose value is to be followed. No value is followed out of a test. */
  write(target: Expression, value: Expression, at: number): void {
    if (!this.file.isTest && value.kind !== 'nothing') this.file.writes.push({ target, value, at, from: this.owner });
  }

  /** Reports a value that a function with a written return type returns. Unlike `Signature.returns`, no outline has it. */
  returns(declaration: Declaration, value: Expression, at: number): void {
    this.write(call(declared(declaration), 'implied'), value, at);
  }

  /** Reports an assignment. It is kept only if it may put code into another object, or gives that object a URL. */
  store(target: Expression, value: Expression, at: number): void {
    if (target.kind !== 'member' && target.kind !== 'index') return;
    if (target.object.kind === 'self') {
      // A constructor may complete the URLs of the methods that its class inherits.
      if (target.kind === 'member' && this.owner.kind === 'constructor' && MAY_BE_URL_PART.has(value.kind))
        this.file.stores.push({ object: target.object, field: target.name, value, at, from: this.owner });
      return;
    }
    const key = target.kind === 'index' ? target.key : undefined;
    if (MAY_BE_CODE.has(inferred(value).kind) || (target.kind === 'member' && target.name.endsWith('URL')))
      this.file.stores.push({ object: target.object, key, value, at, from: this.owner });
  }

  /** Visits code that several symbols share, such as the value of `a, b = pair()`. */
  sharedBy<T>(owners: readonly SymbolFacts[], visit: () => T): T {
    const { references } = this.file;
    const before = references.length;
    const result = this.within(this.scope, owners[0], visit);
    const made = owners.length > 1 ? references.slice(before).filter(({ from }) => from === owners[0]) : [];
    for (const from of new Set(owners.slice(1, 32)))
      for (const reference of made) references.push({ ...reference, from });
    return result;
  }

  blindSpot(
    kind: BlindSpotFacts['kind'],
    node: Pick<SyntaxNode, 'start'>,
    reason: string,
    receiver?: Expression,
    prefix?: string,
  ): void {
    this.file.blindSpots.push({ kind, from: this.owner, at: node.start, reason, receiver, prefix });
  }

  finish(): FileFacts {
    const { file } = this;
    const own = file.symbols[0]!;
    // The sort is stable, and the file's own symbol starts at 0.
    file.symbols.sort((a, b) => a.spans[0]!.start - b.spans[0]!.start);
    file.symbols.forEach((symbol, index) => (symbol.index = index));
    file.references = file.references.filter((reference) => !isPlainLocal(reference));
    file.classes = file.classes.filter(
      (each) => each.symbol || declarationsIn(each.members!).some(({ symbol }) => symbol),
    );
    file.provides = [...new Set(file.provides)];
    const byLine = new Map(this.tree.errors.map((at) => [lineAt(file.lineStarts, at), at]));
    for (const at of [...byLine.values()].slice(0, MAX_SYNTAX_ERRORS)) {
      const from = file.symbols.findLast(({ spans }) => spans.some(({ start, end }) => start <= at && at < end)) ?? own;
      const reason = 'only partly parsed: there is a syntax error here';
      file.blindSpots.push({ kind: 'syntaxError', from, at, reason, receiver: undefined, prefix: undefined });
    }
    return file;
  }
}

/** The symbol of an earlier declaration with this name in the same scope, if the two declare one thing. */
function twinOf(declaration: Declaration): SymbolFacts | undefined {
  const namesakes = declaration.scope.names.get(declaration.name);
  if (!namesakes || (namesakes.length === 1 && !namesakes[0]!.symbol)) return undefined;
  const isTwin = ({ symbol, flags, kind }: Declaration): boolean =>
    symbol !== undefined &&
    (flags & Flag.Static) === (declaration.flags & Flag.Static) &&
    // A variable shares a symbol with a type of its name, but not with a function that it replaces.
    ((kind === 'variable') === (declaration.kind === 'variable') || !(flags & declaration.flags & Flag.Value));
  return namesakes.find(isTwin)?.symbol;
}

/** Most names are locals, which have no node. Dropping them here spares storing and linking them. */
function isPlainLocal({ role, expression }: Reference): boolean {
  if (expression.kind !== 'name' || role === 'call') return false;
  for (let scope: Scope | undefined = expression.scope; scope?.kind === 'local'; scope = scope.parent) {
    const declarations = scope.names.get(expression.name);
    if (!declarations) continue;
    const space = role === 'value' || role === 'write' || role === 'typeQuery' ? Flag.Value : Flag.Type;
    return declarations.every(({ symbol, kind, flags }) => !symbol && kind !== 'alias' && flags & space);
  }
  return false;
}

function oneLine(text: string): string {
  const joined = text.includes('\n')
    ? text
        .replace(/\s+/g, ' ')
        .replace(/([(<[]) /g, '$1')
        .replace(/,? ([)\]])/g, '$1')
    : text;
  const trimmed = joined.trimEnd();
  const opener = trimmed.endsWith('=>') ? 2 : Number(':;={,'.includes(trimmed.at(-1) ?? ' '));
  const line = opener ? trimmed.slice(0, -opener).trimEnd() : trimmed;
  return line.length > MAX_SIGNATURE_LENGTH
    ? `${line.slice(0, MAX_SIGNATURE_LENGTH).replace(/[\ud800-\udbff]$/, '')}…`
    : line;
}
