// The join of the `template` channel: who renders, includes or extends which template, and which functions a template
// uses as its tags, filters and variables. frameworks/templates/rows.ts has the rows.
//
// The edges are ordinary ones, since whatever renders a template runs all that the template uses. Which of several
// templates with one name is found depends on settings, so each of them gets a `likely` edge.
import { append } from '../../common/collections';
import type { RelatedFolders } from '../../common/related-folders';
import { fileNameOf } from '../../common/strings';
import { HOLE } from '../../frameworks/keys';
import { demandOf, fitsHoles, hasKnownPart, offerOf, type Demand, type Offer } from '../../frameworks/templates/rows';
import type { EdgeKind, SymbolId } from '../../graph/model';
import type { JoinResult, JoinRow } from '../../graph/rows';
import { JoinedEdges } from './joined-edges';
import type { RowSet } from './row-set';

type OfferRow = JoinRow & Offer;
type DemandRow = JoinRow & Demand;

export interface Found {
  target: SymbolId;
  /** It has the name as the engine looks it up, and is not only a possible meaning. */
  fits: boolean;
}

const EDGE_KINDS: Partial<Record<Demand['kind'], EdgeKind>> = {
  tag: 'calls',
  filter: 'calls',
  test: 'calls',
  function: 'calls',
  library: 'imports',
};

export function joinTemplates(rows: RowSet): JoinResult {
  const offers = rows.withRole('serves');
  if (!offers.length) return { edges: [] };
  const table = new TemplateTable(offers, rows.related);
  const demands = rows
    .withRole('requests')
    .map(demandOf)
    .filter(({ isFilePath }) => !isFilePath);
  const edges = new JoinedEdges();
  const rendered = new Set<string>();
  // A string that a rule has read as a name is not a guess as well.
  for (const demand of [...demands.filter(({ isGuess }) => !isGuess), ...demands.filter(({ isGuess }) => isGuess)]) {
    const { from, kind, names, isGuess } = demand;
    const found = table.find(demand);
    const isSure = !isGuess && kind !== 'variable' && found.length === 1 && !names.some((name) => name.includes(HOLE));
    for (const { target: to, fits } of found) {
      if (!isGuess) rendered.add(`${from}\0${to}`);
      else if (rendered.has(`${from}\0${to}`)) continue;
      const confidence = isSure && fits ? 'exact' : 'likely';
      edges.add({ kind: EDGE_KINDS[kind] ?? 'references', from, to, confidence }, demand);
    }
  }
  return { edges: edges.sorted() };
}

/** All that templates and code offer under a name. */
export class TemplateTable {
  private readonly templates: OfferRow[] = [];
  private readonly byName = new Map<string, OfferRow[]>();

  constructor(
    rows: readonly JoinRow[],
    private readonly related: RelatedFolders,
  ) {
    for (const offer of rows.map(offerOf)) {
      if (offer.kind === 'template') this.templates.push(offer);
      for (const name of new Set(offer.names.map(fileNameOf))) append(this.byName, `${offer.kind} ${name}`, offer);
    }
  }

  /** Whether code offers this kind of thing under a name that is computed. */
  hasComputed(kind: Offer['kind']): boolean {
    return [...this.byName.keys()].some((key) => key.startsWith(`${kind} `) && key.includes(HOLE));
  }

  find(demand: DemandRow): Found[] {
    const found = demand.names.flatMap((name) =>
      demand.kind === 'template' ? this.templatesNamed(name, demand) : this.helpersNamed(name, demand),
    );
    return [...new Map(found.map((each) => [each.target, each])).values()];
  }

  /** A loader's folder may lie below a template folder, so the end of a path counts where no name fits. */
  private templatesNamed(name: string, demand: DemandRow): Found[] {
    if (!hasKnownPart(name)) return [];
    const last = fileNameOf(name);
    const candidates = last.includes(HOLE) ? this.templates : (this.byName.get(`template ${last}`) ?? []);
    // A template that extends its own name means the next one of that name.
    const others = candidates.filter(
      ({ target, file }) => target !== demand.from && this.related.has(demand.file, file),
    );
    const fitting = others.filter(({ names }) => names.some((own) => fitsHoles(own, name)));
    if (fitting.length || demand.isGuess) return nearest(fitting, demand, true);
    const isBelow = ({ target, project }: OfferRow): boolean =>
      project === demand.project && `/${target}`.endsWith(`/${name}`);
    return nearest(others.filter(isBelow), demand, false);
  }

  /** Settings can make a library available to all templates, so one that is not loaded counts where no other has the name. */
  private helpersNamed(name: string, demand: DemandRow): Found[] {
    const { kind, libraries, isBuiltIn } = demand;
    const candidates = (this.byName.get(`${kind} ${name}`) ?? []).filter(({ file }) =>
      this.related.has(demand.file, file),
    );
    const loaded = candidates.filter(({ library }) => library !== undefined && libraries?.includes(library));
    if (loaded.length) return nearest(loaded, demand, true);
    const global = candidates.filter(({ library }) => library === undefined);
    if (global.length && kind === 'library') return nearest(global, demand, true);
    const own = (offers: OfferRow[]): OfferRow[] => offers.filter(({ project }) => project === demand.project);
    if (own(global).length) return nearest(own(global), demand, !libraries?.length && !isBuiltIn);
    if (isBuiltIn || kind === 'variable') return [];
    return nearest(libraries ? candidates : global, demand, false);
  }
}

/** Two applications of one workspace may both have an `index.html`. A request from inside one of them means that one. */
function nearest(offers: readonly OfferRow[], { project }: Demand, fits: boolean): Found[] {
  const own = offers.filter((offer) => offer.project === project);
  return (own.length ? own : offers).map(({ target }) => ({ target, fits }));
}
