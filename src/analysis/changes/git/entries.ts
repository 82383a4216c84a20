/** One version of a path in git's objects. */
export interface Entry {
  mode: string;
  oid: string;
}

export const SUBMODULE_MODE = '160000';
export const LINK_MODE = '120000';

/** Git writes a mode of zeros for a side that lacks the path. */
export function entryOf(mode: string | undefined, oid: string | undefined): Entry | undefined {
  return mode && oid && Number(mode) ? { mode, oid } : undefined;
}

export function isFile({ mode }: Entry): boolean {
  return mode !== SUBMODULE_MODE && mode !== LINK_MODE;
}

export function abbreviate(oid: string): string {
  return oid.slice(0, 10);
}
