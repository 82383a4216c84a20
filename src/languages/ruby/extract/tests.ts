// RSpec and Minitest. A group of examples is a class, as it is when it runs: a nested group extends the one around it,
// `let` and `subject` define its methods, and an example runs on an instance. Shared examples are a module.
import { wordSet } from '../../../common/words';
import { call, declared, NO_VALUE, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type SymbolFacts } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import { maskMessage } from '../../../secrets/mask';
import type { SyntaxNode, SyntaxTree } from '../../../syntax/node';
import { ANY_USE, EXAMPLE_HELPERS, Hidden, Provided, selfOf, sharedGroupName } from '../names';
import type { Written } from './calls';
import { bodyOf } from './classes';
import type { Extractor } from './extractor';
import type { Method } from './methods';
import { constantPathOf, isConstant, spanOf, textOf, textStartOf } from './syntax';

const TEST_FOLDER = /(^|\/)(spec|tests?|features\/(step_definitions|support))\//;
const TEST_NAME = /(_(spec|test)|(^|\/)test_[^/]*)\.rb$/;
const DECLARES_TESTS = /^\s*(RSpec\.describe|describe|class\s.*<\s*\S*Test\w*)\b/m;

const GROUPS = wordSet('describe context feature fdescribe fcontext xdescribe xcontext');
const SHARED_GROUPS = wordSet('shared_examples shared_examples_for shared_context');
const USES_SHARED = wordSet('it_behaves_like it_should_behave_like include_examples include_context');
const EXAMPLES = wordSet('it specify example scenario its fit xit xspecify xscenario test should');
const HOOKS = wordSet('before after around background setup teardown prepend_before append_after');
const HOOK_METHODS = /^(before_|after_)?(setup|teardown)$/;
const LETS = /^(let|given|subject|let_it_be)!?$/;
const MAX_TITLE_LENGTH = 200;
/** The API path of the class that each group extends. */
const EXAMPLE_GROUP = 'RSpec.Core.ExampleGroup';

/** A library may have a folder `test` or a class such as `LoadTest` of its own, so below `lib` and `app` a name is not enough. */
export function isTestFile(path: string, { text }: SyntaxTree): boolean {
  const folder = TEST_FOLDER.exec(path);
  const isInProduct = /(^|\/)(lib|app)\//.test(path.slice(0, folder ? folder.index + 1 : undefined));
  return isInProduct || !folder ? TEST_NAME.test(path) && DECLARES_TESTS.test(text) : true;
}

export class Tests {
  private readonly groups = new Set<Declaration>();
  private helpers: Declaration | undefined;

  constructor(private readonly x: Extractor) {}

  /** What Minitest does with a method of this name. */
  roleOf(name: string): Partial<Method> {
    const { facts, frame } = this.x;
    if (!facts.file.isTest || !frame.owner) return {};
    if (name.startsWith('test_') && !frame.visibility && !this.groups.has(frame.owner)) return { kind: 'test' };
    return HOOK_METHODS.test(name) ? { symbolFlags: SymbolFlag.TestHook } : {};
  }

  /** Gives undefined if the call is none of a test framework's. */
  call(written: Written): Expression | undefined {
    const { facts, frame } = this.x;
    const { node, name, block, args } = written;
    if (!facts.file.isTest) return undefined;
    const receiver = node.child('receiver');
    if (receiver && !/^(::)?RSpec$/.test(receiver.text)) return this.configure(written, receiver);
    const { owner } = frame;
    if (block && GROUPS.has(name) && (frame.isBody || !frame.self)) this.group(written, block);
    else if (block && SHARED_GROUPS.has(name) && args[0]) this.sharedGroup(written, block);
    else if (!owner || !frame.isBody) return undefined;
    else if (USES_SHARED.has(name) && args[0]) this.useShared(written, owner);
    else if (block && LETS.test(name)) this.let(written, block);
    else if (block && EXAMPLES.has(name)) this.onInstance(written, block, owner, this.symbol('test', written));
    else if (block && HOOKS.has(name)) this.onInstance(written, block, owner, this.hook(written));
    else return undefined;
    return NO_VALUE;
  }

  private group(written: Written, block: SyntaxNode): void {
    const { x } = this;
    const outer = x.frame.owner;
    const group = x.classes.anonymous(false);
    this.attach(group, this.symbol('suite', written));
    if (outer) x.classes.extend(group, declared(outer));
    else this.inheritFromRunner(group);
    this.inGroup(group, written, block);
  }

  private sharedGroup(written: Written, block: SyntaxNode): void {
    const { facts } = this.x;
    const name = sharedGroupName(titleOf(written.args[0]));
    const group = facts.declare('class', `::${name}`, ANY_USE | Flag.Interface, facts.file.scope);
    facts.membersOf(group, facts.file.scope);
    facts.file.provides.push(Provided.constant(name));
    // It is no suite, since a runner finds nothing to run in it alone.
    this.attach(group, this.symbol('class', written));
    this.inheritFromRunner(group);
    this.inGroup(group, written, block);
  }

  private useShared(written: Written, owner: Declaration): void {
    const { x } = this;
    const [title, ...others] = written.args;
    const shared = x.topLevel(sharedGroupName(titleOf(title)));
    x.facts.referFromTemplate('extends', shared, title!.start, 'optional');
    x.classes.mix(owner, 'include', shared);
    for (const each of others) x.expressions.of(each.child('value') ?? each);
    x.facts.within(x.facts.localScope(), undefined, () => x.control.sequence(written.block?.child('body')));
  }

  private inheritFromRunner(group: Declaration): void {
    const { x } = this;
    x.classes.extend(group, x.facts.module(EXAMPLE_GROUP));
    x.hide(group, Hidden.include, x.topLevel(EXAMPLE_HELPERS));
  }

  private inGroup(group: Declaration, { args }: Written, block: SyntaxNode): void {
    const { x } = this;
    const { facts } = x;
    this.groups.add(group);
    facts.within(facts.localScope(), group.symbol, () => {
      const [described] = args.map((each) => (textOf(each) === undefined ? this.argument(each) : UNKNOWN_VALUE));
      if (described && isConstant(args[0])) this.describe(group, described);
      x.methods.parameters(block.child('parameters'));
      const frame = { ...bodyOf(group), otherSelves: undefined, visibility: 0 };
      facts.narrowings.maybe(() => x.inFrame(frame, () => x.control.sequence(block.child('body'))));
    });
  }

  /** `described_class` gives the class, and `subject` an instance of it. Neither is written, so neither has a symbol. */
  private describe(group: Declaration, type: Expression): void {
    const methods: [string, number, Expression][] = [
      ['described_class', 0, type],
      ['described_class', Flag.Static, type],
      ['subject', 0, call(type, 'new')],
    ];
    for (const [name, flags, returns] of methods) {
      const method = this.x.facts.declare('function', name, ANY_USE | flags, group.members);
      method.signature = { parameters: [], returns, guard: undefined };
    }
  }

  private let({ node, name: macro, args: [first], at }: Written, block: SyntaxNode): void {
    const { methods, facts, frame } = this.x;
    const name = textOf(first) ?? 'subject';
    const { members } = frame.owner!;
    const isSubject = macro.startsWith('subject');
    if (isSubject || name === 'subject') members!.names.delete('subject');
    const symbolFlags = macro.endsWith('!') ? SymbolFlag.TestHook : 0;
    const written = { name, at: first ? textStartOf(first) : at, span: spanOf(node), bodyStart: block.start };
    const method = methods.fromBlock({ ...written, symbolFlags, isStatic: false }, block);
    if (isSubject && name !== 'subject') facts.alias('subject', declared(method), members);
  }

  private onInstance({ args }: Written, block: SyntaxNode, owner: Declaration, symbol: SymbolFacts): void {
    const { x } = this;
    const { facts } = x;
    const frame = { self: selfOf(owner, false), isBody: false, otherSelves: undefined, blockResults: undefined };
    facts.narrowings.closure(facts.narrowings.current, () =>
      facts.within(facts.localScope(), symbol, () => {
        for (const each of args) if (textOf(each) === undefined) this.argument(each);
        x.inFrame(frame, () => {
          x.methods.parameters(block.child('parameters'));
          x.control.sequence(block.child('body'));
        });
      }),
    );
  }

  /** `config.include Helpers` in `RSpec.configure` gives every group those methods. */
  private configure({ node, name, args: [module] }: Written, receiver: SyntaxNode): Expression | undefined {
    const { x } = this;
    if ((name !== 'include' && name !== 'extend') || !isConstant(module) || receiver.type !== 'identifier')
      return undefined;
    let outer = node.parent;
    while (outer && !(outer.type === 'call' && /^(::)?RSpec$/.test(constantPathOf(outer.child('receiver')) ?? '')))
      outer = outer.parent;
    if (!outer) return undefined;
    if (!this.helpers) {
      this.helpers = x.facts.declare('class', `::${EXAMPLE_HELPERS}`, ANY_USE | Flag.Interface, x.facts.file.scope);
      x.facts.membersOf(this.helpers, x.facts.file.scope);
      x.facts.file.provides.push(Provided.constant(EXAMPLE_HELPERS));
    }
    x.hide(this.helpers, name === 'include' ? Hidden.include : Hidden.lends, x.expressions.of(module));
    return NO_VALUE;
  }

  private argument(node: SyntaxNode): Expression {
    return node.type === 'pair' ? this.x.expressions.key(node.child('value')) : this.x.expressions.of(node);
  }

  private attach(group: Declaration, symbol: SymbolFacts): void {
    group.symbol = symbol;
    symbol.declarations.push(group);
  }

  private hook({ node, name, at, block }: Written): SymbolFacts {
    const span = spanOf(node);
    return this.x.facts.symbol({ kind: 'method', name, at, span, bodyStart: block!.start, flags: SymbolFlag.TestHook });
  }

  private symbol(kind: 'test' | 'suite' | 'class', { node, args: [title], at, block }: Written): SymbolFacts {
    const text = title?.type === 'pair' ? '' : maskMessage(titleOf(title)).replace(/\s+/g, ' ').trim();
    const name = [...text].slice(0, MAX_TITLE_LENGTH).join('') || '(untitled)';
    return this.x.facts.symbol({ kind, name, at: title?.start ?? at, span: spanOf(node), bodyStart: block!.start });
  }
}

const titleOf = (node: SyntaxNode | undefined): string => textOf(node) ?? node?.text.replace(/^"|"$/g, '') ?? '';
