// Chooses among the readings of a name that the lowering could not tell apart, by what the linker bound it to.
import { remember } from '../../../common/collections';
import { Bound, type Operation } from '../../../facts/flow/ir';
import type { GraphNode } from '../../../graph/graph';
import { SymbolFlag } from '../../../graph/model';
import { hasFlag, isMember } from '../../symbols/symbols';
import { isClass, isExtension, isField } from './relatives';

const holdsValue = ({ symbol: { kind } }: GraphNode): boolean =>
  kind === 'field' || kind === 'property' || kind === 'variable';

function boundOf(targets: readonly GraphNode[]): number {
  if (!targets.length) return Bound.Nothing;
  if (targets.some((each) => isClass(each) || each.symbol.kind === 'constructor')) return Bound.Class;
  const members = targets.filter((each) => isExtension(each) || (isMember(each) && !hasFlag(each, SymbolFlag.Static)));
  return (
    (!members.length ? Bound.Other : members.every(isField) ? Bound.Field : Bound.InstanceMember) |
    (targets.some(({ symbol }) => symbol.kind === 'method') ? Bound.Method : 0) |
    (targets.every(holdsValue) ? Bound.Property : 0) |
    (targets.some(isExtension) ? Bound.Extension : 0) |
    (targets.some((each) => isExtension(each) && isMember(each)) ? Bound.MemberExtension : 0)
  );
}

export class Readings {
  /** Null for an operation that does not hold. */
  private readonly chosen = new Map<Operation, Operation | null>();

  constructor(private readonly targetsAt: (at: number) => readonly GraphNode[]) {}

  holding(operations: readonly Operation[], conditions: ReadonlyMap<Operation, number>): readonly Operation[] {
    if (!operations.some((each) => conditions.has(each))) return operations;
    return operations.flatMap((each) => {
      const when = conditions.get(each);
      return when ? (remember(this.chosen, each, () => this.choose(each, when)) ?? []) : each;
    });
  }

  private choose(operation: Operation, when: number): Operation | null {
    const targets = this.targetsAt((operation as { at: number }).at);
    if (!(boundOf(targets) & when)) return null;
    const isAccess =
      !(when & ~(Bound.Field | Bound.Property)) && (operation.kind === 'load' || operation.kind === 'store');
    return isAccess ? { ...operation, name: targets[0]!.symbol.name } : operation;
  }
}
