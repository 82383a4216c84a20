// What a change breaks between classes and their bases, where no use of a name shows it.
import type { Comparison } from '../../compare/comparison';
import type { FailingUse } from '../uses';
import { lostInterfaces } from './implied';
import { Lineages } from './lineage';
import { Orphans } from './orphans';
import { unimplementedMembers } from './unimplemented';

export function brokenInheritance(comparison: Comparison): FailingUse[] {
  const [old, now] = [new Lineages(comparison.before), new Lineages(comparison.after)];
  return [
    ...new Orphans(comparison, old, now).find(),
    ...unimplementedMembers(comparison, old, now),
    ...lostInterfaces(comparison, now),
  ];
}
