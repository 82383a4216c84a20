// The rows of the channel `template`, which indexing/joins/templates.ts joins. The `key` column holds the details as JSON.
//
//   role      code                                  owner       target
//   serves    the file templates/cart.html          `template`  the file
//   serves    @register.filter def money(…)         `filter`    money
//   requests  render(request, "cart.html")          `template`
//   requests  {{ total|money }}                     `filter`
import type { FileFacts } from '../../facts/facts';
import { siteAt } from '../../facts/positions';
import type { JoinRow, Row } from '../../graph/rows';
import { HOLE } from '../keys';
import { withKey } from '../rows';
import type { RowSite } from '../selectors';

/** What code can give to templates under a name. A `library` is a module of tags and filters that a template loads. */
export const HELPER_KINDS = ['tag', 'filter', 'test', 'function', 'variable', 'library'] as const;
export type HelperKind = (typeof HELPER_KINDS)[number];

/** A `source` is a template whose text is in a string. It is only ever requested, and may use anything. */
export type TemplateKind = HelperKind | 'template' | 'source';

export interface Offer {
  kind: TemplateKind;
  /** A template has one for each template folder above it. `HOLE` is a name that is computed. */
  names: string[];
  project: string;
  /** The library that a template must load to use it. */
  library?: string;
  /** Its engine gives the templates of libraries a namespace, so no other name can be one of theirs. */
  isApartFromLibraries?: true;
}

export interface Demand {
  kind: TemplateKind;
  /** Alternatives, with `HOLE` for each part that is not known. */
  names: string[];
  project: string;
  /** The code fails if nothing has the name. */
  isRequired?: boolean;
  /** It is only a string that looks like the name of a template. */
  isGuess?: boolean;
  /** The string ends the path of a file whose folder is not known. It gives a gap and selects tests, but no edge. */
  isFilePath?: boolean;
  /** The template engine has a tag or filter of this name itself. */
  isBuiltIn?: boolean;
  /** The libraries that the template loads. Undefined if its engine has none. */
  libraries?: string[];
}

export function templateRow<Role extends 'serves' | 'requests'>(
  { lineStarts }: FileFacts,
  role: Role,
  { from, at }: RowSite,
  details: Role extends 'serves' ? Offer : Demand,
  target = '',
): Row {
  const owner = role === 'requests' && isComputed(details) ? COMPUTED : details.kind;
  const columns = { from: from.index, owner, key: JSON.stringify(details), target, targetKey: '', isStatic: false };
  return { channel: 'template', role, ...columns, ...siteAt(lineStarts, at) };
}

/** The `owner` of a request for which it is not known which template it means, if any. */
export const COMPUTED = 'computed';

function isComputed({ kind, names, isFilePath }: Demand): boolean {
  return !!isFilePath || kind === 'source' || (kind === 'template' && !names.every(hasKnownPart));
}

/** An extension or a slash alone says nothing about which template is meant. */
export function hasKnownPart(name: string): boolean {
  return !name.includes(HOLE) || /[\p{L}\p{N}]/u.test(name.replace(/\.\w+$/, ''));
}

export const offerOf = (row: JoinRow): JoinRow & Offer => withKey<Offer>(row);
export const demandOf = (row: JoinRow): JoinRow & Demand => withKey<Demand>(row);

/** Whether a name is one that `pattern`, which may have holes, can stand for. */
export function fitsHoles(name: string, pattern: string): boolean {
  const [first, ...rest] = pattern.split(HOLE) as [string, ...string[]];
  const last = rest.pop();
  if (last === undefined || !name.startsWith(first)) return name === pattern;
  let end = first.length;
  for (const part of rest) {
    const start = name.indexOf(part, end);
    if (start < 0) return false;
    end = start + part.length;
  }
  return name.endsWith(last) && end <= name.length - last.length;
}
