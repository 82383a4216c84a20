// The fields `each`, `when`, `unless` and `containing`, which say how often a rule holds at a site that triggers it.
import type { Expression } from '../facts/facts';
import { SymbolFlag } from '../graph/model';
import { callsWorkspace } from './declarations';
import { fitsPattern } from './patterns';
import type { Rule } from './schema';
import type { Match, Reader } from './selectors';

type Condition = NonNullable<Rule['when']>;

/** The matches for which the rule's actions are taken: one for each item of `each` that meets the conditions. */
export function matchesThatHold(match: Match, reader: Reader): Match[] {
  const { each, when, unless, containing } = match.rule;
  const { project, file } = reader.inference;
  if (containing && !project.text(file.path)?.includes(containing)) return [];
  const isMet = ({ value, is }: Condition, inner: Match): boolean =>
    reader
      .select(value, inner)
      .some((found) => !is || fitsPattern([...descriptionsOf(found, reader), ...namesOf(found)], is));
  const all = each ? reader.selectItems(each, match).map((item) => ({ ...match, item })) : [match];
  return all.filter((inner) => (!when || isMet(when, inner)) && !(unless && isMet(unless, inner)));
}

const namesOf = (value: Expression): string[] =>
  value.kind === 'name' || value.kind === 'member' ? [`(named ${value.name})`] : [];

/** All that a condition can say a value is. */
function descriptionsOf(value: Expression, reader: Reader): readonly string[] {
  const truth = truthOf(value);
  if (truth !== undefined) return [String(truth)];
  const { rules } = reader.inference;
  const meant = value.kind === 'special' ? rules.types.standsFor?.(value.operator, value.operands)[0] : value;
  if (meant?.kind === 'self') return ['(self)', ...reader.paths.of(value)];
  if (value.kind === 'call' && callsWorkspace(value, reader.inference))
    return ['(ours)', ...descriptionsOfValue(value, reader)];
  return descriptionsOfValue(value, reader);
}

function descriptionsOfValue(value: Expression, reader: Reader): readonly string[] {
  if (reader.isText(value))
    return [
      '(text)',
      ...reader.literals.textsOf(value).flatMap((text) => (text.includes(undefined) ? [] : text.join(''))),
    ];
  if (value.kind === 'declared' && (value.declaration.symbol?.flags ?? 0) & SymbolFlag.Abstract)
    return ['(abstract)', ...reader.paths.of(value)];
  if (reader.isRecord(value)) return ['(record)'];
  return reader.inference.values.of(value).kind === 'function' ? ['(function)'] : reader.paths.of(value);
}

/** Undefined unless the value is written as true or false. */
export function truthOf(value: Expression): boolean | undefined {
  return value.kind === 'builtin' && value.truth ? value.truth === 'true' : undefined;
}
