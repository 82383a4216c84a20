// The names after a dot in a selector that read no entry, but work a value out of the one before them.
//
//   eachEntry     each entry of a record, with a `key` and a `value`
//   eachPair      the same, once for each item where a value is a list
//   eachValue     each value of a record
//   firstWord     a text up to its first white space, as the name in a command's signature is
//   camelCase     a text, or the name of a declaration, as `viewAny`
//   returnedValue, firstParameterType, eachAnnotation    those of a function
import { inferred, UNKNOWN_VALUE } from '../../facts/expressions';
import type { Declaration, Expression, RecordEntry } from '../../facts/facts';
import { namedEntry, recordLiteral } from '../../facts/literals';
import { Entry } from '../../linker/tracking/outline';
import { resultOf } from '../declarations';
import type { Reader } from './index';

type Derivation = (value: Expression, reader: Reader) => readonly Expression[];

const asText = (text: string): Expression => ({ kind: 'text', text });

const asRecord = ({ key, value }: RecordEntry): Expression =>
  recordLiteral([namedEntry('key', key), namedEntry('value', value)], UNKNOWN_VALUE);

/** A list that the language takes for a callable is one item. */
const itemsWithin = (value: Expression): Expression[] =>
  value.kind === 'list' && inferred(value).kind !== 'special' ? value.items.flatMap(itemsWithin) : [value];

function ofDeclaration(
  read: (declaration: Declaration, reader: Reader) => Expression | Expression[] | undefined,
): Derivation {
  return (value, reader) => {
    if (value.kind !== 'declared') return [];
    reader.inference.project.read(value.declaration.scope.file, Entry.contents);
    return [read(value.declaration, reader) ?? []].flat();
  };
}

export const DERIVATIONS = new Map<string, Derivation>([
  ['eachEntry', (value, { literals }) => literals.entriesOf(value).map(asRecord)],
  [
    'eachPair',
    (record, { literals }) =>
      literals
        .entriesOf(record)
        .flatMap(({ key, value }) => itemsWithin(value).map((item) => asRecord({ key, value: item }))),
  ],
  ['eachValue', (record, { literals }) => literals.entriesOf(record).map(({ value }) => value)],
  [
    'firstWord',
    (value, { literals }) =>
      literals.textsOf(value).flatMap(([start = '', ...rest]) => {
        const [, word, end] = /^\s*(\S+)(\s?)/.exec(start) ?? [];
        return word && (end || !rest.length) ? asText(word) : [];
      }),
  ],
  [
    'camelCase',
    (value, { literals }) =>
      (value.kind === 'declared' ? [[value.declaration.name]] : literals.textsOf(value)).flatMap(([text, ...rest]) =>
        text && !rest.length ? asText(text.replace(/[-_ ]+(\w)/g, (_, first: string) => first.toUpperCase())) : [],
      ),
  ],
  ['returnedValue', ofDeclaration((declaration, { inference }) => resultOf(declaration, inference))],
  ['firstParameterType', ofDeclaration(({ signature }) => signature?.parameters[0]?.type)],
  ['eachAnnotation', ofDeclaration(({ annotations }) => annotations?.map(({ call }) => call))],
]);
