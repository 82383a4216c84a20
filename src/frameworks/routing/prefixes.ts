// The action `prefixes`, and the versions that may stand in a path.
import { keysOf, NO_PREFIX, UNKNOWN_KEYS, withHoles } from '../keys';
import { fitsPattern } from '../patterns';
import { ANY_METHOD, type Exception, type OwnPrefix } from '../rows';
import type { Action } from '../schema';
import type { Match, Reader, RowSite } from '../selectors';
import type { Routing } from './context';

export function prefix(action: Action<'prefixes'>, match: Match, site: RowSite, routing: Routing): void {
  const { reader, writer, placement } = routing;
  const { router, key, version, defaultVersion } = action;
  const except = exceptionsAt(action, match, reader);
  const written: OwnPrefix = {
    ...(reader.keys(key, match) ?? NO_PREFIX),
    except: except.length ? except : undefined,
    versions: versionsAt(version, match, reader),
    defaultVersions: defaultVersion ? (versionsAt(defaultVersion, match, reader) ?? ['']) : undefined,
  };
  // An annotation is as certain as the declaration that bears it.
  const own = !match.declaration && placement.isConditional(match, site) ? UNKNOWN_KEYS : written;
  const ids = routing.routersAt(router, match, site);
  for (const id of ids.length ? ids : [routing.parameterAt(router, match) ?? []].flat())
    writer.add('prefixes', site, id, own);
}

/** The empty string stands for no version. Undefined if nothing is written. */
export function versionsAt(selector: string | undefined, match: Match, reader: Reader): string[] | undefined {
  const { noVersion } = reader.model.framework;
  const versions = reader
    .selectItems(selector, match)
    .flatMap((value) =>
      noVersion && fitsPattern(reader.paths.of(value), noVersion) ? '' : reader.literals.textsOf(value).map(withHoles),
    );
  return versions.length ? versions : undefined;
}

function exceptionsAt(action: Action<'prefixes'>, match: Match, reader: Reader): Exception[] {
  const { except, exceptKey = 'item', exceptMethod } = action;
  return reader.selectItems(except, match).flatMap((item) => {
    const inner = { ...match, item };
    // A method is often a member of an enum.
    const named = reader
      .select(exceptMethod, inner)
      .map((value) => (value.kind === 'member' ? value.name : ANY_METHOD));
    const methods = named.length && !named.includes('ALL') ? named : [ANY_METHOD];
    return reader
      .texts(exceptKey, inner)
      .map(withHoles)
      .flatMap(withAndWithoutOptionalEnd)
      .flatMap((path) => keysOf([[path]], reader.model.framework.syntax).keys.map((key) => ({ key, methods })));
  });
}

/** `docs{/*rest}` is `docs` and `docs/*rest`. */
function withAndWithoutOptionalEnd(path: string): string[] {
  const [, start, end] = /^([^{}]*)\{(\/[^{}]*)\}$/.exec(path) ?? [];
  return end ? [start!, start! + end] : [path];
}
