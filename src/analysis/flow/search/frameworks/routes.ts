// A route's handler gets its parameters from the network, and what it returns goes there.
import { wordsOf } from '../../../../common/words';
import { flattened, HIDDEN, PLAIN, RENDERED, WHOLE, type Key, type Path } from '../paths';
import type { Parameter } from '../../../../facts/flow/ir';
import type { JoinedEntry } from '../../../../graph/rows';
import { hasFlag, isTestCode } from '../../../symbols/symbols';
import { callsAt } from '../../program/handlers';
import { isClass } from '../../program/relatives';
import type { Port, Routine, Unit } from '../../program/unit';
import { isSupposed } from '../errors';
import type { Search } from '../search';
import type { State } from '../state';
import { SymbolFlag } from '../../../../graph/model';
import { only } from '../trace/origins';
import { intoRedirects, toLooseRequesters } from './round-trips';
import { asksForEntry, isLeftForView, outOfPreparer, toView, typesOf } from './views';

const OF_RESPONSE = wordsOf('status statusText ok url type headers redirected config request');

export function startAtRoutes(search: Search): void {
  const { handlers, graph } = search.program;
  const routes = handlers.routes.filter(({ handler }) => search.isAboutTests || !isTestCode(graph.node(handler)!));
  search.begin(() => {
    search.program.require(
      routes.map(({ handler, file, isInline }) => (isInline ? file : graph.node(handler)!.file.path)),
    );
    for (const routine of new Set(routes.flatMap((route) => handlers.routinesOf(route)))) {
      for (const parameter of routine.parameters) {
        const { at, name, value } = parameter;
        const origin = search.origin(
          routine.unit,
          at,
          `comes with a request to ${routine.label}${name && ` as \`${name}\``}`,
        );
        const start = isInjected(search, routine, parameter)
          ? search.guess(origin, at, `the framework supplies \`${name}\`, which may hold a part of the request`)
          : origin;
        if (routine.symbol) search.arrive(start, routine.symbol.symbol.id);
        search.go(start, value, WHOLE);
      }
    }
  });
  search.asLastResort(() => {
    for (const { unit, label, parameters } of new Set(routes.flatMap((route) => handlers.wrappersOf(route)))) {
      for (const { at, value } of parameters) {
        const origin = search.origin(unit, at, `comes with a request to ${label}`);
        search.go(search.guess(origin, at, `${label} runs for a request, and may be given a part of it`), value, WHOLE);
      }
    }
  });
}

/** Whether a parameter is a service or the response, and so no part of the request. A wrong "yes" only gives a guess. */
export function isInjected({ program }: Search, routine: Routine, parameter: Parameter): boolean {
  return program.meanings.namesOfParameter(routine, parameter).some(routine.unit.library.isInjected);
}

/** Whether the path is that of a handler which returns the value, and which only its routes run. */
export function isResponse({ program }: Search, { head, rest }: Path): boolean {
  return (
    head?.kind === 'exit' &&
    head.port.kind === 'result' &&
    !rest.isLatent &&
    program.handlers.isOnlyServed(head.port.routine)
  );
}

/** The value leaves a function, and did not come in through a call of it. */
export function outOfHandler(search: Search, state: State, port: Port): void {
  const { path } = state;
  const { kind, routine } = port;
  outOfPreparer(search, state, port);
  const isForView = isLeftForView(search, port, path);
  const routes = kind === 'result' || kind === 'raises' || isForView ? search.program.handlers.routesOf(routine) : [];
  if (!routes.length) return;
  const { at, label } = routine;
  const wrappers = new Set(routes.flatMap((route) => search.program.handlers.wrappersOf(route)));
  if (isForView) {
    toView(search, state, port);
    return toWrappers(search, state, routine, wrappers, path);
  }
  if (!path.isLatent) {
    const sent = search.step(state, at, `is sent as the response of ${label}`);
    search.arrive(sent, 'io:network');
    toWrappers(search, sent, routine, wrappers, path);
    intoRedirects(search, sent, routine);
    toLooseRequesters(search, sent, routes);
    return toRequesters(search, sent, routes);
  }
  if (isSupposed(path)) return;
  const inner = path.head?.kind === 'thrown' ? path.rest : path;
  search.arrive(
    search.guess(state, at, `the framework may send what ${label} ${kind === 'raises' ? 'throws' : 'returns'}`),
    'io:network',
  );
  toWrappers(search, state, routine, wrappers, inner);
  if (path.head?.kind !== 'thrown' || inner.isLatent) return;
  // A wrapper may catch the error, and the framework may answer any but the language's own without logging it.
  const isBuiltIn =
    routine.unit.library.isSelfContained(path.head.name) && !search.program.graph.named(path.head.name).some(isClass);
  const how = `is in an error that leaves ${label}, which the framework logs`;
  if (isBuiltIn && !wrappers.size) search.arrive(search.step(state, at, how), 'io:log');
}

/** Middleware gets the response from a call of one of its parameters, and an error handler gets the error as one. */
function toWrappers(search: Search, state: State, handler: Routine, wrappers: ReadonlySet<Routine>, path: Path): void {
  const isError = state.path.head?.kind === 'thrown';
  for (const wrapper of wrappers) {
    const { unit, at, label, parameters } = wrapper;
    const guess = search.guess(state, at, `${label} may run around ${handler.label}, and see what that gives`, unit);
    for (const parameter of parameters)
      if (isError || !isFromRequest(search, wrapper, parameter))
        search.go(search.after(guess, unit, search.root), parameter.value, flattened(path));
  }
}

/** A setter, and a method that prepares a handler, run before it. Only an object of the framework can show them a response. */
function isFromRequest(search: Search, wrapper: Routine, parameter: Parameter): boolean {
  const { unit, symbol } = wrapper;
  if (!symbol || !unit.library.table.modelEntries) return false;
  const isBefore = hasFlag(symbol, SymbolFlag.FoundByName) || search.program.handlers.preparedBy(symbol).length > 0;
  return (
    isBefore &&
    !only(typesOf(search, wrapper, parameter), 'outside').length &&
    !asksForEntry(search, wrapper, parameter)
  );
}

/** The response comes back to the workspace's own requests for the route. */
function toRequesters(search: Search, sent: State, routes: readonly JoinedEntry[]): void {
  const { program, root } = search;
  for (const route of routes) {
    for (const request of program.handlers.requestsTo(route)) {
      if (program.graph.file(request.file)!.isTest && !search.isAboutTests) continue;
      search.later(sent, () => {
        const unit = program.unit(request.file);
        const { isCertain } = program.handlers.runBy(request);
        for (const { at, to } of unit ? callsAt(unit, request) : []) {
          const here = search.step(search.after(sent, unit!, root), at, 'comes back in the response');
          for (const path of isCertain ? inResponse(search, unit!, sent.path) : []) search.go(here, to, path);
          // A serializer may give a field another name, and a client may wrap the body in any way.
          search.go(search.guess(here, at, 'the response to this request may hold it'), to, PLAIN);
        }
      });
    }
  }
}

/** Where the value is in what a request gives, if it was sent at this path: in the body, or in the member that holds that. */
function inResponse({ paths }: Search, { library }: Unit, sent: Path): Path[] {
  if (!sent.head) return [PLAIN];
  const parsed = ({ head, rest }: Path): Path | undefined => {
    if (!head) return PLAIN;
    const inner = head.kind === 'member' && head.name !== HIDDEN && head.name !== RENDERED ? parsed(rest) : undefined;
    return inner && paths.member((head as Key & { kind: 'member' }).name, inner);
  };
  const holders = wordsOf(library.table.responseBodies ?? '');
  const body = holders.length && !sent.isCut ? parsed(sent) : undefined;
  if (!body) return [];
  const held = holders.map((name) => paths.member(name, body));
  // Some clients give the body itself. With the others, a member of such a name is the response's own.
  const isOwn = sent.head.kind === 'member' && [...OF_RESPONSE, ...holders].includes(sent.head.name);
  return isOwn ? held : [body, ...held];
}
