// Every place that uses or mentions some symbols: what the graph knows, and what a search of the text adds.
import { roleOf } from '../../changes/file-roles';
import { offsetOf } from '../../changes/spelling';
import { append, groupBy } from '../../common/collections';
import { compareText } from '../../common/order';
import type { Graph, GraphNode, Link } from '../../graph/graph';
import { toSites, type Site as Position } from '../../graph/model';
import { remember } from '../../impact/memo';
import { namedAs } from '../../impact/possible';
import { importersOf } from '../../impact/radius';
import { enclosing, isTestCode, labelOf } from '../../impact/symbols';
import { directUses } from '../../impact/uses';
import type { Snapshot } from '../../indexing/snapshot';
import { EXCLUSIONS } from './layout';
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
const MOCKING = /mock|patch|spy|stub|fake|setattr/i;
const GENERATED_NAME = /\.min\.\w+$|_pb2(_grpc)?\.pyi?$|\.pb\.go$|\.(g|generated|designer)\.\w+$|\.(snap|map)$/i;
const GENERATED_HEADER =
  /^\W*(.*@generated\b|.*\bDO NOT EDIT\b|(this (file|code) (is|was) )?(auto(matically)?[- ]?generated|generated (by|from)))/im;
const COMMENT_LINE = /^\s*(\/\/|\/?\*|#|<!--|--|;)/;

export function codeOf(line: string): string {
  const code = line.trim().replace(/\s+/g, ' ');
  return code.length > MAX_CODE ? `${code.slice(0, MAX_CODE - 1).replace(/[\ud800-\udbff]$/, '')}…` : code;
}

export function holderLabel({ holder }: Pick<CardSite, 'holder'>): string {
  return holder ? labelOf(holder) : '';
}

/** A site that a change to the symbols may have to reckon with. */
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
  private readonly names = new Set<string>();
  private readonly lines = new Map<string, string[]>();
  private readonly reaching: Set<string>;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly symbols: readonly GraphNode[],
    private readonly living: Graph,
  ) {
    const ownFiles = symbols.map(({ symbol }) => symbol.file);
    this.reaching = new Set([...ownFiles, ...importersOf(snapshot.graph, ownFiles)]);
    for (const symbol of symbols) {
      const name = namedAs(symbol)?.symbol.name;
      // Those that the language calls by itself are everywhere, and never under their own name.
      if (name && /^[\p{L}\p{N}_$#]+$/u.test(name) && !/^__\w+__$/.test(name)) this.names.add(name);
    }
  }

  find(cardFile: string): FoundSites {
    // What a class's members do with each other is no site, but one listed function's call of another is.
    const listed = new Set(this.symbols);
    const outermost = (node: GraphNode): GraphNode =>
      node.parent && listed.has(node.parent) ? outermost(node.parent) : node;
    const uses = [...groupBy(listed, outermost).values()].flatMap((group) => directUses(this.snapshot.graph, group));
    const imports = this.symbols.flatMap(({ incoming }) => incoming.filter(({ kind }) => kind === 'imports'));
    for (const link of [...uses, ...imports]) {
      for (const position of toSites(link.sites)) this.addUse(link, position);
    }
    const names = [...this.names].sort();
    const pattern = new RegExp(
      `(?<![\\p{L}\\p{N}_$])(${names.join('|').replaceAll('$', '\\$')})(?![\\p{L}\\p{N}_$])`,
      'gu',
    );
    for (const file of names.length ? this.snapshot.paths() : []) if (file !== cardFile) this.search(file, pattern);
    const sites = [...this.sites.values()].sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
    return { sites, aliases: this.aliases, names };
  }

  private addUse(link: Link, position: Position): void {
    const { from, to, kind } = link;
    const facts = this.snapshot.facts(from.symbol.file);
    // A function depends on what it encloses, but that is no use of it.
    const reference = facts?.references.find(({ at }) => at === offsetOf(facts, position));
    if (!facts || (!reference && kind !== 'overrides') || !this.living.node(from.symbol.id)) return;
    const aliases = reference ? namesGivenBy(reference, facts) : [];
    for (const { name, isShared } of aliases.filter(({ name }) => name !== to.symbol.name && name !== 'default')) {
      if (!this.aliases.get(to)?.includes(name)) append(this.aliases, to, name);
      if (isShared) this.names.add(name);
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

  private search(file: string, pattern: RegExp): void {
    if (roleOf(file) === 'lockFile' || !this.snapshot.text(file)?.match(pattern)) return;
    const nodes = this.living.nodesIn(file);
    const ids = new Set(this.symbols.map(({ symbol }) => symbol.id));
    const own = nodes.filter(({ symbol }) => ids.has(symbol.id));
    const known = new Set(
      nodes.flatMap(({ outgoing, symbol }) => [symbol, ...outgoing.flatMap(({ sites }) => toSites(sites))]).map(keyOf),
    );
    const unbound = new Set(nodes[0]?.file.unresolved.map(keyOf));
    this.linesOf(file).forEach((text, index) => {
      const line = index + 1;
      if (this.sites.has(`${file}:${line}`)) return;
      const matches = [...text.matchAll(pattern)];
      const around = matches.length ? enclosing(nodes, line) : [];
      if (
        around.some((node) => own.includes(node)) ||
        own.some(({ symbol }) => symbol.line === line && symbol.kind !== 'file')
      )
        return;
      const holder = around.at(-1);
      const isTest = nodes.length > 0 && isTestCode(holder ?? nodes[0]!);
      for (const { 0: name, index: at } of matches) {
        const key = keyOf({ line, column: at + 1 });
        const found = (siteClass: SiteClass, exclusion?: string): void =>
          this.add(file, line, { class: siteClass, holder, isTest, exclusion, isUnconfirmed: siteClass !== 'noise' });
        const isMock =
          isTest &&
          MOCKING.test(
            this.linesOf(file)
              .slice(Math.max(0, index - 2), line)
              .join(),
          );
        if (known.has(key)) found('noise', EXCLUSIONS.namesake);
        else if (COMMENT_LINE.test(text) || roleOf(file) === 'documentation') found('noise');
        else if (!nodes.length) found('direct caller');
        else if (isMock && (isNameInString(text, at, name) || /^\s*[:=]/.test(text.slice(at + name.length))))
          found('test double');
        else if (isNameInString(text, at, name) && (this.reaching.has(file) || /[.:]/.test(text[at - 1]!)))
          found(isTest ? 'noise' : 'direct caller');
        else if (!unbound.has(key)) found('noise');
        else if (this.reaching.has(file)) found(isMock ? 'test double' : 'direct caller');
        else found('noise', EXCLUSIONS.unreachable);
      }
    });
  }

  /** Of several on one line, the one that matters most stays. */
  private add(
    file: string,
    line: number,
    found: Pick<CardSite, 'class' | 'holder' | 'isTest'> & Partial<CardSite>,
  ): void {
    const site: CardSite = {
      file,
      line,
      code: codeOf(this.lineOf(file, line)),
      isUnconfirmed: false,
      exclusion: undefined,
      ...found,
    };
    const known = this.sites.get(`${file}:${line}`);
    if (known && (known.class !== 'noise' || site.class === 'noise')) return;
    if (GENERATED_NAME.test(file) || GENERATED_HEADER.test(this.linesOf(file).slice(0, 5).map(codeOf).join('\n')))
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

function keyOf({ line, column }: Position): string {
  return `${line}:${column}`;
}

/** A string that is the name or a path that ends in it, as opposed to a sentence that holds it. */
function isNameInString(text: string, at: number, name: string): boolean {
  return (
    /^['"`]/.test(text.slice(at + name.length)) && /['"`]([\w./-]+[.:])?$/.test(text.slice(Math.max(0, at - 200), at))
  );
}
