// Test files, and the functions that a macro starts. Most of those are tests, as in `TEST(Cart, Sums) { … }`.
import { call, member, special, typed } from '../../../facts/expressions';
import { Flag } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import type { SyntaxNode } from '../../../syntax/node';
import { DESTRUCTOR, Special } from '../names';
import type { Extractor } from './extractor';
import type { Token } from './masking/tokens';
import { looksLikeMacro } from './masking/words';
import type { MaskedTree } from './parse';

const TEST_PATH =
  /(^|\/)((unit_?)?tests?|testing|testsuite)\/|(^|\/)((unit_?)?tests?([_-][^/]*)?|tst_[^/]*)\.\w+$|[_.-](unit)?tests?\.\w+$|[a-z]Tests?\.\w+$/;
const FRAMEWORK_HEADER =
  /^["<](gtest\/gtest|gmock\/gmock|(catch2\/)?catch\w*|(doctest\/)?doctest|boost\/test\/.*|cmocka|check|unity|criterion\/\w+)\.h(pp)?[">]$/;

/** GoogleTest and Criterion name a suite and a test. Where the suite is a class, the test is a method of it. */
const SUITE_AND_NAME = /^((GTEST_|TYPED_)?TEST(_[FP])?|Test)$/;
/** Catch2, doctest, Boost.Test and Check. */
const ONE_NAME =
  /^((CATCH_|DOCTEST_)?((TEMPLATE_(PRODUCT_|LIST_)?)?TEST_CASE\w*|SCENARIO\w*)|BOOST_(AUTO|FIXTURE|DATA)_TEST_CASE\w*|START_TEST)$/;
const FIXTURE_HOOKS = ['SetUp', 'TearDown', 'SetUpTestSuite', 'TearDownTestSuite', DESTRUCTOR];

export function isTestFile(path: string, { directives }: MaskedTree): boolean {
  return TEST_PATH.test(path) || directives.some(({ tokens }) => FRAMEWORK_HEADER.test(tokens[2]?.text ?? ''));
}

/** The parser saw `MACRO() { … }`, with the arguments hidden. */
export function defineByMacro(x: Extractor, node: SyntaxNode, macro: SyntaxNode, body: SyntaxNode): void {
  const { facts, preprocessor } = x;
  const tokens = preprocessor.hiddenBetween(macro.end, body.start);
  const test = testOf(macro.text, tokens);
  const isMacro = !!test || looksLikeMacro(macro.text);
  // A plain name is a function of old C, whose result is an `int`.
  const declaration = x.declare('function', isMacro ? '' : macro.text, Flag.Value | Flag.Method);
  const words = tokens.filter(({ kind }) => kind === 'word').slice(0, 2);
  const symbol = facts.define(declaration, {
    kind: test ? 'test' : 'function',
    name: test?.name ?? (isMacro ? `${macro.text}(${words.map(({ text }) => text).join()})` : macro.text),
    at: macro.start,
    span: x.declarations.spanOf(node),
    bodyStart: body.start,
    flags: !test && macro.text !== 'main' && (isMacro || tokens.length) ? SymbolFlag.ForLoader : 0,
  });
  facts.within(facts.localScope(), symbol, () => {
    x.declarations.takeTemplate(declaration);
    declaration.signature = {
      parameters: [facts.declare('parameter', '', Flag.Rest)],
      returns: undefined,
      guard: undefined,
    };
    x.referIfPresent('value', x.preprocessor.macroNamed(macro.text), macro.start);
    if (test) preprocessor.skipUpTo(body.start);
    let { self } = x.place;
    if (test?.fixture) {
      const { text, start } = test.fixture;
      const fixture = facts.plainName(text);
      self = special(Special.inside, special(Special.scope, fixture));
      x.referIfPresent('call', call(special(Special.classOf, typed(fixture)), 'implied'), start);
      for (const hook of FIXTURE_HOOKS) x.referIfPresent('call', call(member(self, hook), 'implied'), start);
      facts.scope = x.scopeSeeing(self);
    }
    x.at({ ...x.place, self }, () =>
      facts.within(facts.localScope(declaration), undefined, () => x.functions.body(body)),
    );
  });
}

function testOf(macro: string, tokens: readonly Token[]): { name: string; fixture?: Token } | undefined {
  const words = tokens.filter(({ kind }) => kind === 'word');
  const title = tokens.find(({ kind }) => kind === 'string')?.text.replace(/^[^"]*"|"$/g, '');
  if (SUITE_AND_NAME.test(macro) && words.length)
    return {
      name: words
        .slice(0, 2)
        .map(({ text }) => text)
        .join('.'),
      fixture: words.length > 1 ? words[0] : undefined,
    };
  if (!ONE_NAME.test(macro)) return undefined;
  const fixture = macro.startsWith('BOOST_FIXTURE')
    ? words[1]
    : /_(METHOD|FIXTURE)$/.test(macro)
      ? words[0]
      : undefined;
  return { name: title || words[0]?.text || macro, fixture };
}
