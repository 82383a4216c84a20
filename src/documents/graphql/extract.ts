// The facts of a GraphQL file. A type is an interface with fields, and an operation or a fragment is a function.
import type { ASTNode, DefinitionNode, NameNode } from 'graphql/language';
import type { Range } from '../../common/ranges';
import { FactsBuilder } from '../../facts/builder';
import { declared } from '../../facts/expressions';
import { Flag, type Declaration, type FileFacts } from '../../facts/facts';
import { SymbolFlag, type SymbolKind } from '../../graph/model';
import type { DocumentSyntax, Token } from '../format';
import { INLINE, operationKey, typeKey } from './names';
import { inlineTextsIn, namedTypeOf, parseGraphql } from './parse';

const SCALAR = /^(Int|Float|String|Boolean|ID)$/;
const TOKEN = /#.*|"""[^]*?"""|"(?:\\.|[^"\\\n])*"|[\w.]+|[^\s,]/g;

export const syntax: DocumentSyntax = {
  extract(path: string, text: string): FileFacts {
    const { definitions, errors } = parseGraphql(text);
    const facts = new FactsBuilder(path, 'typescript', false, { text, errors: errors.map(([start]) => start) });
    for (const { node, offset } of definitions) new Extractor(facts, offset).declare(node);
    return facts.finish();
  },

  tokenize(_path, text) {
    const tokens: Token[] = [];
    const comments: Range[] = [];
    for (const { 0: written, index: start } of text.matchAll(TOKEN)) {
      // A string that is no value describes what follows it.
      const isDescription = written.startsWith('"') && !/^([:=[]|".*)$/s.test(tokens.at(-1)?.text ?? '');
      if (written.startsWith('#') || isDescription) comments.push([start, start + written.length]);
      else tokens.push({ start, text: written });
    }
    return { tokens, comments, errors: parseGraphql(text).errors };
  },

  keysOfProgram: (text) => (inlineTextsIn(text).length ? [INLINE] : []),
};

class Extractor {
  constructor(
    private readonly facts: FactsBuilder,
    private readonly offset: number,
  ) {}

  declare(node: DefinitionNode): void {
    const { facts } = this;
    if (!('name' in node) || !node.name) return;
    if ('selectionSet' in node) {
      facts.file.provides.push(operationKey(node.name.value));
      const operation = this.define(node, node.name, 'function', node.selectionSet);
      // A program that imports the file gets all that is in it.
      facts.refer('value', declared(operation), this.startOf(node.name));
      return;
    }
    if (node.kind === 'DirectiveDefinition') return;
    const members = ('values' in node ? node.values : 'fields' in node ? node.fields : undefined) ?? [];
    const type = this.define(node, node.name, 'values' in node ? 'enum' : 'interface', members[0]);
    facts.file.provides.push(typeKey(node.name.value));
    facts.within(facts.membersOf(type), type.symbol, () => {
      for (const { name } of ('types' in node && node.types) || []) this.referTo(name);
      for (const member of members) {
        const field = this.define(member, member.name, 'field');
        // A client gives an input or an enum as a whole, but selects the fields of an object one by one.
        if (member.kind !== 'FieldDefinition') facts.refer('value', declared(field), this.startOf(member.name));
        const typed = [...('type' in member ? [member] : []), ...(('arguments' in member && member.arguments) || [])];
        facts.within(facts.scope, field.symbol, () => typed.forEach((each) => this.referTo(namedTypeOf(each.type))));
      }
    });
  }

  private define(node: ASTNode, name: NameNode, kind: SymbolKind, body?: ASTNode): Declaration {
    const { facts } = this;
    const isType = kind === 'interface' || kind === 'enum';
    const declaration = facts.declare(isType ? 'class' : 'variable', name.value, isType ? Flag.Type : Flag.Value);
    const description = 'description' in node ? node.description : undefined;
    const start = description ? this.offset + description.loc!.endToken.next!.start : this.startOf(node);
    const span = { start, end: this.offset + node.loc!.end };
    const flags = kind === 'field' ? SymbolFlag.Optional : 0;
    facts.define(declaration, { kind, at: this.startOf(name), span, bodyStart: body && this.startOf(body), flags });
    return declaration;
  }

  /** A type may be declared in a program's string, or by a library. */
  private referTo(name: NameNode): void {
    const { facts } = this;
    if (!SCALAR.test(name.value))
      facts.referFromTemplate('type', facts.plainName(name.value), this.startOf(name), 'optional');
  }

  private startOf(node: ASTNode): number {
    return this.offset + node.loc!.start;
  }
}
