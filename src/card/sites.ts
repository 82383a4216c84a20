// Every place that uses or mentions some symbols: what the graph knows, and what a search of the text adds.
import { roleOf } from '../common/file-roles';
import { offsetOf } from '../analysis/changes/broken/spelling';
import { append, isDefined, remember } from '../common/collections';
import { compareText } from '../common/order';
import type { Graph, GraphNode, Link } from '../graph/graph';
import { toSites, type Site as Position } from '../graph/model';
import { namedAs } from '../analysis/symbols/possible';
import { importersOf } from '../analysis/walk/imports';
import { seedsOf } from '../analysis/targets/seeds';
import { isMember, isTestCode, labelOf } from '../analysis/symbols/symbols';
import { directUses } from '../analysis/symbols/uses';
import type { Snapshot } from '../indexing/snapshot';
import { maskedLine } from '../prompts/source-lines';
import { languageOf, languageOfFile } from '../languages/registry';
import { EXCLUSIONS } from './layout';
import { MentionSearch, MOCKING } from './mentions';
import { isReExport, isWrapper, namesGivenBy } from './use-kinds';

export const SITE_CLASSES = ['direct caller', 'override', 're-export', 'wrapper', 'test double', 'noise'] as const;
type SiteClass = (typeof SITE_CLASSES)[number];

export interface CardSite {
  file: string;
  line: number;
  /** The innermost symbol around it; undefined in top-level code and in files that are not indexed. */
  holder: GraphNode | undefined;
  code: string;
  class: SiteClass;
  /** Found by its name alone. */
  isUnconfirmed: boolean;
  isTest: boolean;
  exclusion: string | undefined;
}

export interface FoundSites {
  /** Sorted, one for each line. */
  sites: CardSite[];
  /** The other names of each symbol. */
  aliases: Map<GraphNode, string[]>;
  /** What the text was searched for. */
  names: string[];
}

const MAX_CODE = 100;
const GENERATED_NAME = /\.min\.\w+$|\.(g|generated|designer)\.\w+$|\.(snap|map)$/i;
const GENERATED_HEADER =
  /^\W*(.*@generated\b|.*\bDO NOT EDIT\b|(this (file|code) (is|was) )?(auto(matically)?[- ]?generated|generated (by|from)))/im;

export function codeOf(line: string): string {
  const code = line.trim().replace(/\s+/g, ' ');
  return code.length > MAX_CODE ? `${code.slice(0, MAX_CODE - 1).replace(/[\ud800-\udbff]$/, '')}…` : code;
}

export function holderLabel({ holder }: Pick<CardSite, 'holder'>): string {
  return holder ? labelOf(holder) : '';
}

/** Whether a change to the symbols may affect the site: it is neither noise nor excluded. */
export function isLive(site: CardSite): boolean {
  return site.class !== 'noise' && !site.exclusion;
}

/** The snapshot of a change also has the symbols that it removed. `living` is the graph without them. */
export function findSites(
  snapshot: Snapshot,
  symbols: readonly GraphNode[],
  cardFile: string,
  living = snapshot.graph,
): FoundSites {
  return new SiteFinder(snapshot, symbols, living).find(cardFile);
}

class SiteFinder {
  private readonly sites = new Map<string, CardSite>();
  private readonly aliases = new Map<GraphNode, string[]>();
  /** The names to search for, each mapped to whether it is only ever written as a member (`x.name`). */
  private readonly names = new Map<string, boolean>();
  private readonly lines = new Map<string, string[]>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly symbols: readonly GraphNode[],
    private readonly living: Graph,
  ) {
    for (const named of symbols.map(namedAs).filter(isDefined)) {
      const { name } = named.symbol;
      // Operators and methods such as `__eq__` are called implicitly, so a search for their name finds only other classes.
      if (!/^[\p{L}\p{N}_$#]+$/u.test(name) || /^__\w+__$/.test(name)) continue;
      this.names.set(name, isMember(named) && this.names.get(name) !== false);
    }
  }

  find(cardFile: string): FoundSites {
    const { snapshot, symbols } = this;
    // A use between members of one listed class is no site, but one listed function's call of another is.
    const uses = symbols.flatMap((symbol) => directUses(snapshot.graph, seedsOf(symbol)));
    const imports = symbols.flatMap(({ incoming }) => incoming.filter(({ kind }) => kind === 'imports'));
    for (const link of [...uses, ...imports]) for (const position of toSites(link.sites)) this.addUse(link, position);

    const ownFiles = symbols.map(({ symbol }) => symbol.file);
    const search = new MentionSearch(
      symbols,
      this.names,
      new Set([...ownFiles, ...importersOf(snapshot.graph, ownFiles)]),
    );
    const [known, words] = [new Set(this.sites.keys()), new Set(this.names.keys())];
    for (const file of snapshot.paths()) {
      if (file === cardFile || roleOf(file) === 'lockFile') continue;
      for (const { line, name, ...found } of search.inFile(
        file,
        snapshot.text(file) ?? '',
        this.living.nodesIn(file),
      )) {
        words.add(name);
        if (!known.has(`${file}:${line}`)) this.add(file, line, { ...found, isUnconfirmed: found.class !== 'noise' });
      }
    }
    const sites = [...this.sites.values()].sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
    return { sites, aliases: this.aliases, names: [...words].sort() };
  }

  private addUse(link: Link, position: Position): void {
    const { from, to, kind } = link;
    const facts = this.snapshot.facts(from.symbol.file);
    // A function depends on what it encloses, but that is no use of it.
    const reference = facts?.references.find(({ at }) => at === offsetOf(facts, position));
    if (!facts || (!reference && kind !== 'overrides') || !this.living.node(from.symbol.id)) return;
    const defaultExport = languageOfFile(facts).constructs.loading?.imports?.defaultExport;
    const aliases = reference ? namesGivenBy(reference, facts) : [];
    for (const { name, isShared } of aliases.filter(({ name }) => name !== to.symbol.name && name !== defaultExport)) {
      if (!this.aliases.get(to)?.includes(name)) append(this.aliases, to, name);
      if (isShared) this.names.set(name, false);
    }
    const isTest = isTestCode(from);
    const isDouble =
      isTest &&
      (kind === 'overrides' || (kind === 'references' && MOCKING.test(this.lineOf(facts.path, position.line))));
    let siteClass: SiteClass = kind === 'overrides' ? 'override' : 'direct caller';
    if (isDouble) siteClass = 'test double';
    else if (kind === 'imports') siteClass = isReExport(link, reference!, facts) ? 're-export' : 'noise';
    else if (reference && !isTest && (aliases.length || isWrapper(reference, facts))) siteClass = 'wrapper';
    this.add(facts.path, position.line, { class: siteClass, holder: from.parent ? from : undefined, isTest });
  }

  /** A line has one site: the first that is found, unless that is noise and a later one is not. */
  private add(
    file: string,
    line: number,
    found: Pick<CardSite, 'class' | 'holder' | 'isTest'> & Partial<CardSite>,
  ): void {
    const site: CardSite = {
      file,
      line,
      code: codeOf(maskedLine(this.snapshot, file, line)),
      isUnconfirmed: false,
      exclusion: undefined,
      ...found,
    };
    const known = this.sites.get(`${file}:${line}`);
    if (known && (known.class !== 'noise' || site.class === 'noise')) return;
    if (
      GENERATED_NAME.test(file) ||
      languageOf(file)?.conventions.generatedPaths?.test(file) ||
      GENERATED_HEADER.test(this.linesOf(file).slice(0, 5).map(codeOf).join('\n'))
    )
      site.exclusion = EXCLUSIONS.generated;
    this.sites.set(`${file}:${line}`, site);
  }

  private lineOf(file: string, line: number): string {
    return this.linesOf(file)[line - 1] ?? '';
  }

  private linesOf(file: string): string[] {
    return remember(this.lines, file, () => (this.snapshot.text(file) ?? '').split('\n'));
  }
}
