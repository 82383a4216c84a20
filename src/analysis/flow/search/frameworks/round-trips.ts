// The value leaves over the network, and the workspace's own code has it sent back: by a redirect, by a form or a link
// of a template, or by a request whose route is not known. Which route and which parameter get it is not known, so these
// are guesses. They can lead through much of an application, so they are followed last.
import type { Call } from '../../../../facts/flow/ir';
import type { Gap } from '../../../../graph/model';
import type { JoinedEntry } from '../../../../graph/rows';
import { callsAt } from '../../program/handlers';
import { looseRequestsIn, type LooseRequest } from '../../program/loose-requests';
import type { Routine } from '../../program/unit';
import { PLAIN, WHOLE } from '../paths';
import type { Search } from '../search';
import type { State } from '../state';

export function noteRoundTrip(search: Search, state: State, gap: Gap, routes: Iterable<JoinedEntry>): void {
  const { roundTrips } = search.looseEnds;
  const key = `${gap.file} ${gap.line}`;
  if (!roundTrips.has(key) && !search.isRuledOut(state)) roundTrips.set(key, { state, gap, routes: [...routes] });
}

/** The value is an argument of a call of outside code, which may be a redirect or a request. */
export function intoLooseRequest(search: Search, state: State, { at }: Call): void {
  const { unit } = state;
  for (const request of looseRequestsIn(search.program.graph).get(unit.path) ?? [])
    if (unit.offsetOf(request) === at) noteRequest(search, state, request);
}

/** A handler returns the value. Some frameworks take a text that it returns for a redirect. */
export function intoRedirects(search: Search, sent: State, { unit, symbol }: Routine): void {
  for (const request of looseRequestsIn(search.program.graph).get(unit.path) ?? [])
    if (request.isRedirect && request.from === symbol?.symbol.id && !callsAt(unit, request).length)
      noteRequest(search, sent, request);
}

function noteRequest(search: Search, state: State, { file, line, isRedirect, routes }: LooseRequest): void {
  const reason = `this ${isRedirect ? 'redirect' : 'request'} may take it to a route of the workspace`;
  noteRoundTrip(search, state, { file, line, reason }, routes);
}

/** The value is in the response of these routes, which a request with no known route may ask for. */
export function toLooseRequesters(search: Search, sent: State, routes: readonly JoinedEntry[]): void {
  const { program, root } = search;
  for (const request of [...looseRequestsIn(program.graph).values()].flat()) {
    const { file, line, isRedirect } = request;
    if (isRedirect || !routes.some((route) => request.routes.has(route))) continue;
    if (program.graph.file(file)!.isTest && !search.isAboutTests) continue;
    const guess = search.guessWith(sent, {
      file,
      line,
      reason: 'this request may ask for the route that responds with it',
    });
    search.once(`response ${file} ${line} ${request.column}`, guess, () => {
      const unit = program.unit(file);
      for (const { at, to } of unit ? callsAt(unit, request) : [])
        search.go(search.step(search.after(guess, unit!, root), at, 'comes back in the response'), to, PLAIN);
    });
  }
}

export function guessRoundTrips(search: Search): void {
  const { program, looseEnds, root } = search;
  for (const trip of looseEnds.roundTrips.values()) {
    if (looseEnds.widened.has(trip)) continue;
    looseEnds.widened.add(trip);
    const guess = search.guessWith(trip.state, trip.gap);
    for (const route of trip.routes) {
      search.later(guess, () => {
        for (const { unit, symbol, label, parameters } of program.handlers.routinesOf(route)) {
          for (const { at, value } of parameters) {
            const back = search.step(search.after(guess, unit, root), at, `comes back with a request to ${label}`);
            if (symbol) search.arrive(back, symbol.symbol.id);
            search.go(back, value, WHOLE);
          }
        }
      });
    }
  }
}
