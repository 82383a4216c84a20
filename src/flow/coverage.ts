// What flow analysis does not read, and could carry the value.
import type { GraphNode } from '../graph/graph';
import type { Gap } from '../graph/model';
import { perSnapshot, remember } from '../impact/memo';
import { namedAs } from '../impact/possible';
import { flowLanguageOf } from './languages/registry';
import { wordsOf } from './languages/patterns';
import type { Program } from './program/program';
import type { GapKind } from './search/search';

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
/** Programs, which can use the outside world by themselves. */
const SOURCE_EXTENSIONS = new Set(
  wordsOf(`c cc cpp cxx m mm cs fs vb go rs java kt kts scala groovy clj cljs swift dart rb php pl lua r jl ex exs erl hs
    ml elm zig nim coffee res pyx ipynb sh bash zsh ps1 astro`),
);
/** Templates, which see what a program gives them. */
const TEMPLATE_EXTENSIONS = new Set(wordsOf('html htm mdx ejs hbs pug njk jinja jinja2 j2 erb twig jsp cshtml razor'));

interface Uncovered extends Gap {
  isSource: boolean;
}

const uncoveredOf = perSnapshot((snapshot): Uncovered[] => {
  const skipped = new Map(snapshot.skipped.map(({ file, reason }) => [file, reason]));
  const others = snapshot.paths().flatMap((file): Uncovered[] => {
    if (skipped.has(file)) return [];
    const indexed = snapshot.graph.file(file);
    const error = indexed?.blindSpots.find(({ kind }) => kind === 'syntaxError');
    if (error && flowLanguageOf(file))
      return [{ file, line: error.line, reason: 'is only partly parsed', isSource: true }];
    if (indexed && flowLanguageOf(file)) return [];
    const extension = /\.(\w+)$/.exec(file)?.[1]!.toLowerCase() ?? '';
    const isSource = indexed !== undefined || SOURCE_EXTENSIONS.has(extension);
    const reason = 'is in a language that flow analysis does not cover';
    return isSource || TEMPLATE_EXTENSIONS.has(extension) ? [{ file, reason, isSource }] : [];
  });
  return [
    ...others,
    ...Array.from(skipped, ([file, why]) => ({ file, reason: `is not indexed: ${why}`, isSource: true })),
  ];
});

/** For each file the offset of the first use of each of its words. Null if it cannot be read. */
const wordsIn = perSnapshot(() => new Map<string, Map<string, number> | null>());

function firstUses(text: string | undefined): Map<string, number> | null {
  if (text === undefined) return null;
  const uses = new Map<string, number>();
  for (const { 0: word, index } of text.matchAll(WORD)) if (!uses.has(word)) uses.set(word, index);
  return uses;
}

/** `symbols` are those that the value reached, and the ends. With `isFromOutside`, any source file could read it. */
export function coverageGaps(
  { snapshot, missed }: Program,
  symbols: readonly GraphNode[],
  isFromOutside: boolean,
): (Gap & { kind: GapKind })[] {
  const names = new Set(symbols.flatMap((symbol) => (symbol.parent && namedAs(symbol)?.symbol.name) || []));
  const failed = Array.from(missed, ([file, why]) => ({
    file,
    reason: `is not analysed: ${why}`,
    kind: 'uncovered' as const,
  }));
  const mentioning = uncoveredOf(snapshot).flatMap(({ isSource, ...gap }) => {
    if (isSource && isFromOutside) return [{ ...gap, kind: 'uncovered' as const }];
    const uses = remember(wordsIn(snapshot), gap.file, () => firstUses(snapshot.text(gap.file)));
    if (!uses) return isSource ? [{ ...gap, kind: 'uncovered' as const }] : [];
    const name = [...names].find((each) => uses.has(each));
    if (!name) return [];
    const line = gap.line ?? snapshot.text(gap.file)!.slice(0, uses.get(name)).split('\n').length;
    return [{ file: gap.file, line, reason: `mentions \`${name}\` and ${gap.reason}`, kind: 'uncovered' as const }];
  });
  return [...failed, ...mentioning];
}
