// The trigger `record`: an object literal or dictionary that has certain fields, wherever it is written.
//
// Frameworks collect such records through lists, functions and settings, which cannot all be followed. A record with the
// fields `provide` and `useFactory`, in a project that has the framework, is taken to reach it.
import { UNKNOWN_VALUE } from '../../facts/expressions';
import type { Expression } from '../../facts/facts';
import type { Match, Reader, RowSite } from '../selectors';

/** Each match has the record as `item`. Its site is the value of the rule's first field if that is a string, or else the record. */
export function recordMatches({ inference, model }: Reader): [Match, RowSite][] {
  return model.records.flatMap((rule) =>
    inference.file.records
      .filter(({ value }) => rule.record.every((field) => writtenIn(value, field)))
      .map(({ value: item, from, at }): [Match, RowSite] => {
        const first = writtenIn(item, rule.record[0]!)!;
        return [
          { rule, item },
          { from, at: first.kind === 'string' ? first.at : at },
        ];
      }),
  );
}

/** The value of a field that the record itself spells out. */
function writtenIn(record: Expression, field: string): Expression | undefined {
  if (record.kind === 'record')
    return record.entries.find(({ key }) => key.kind === 'string' && key.text === field)?.value;
  const member = record.kind === 'declared' ? record.declaration.members?.names.get(field)?.[0] : undefined;
  return member && (member.value ?? UNKNOWN_VALUE);
}
