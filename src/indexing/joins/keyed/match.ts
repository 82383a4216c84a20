// When the key or scope of a send is that of a handler. frameworks/keyed/rows.ts describes both.
import { isUnknown, isWhole, type Handle, type Key } from '../../../frameworks/keyed/rows';
import { HOLE } from '../../../frameworks/keys';
import { fitsHoles } from '../../../frameworks/templates/rows';

/** Whether two keys can be equal. A part that is not known can be any text. */
export function keysFit(
  sent: Key,
  handled: Key,
  { wildcards, rest, byClass, entry }: Pick<Handle, 'wildcards' | 'rest' | 'byClass' | 'entry'>,
): boolean {
  if (rest) {
    const segments = handled.name.split(wildcards!).map((segment) => (segment === rest[0] ? rest[1] : segment));
    return keysFit(sent, { ...handled, name: segments.join(wildcards) }, { wildcards });
  }
  if (isUnknown(sent) || isUnknown(handled)) return true;
  if (byClass) return mayBeInstance(sent, handled, entry?.kind === 'event');
  if (sent.kind !== 'text' || handled.kind !== 'text') return sent.kind === handled.kind && sent.name === handled.name;
  if (wildcards === undefined) return textsFit(sent.name, handled.name);
  const [asked, served] = [sent.name.split(wildcards), handled.name.split(wildcards)];
  // A star inside a segment, as in `order:*`, shows that the program has chosen another delimiter.
  const hasOtherDelimiter = [...asked, ...served].some((segment) => segment.includes('*') && /[^*]/.test(segment));
  if (isWhole(sent) && isWhole(handled) && !hasOtherDelimiter) return segmentsFit(asked, served);
  return textsFit(sent.name.replace(/\*+/g, HOLE), handled.name.replace(/\*+/g, HOLE));
}

/** @param takesAnyOfInterface Whether a subclass that is not seen may implement the handled interface. */
function mayBeInstance(sent: Key, handled: Key, takesAnyOfInterface: boolean): boolean {
  if (sent.name === handled.name || sent.bases?.includes(handled.name)) return true;
  return !!sent.orSubclass && (!!handled.bases?.includes(sent.name) || (takesAnyOfInterface && !!handled.isInterface));
}

function textsFit(a: string, b: string): boolean {
  if (!a.includes(HOLE)) return fitsHoles(a, b);
  if (!b.includes(HOLE)) return fitsHoles(b, a);
  const [one, other] = [a.split(HOLE), b.split(HOLE)];
  const [start, end, otherStart, otherEnd] = [one[0]!, one.at(-1)!, other[0]!, other.at(-1)!];
  return (
    (start.startsWith(otherStart) || otherStart.startsWith(start)) && (end.endsWith(otherEnd) || otherEnd.endsWith(end))
  );
}

/** `*` is one segment, and `**` any number of them. Either side may have both. */
function segmentsFit(a: readonly string[], b: readonly string[]): boolean {
  // `fits[j]` says whether the segments of `a` so far fit the first `j` of `b`.
  let fits = [true];
  for (const segment of b) fits.push(fits.at(-1)! && segment === '**');
  for (const own of a) {
    const before = fits;
    fits = [before[0]! && own === '**'];
    b.forEach((other, j) => {
      const takesMany = own === '**' || other === '**';
      fits.push(takesMany ? before[j + 1]! || fits[j]! : before[j]! && (own === other || own === '*' || other === '*'));
    });
  }
  return fits.at(-1)!;
}

/** `certain` if both name the scope, and `open` if the handler listens everywhere or either scope is not known. */
export function scopesFit(sent: readonly Key[], handled: readonly Key[]): 'certain' | 'open' | undefined {
  const [a, b] = [sent, handled].map((scopes) => scopes.filter((scope) => !isUnknown(scope))) as [Key[], Key[]];
  if (a.some((one) => b.some((other) => isSameScope(one, other) || isSameScope(other, one))))
    // Everything is in the scope without a name, so sharing it says nothing.
    return a.every(({ name }) => name === '') ? 'open' : 'certain';
  return !handled.length || a.length < sent.length || (sent.length > 0 && b.length < handled.length)
    ? 'open'
    : undefined;
}

function isSameScope(a: Key, b: Key): boolean {
  // A class may be named in a string, to avoid an import: `sender="desk.Loan"`.
  if (a.kind === 'text' && b.kind === 'symbol')
    return a.name.includes('.') && shortName(b) === a.name.split('.').at(-1);
  return keysFit(a, b, {}) || (!!a.orSubclass && !!b.bases?.includes(a.name));
}

/** How a key reads in a label. */
export function shortName({ kind, name }: Key): string {
  if (kind === 'text') return name;
  return kind === 'outside' ? name.slice(name.lastIndexOf('.') + 1) : name.replace(/^.*[#:]/s, '');
}
