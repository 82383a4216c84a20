// The variables that code gives to a template.
import type { Call, Expression } from '../../facts/facts';
import type { Reader, RowSite } from '../selectors';

/** Each name with a value that it may have. A name can occur more than once, and those that are not known are left out. */
export type Variables = [name: string, value: Expression][];

const MAX_DEPTH = 4;

/**
 * The entries of a record: those that are written in it, and those that the file stores in its variable or passes to its
 * `update`. A function stands for what it returns. Variables of other files are not followed.
 */
export function variablesIn(record: Expression, reader: Reader, depth = 0): Variables {
  const inner = (value: Expression | undefined): Variables =>
    value && depth < MAX_DEPTH ? variablesIn(value, reader, depth + 1) : [];
  switch (record.kind) {
    case 'record':
      return record.entries.flatMap(({ key, value }) =>
        key.kind === 'element' ? inner(key.of) : entriesNamedBy(key, value, reader),
      );
    case 'union':
      return record.options.flatMap(inner);
    case 'declared':
      return inner(record.declaration.signature?.returns);
    case 'call':
      // A record that is made by a call, such as `dict(a=1)`, or by a base class's method, has the call's keywords.
      return keywordsOf(record, reader, depth + 1);
    case 'name': {
      if (record.scope.file !== reader.inference.file) return [];
      const values = record.scope.names.get(record.name)?.map(({ value }) => value) ?? [];
      const isSame = (other: Expression): boolean =>
        other.kind === 'name' && other.name === record.name && other.scope === record.scope;
      return [...values.flatMap(inner), ...additionsTo(isSame, reader, depth + 1).flatMap(({ added }) => added ?? [])];
    }
    default:
      return [];
  }
}

export function keywordsOf({ args, labels }: Call, reader: Reader, depth = 0): Variables {
  if (depth > MAX_DEPTH) return [];
  return (labels ?? []).flatMap((label, index): Variables => {
    if (label === '**') return variablesIn(args[index]!, reader, depth);
    return label && label !== '*' ? [[label, args[index]!]] : [];
  });
}

interface Addition {
  site: RowSite;
  /** Undefined if the names are computed. */
  added: Variables | undefined;
}

/** The places where the file adds to a record, by `record[key] = value` or by `record.update(…)`. */
export function additionsTo(isRecord: (value: Expression) => boolean, reader: Reader, depth = 0): Addition[] {
  if (depth > MAX_DEPTH) return [];
  const { stores, references } = reader.inference.file;
  const additions: Addition[] = [];
  const add = (site: RowSite, added: Variables): unknown =>
    additions.push({ site, added: added.length ? added : undefined });
  for (const store of stores)
    if (store.key && isRecord(store.object)) add(store, entriesNamedBy(store.key, store.value, reader));
  for (const reference of references) {
    const call = reference.expression;
    if (call.kind !== 'call' || call.callee.kind !== 'member' || call.callee.name !== 'update') continue;
    if (!isRecord(call.callee.object)) continue;
    const first = call.labels?.[0] ? undefined : call.args[0];
    add(reference, [...(first ? variablesIn(first, reader, depth) : []), ...keywordsOf(call, reader, depth)]);
  }
  return additions;
}

function entriesNamedBy(key: Expression, value: Expression, { literals }: Reader): Variables {
  return literals.textsOf(key).flatMap((text): Variables => (text.includes(undefined) ? [] : [[text.join(''), value]]));
}
