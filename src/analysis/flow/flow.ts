// Data flow: can a value get from a source to a sink?
//
// Files are lowered to an IR on demand (facts/flow/ir.ts) and joined to the graph (program/). sources.ts finds where
// the value starts, and search/search.ts follows it forward. The verdict is:
// - FOUND, if a path without any guess reaches the sink.
// - UNKNOWN, if only a path with a guess does, or if there is any other gap (gaps.ts).
// - NO_FLOW, if the search ends with neither a path nor a gap.

import { compareText } from '../../common/order';
import type { Snapshot } from '../../indexing/snapshot';
import { isTestCode, labelOf } from '../symbols/symbols';
import { counted } from '../wording';
import { checkSettings, resolveEnd, type End } from './ends';
import { gapsOf, groupedGaps } from './gaps';
import type { FlowAnswer, FlowEnds, FlowStep, Reached } from './model';
import { pictureOf } from './picture';
import type { Lower, Program } from './program/program';
import { Search, type Question } from './search/search';
import { stepsTo, type State } from './search/state';
import { runSearch } from './search/run';
import { startAtEnvironment, startAtIo, startAtSymbols } from './sources';
import { CheckedPlaces } from './checked';
import { decidingPlace } from './remedy';
import { SETTINGS_FILE } from '../../common/settings';

/** Can data get from the source to the sink? */
export async function traceFlow(
  program: Program,
  ends: FlowEnds,
  lower: Lower,
  signal?: AbortSignal,
  maxTasks?: number,
): Promise<FlowAnswer> {
  const { snapshot } = program;
  const source = resolveEnd(snapshot, 'source', ends.source, ends.cwd);
  const sink = ends.sink === undefined ? undefined : resolveEnd(snapshot, 'sink', ends.sink, ends.cwd);
  checkSettings(snapshot);
  const question: Question = {
    sinks: new Set(sink?.io ? [sink.io] : sink?.symbols.map(({ symbol }) => symbol.id)),
    variable: source.variable,
    isAboutTests: [...source.symbols, ...(sink?.symbols ?? [])].some(isTestCode),
    // Finding where an `io:` source comes in can use up all that a short search may do.
    isThorough: !sink || source.io !== undefined || isForbidden(snapshot, ends),
    checked: new CheckedPlaces(snapshot, ends),
  };
  const search = new Search(program, question, maxTasks);
  startAtSymbols(search, source.symbols);
  if (source.io === 'io:env') startAtEnvironment(search, source.variable);
  if (source.io && !source.variable) startAtIo(search, source.io);
  await runSearch(search, lower, signal);
  if (!sink) return everythingReached(search, source);
  const { hit } = search.findings;
  if (hit && !hit.firstGuess) return found(search, hit, source, sink);

  const places = gapsOf(search, source, sink);
  const gaps = groupedGaps(places);
  const [verdict, summary] = gaps.length
    ? ([
        'UNKNOWN',
        `No flow from ${source.text} to ${sink.text} was found, but a gap may hide one.${sourceNote(search, source)}`,
      ] as const)
    : (['NO_FLOW', `No data gets from ${source.text} to ${sink.text}.${checkedNote(search)}`] as const);
  const impact = pictureOf(snapshot, [], [...source.symbols.slice(0, 1), ...sink.symbols.slice(0, 1)], gaps);
  const possibleSteps = hit ? stepsOf(hit) : [];
  const deciding = places[0] && { deciding: decidingPlace(snapshot, places[0], places.length - 1, source, sink) };
  return { verdict, summary, ...deciding, path: [], steps: [], possibleSteps, gaps, reached: [], impact };
}

/** The gate passes an old UNKNOWN and fails a FOUND, so a forbidden pair is worth the longest search. */
function isForbidden({ settings }: Snapshot, ends: FlowEnds): boolean {
  return settings.flow.forbidden.some(({ source, sink }) => source === ends.source && sink === ends.sink);
}

function checkedNote({ checked: { used } }: Search): string {
  return used.size ? ` This rests on ${counted(used.size, 'place')} that ${SETTINGS_FILE} marks as checked.` : '';
}

function sourceNote({ findings: { hasStarted, hit } }: Search, { io, text }: End): string {
  return io && !hasStarted && !hit ? ` No code that reads ${text} was found.` : '';
}

function stepsOf(state: State): FlowStep[] {
  const steps = stepsTo(state).map(({ unit, at, how }): FlowStep => {
    const holder = unit.holderAt(at);
    return { file: unit.path, ...unit.siteOf(at), id: holder.symbol.id, label: labelOf(holder), how };
  });
  return steps.filter(({ how, line, file }, index) => {
    const before = steps[index - 1];
    return how !== before?.how || line !== before.line || file !== before.file;
  });
}

function found(search: Search, hit: State, source: End, sink: End): FlowAnswer {
  const { graph, snapshot } = search.program;
  const steps = stepsOf(hit);
  const end = [...search.sinks].find((id) => search.findings.arrivals.get(id) === hit)!;
  const ids = [...(source.io ? [source.text] : []), ...steps.map(({ id }) => id)].filter(
    (id, index, all) => id !== all[index - 1],
  );
  const path = ids.length > 1 && ids.at(-1) === end ? ids : [...ids, end];
  const summary = `Data gets from ${source.text} to ${sink.text}, in ${counted(steps.length, 'step')}.`;
  const last = graph.node(end) ? [{ ...steps.at(-1)!, id: end }] : [];
  return {
    verdict: 'FOUND',
    summary,
    path,
    steps,
    possibleSteps: [],
    gaps: [],
    reached: [],
    impact: pictureOf(snapshot, [[...steps, ...last]], [], []),
  };
}

function everythingReached(search: Search, source: End): FlowAnswer {
  const { graph, snapshot } = search.program;
  const certain = [...search.findings.arrivals]
    .filter(([, state]) => !state.firstGuess)
    .map(([id, state]) => ({ id, steps: stepsOf(state) }));
  certain.sort((a, b) => a.steps.length - b.steps.length || compareText(a.id, b.id));
  const reached = certain.map(({ id, steps }): Reached => {
    const { file, line, how } = steps.at(-1)!;
    return { id, file, line, how, distance: steps.length };
  });
  const gaps = groupedGaps(gapsOf(search, source, undefined));
  const paths = certain.map(({ id, steps }) => (graph.node(id) ? [...steps, { ...steps.at(-1)!, id }] : steps));
  const summary = reached.length
    ? `Data from ${source.text} reaches ${counted(reached.length, 'place')}${gaps.length ? ', and a gap may hide more' : ''}.`
    : `Data from ${source.text} reaches nothing${gaps.length ? ' that was found, but a gap may hide something.' : '.'}`;
  const verdict = reached.length ? 'FOUND' : gaps.length ? 'UNKNOWN' : 'NO_FLOW';
  return {
    verdict,
    summary,
    path: [],
    steps: [],
    possibleSteps: [],
    gaps,
    reached,
    impact: pictureOf(snapshot, paths, source.symbols.slice(0, 1), gaps),
  };
}
