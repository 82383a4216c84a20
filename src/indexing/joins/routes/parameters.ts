// The parameters of a path that a request may leave out, that take only numbers, or whose values a route fixes (frameworks/keys.ts).
//
// Under the template `/{controller?Home}/{action?Index}/{id?}`, the action `Index` of `HomeController` is one entry point,
// `/Home/Index/{id}`, which also answers `/Home/Index`, `/Home` and `/`.
import { HOLE, NUMERIC } from '../../../frameworks/keys';
import type { Serve } from '../../../frameworks/rows';

export interface Paths {
  whole: string;
  /** Set if it has such parameters: itself with the marks of its numbers, and what is left without each optional segment. */
  answered?: string[];
}

const PARAMETER = /\{(\w+)(#?)(\?[^{}]*)?\}/g;

const isSame = (a: string, b: string): boolean =>
  a.includes(HOLE) || b.includes(HOLE) || a.toLowerCase() === b.toLowerCase();

/**
 * @param defaults The values that the route's mount gives to parameters, whether or not its template has them.
 * @returns Undefined if the template cannot lead to this route.
 */
export function pathsOf(
  written: string,
  { values, isConventional }: Pick<Serve, 'values' | 'isConventional'>,
  defaults: Readonly<Record<string, string>> = {},
): Paths | undefined {
  if (!values && !/[#?]/.test(written)) return { whole: written };
  const valueIn = (table: Readonly<Record<string, string>> | undefined, name: string): string | undefined =>
    table && Object.hasOwn(table, name.toLowerCase()) ? table[name.toLowerCase()] : undefined;
  const named = new Set(Array.from(written.matchAll(PARAMETER), ([, name]) => name!.toLowerCase()));
  if (isConventional && written.includes(HOLE) && !named.has('action'))
    return { whole: `${HOLE}/${values!.controller}/${values!.action}/${HOLE}` };
  const fits = ([name, value]: [string, string]): boolean =>
    named.has(name) ? value !== '' || written.includes(`{${name}?}`) : isSame(valueIn(defaults, name) ?? '', value);
  if (isConventional && !Object.entries(values!).every(fits)) return undefined;

  const segments = written.split('/').map((segment) => {
    let isOptional = false;
    const text = segment.replace(PARAMETER, (parameter, name: string, numeric: string, mark: string | undefined) => {
      const [value, byDefault] = [valueIn(values, name), mark?.slice(1) || valueIn(defaults, name)];
      const mayBeLeftOut = value
        ? byDefault !== undefined && isSame(byDefault, value)
        : !!mark || byDefault !== undefined;
      isOptional = parameter === segment && mayBeLeftOut;
      return value || (value === '' && isConventional ? '' : `{${name}${numeric}}`);
    });
    return { text, isOptional };
  });
  const upTo = (end: number): string =>
    segments
      .slice(0, end)
      .map(({ text }) => text)
      .join('/');
  const answered = [upTo(segments.length)];
  for (let end = segments.length - 1; segments[end]?.isOptional; end--) answered.push(upTo(end));
  return { whole: answered[0]!.replaceAll(`${NUMERIC}}`, '}'), answered };
}
