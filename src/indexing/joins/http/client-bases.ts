// Puts the base address of a request's client before its URL. The two are often written in different files.
import { groupBy } from '../../../common/collections';
import { HOLE } from '../../../frameworks/keys';
import { baseOfClients, type DetailedRow } from '../../../frameworks/rows';

type Request = DetailedRow<'requests'>;

/** @param prefixes All rows with that role, among which are the bases of clients. */
export function withBases(requests: readonly Request[], prefixes: readonly DetailedRow<'prefixes'>[]): Request[] {
  const bases = groupBy(prefixes, ({ owner }) => owner);
  return requests.map((row) =>
    withBase(withAddress(row, bases), (row.client && bases.get(baseOfClients(row.project, row.client))) || []),
  );
}

/** A URL is resolved against a base address as a link is against its page, so a slash at its start drops the base's path. */
function withAddress(request: Request, bases: ReadonlyMap<string, DetailedRow<'prefixes'>[]>): Request {
  const rows = (request.baseOwners ?? [])
    .flatMap((owner) => bases.get(owner) ?? [])
    .filter(({ isInTest }) => !isInTest || request.isInTest);
  const starts = [...new Set(rows.flatMap(({ keys }) => keys))].sort();
  if (!starts.length) return request;
  const resolved = (key: string): string[] =>
    starts.map((start) => {
      if (/^([\w+]+:)?\/\//.test(key)) return key;
      const [, host, path] = /^((?:[\w+\0]+:)?\/\/[^/]*|\0?)(.*)/s.exec(start)!;
      // A test asks its own application, whatever it calls the host.
      const kept = request.isInTest && host !== HOLE ? '' : host;
      return key.startsWith('/') ? kept + key : `${kept}${path!.replace(/[^/]*$/, '') || '/'}${key}`;
    });
  const isUnknown = starts.some((start) => /^([\w+]+:\/\/)?\0/.test(start));
  return {
    ...request,
    keys: [...new Set(request.keys.flatMap(resolved))],
    base: isUnknown ? request.baseOwners![0] : undefined,
  };
}

function withBase(request: Request, bases: readonly DetailedRow<'prefixes'>[]): Request {
  const starts = [
    ...new Set(bases.filter(({ isInTest }) => !isInTest || request.isInTest).flatMap(({ keys }) => keys)),
  ];
  if (!starts.length) return request;
  const keys = request.keys.flatMap((key) =>
    /^(\w+:)?\/\/|^\0/.test(key) ? key : starts.map((start) => `${start}/${key}`),
  );
  const isUnknown = starts.some((start) => start.startsWith(HOLE));
  return { ...request, keys, base: request.base ?? (isUnknown ? request.client : undefined) };
}
