// What may use a document, or a function that templates use, without an edge.
import { remember } from '../../common/collections';
import { bearsOnCode, isInTestFolder } from '../../common/file-roles';
import { COMPUTED, demandOf, fitsHoles, offerOf, type Offer } from '../../frameworks/templates/rows';
import type { Graph, GraphNode } from '../../graph/graph';
import { SymbolFlag, type Site, type SymbolId } from '../../graph/model';
import type { PackedFile } from '../../graph/packed/packed-file';
import { perGraph } from '../../graph/per-graph';
import type { JoinRow } from '../../graph/rows';
import type { ImpactGap } from '../impact/model';
import { hasFlag, isTestCode } from '../symbols/symbols';
import { counted } from '../wording';
import { gapGroup } from './group';

/** An unchanged file keeps its object, so this cache survives edits to other files. */
const rowsByFile = new WeakMap<PackedFile, JoinRow[]>();

export function templateRowsIn(file: PackedFile): JoinRow[] {
  return remember(rowsByFile, file, () => {
    const table = file.rowsIn('template');
    return Array.from({ length: table.count }, (_, position) => table.joinRowAt(position));
  });
}

export function siteOfRow(graph: Graph, { file, position }: JoinRow): Site {
  const [line, column] = graph.file(file)!.rowsIn('template').sitesAt([position]);
  return { line: line!, column: column! };
}

interface Rendering {
  /** The templates, and the functions that templates can use. */
  offers: Map<SymbolId, Offer>;
  /** The places that render a template which is not known: one with a computed name or path, or one whose text is a string. */
  unknown: ReturnType<typeof demandOf>[];
}

const renderingIn = perGraph((graph): Rendering => {
  const rows = graph.files().flatMap(templateRowsIn);
  const offers = rows.filter(({ role, owner }) => role === 'serves' && owner !== 'library').map(offerOf);
  return {
    offers: new Map(offers.map((offer) => [offer.target, offer])),
    unknown: rows.filter(({ owner }) => owner === COMPUTED).map(demandOf),
  };
});

/**
 * The places in its project that may render this template, or a template that uses this function. A template that is
 * chosen by a computed name has edges to the functions that it uses, so only a text in a string counts for a function.
 */
export function unknownRendersOf({ graph, symbol }: GraphNode): Rendering['unknown'] {
  const { offers, unknown } = renderingIn(graph);
  const offer = offers.get(symbol.id);
  if (!offer) return [];
  return unknown.filter(({ kind, project, names, isFilePath }) =>
    isFilePath
      ? offer.kind === 'template' && offer.names.some((own) => names.some((name) => fitsHoles(own, name)))
      : project === offer.project && (kind === 'source' || offer.kind === 'template'),
  );
}

/** @param counts Returns false for a renderer that could not change the answer. */
export function unknownRenderGaps(
  graph: Graph,
  nodes: readonly GraphNode[],
  counts: (renderer: GraphNode) => boolean,
  limit: number,
): ImpactGap[] {
  if (!renderingIn(graph).unknown.length) return [];

  const places = [...new Set(nodes.flatMap(unknownRendersOf))]
    .filter(({ from }) => counts(graph.node(from)!))
    .map((row) => ({
      file: row.file,
      ...siteOfRow(graph, row),
      reason: row.isFilePath
        ? "a file's path ends in the template's name here: check whether it is that template"
        : row.kind === 'source'
          ? 'a template is made from a text here: check which templates, tags and filters it uses'
          : 'the name of a template is computed here: check which templates it can be',
    }));
  return gapGroup(`${counted(places.length, 'place')} where an unknown template is rendered`, places, limit);
}

/**
 * Whether outside code may load a document as a part of the program, which a page of the manual is not. One that lies among
 * tests, and that a test certainly renders, is that test's.
 */
export function isLoadedUnseen(document: GraphNode): boolean {
  const { graph, file } = document;
  if (!bearsOnCode(file.path)) return false;
  if (mayReplaceOutsideTemplate(document)) return true;
  const uses = graph.nodesIn(file.path).flatMap(({ incoming }) => incoming.filter(({ from }) => from.file !== file));
  if (uses.some(({ from }) => !isTestCode(from))) return false;
  return !isInTestFolder(file.path) || !uses.some(({ confidence }) => confidence === 'exact');
}

/** Whether a library's pages may be built on this template. Libraries ask a project for one such as `base.html`. */
export function mayBeLayoutOfOutsidePages({ graph, symbol }: GraphNode): boolean {
  const offer = renderingIn(graph).offers.get(symbol.id);
  return offer?.kind === 'template' && offer.names.some((name) => /^[^/]*(base|layout)[^/]*$/i.test(name));
}

const plain = (name: string): string => name.toLowerCase().replace(/[._-]/g, '');

/** The packages that product code imports, and the names in its constants, where settings name installed ones. */
const outsideNamesIn = perGraph((graph): string[] => {
  const names = new Set<string>();
  for (const file of graph.files()) {
    for (const { source, name, from } of file.isTest ? [] : file.mentions) {
      const isInSetting = source === 'string' && isSetting(graph.nodeIn(file.path, from));
      if (source === 'import' || isInSetting) names.add(name.toLowerCase());
    }
  }
  return [...names];
});

/** A constant, or the top-level code that adds to one. */
const isSetting = ({ parent, symbol }: GraphNode): boolean => !parent || symbol.name === symbol.name.toUpperCase();

/**
 * Whether a library may have a template of the same name, and render it. A library keeps its templates in a folder that is
 * named after it: `account/` is of `allauth.account`, and `bootstrap/` of `flask_bootstrap`.
 */
export function mayReplaceOutsideTemplate(template: GraphNode): boolean {
  if (hasFlag(template, SymbolFlag.ForLibrary)) return true;
  const { graph, symbol } = template;
  const offer = renderingIn(graph).offers.get(symbol.id);
  return (offer && !offer.isApartFromLibraries ? offer.names : []).some((name) => {
    if (!name.includes('/')) return false;
    const folder = name.slice(0, name.indexOf('/')).toLowerCase();
    const above = plain(symbol.id.slice(0, -name.length).replaceAll('/', ''));
    if (above.includes(plain(folder))) return false;
    const isNamedSo = (outside: string): boolean =>
      plain(outside) === plain(folder) || outside.endsWith(`.${folder}`) || outside.endsWith(`_${folder}`);
    return remember(outsideFolders(graph), folder, () => outsideNamesIn(graph).some(isNamedSo));
  });
}

const outsideFolders = perGraph(() => new Map<string, boolean>());
