import type { FactsBuilder } from '../core/builder';
import type { SymbolFacts } from '../core/facts';
import type { SyntaxNode } from '../syntax/node';
import { dottedName, isFunction, stringOf } from './syntax';

const SUITES = new Set(['describe', 'fdescribe', 'xdescribe', 'suite', 'context']);
const CASES = new Set(['it', 'fit', 'xit', 'test', 'xtest', 'specify']);
const NOT_CASES = /^(before|after|extend$|use$|step$)/;
const MAX_TITLE_LENGTH = 200;

/** The symbol for `it('…', body)` or `describe('…', body)`, as mocha, jest, vitest and node:test write them. */
export function testSymbolOf(call: SyntaxNode, facts: FactsBuilder): SymbolFacts | undefined {
  const args = call.child('arguments')?.children;
  if (!args || args.length < 2) return undefined;
  let callee = call.child('function');
  // `it.each(rows)('…', body)`
  while (callee?.type === 'call_expression') callee = callee.child('function');
  const names = (callee && dottedName(callee)) ?? [];
  const title = args[0]!;
  const body = args.find((each) => each !== title && isFunction(each));
  const isSubtest = names.length === 2 && names[1] === 'test' && body !== undefined;
  if (!(SUITES.has(names[0]!) || CASES.has(names[0]!) || isSubtest) || names.some((name) => NOT_CASES.test(name)))
    return undefined;
  if (!body && stringOf(title) === undefined) return undefined;

  const text = stringOf(title) ?? title.text.replace(/^`|`$/g, '');
  return facts.symbol({
    kind: names.some((name) => SUITES.has(name)) ? 'suite' : 'test',
    name: [...text.replace(/\s+/g, ' ').trim()].slice(0, MAX_TITLE_LENGTH).join('') || '(untitled)',
    at: title.start,
    span: call,
    bodyStart: title.end,
  });
}
