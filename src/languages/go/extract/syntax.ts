import { unescaped } from '../../../facts/string-syntax';
import type { SyntaxNode } from '../../../syntax/node';

export const isTestFile = (path: string): boolean => /_test\.go$|(^|\/)testdata\//.test(path);

/** What `go test` and testify's suites do with a function or method of a test file. */
export function testRoleOf(name: string, isMethod: boolean): 'case' | 'hook' | undefined {
  if (isMethod) {
    if (/^((Set[uU]p|TearDown)(Suite|Test|SubTest)|(Before|After)Test)$/.test(name)) return 'hook';
    return /^Test(?!\p{Ll})/u.test(name) ? 'case' : undefined;
  }
  return name === 'TestMain' ? 'hook' : /^(Test|Benchmark|Example|Fuzz)(?!\p{Ll})/u.test(name) ? 'case' : undefined;
}

/** Methods that the standard library calls through its own interfaces. */
const RUN_UNNAMED =
  /^((Go)?String|Error|Unwrap|Is|As|Format|(Unm|M)arshal[A-Z]\w*|Gob(En|De)code|Scan|Value|ServeHTTP|RoundTrip|Read|Write|Close|Seek|Flush|Read(At|From)|Write(At|To|Header|String)|Len|Less|Swap|Push|Pop|LogValue)$/;

const TAKES_NOTHING = /^((Go)?String|Error|Unwrap|Value|Close|Flush|Len|Pop|LogValue)$/;

export function isRunUnnamed(method: string, parameters: SyntaxNode | undefined): boolean {
  return RUN_UNNAMED.test(method) && !(TAKES_NOTHING.test(method) && parameters?.children.length);
}

/** The name of a type, without `*`, its package and its type arguments. */
export function typeNameOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  switch (node?.type) {
    case 'type_identifier':
      return node;
    case 'qualified_type':
      return node.child('name');
    case 'generic_type':
    case 'pointer_type':
    case 'parenthesized_type':
      return typeNameOf(node.children[0]);
    default:
      return undefined;
  }
}

/** The text of a string literal, raw or not. */
export function stringOf({ type, text }: SyntaxNode): string {
  return type === 'raw_string_literal' ? text.slice(1, -1) : unescaped(text.slice(1, -1));
}

export function isInert({ type, parent }: SyntaxNode): boolean {
  if (type === ',' || type === '\n' || type === '\0' || type === 'empty_statement') return true;
  if (type === ';') return parent?.type !== 'for_clause';
  return (type === '(' || type === ')') && /^(parenthesized_expression|import_spec_list)$/.test(parent?.type ?? '');
}
