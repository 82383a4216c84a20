import { SymbolFlag } from '../../../graph/model';
import type { FactsBuilder } from '../../../facts/builder';
import type { SymbolFacts } from '../../../facts/facts';
import { maskMessage } from '../../../secrets/mask';
import type { SyntaxNode } from '../../../syntax/node';
import { testRules } from '../test-rules';
import { dottedName, isFunction, keyOf, stringOf } from './syntax';

const TEST_PATH = /(^|\/)(tests?|__tests__|__mocks__|specs?|e2e)\/|[._-](test|spec|test-d|cy)\.\w+$|(^|\/)test\.\w+$/;
const SUITES = new Set(['describe', 'fdescribe', 'xdescribe', 'suite', 'context']);
const CASES = new Set(['it', 'fit', 'xit', 'test', 'xtest', 'specify']);
const NOT_CASES = /^(before|after|extend$|use$|step$)/;
const MAX_TITLE_LENGTH = 200;

/**
 * Whether a file is a test: it has a name that runners look for, or it exports nothing and declares top-level tests.
 */
export function isTestFile(path: string, root: SyntaxNode): boolean {
  if (TEST_PATH.test(path)) return true;
  if (/(^|\/)(test-[^/]*|spec\.\w+)$/.test(path) && /['"]node:(test|assert)\b/.test(root.text)) return true;
  return !root.has('export_statement') && root.children.some(declaresTest);
}

function declaresTest(statement: SyntaxNode): boolean {
  const call = statement.type === 'expression_statement' ? statement.children[0] : undefined;
  if (call?.type !== 'call_expression') return false;
  const names = calleeNames(call);
  const [title, ...others] = call.child('arguments')?.children ?? [];
  if (isDenoTest(names)) return true;
  return /^(describe|it|test)$/.test(names[0] ?? '') && stringOf(title) !== undefined && others.some(isFunction);
}

const IN_SOURCE_CONDITIONS = testRules.frameworks.flatMap(({ inSourceCondition }) => inSourceCondition ?? []);
const hasInSourceCondition = (text = ''): boolean => IN_SOURCE_CONDITIONS.some((each) => text.includes(each));

/** Whether a file that is no test file may hold tests all the same. */
export const mayHoldInSourceTests = (text: string): boolean => hasInSourceCondition(text) || text.includes('Deno.test');

/** Whether a call in such a file is a test: one of the runtime's own, or one under a test framework's condition. */
export function isInSourceTest(call: SyntaxNode): boolean {
  for (let node = call.parent; node; node = node.parent)
    if (node.type === 'if_statement' && hasInSourceCondition(node.child('condition')?.text)) return true;
  return isDenoTest(calleeNames(call));
}

function calleeNames(call: SyntaxNode): string[] {
  let callee = call.child('function');
  // `it.each(rows)('…', body)`
  while (callee?.type === 'call_expression') callee = callee.child('function');
  return (callee && dottedName(callee)) ?? [];
}

const isDenoTest = ([first, second]: readonly string[]): boolean => first === 'Deno' && second === 'test';

/** Deno also takes the title from an object of options, or from the function's name. */
function denoTitle(args: readonly SyntaxNode[]): SyntaxNode | undefined {
  const [first] = args;
  const name =
    first?.type === 'object' ? first.children.find((each) => keyOf(each.child('key')) === 'name') : undefined;
  if (name) return name.child('value');
  return first?.type === 'object' || (first && isFunction(first)) ? args.find(isFunction)?.child('name') : first;
}

/** The title of `it('…', body)` or `describe('…', body)`, as nearly all test frameworks write them. */
function titleOf(names: readonly string[], args: readonly SyntaxNode[]): SyntaxNode | undefined {
  if (names.some((name) => NOT_CASES.test(name))) return undefined;
  if (isDenoTest(names)) return denoTitle(args);
  const hasBody = args.slice(1).some(isFunction);
  const isSubtest = names.length === 2 && names[1] === 'test' && hasBody;
  if (args.length < 2 || !(SUITES.has(names[0]!) || CASES.has(names[0]!) || isSubtest)) return undefined;
  return hasBody || stringOf(args[0]) !== undefined ? args[0] : undefined;
}

/** The symbol for a call that declares a test or a suite. */
export function testSymbolOf(call: SyntaxNode, facts: FactsBuilder): SymbolFacts | undefined {
  const names = calleeNames(call);
  const title = titleOf(names, call.child('arguments')?.children ?? []);
  if (!title) return undefined;
  const text = stringOf(title) ?? title.text.replace(/^`|`$/g, '');
  return facts.symbol({
    kind: names.some((name) => SUITES.has(name)) ? 'suite' : 'test',
    name: [...maskMessage(text).replace(/\s+/g, ' ').trim()].slice(0, MAX_TITLE_LENGTH).join('') || '(untitled)',
    at: title.start,
    span: call,
    bodyStart: title.end,
    flags: facts.file.isTest ? 0 : SymbolFlag.InTest,
  });
}
