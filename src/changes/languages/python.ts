import type { SyntaxNode } from '../../languages/syntax/node';
import type { ConstructReader } from './constructs';
import { countUp, lastNameOf, wordOf, wordsIn } from './syntax';

/** The standard library's enum classes, and the names that libraries give to theirs. */
const ENUM_BASE = /(Enum|Flag|Choices)$/;

export const python: ConstructReader = {
  id: 'python',
  nodes: {
    class_definition(node, { enumerations }) {
      const bases = node.child('superclasses')?.children.map((base) => lastNameOf(base)?.text ?? '') ?? [];
      if (!bases.length) return;
      const assignments = (node.child('body')?.children ?? []).flatMap((each) => each.find('assignment') ?? []);
      const written = assignments.flatMap((each) => {
        const [name, value] = [each.child('left'), each.child('right')];
        return name?.type === 'identifier' && value ? [{ name, value: isAuto(value) ? undefined : value }] : [];
      });
      // In a `StrEnum`, `auto()` gives the member's name.
      const members = bases.includes('StrEnum') ? written.map(({ name }) => wordOf(name)) : countUp(written, 1);
      const dependsOnBase = !bases.some((base) => ENUM_BASE.test(base));
      enumerations.push({ at: node.child('name')?.start, members, dependsOnBase });
    },
    match_statement(node, { matches }) {
      const patterns = node.child('body')?.children.flatMap((clause) => clause.find('case_pattern') ?? []) ?? [];
      matches.push({ at: node.start, keyword: 'match', labels: wordsIn(patterns), mustBeComplete: false });
    },
    // Code that supports several versions of a function tries one form of the call, and then another.
    try_statement(node, { excused }) {
      const catches = (clause: SyntaxNode): boolean =>
        clause.type === 'except_clause' && /^except\s*:|^[^:]*\b(TypeError|(Base)?Exception)\b/.test(clause.text);
      if (node.children.some(catches)) excused.push([node.start, node.end]);
    },
    with_statement(node, { excused }) {
      if (/\bTypeError\b/.test(node.find('with_clause')?.text ?? '')) excused.push([node.start, node.end]);
    },
  },
};

function isAuto(value: SyntaxNode): boolean {
  return value.type === 'call' && lastNameOf(value.child('function'))?.text === 'auto';
}
