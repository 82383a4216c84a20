// The tests of PHPUnit, which are methods, and those of Pest, which are calls.
import { member } from '../../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression, type SymbolFacts } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { SymbolFlag } from '../../../graph/model';
import { maskMessage } from '../../../secrets/mask';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { dotted, Hidden, Provided } from '../names';
import { tagsNamed, type Doc } from './doc-comments';
import type { Extractor } from './extractor';
import { argumentsOf, functionCalledBy, textOf } from './syntax';

/** A folder `Test` is left out, since libraries ship their helpers for other projects' tests in one. */
const TEST_FOLDER = /(?:^|\/)(?:tests?|Tests)\//;
const HOOK = /^(?:setUp(?:BeforeClass)?|tearDown(?:AfterClass)?|assert(?:Pre|Post)Conditions|onNotSuccessfulTest)$/i;
const HOOK_MARK = /^(?:(?:before|after)(?:Class)?|(?:pre|post)Condition)$/i;
const PEST_CASE = /^(?:test|it|arch|todo)$/;
const MAX_TITLE_LENGTH = 200;

/** Outside the folders for tests, a name such as `SpeedTest.php` is not enough. */
export function isTestFile(path: string, root: SyntaxNode): boolean {
  if (TEST_FOLDER.test(path)) return true;
  const isTest = (node: SyntaxNode): boolean =>
    /Test(?:Case|Base)?$/.test(codeOf(node.find('base_clause'))) || pestCallIn(node) !== undefined;
  return path.endsWith('Test.php') && root.children.some(isTest);
}

/** Marks a method that is a test or a hook, and returns whether it is one. */
export function markTestMethod(x: Extractor, method: Declaration, attributes: readonly string[], doc: Doc): boolean {
  if (!x.facts.file.isTest) return false;
  const symbol = method.symbol!;
  const marks = [...attributes, ...doc.map(({ name }) => name)];
  if (HOOK.test(method.name) || marks.some((mark) => HOOK_MARK.test(mark))) {
    symbol.flags |= SymbolFlag.TestHook;
    return true;
  }
  const { declaration: owner, parent, isTrait } = x.enclosing!;
  const isMarked = method.name.startsWith('test') || marks.some((mark) => /^[Tt]est$/.test(mark));
  if (!isMarked || method.flags & (Flag.Private | Flag.Protected) || !owner.name || !(parent || isTrait)) return false;
  symbol.kind = 'test';
  referToPrerequisites(x, method, doc);
  return true;
}

/** A test names its data providers, and the tests that it depends on, in attributes or in tags. */
function referToPrerequisites({ facts, enclosing, namespaces }: Extractor, test: Declaration, doc: Doc): void {
  const own: Expression = { kind: 'self', owner: enclosing!.declaration, isStatic: true };
  for (const { callee, args } of test.annotations?.map(({ call }) => call) ?? []) {
    const name = args.find(isPlainString);
    if (name && callee.kind === 'name' && /^(?:DataProvider|Depends)(?!OnClass)/.test(callee.name))
      facts.referToMethod(member(args[0] === name ? own : args[0]!, name.text), name.at + 1);
  }
  for (const tag of tagsNamed(doc, /^(?:dataProvider|depends)$/)) {
    const [whole = '', holder, name] = /^\s+(?:!?(?:shallowClone|clone)\s+)?(?:([\w\\]+)::)?(\w+)/.exec(tag.text) ?? [];
    if (!name || name === 'class') continue;
    const at = tag.at + tag.name.length + whole.length - name.length;
    facts.referToMethod(member(holder ? namespaces.named(dotted(holder)) : own, name), at);
  }
}

/** The call that starts a statement such as `it('adds', …)->with($rows)`. */
function pestCallIn(statement: SyntaxNode): SyntaxNode | undefined {
  let call = statement.type === 'expression_statement' ? statement.children[0] : undefined;
  while (call?.child('object')) call = call.child('object');
  const name = functionCalledBy(call) ?? '';
  return (PEST_CASE.test(name) || name === 'describe') && (name === 'arch' || argumentsOf(call!).length)
    ? call
    : undefined;
}

/** The symbol for a statement that declares a test or a suite of Pest. */
export function pestSymbolOf({ facts, enclosing }: Extractor, statement: SyntaxNode): SymbolFacts | undefined {
  const mayDeclare = facts.file.isTest && !enclosing && (facts.owner.kind === 'file' || facts.owner.kind === 'suite');
  const call = mayDeclare ? pestCallIn(statement) : undefined;
  if (!call) return undefined;
  const title = argumentsOf(call)[0] ?? call;
  const text = maskMessage(textOf(title) ?? title.text).replace(/\s+/g, ' ');
  return facts.symbol({
    kind: functionCalledBy(call) === 'describe' ? 'suite' : 'test',
    name: [...text.trim()].slice(0, MAX_TITLE_LENGTH).join('') || '(untitled)',
    at: title.start,
    span: statement,
    bodyStart: title.end,
  });
}

/** Notes the classes and traits of `uses(…)` and `pest()->extend(…)->use(…)`, whose members `$this` has in a test. */
export function noteTestCase({ facts }: Extractor, { callee, args }: Call): void {
  if (!facts.file.isTest || !('name' in callee) || !/^(?:uses?|extends?)$/.test(callee.name)) return;
  if (facts.owner.kind !== 'file' && facts.owner.kind !== 'suite') return;
  for (const type of args.filter(({ kind }) => kind === 'name'))
    facts.declare('typeAlias', Hidden.testCase, Flag.Type, facts.file.scope).type = type;
  if (facts.file.symbols[0]!.name === 'Pest.php') facts.file.provides.push(Provided.pestSetUp);
}
