import { builtin, call, member, NO_VALUE, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Call, type Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { BLOCK, Operator } from '../names';
import { SAME_VALUE } from '../standard-names';
import { passedBy, type Taker } from './blocks';
import { makerOf } from './classes';
import type { Extractor } from './extractor';
import { argumentsOf, calleeOf, isConstant, keywordOf, textOf, textStartOf } from './syntax';

/** A call as it is written, whatever its syntax. */
export interface Written {
  node: SyntaxNode;
  name: string;
  at: number;
  /** Undefined if none is written. */
  receiver: Expression | undefined;
  args: readonly SyntaxNode[];
  block: SyntaxNode | undefined;
}

const SPREADS: Readonly<Record<string, string>> = {
  splat_argument: '*',
  forward_argument: '*',
  hash_splat_argument: '**',
  block_argument: BLOCK,
};

/** Calls, with or without a receiver, parentheses and a block. */
export class Calls {
  constructor(private readonly x: Extractor) {}

  /** Visits a call, a bare name that is no local, `super` or `yield`, and gives its value. */
  call(node: SyntaxNode): Expression {
    const { x } = this;
    if (node.type === 'yield') return this.yield(node);
    if (makerOf(node)) return x.classes.made(node);
    const isBare = node.type !== 'call';
    const [method, object] = isBare ? [node] : [node.child('method'), node.child('receiver')];
    const name = isBare ? node.text : calleeOf(node);
    const args = isBare ? [] : argumentsOf(node);
    const at = (method ?? node.child('arguments') ?? node).start;
    const written: Written = { node, name, at, receiver: undefined, args, block: node.child('block') };
    if (method?.type === 'super') return this.super(written);
    const declared = x.tests.call(written) ?? (object ? x.macros.onClass(written, object) : x.macros.call(written));
    if (declared) return declared;
    written.receiver = object && x.expressions.of(object);
    return x.reflection.call(written) ?? this.standard(written) ?? this.send(written);
  }

  /** Records the call of a method, and gives its value. */
  send(written: Written): Expression {
    const { x } = this;
    const { name, at, receiver } = written;
    const target = receiver ?? x.receiver();
    if (name === 'new' && target && (receiver || isClass(x.frame.self))) return this.construct(written, target);
    const made = x.facts.refer('call', call(receiver ? member(receiver, name) : x.ownMethod(name)), at);
    this.pass(made, written);
    if (receiver && SAME_VALUE.has(name)) return receiver;
    return name === 'class' && target ? special(Operator.classOf, target) : made;
  }

  /** The name of the call that a lambda is an argument of, by which `self` in it is chosen. */
  takerOfLambda(node: SyntaxNode): string {
    const list = node.parent?.type === 'pair' ? node.parent.parent : node.parent;
    if (list?.type !== 'argument_list') return 'scope';
    return list.parent?.type === 'call' ? calleeOf(list.parent) : '';
  }

  private construct(written: Written, target: Expression): Expression {
    const { facts } = this.x;
    const made = facts.refer('call', call(target, 'new'), written.at);
    this.pass(made, written);
    // Few classes replace `new` itself.
    facts.referFromTemplate('call', call(member(target, 'new'), 'implied'), written.at, 'optional');
    return made;
  }

  /** The functions of `Kernel` that load a file, raise or make a lambda. */
  private standard(written: Written): Expression | undefined {
    const { facts, blocks, expressions } = this.x;
    const { name, receiver, args, block } = written;
    const [first] = args;
    if (receiver) return undefined;
    if (block && (name === 'lambda' || name === 'proc'))
      return blocks.of(block, { name: this.takerOfLambda(written.node), receiver, args: [], context: undefined });
    if (name === 'raise' || name === 'fail') {
      // `raise Problem, text` constructs the class, although no call is written.
      const isClassName = isConstant(first) && /[a-z]/.test(first!.text);
      if (!isClassName) this.send(written);
      else {
        const made = call(
          expressions.of(first),
          'implied',
          args.slice(1).map((each) => expressions.of(each)),
        );
        facts.refer('call', made, (first!.child('name') ?? first!).start);
      }
      facts.narrowings.current = undefined;
      return NO_VALUE;
    }
    if (!first || !/^(require|require_relative|load)$/.test(name)) return undefined;
    const path = textOf(first);
    if (path === undefined) {
      if (name !== 'load')
        facts.blindSpot('dynamicImport', written.node, `\`${name}\` loads a file by a computed path`);
      return undefined;
    }
    if (name === 'load' && !path.endsWith('.rb')) return undefined;
    facts.refer('import', facts.module(name === 'require_relative' ? `./${path}` : path), textStartOf(first));
    return builtin('TrueClass');
  }

  private super(written: Written): Expression {
    const { facts, frame } = this.x;
    const { name = '', flags = 0, scope, signature } = frame.method?.declaration ?? {};
    const owner = scope?.owner;
    const isStatic = (flags & Flag.Static) !== 0;
    const made = call(owner ? member({ kind: 'super', owner, isStatic, after: undefined }, name) : UNKNOWN_VALUE);
    if (owner) facts.refer('call', made, written.at);
    if (!written.node.child('arguments')) {
      // A bare `super` passes the method's own arguments on.
      const parameters = signature?.parameters.filter((each) => each.name) ?? [];
      made.form = 'implied';
      made.args = parameters.map((each) => facts.name(each.name));
      made.labels = parameters.map((each) => {
        if (each.flags & (Flag.Rest | Flag.KeywordRest)) return each.flags & Flag.Rest ? '*' : '**';
        return each.flags & Flag.KeywordOnly ? each.name : '';
      });
    }
    this.pass(made, written);
    return made;
  }

  private yield(node: SyntaxNode): Expression {
    const { facts, frame, expressions } = this.x;
    const args = (node.children[0]?.children ?? []).map((each) =>
      each.type === 'pair' ? expressions.record([each]) : expressions.of(each),
    );
    frame.method?.yields.push(args);
    facts.callsValue(node.start);
    facts.reassignments.noteCall();
    return UNKNOWN_VALUE;
  }

  /** Adds the arguments and the block to a call. Pairs whose keys are not symbols make one hash. */
  pass(made: Call, { name, receiver, args, block }: Written): void {
    const { expressions, blocks } = this.x;
    const labels = made.labels ?? [];
    const offsets = labels.map(() => 0);
    const add = (label: string, { start }: SyntaxNode, value: Expression): void => {
      made.args.push(value);
      labels.push(label);
      offsets.push(start);
    };
    const taker = (): Taker => {
      const context = { kind: 'argument', call: made, position: made.args.length } as const;
      return { name, receiver, args: made.args, context };
    };
    const entries = args.filter((each) => each.type === 'pair' && keywordOf(each) === undefined);
    for (const node of args) {
      const [keyword, spread] = [keywordOf(node), SPREADS[node.type]];
      if (keyword !== undefined) add(keyword, node, expressions.pairValue(node));
      else if (node === entries[0]) add('', node, expressions.record(entries));
      else if (spread === BLOCK) add(spread, node, this.blockArgument(node.children[0], taker()));
      else if (spread) add(spread, node, expressions.of(node.children[0]));
      else if (node.type !== 'pair') add('', node, expressions.of(node));
    }
    if (block) add(BLOCK, block, blocks.of(block, taker()));
    this.x.facts.reassignments.noteCall();
    if (labels.some(Boolean)) [made.labels, made.at] = [labels, offsets];
  }

  /** `&:total` calls `total` on what the block is passed. It stands for a block that gives the result. */
  private blockArgument(node: SyntaxNode | undefined, taker: Taker): Expression {
    const { facts, expressions } = this.x;
    const name = textOf(node);
    if (name === undefined) return expressions.of(node);
    const [receiver = UNKNOWN_VALUE] = passedBy(taker);
    const block = facts.declare('function', '', Flag.Value, facts.localScope());
    const returns = facts.refer('call', call(member(receiver, name), 'implied'), textStartOf(node!));
    block.signature = { parameters: [], returns, guard: undefined };
    return { kind: 'declared', declaration: block };
  }
}

const isClass = (self: Expression | undefined): boolean => self?.kind === 'self' && self.isStatic;
