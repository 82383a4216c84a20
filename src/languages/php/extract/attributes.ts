// Attributes, and the annotations in doc comments that came before them: `#[Route('/a')]` and `@Route("/a")`.
import { call, truthLiteral, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Annotation, Declaration, Expression, RecordEntry } from '../../../facts/facts';
import { listLiteral, namedEntry, recordLiteral } from '../../../facts/literals';
import type { SyntaxNode } from '../../../syntax/node';
import { Builtin } from '../names';
import type { Doc, Tag } from './doc-comments';
import type { Extractor } from './extractor';
import { lastPartOf, nameIn } from './syntax';

/** Attributes that only PHP itself, an editor or a checker reads. */
const FOR_TOOLS =
  /^(?:Attribute|Override|Deprecated|ReturnTypeWillChange|AllowDynamicProperties|SensitiveParameter|NoDiscard|Pure|Immutable|ArrayShape|ExpectedValues|NoReturn|Language)$/;
const ANNOTATION_TOKEN = /"(?:[^"]|"")*"|[\w\\.:-]*\w|\S/g;
const MAX_DEPTH = 8;

export class Attributes {
  constructor(private readonly x: Extractor) {}

  /** Visits the attributes of a node, puts them on the declarations, and returns their short names. */
  of(node: SyntaxNode, doc: Doc, ...annotated: Declaration[]): string[] {
    const { facts, namespaces } = this.x;
    const written = node.child('attributes')?.children.flatMap(({ children }) => children) ?? [];
    // A tag is an annotation if it names a class, which a plain tag such as `@return` or `@TODO` does not.
    const tags = doc.filter(({ name }) => /^\\?[A-Z]/.test(name) && (name[0] === '\\' || namespaces.isImported(name)));
    const annotations = [...tags.map((tag) => this.ofTag(tag)), ...written.flatMap((each) => this.ofAttribute(each))];
    for (const declaration of annotated) facts.annotate(declaration, annotations);
    return annotations.flatMap(({ call: { callee } }) => (callee.kind === 'name' ? callee.name : []));
  }

  private ofAttribute(node: SyntaxNode): Annotation[] {
    const { facts, namespaces, calls } = this.x;
    const [name] = node.children;
    if (!name) return [];
    const type = namespaces.reference('class', nameIn(name));
    const made = calls.arguments(facts.refer('call', call(type, 'new'), lastPartOf(name).start), node, undefined);
    return [{ call: made, at: node.start, isForTools: FOR_TOOLS.test(type.name) }];
  }

  private ofTag({ name, text, at }: Tag): Annotation {
    const { facts, namespaces } = this.x;
    const made = call(facts.refer('type', namespaces.reference('class', name), at), 'implied');
    const tokens = text.startsWith('(') ? [...text.matchAll(ANNOTATION_TOKEN)].slice(1).reverse() : [];
    const entries = this.entries(tokens, at + name.length, 0);
    made.args = entries.map(({ value }) => value);
    made.labels = entries.map(({ key }) => (key.kind === 'text' ? key.text : ''));
    return { call: made, at: at - 1, isForTools: false };
  }

  /** Reads values, some with a key, up to a closing bracket. `tokens` is a stack, with the next token on top. */
  private entries(tokens: RegExpExecArray[], offset: number, depth: number): RecordEntry[] {
    const entries: RecordEntry[] = [];
    let key: string | undefined;
    for (let token = tokens.pop(); token && !/^[)}]$/.test(token[0]); token = tokens.pop()) {
      if (/^[,@]$/.test(token[0])) continue;
      if (/^[=:]$/.test(tokens.at(-1)?.[0] ?? '')) {
        key = token[0].replace(/^"|"$/g, '');
        tokens.pop();
        continue;
      }
      const value = this.value(token, tokens, offset, depth);
      entries.push(key === undefined ? { key: UNKNOWN_VALUE, value } : namedEntry(key, value));
      key = undefined;
    }
    return entries;
  }

  private value(token: RegExpExecArray, rest: RegExpExecArray[], offset: number, depth: number): Expression {
    const { facts, types, namespaces } = this.x;
    const [text, at] = [token[0], offset + token.index];
    if (text.startsWith('"')) {
      const literal = facts.string([text.slice(1, -1)], at, types.string);
      facts.mention(literal.text, at, literal);
      return literal;
    }
    if (text === 'true' || text === 'false') return truthLiteral(Builtin.scalar, text);
    if (text.endsWith('::class')) return facts.refer('value', namespaces.reference('class', text.slice(0, -7)), at);
    if ((text !== '{' && text !== '(') || depth > MAX_DEPTH) return UNKNOWN_VALUE;
    const entries = this.entries(rest, offset, depth + 1);
    if (entries.some(({ key }) => key.kind === 'text')) return recordLiteral(entries, types.array);
    return listLiteral(
      entries.map(({ value }) => value),
      types.array,
    );
  }
}
