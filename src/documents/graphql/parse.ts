// Parses GraphQL with the reference implementation, which is loaded on first use.
import type * as Language from 'graphql/language';
import type { Range } from '../../common/ranges';

interface Parsed {
  /** Each with the offset that its locations count from. */
  definitions: { node: Language.DefinitionNode; offset: number }[];
  errors: Range[];
}

const DEFINITION_START =
  /^(?=(?:extend|type|input|enum|interface|union|scalar|query|mutation|subscription|fragment)\b)/m;

/** The parser stops at the first error, so a text that has one is parsed again definition by definition. */
export function parseGraphql(text: string, offset = 0): Parsed {
  const whole = parsePart(text, offset);
  if (!whole.errors.length) return whole;
  const definitions: Parsed['definitions'] = [];
  let start = offset;
  for (const part of text.split(DEFINITION_START)) {
    definitions.push(...parsePart(part, start).definitions);
    start += part.length;
  }
  return { definitions, errors: whole.errors };
}

function parsePart(text: string, offset: number): Parsed {
  // The parser refuses a text without any definition.
  if (!/^\s*[^\s#]/m.test(text)) return { definitions: [], errors: [] };
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { parse } = require('graphql/language') as typeof Language;
  try {
    return { definitions: parse(text).definitions.map((node) => ({ node, offset })), errors: [] };
  } catch (error) {
    const at = offset + ((error as { positions?: number[] }).positions?.[0] ?? 0);
    return { definitions: [], errors: [[at, at]] };
  }
}

export function namedTypeOf(type: Language.TypeNode): Language.NameNode {
  return 'name' in type ? type.name : namedTypeOf(type.type);
}

/** A tag or a function that takes GraphQL, a comment that marks a string as such, or a schema's usual name. */
const OPENING =
  /(?:\b(?:gql|graphql|buildSchema|build_schema)\s*(?:\(\s*)?|\/\*\s*GraphQL\s*\*\/\s*|\btype_?defs\s*[=:]\s*)(`|"""|''')|(`)(?=\s*#graphql\b)/gi;
const IN_COMMENT = /^\s*(?:\/?\*|\/\/|#)/;

/** The strings of a program that hold GraphQL. A computed part is blanked: it is nearly always a fragment's definition. */
export function inlineTextsIn(program: string): { text: string; offset: number }[] {
  if (!/gql|graphql|build_?schema|type_?defs/i.test(program)) return [];
  return [...program.matchAll(OPENING)].flatMap(({ 0: opening, 1: tagged, 2: marked, index }) => {
    const offset = index + opening.length;
    const end = program.indexOf((tagged ?? marked)!, offset);
    if (end < 0 || IN_COMMENT.test(program.slice(program.lastIndexOf('\n', index) + 1, index))) return [];
    const text = program.slice(offset, end).replace(/\$\{[^{}]*\}/g, (hole) => ' '.repeat(hole.length));
    return text.includes('{') ? { text, offset } : [];
  });
}
