import type { SyntaxNode } from '../../../syntax/node';
import { testRules } from '../test-rules';
import { lastName } from './syntax';

/** The decorators of the standard library that do nothing with a docstring but pass it on. */
const IGNORES_DOCSTRING =
  /^@(mock\.|patch\b|(\w+\.)*((cached_)?property|[gs]etter|deleter|(static|class|abstract)method|overload|override|final|wraps|(lru_)?cache|(async)?contextmanager|dataclass|total_ordering|runtime_checkable|unique)\s*(\(|#|$))/;

/** Whether the statement is a docstring that runs as a doctest, or that may become a help text or a part of a schema. */
export function isLiveDocstring(statement: SyntaxNode): boolean {
  const { type, children, parent } = statement;
  if (type !== 'expression_statement' || children[0]?.type !== 'string' || !parent) return false;
  if (/^\W*?>>>( |$)/m.test(statement.text)) return true;
  if (parent.children[0] !== statement) return false;
  if (parent.type === 'module') return /\b__doc__\b/.test(parent.text);
  const decorators = parent.parent?.parent?.children.filter((each) => each.type === 'decorator') ?? [];
  return decorators.some((decorator) => !IGNORES_DOCSTRING.test(decorator.text) && !isOfTestFramework(decorator));
}

function isOfTestFramework({ text, children }: SyntaxNode): boolean {
  return (
    testRules.frameworks.some(({ module }) => module && text.startsWith(`@${module}.`)) ||
    testRules.find('annotation', lastName(children[0]), 'providesFixture') !== undefined
  );
}
