// Scores an exported graph against the calls that were really made while a corpus's tests ran.
//
// The truth is data/<corpus>.runs.json.gz, which ../tests/oracles/python.py writes. It holds no test code:
//   {"functions":[{"file","name","line"}],"pairs":[{"caller","callee","route","kind","wrapped","line"}]}
// functions are all that ran; caller and callee are indexes into them; a pair's line is that of one of its calls.
// route is "direct", or "through" if outside code stood between the two. wrapped says that a decorator of the
// workspace did. kind is what the caller wrote:
//   function     f(), module.f()               constructor  Class()
//   self         self.f(), cls.f(), super().f()  property     x.f, x.f = y
//   method       x.f(), on any other receiver    value        a call that does not name the callee: callback(), cls()
// and three that are shown but not scored, like the route "through":
//   implicit     an operator, `with`, a call of an instance      wrapper  into or out of a decorator's wrapper
//   resume       the first step of a generator or coroutine, taken by another function than the one that made it
//
// RULES
// - A function is the symbol with its file, name and line, or else the nearest one with its file and name.
// - An edge `calls` or `references` leads to its target and, unless it is written after `super().`, to all that
//   `overrides` it. A call of a class leads to the constructors that it declares or inherits. A field
//   leads to what it `references`, as in `url = property(get_url)`.
// - A pair is BOUND if an exact or likely edge of the caller leads to the callee, GUESSED if only a possible one
//   does, and otherwise has NOTHING. Edges of what is nested in the caller count; of a function that ran, only its decorators.
// - Some `value` pairs, such as from an event loop to each callback, are better left unbound: 1 is not the aim.
// - unseen: the pairs that are bound, and whose two ends both ran, but never one from the other; divided by the
//   bound pairs that were seen. Branches not taken, and functions that are handed to a framework, keep it above 0.
//   Binding every namesake multiplies it, so the share that is bound means little without it.
import { createHash } from 'node:crypto';

const SCORED = ['function', 'self', 'method', 'constructor', 'property', 'value'];
const UNSCORED = ['implicit', 'wrapper', 'resume', 'through'];
const CONSTRUCTORS = ['__init__', '__new__', 'constructor'];

const ratio = (part, whole) => (whole ? part / whole : null);
const digest = (text) => createHash('sha256').update(text).digest('hex');

/** A function from a key to the items that have it. */
function lookup(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return (key) => groups.get(key) ?? [];
}

function closure(start, next) {
  const reached = new Set(start);
  for (const each of reached) for (const other of next(each)) reached.add(other);
  return [...reached];
}

/** For each of `functions`, a map from the indexes of those that its edges lead to, to "bound" or "guessed". */
function claimsOf(functions, records, sourceLine) {
  const symbols = records.filter(({ type }) => type === 'symbol');
  const edges = records.filter(({ type }) => type === 'edge');
  const ofKind = (...kinds) => edges.filter(({ kind }) => kinds.includes(kind));
  const named = lookup(symbols, ({ file, name }) => `${file}#${name}`);
  const inFile = lookup(symbols, ({ file }) => file);
  const uses = lookup(ofKind('calls', 'references'), ({ from }) => from);
  const overriders = lookup(ofKind('overrides'), ({ to }) => to);
  const bases = lookup(ofKind('extends'), ({ from }) => from);
  const kinds = new Map(symbols.map(({ id, kind }) => [id, kind]));

  const distance = (symbol, line) =>
    Math.max(symbol.startLine - line, line - symbol.endLine, 0) * 1e6 + Math.abs(symbol.line - line);
  const own = functions.map(
    ({ file, name, line }) => named(`${file}#${name}`).toSorted((a, b) => distance(a, line) - distance(b, line))[0],
  );
  const ranAs = lookup(own.keys(), (index) => own[index]?.id);

  const constructors = (id, name) =>
    closure([id], (each) => (kinds.has(`${each}.${name}`) ? [] : bases(each).map(({ to }) => to))).map(
      (each) => `${each}.${name}`,
    );
  const isSuper = (file, { line, column }) =>
    /\bsuper(\([^()]*\))?\.$/.test(sourceLine(file, line).slice(0, column - 1));
  const leadsTo = (file, { kind, to, sites }, isAdmitted) => {
    const dispatch = (id) =>
      overriders(id)
        .filter(isAdmitted)
        .map(({ from }) => from);
    const members = sites?.length && sites.every((site) => isSuper(file, site)) ? [to] : closure([to], dispatch);
    const held = members.filter((id) => kinds.get(id) === 'field').flatMap(uses);
    return [
      ...members,
      ...held.filter((edge) => edge.kind === 'references' && isAdmitted(edge)).map((edge) => edge.to),
      ...(kind === 'calls' ? CONSTRUCTORS.flatMap((name) => constructors(to, name)) : []),
    ];
  };
  const lent = ({ id, line }) =>
    uses(id).filter(({ sites }) => !ranAs(id).length || sites?.some((site) => site.line < line));

  return own.map((symbol) => {
    const claims = new Map();
    if (!symbol) return claims;
    const written = [
      ...uses(symbol.id),
      ...inFile(symbol.file)
        .filter(({ id }) => id.startsWith(`${symbol.id}.`))
        .flatMap(lent),
    ];
    for (const [verdict, isAdmitted] of [
      ['guessed', () => true],
      ['bound', ({ confidence }) => confidence !== 'possible'],
    ]) {
      const targets = written.filter(isAdmitted).flatMap((edge) => leadsTo(symbol.file, edge, isAdmitted));
      for (const callee of targets.flatMap(ranAs)) claims.set(callee, verdict);
    }
    return claims;
  });
}

/** `records` are the lines of an export. `misses` is how many examples to return, in a seeded order. */
export function score({ functions, pairs }, records, sourceLine, { misses = 0 } = {}) {
  const claims = claimsOf(functions, records, sourceLine);
  const rows = pairs.map((pair) => ({
    ...pair,
    kind: pair.route === 'through' && !UNSCORED.includes(pair.kind) ? 'through' : pair.kind,
    verdict: claims[pair.caller].get(pair.callee) ?? 'nothing',
  }));
  const shares = (some) => {
    const share = (verdict) => ratio(some.filter((row) => row.verdict === verdict).length, some.length);
    return { pairs: some.length, bound: share('bound'), guessed: share('guessed'), nothing: share('nothing') };
  };
  const flood = (verdict) => {
    const seen = rows.filter((row) => row.verdict === verdict).length;
    const unseen = claims.flatMap((each) => [...each.values()]).filter((each) => each === verdict).length - seen;
    return { seen, unseen, perCaller: ratio(unseen, functions.length), perSeen: ratio(unseen, seen) };
  };
  const scored = rows.filter(({ kind }) => SCORED.includes(kind));
  const examples = scored
    .filter(({ verdict }) => verdict !== 'bound')
    .map(({ caller, callee, kind, verdict, line }) => {
      const [from, to] = [functions[caller], functions[callee]];
      const site = `${from.file}:${line}`;
      return {
        verdict,
        kind,
        site,
        text: sourceLine(from.file, line).trim(),
        callee: `${to.file}:${to.line}`,
        name: to.name,
      };
    })
    .map((example) => [digest(`${example.site} ${example.callee}`), example])
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    functions: functions.length,
    ...shares(scored),
    named: shares(scored.filter(({ kind }) => kind !== 'value')),
    kinds: Object.fromEntries(
      [...SCORED, ...UNSCORED].map((kind) => [kind, shares(rows.filter((row) => row.kind === kind))]),
    ),
    flood: { bound: flood('bound'), guessed: flood('guessed') },
    misses: examples.slice(0, misses).map(([, example]) => example),
  };
}

export function formatReport(result) {
  const line = (label, ...cells) => label.padEnd(16) + cells.map((cell) => String(cell).padStart(12)).join('');
  const fixed = (value) => value?.toFixed(4) ?? '-';
  const row = (label, { pairs, bound, guessed, nothing }) =>
    line(label, pairs, ...[bound, guessed, nothing].map(fixed));
  const ofKinds = (names) => names.map((kind) => row(`  ${kind}`, result.kinds[kind]));
  return [
    line(`${result.functions} functions`, 'pairs', 'bound', 'guessed', 'nothing'),
    row('direct calls', result),
    ...ofKinds(SCORED),
    row('all but value', result.named),
    'not scored',
    ...ofKinds(UNSCORED),
    '',
    line('', 'seen', 'unseen', 'per caller', 'per seen'),
    ...Object.entries(result.flood).map(([verdict, each]) =>
      line(verdict, each.seen, each.unseen, fixed(each.perCaller), fixed(each.perSeen)),
    ),
    ...result.misses.map(
      ({ verdict, kind, site, text, callee, name }) => `MISS ${verdict} ${kind} ${site} -> ${callee} ${name}: ${text}`,
    ),
  ].join('\n');
}
