// The value comes into sight of the templates: a renderer is given it, or a template names a symbol that holds it.
// What they may then do with it is followed last, in template-calls.ts.
import { isDocument } from '../../../../documents/registry';
import type { GraphNode } from '../../../../graph/graph';
import { toSites } from '../../../../graph/model';
import { templatesOf } from '../../program/templates';
import { isSupposed, noteUncaught } from '../errors';
import type { Path } from '../paths';
import type { Search } from '../search';
import type { State } from '../state';
import { quoted } from '../wording';

/** Returns false if the workspace has no templates that could be followed. */
export function intoTemplates(search: Search, state: State, language: string, path: Path): boolean {
  const templates = templatesOf(search.program.snapshot, language);
  if (!templates) return false;
  if (templates.other && search.asksAboutOutside)
    search.gap(state, 'uncovered', {
      file: templates.other,
      reason:
        'may be rendered with the value, and is in a language that flow analysis does not cover: read it yourself',
    });
  noteInSight(search, state, language, path);
  return true;
}

/** Where templates are not followed, each one that the call at this offset renders is a gap. */
export function noteRenderedDocuments(search: Search, state: State, at: number): void {
  const { unit } = state;
  const line = unit.lineOf(at);
  for (const { to, sites } of search.program.graph.nodesIn(unit.path).flatMap(({ outgoing }) => outgoing)) {
    if (!isDocument(to.file) || !toSites(sites).some((site) => site.line === line)) continue;
    const reason =
      'is rendered with the value, and is in a language that flow analysis does not cover: read it yourself';
    search.gap(state, 'uncovered', { file: to.file.path, reason });
  }
}

/** A symbol holds the value or hands it on, and a template may read or call it. */
export function throughTemplateNames(search: Search, from: State, symbol: GraphNode, path: Path): void {
  const { language } = symbol.file;
  const place = templatesOf(search.program.snapshot, language)?.names.get(symbol.symbol.name);
  if (!place || isSupposed(path)) return;
  const reason = `this template may use ${quoted(symbol)}`;
  if (path.head?.kind === 'exit' && path.head.port.kind === 'raises')
    noteUncaught(search, from, { ...place, reason: `${reason}, which throws it: check that the error is not printed` });
  const guess = search.guessWith(from, { ...place, reason });
  search.arrive(guess, 'io:network');
  noteInSight(search, guess, language, path);
}

function noteInSight(search: Search, state: State, language: string, path: Path): void {
  const { inTemplates } = search.looseEnds;
  const key = `${language} ${path.id}`;
  if (!inTemplates.has(key) && !search.isRuledOut(state)) inTemplates.set(key, { state, language, path });
}
