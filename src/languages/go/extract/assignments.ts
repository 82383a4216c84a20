// What a local variable holds, for the rules of frameworks (linker/literals.ts). Inference needs only its first value.
//
// A local is a constant until something assigns to it or takes its address. After `api = api.Group("/v1")`, the rest of the
// block sees a new variable of the same type. If the variable is older than the block, it may hold that one afterwards.
import { declared, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { ANY_USE } from '../names';

/** The values that can be a router, a client or a URL. */
const FOLLOWED = new Set<Expression['kind']>(['name', 'member', 'call', 'item', 'record', 'string', 'declared']);

export const isFollowed = ({ kind }: Expression): boolean => FOLLOWED.has(kind);

/** A literal without fields, as in `&Disk{}`. It holds nothing to follow, but its type must fit where it is put. */
export const isEmptyLiteral = (value: Expression): boolean => value.kind === 'typed' && value.type.kind === 'applied';

export class Assignments {
  /** The variables that the innermost block has declared or assigned, each with the older one that it stands for. */
  private inBlock = new Map<Declaration, Declaration | undefined>();
  /** For a variable that an assignment has made, the one that was declared. */
  private readonly originals = new Map<Declaration, Declaration>();

  constructor(private readonly x: Extractor) {}

  block(visit: () => void): void {
    const { facts } = this.x;
    const outer = this.inBlock;
    this.inBlock = new Map();
    facts.within(facts.scope, undefined, visit);
    this.inBlock = outer;
  }

  declare(name: string, value: Expression): Declaration {
    const variable = this.x.facts.declare('variable', name, ANY_USE | Flag.Constant);
    variable.value = value;
    this.inBlock.set(variable, undefined);
    return variable;
  }

  /** Notes that a local may get another value, and returns its declaration. */
  change(node: SyntaxNode | undefined): Declaration | undefined {
    const variable = node?.type === 'identifier' ? this.x.local(node.text) : undefined;
    if (variable) variable.flags &= ~Flag.Constant;
    return variable;
  }

  /** Notes that a field gets a value that is not followed. Even a test's counts, since it may change a request. */
  changeField(node: SyntaxNode, target: Expression): void {
    const { file, owner } = this.x.facts;
    if (target.kind === 'member') file.writes.push({ target, value: UNKNOWN_VALUE, at: node.start, from: owner });
  }

  assign(node: SyntaxNode, target: Expression, value: Expression): void {
    const { facts } = this.x;
    const old = this.change(node);
    // Most assignments are those of an error, which is a later result of its call.
    const isKept = isFollowed(value) && !(value.kind === 'item' && value.position > 0);
    if (!isKept || facts.file.isTest) this.changeField(node, target);
    if (isEmptyLiteral(value) && target.kind === 'member') facts.write(target, value, node.start);
    if (!isKept) return;
    if (!old) return target.kind === 'unknown' ? undefined : facts.write(target, value, node.start);
    const original = this.originals.get(old) ?? old;
    const older = this.inBlock.has(old) ? this.inBlock.get(old) : old;
    facts.scope = facts.localScope();
    const next = this.declare(old.name, declared(original));
    next.initializer = value;
    this.originals.set(next, original);
    this.inBlock.set(next, older);
    if (older) facts.write(declared(older), declared(next), node.start);
  }
}
