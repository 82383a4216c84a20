// The facts of a schema, as TypeScript would have them for the generated types: a model is a class with typed fields, and
// an enum is an enum.
import { FactsBuilder } from '../../../facts/builder';
import { asText, builtin, declared, member, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type FileFacts } from '../../../facts/facts';
import { GENERATED_FOLDER } from '../../../facts/generated';
import { SymbolFlag } from '../../../graph/model';
import type { DocumentSyntax, Token } from '../../format';
import { endOf } from '../../tokens';
import { isWord, readSchema, type Block } from './blocks';
import { blockKey } from '../names';

const SCALARS = new Map<string, Expression>([
  ...['String', 'Bytes'].map((name) => [name, builtin('String')] as const),
  ...['Int', 'BigInt', 'Float', 'Decimal'].map((name) => [name, builtin('Number')] as const),
  ['Boolean', builtin('Boolean')],
  ['DateTime', builtin('Date')],
  ['Json', UNKNOWN_VALUE],
  ['Unsupported', UNKNOWN_VALUE],
]);

/** The database and the client use a field whenever they handle a whole row, and raw SQL can name it. */
const FIELD_FLAGS = SymbolFlag.Handed | SymbolFlag.HasValue;

export const syntax: DocumentSyntax = {
  extract(path: string, text: string): FileFacts {
    const { blocks, errors } = readSchema(text);
    const facts = new FactsBuilder(path, 'typescript', false, { text, errors: errors.map(([start]) => start) });
    for (const block of blocks) {
      if (block.keyword.text === 'generator') declareClientFolder(block, facts);
      else if (block.keyword.text !== 'datasource') declareBlock(block, facts);
    }
    return facts.finish();
  },

  tokenize(_path, text) {
    const { tokens, comments, errors } = readSchema(text);
    return { tokens, comments, errors };
  },
};

function declareClientFolder({ lines }: Block, facts: FactsBuilder): void {
  const setting = (name: string): string | undefined =>
    /^"(.*)"$/.exec(lines.find(([first]) => first!.text === name)?.[2]?.text ?? '')?.[1];
  const output = setting('output');
  if (output && /^prisma-client(-js)?$/.test(setting('provider') ?? ''))
    facts.declare('variable', GENERATED_FOLDER, 0).value = asText(output);
}

function declareBlock({ keyword, name, bodyStart, end, lines }: Block, facts: FactsBuilder): void {
  const isEnum = keyword.text === 'enum';
  const owner = facts.declare(isEnum ? 'namespace' : 'class', name.text, Flag.Type | Flag.Value);
  const span = { start: keyword.start, end };
  const symbol = facts.define(owner, { kind: isEnum ? 'enum' : 'class', at: name.start, span, bodyStart });
  const members = facts.membersOf(owner);
  facts.file.provides.push(blockKey(name.text));
  facts.within(facts.scope, symbol, () => {
    for (const line of lines) {
      const first = line[0]!;
      if (!isWord(first)) {
        declareCompoundKey(line, owner, facts);
        continue;
      }
      const field = facts.declare('variable', first.text, Flag.Value, members);
      const whole = { start: first.start, end: endOf(line.at(-1)!) };
      const isOptional = line.some(({ text }) => text === '?');
      const own = facts.define(field, {
        kind: 'field',
        at: first.start,
        span: whole,
        bodyStart: line.find(({ text }) => text.startsWith('@'))?.start,
        flags: isEnum ? SymbolFlag.Static | SymbolFlag.Handed : FIELD_FLAGS | (isOptional ? SymbolFlag.Optional : 0),
      });
      if (isEnum) field.value = builtin('String');
      else field.type = facts.within(facts.scope, own, () => typeOfField(line, owner, facts));
    }
  });
}

/** Also records what the field's attributes name: the fields of a relation, and a default from an enum. */
function typeOfField(line: readonly Token[], owner: Declaration, facts: FactsBuilder): Expression {
  const [, written = line[0]!, next] = line;
  const scalar = SCALARS.get(written.text);
  const type = scalar ?? facts.refer('type', facts.plainName(written.text), written.start);
  if (!scalar) {
    const refer = (object: Expression, names: readonly Token[]): void =>
      names.forEach(({ text, start }) => facts.refer('value', member(object, text), start));
    refer(typed(declared(owner)), listAfter(line, ['fields', ':', '[']));
    refer(typed(type), listAfter(line, ['references', ':', '[']));
    refer(type, listAfter(line, ['@default', '(']));
  }
  return next?.text === '[' ? builtin('Array', type) : type;
}

/** `@@unique([owner, name])` lets a filter say `owner_name: { owner, name }`. */
function declareCompoundKey(line: readonly Token[], owner: Declaration, facts: FactsBuilder): void {
  if (line[0]!.text !== '@@unique' && line[0]!.text !== '@@id') return;
  const fields = listAfter(line, ['[']).map(({ text }) => text);
  const given = line.find((_, index) => line[index - 2]?.text === 'name' && line[index - 1]?.text === ':');
  const name = given?.text.slice(1, -1) ?? fields.join('_');
  if (fields.length > 1) facts.declare('variable', name, Flag.Value, owner.members).type = declared(owner);
}

/** The names of the list that the first occurrence of these tokens opens, without the arguments of those names. */
function listAfter(line: readonly Token[], opening: readonly string[]): Token[] {
  const start = line.findIndex((_, index) => opening.every((text, offset) => line[index + offset]?.text === text));
  const names: Token[] = [];
  let depth = 0;
  for (const token of start < 0 ? [] : line.slice(start + opening.length)) {
    if (token.text === '(') depth++;
    else if (token.text === ']' || (token.text === ')' && --depth < 0)) break;
    else if (!depth && isWord(token)) names.push(token);
  }
  return names;
}
