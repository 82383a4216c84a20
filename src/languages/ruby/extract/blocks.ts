import { wordSet } from '../../../common/words';
import { anyOf, declared, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Context, type Expression } from '../../../facts/facts';
import { descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { CLASS_BLOCKS } from '../macros';
import { ANY_USE, selfOf } from '../names';
import { ITERATORS } from '../standard-names';
import type { Extractor, Frame } from './extractor';
import { blockParametersOf } from './syntax';

/** The call that a block is given to. */
export interface Taker {
  name: string;
  /** Undefined if none is written. */
  receiver: Expression | undefined;
  args: readonly Expression[];
  context: Context | undefined;
}

const PASS_RECEIVER = wordSet('tap then yield_self');
const PASS_VALUES = wordSet('each_value transform_values transform_values!');
const REPLACE_SELF = wordSet('instance_eval instance_exec class_eval class_exec module_eval module_exec');
/** The other core methods whose block is certain to run on the `self` around it. */
const KEEP_SELF = wordSet(
  'times upto loop inject reduce fetch each_pair each_key each_cons each_slice synchronize sub gsub',
);
/** The parameter of a block that names none. */
const IMPLICIT_PARAMETER = /^(_[1-9]|it)$/;

/** Blocks and lambdas. */
export class Blocks {
  constructor(private readonly x: Extractor) {}

  of(block: SyntaxNode, taker: Taker): Expression {
    const { x } = this;
    const { facts } = x;
    const declaration = facts.declare('function', '', ANY_USE, facts.localScope());
    declaration.context = taker.context;
    const signature = (declaration.signature = { parameters: [], returns: undefined, guard: undefined });
    const results: Expression[] = [];
    const visit = (): void => {
      Object.assign(signature, { parameters: x.methods.parameters(blockParametersOf(block)) });
      this.giveValues(block, passedBy(taker));
      results.push(x.control.sequence(block.child('body')));
    };
    const isLambda = block.parent?.type === 'lambda' || taker.name === 'lambda';
    const { method } = x.frame;
    const frame: Partial<Frame> = { ...this.selfIn(taker), blockResults: results };
    if (isLambda && method) frame.method = { ...method, returns: results };
    x.assignments.forgetAssignedIn(block.all('body'));
    const shadowed = this.namesOf(block).map((name) => [name, facts.narrowings.of(facts.plainName(name))] as const);
    const inBlock = (): void => facts.within(facts.localScope(declaration), undefined, () => x.inFrame(frame, visit));
    facts.narrowings.maybe(() =>
      runsAtOnce(taker) ? facts.reassignments.inLoop(inBlock) : facts.reassignments.inFunction(inBlock),
    );
    for (const [name, value] of shadowed) facts.narrowings.replace(name, value);
    Object.assign(signature, { returns: anyOf(results) });
    return declared(declaration);
  }

  /** Whatever takes a block may run it on another object, as the methods of a DSL do. */
  private selfIn({ name, receiver }: Taker): Partial<Frame> {
    const { self, otherSelves, isBody, owner } = this.x.frame;
    if (REPLACE_SELF.has(name)) return receiver ? { self: receiver, otherSelves: [], isBody: false } : {};
    if (receiver && isCoreMethod(name)) return {};
    if (!isBody || !owner) return { otherSelves: otherSelves ?? [] };
    const instance = selfOf(owner, false);
    return receiver || CLASS_BLOCKS.test(name)
      ? { otherSelves: [instance] }
      : { self: instance, otherSelves: [self!], isBody: false };
  }

  /** Makes locals of the parameters whose values a core method is known to pass. */
  private giveValues(block: SyntaxNode, passed: readonly Expression[]): void {
    const { assignments, facts } = this.x;
    const written = blockParametersOf(block)?.children.filter(({ field }) => field !== 'locals');
    if (!written) {
      for (const name of this.namesOf(block))
        assignments.shadow(name, (/^(_1|it)$/.test(name) && passed[0]) || UNKNOWN_VALUE);
      return;
    }
    // One value is taken apart for several parameters.
    const [only] = passed.length === 1 && written.length > 1 ? passed : [];
    written.forEach((node, position) => {
      const value: Expression | undefined = only ? { kind: 'item', of: only, position } : passed[position];
      if (!value || (node.type !== 'identifier' && node.type !== 'destructured_parameter')) return;
      const [parameter] = facts.scope.names.get(node.text) ?? [];
      if (parameter && !(parameter.flags & Flag.Rest)) facts.scope.names.delete(node.text);
      assignments.shadowAll(node, value);
    });
  }

  /** The names that a block's parameters may have. */
  private namesOf(block: SyntaxNode): string[] {
    const parameters = blockParametersOf(block);
    if (parameters) return descendants(parameters, ({ type }) => type === 'identifier').map(({ text }) => text);
    if (!/\b(_[1-9]|it)\b/.test(block.text)) return [];
    const isInner = (node: SyntaxNode): boolean => node !== block && node.type.endsWith('block');
    const names = descendants(block, (node) => node.type === 'identifier' || isInner(node))
      .filter(({ field, text }) => field !== 'method' && IMPLICIT_PARAMETER.test(text))
      .map(({ text }) => text);
    return [...new Set(names)].filter((name) => !this.x.scopeOfLocal(name));
  }
}

const isCoreMethod = (name: string): boolean =>
  [ITERATORS, KEEP_SELF, PASS_RECEIVER, PASS_VALUES].some((names) => names.has(name));

/** Whether a block has ended when its call returns. Any other block may be kept, and see what is assigned later. */
function runsAtOnce({ name, receiver, context }: Taker): boolean {
  // A lambda has no context, and goes by the name of the call that it is an argument of.
  if (!context) return false;
  return receiver ? isCoreMethod(name) && !isLazy(receiver) : name === 'loop';
}

function isLazy(chain: Expression): boolean {
  if (chain.kind !== 'call' || chain.callee.kind !== 'member') return false;
  return chain.callee.name === 'lazy' || isLazy(chain.callee.object);
}

/** What a core method passes to its block. Empty if that is not known from the method's name. */
export function passedBy({ name, receiver, args: [first = UNKNOWN_VALUE] }: Taker): Expression[] {
  if (!receiver) return [];
  const element: Expression = { kind: 'element', of: receiver };
  const value: Expression = { kind: 'index', object: receiver, key: UNKNOWN_VALUE };
  if (PASS_RECEIVER.has(name)) return [receiver];
  if (PASS_VALUES.has(name)) return [value];
  if (name === 'each_pair') return [UNKNOWN_VALUE, value];
  if (name === 'each_with_index' || name === 'with_index') return [element, UNKNOWN_VALUE];
  if (name === 'each_with_object' || name === 'with_object') return [element, first];
  if (name === 'inject' || name === 'reduce') return [UNKNOWN_VALUE, element];
  return ITERATORS.has(name) ? [element] : [];
}
