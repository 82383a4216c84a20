// The paths that file routers make of the names of files and folders, in the form of ../keys.ts.
//
// Each function takes the part of a file's path that a `file` rule marks, with its segments separated by slashes. It gives
// several keys where a segment is optional, and none where the file has no path of its own.

/** With more optional segments than this, only the path that has all of them is listed. */
const MAX_OPTIONAL = 4;

/** Each segment is a list of alternatives, among which the empty string is no segment. */
function pathsOf(segments: readonly string[][]): string[] {
  const isBounded = segments.filter((each) => each.length > 1).length <= MAX_OPTIONAL;
  return segments.reduce(
    (paths, each) =>
      paths.flatMap((path) => (isBounded ? each : each.slice(-1)).map((last) => (last ? `${path}/${last}` : path))),
    [''],
  );
}

/** As `fromBrackets`, but a folder such as `@modal` is a slot of a layout, and no segment. */
export function fromSlots(path: string): string[] {
  return fromBrackets(path.replace(/(^|\/)@[^/]*/g, ''));
}

/** `(shop)/items/[id]/[[...rest]]`. A group is no segment, and `(..)` before a name leads up. */
export function fromBrackets(path: string): string[] {
  const segments: string[][] = [];
  for (const written of path.split('/')) {
    const [, ups = '', name = ''] = /^((?:\(\.{1,3}\))*)(.*)$/s.exec(written)!;
    if (!name || /^\(.*\)$/.test(name)) continue;
    const kept = ups === '(...)' ? 0 : segments.length - ups.split('(..)').length + 1;
    segments.length = Math.max(0, kept);
    const segment = name
      .replace(/\[[xu]\+([\da-f]{2,4})\]/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
      .replace(/\[\[?(\.\.\.)?([^[\]=]*)(?:=\w+)?\]\]?/g, (_, rest, own) => `{${rest ? '*' : ''}${own || 'rest'}}`)
      .replace(/^%5F/, '_');
    segments.push(/^\[\[[^[\]]*\]\]$/.test(name) ? ['', segment] : [segment]);
  }
  return pathsOf(segments);
}

/** `_shop/items_/$id/($tab)/$`. A leading underscore hides a segment, a trailing one is dropped, and brackets escape. */
export function fromDollars(path: string): string[] {
  const written = path.split('/');
  if (written.at(-1)!.startsWith('_') && written.at(-1) !== INDEX) return [];
  const shown = written.filter((name) => name && !name.startsWith('_'));
  return pathsOf(
    shown.map((name) => {
      const [, optional] = /^\((.*)\)_?$/.exec(name) ?? [];
      const segment = (optional ?? name.replace(/_$/, ''))
        .replace(/^\$([\w-]*)/, (_, own) => `{${own || '*rest'}}`)
        .replace(/\[([^\]]*)\]/g, '$1');
      return optional === undefined ? [segment] : ['', segment];
    }),
  );
}

const INDEX = '_index';

const splitAtDots = (name: string): string[] => name.match(/(?:\[[^\]]*\]|[^./])+/g) ?? [];

/** The ways in which a path can write how routes nest. Each gives the path with one folder for each level. */
export const NESTINGS = {
  /** `items.$id` is below `items`. */
  dots: (path: string): string => splitAtDots(path).join('/'),
  /**
   * As `dots`, and a folder that ends in `+` stands for a dot. Any other folder holds one route, whatever its file is
   * called. In a `+` folder, a last name with a leading underscore is the layout of the names before it.
   */
  plus(path: string): string {
    const flat = path.replaceAll('+/_.', '_+/').replaceAll('+/', '.');
    const names = splitAtDots(flat.replace(/\/[^/]*$|\.route$/, ''));
    const last = names.pop() ?? '';
    if (last === 'index' || last === INDEX) names.push(INDEX);
    else if (!(path.includes('+/') && last.startsWith('_'))) names.push(last);
    return names.join('/');
  },
};

/** What a matcher such as `/((?!api|static).*)` leaves out, where that is plain text: the starts of those paths. */
export function excludedBy(matcher: string): string[] {
  const [found = '', start = '', options = ''] = /^([\w/-]*\/)\(\(\?!([^()]*)/.exec(matcher) ?? [];
  // The last option may go on in a group, and is then not known.
  const whole = options.split('|').slice(0, matcher[found.length] === ')' ? undefined : -1);
  return whole.filter((each) => /^[\w/-]+$/.test(each)).map((each) => start + each);
}
