// Listings: symbols that only name others, as a router names its procedures.
//
// Such a symbol is to its entries what a barrel file is to its exports. So where a rule says that it is one, its edge to
// each entry becomes an import by its file: still a place that an answer lists, and that a removal breaks, but not walked.
// The rule's own edges lead from the users of an entry to that entry.
import { compareText } from '../../common/order';
import { Explained } from '../../graph/explained';
import type { FileEdge, LinkedFile } from '../../graph/model';
import type { Row } from '../../graph/rows';

const isListing = ({ role, key }: Row): boolean => role === 'explains' && key === Explained.Listing;

/** Changes the file's edges as its rows say, and takes those rows out. */
export function applyListings(file: LinkedFile): void {
  const listings = file.rows?.filter(isListing);
  if (!listings?.length) return;
  file.rows = file.rows!.filter((row) => !isListing(row));
  const listed = new Set(listings.map(({ from, owner }) => `${from} ${owner}`));
  const isListed = ({ kind, from, to }: FileEdge): boolean => kind === 'references' && listed.has(`${from} ${to}`);
  const edges = file.edges.filter((edge) => !isListed(edge));
  const imported = new Set(edges.flatMap(({ kind, from, to }) => (kind === 'imports' && !from ? to : [])));
  const addImport = (to: string, sites: number[]): void => {
    if (!imported.has(to)) edges.push({ kind: 'imports', from: 0, to, confidence: 'exact', sites });
    imported.add(to);
  };
  for (const { to, sites } of file.edges.filter(isListed)) addImport(to, sites);
  // A member that nothing names reaches the object that holds it, so an entry that is written in place is named too.
  const owners = new Set(listings.map(({ owner }) => owner));
  for (const { id, line, column } of file.symbols) if (owners.has(id)) addImport(id, [line, column]);
  file.edges = edges.sort((a, b) => a.from - b.from || compareText(a.to, b.to) || compareText(a.kind, b.kind));
}
