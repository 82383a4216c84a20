import type { Range } from '../ranges';

/** A key that has a value. A list is one value. */
export interface Entry {
  /** With the keys around it, joined by dots. */
  key: string;
  /** The offset of its own part of the key. */
  start: number;
  keyEnd: number;
  end: number;
  /** In a form that is the same however it is written. */
  value: string;
  /** The value may hold further keys. */
  isSection: boolean;
  /** Where a file has several documents, what decides whether this one applies: its position and its profile. */
  condition: string;
}

export interface SettingsFile {
  entries: Entry[];
  comments: Range[];
  errors: Range[];
}

const ACTIVATION = /^spring\.(?:config\.activate\..*|profiles)$/;

/** Puts the documents of one file together. */
export function withConditions(documents: readonly Omit<Entry, 'condition'>[][]): Entry[] {
  return documents
    .filter(({ length }) => length)
    .flatMap((entries, position) => {
      const profiles = entries.filter(({ key }) => ACTIVATION.test(key)).map(({ value }) => value);
      const condition = profiles.length ? profiles.join() : String(position);
      return entries.map((entry) => ({ ...entry, condition }));
    });
}
