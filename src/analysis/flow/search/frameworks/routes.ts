// A route's handler gets its parameters from the network, and what it returns goes there.
import { PLAIN, WHOLE, flattened, type Path } from '../paths';
import type { Parameter } from '../../../../facts/flow/ir';
import type { JoinedEntry } from '../../../../graph/rows';
import { isTestCode } from '../../../symbols/symbols';
import { callsAt } from '../../program/handlers';
import { isClass } from '../../program/relatives';
import type { Port, Routine } from '../../program/unit';
import { isSupposed } from '../errors';
import type { Search } from '../search';
import type { State } from '../state';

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
}

/**
 * Whether a parameter is a service or the response, and so no part of the request. This goes by the words of its
 * declaration and of the aliases that it names. A wrong "yes" only turns a step into a guess.
 */
export function isInjected({ program }: Search, { unit }: Routine, { at }: Parameter): boolean {
  const text = program.snapshot.text(unit.path) ?? '';
  const start = endOfItem(text, at - 1, -1) + 1;
  const words = [...text.slice(start, endOfItem(text, at, 1)).matchAll(/\w+/g)];
  const aliases = words
    .flatMap(({ index }) => unit.targetsAt(start + index))
    .filter(({ symbol }) => symbol.kind === 'variable' || symbol.kind === 'type')
    .flatMap(({ symbol: { file, startLine, endLine } }) => {
      const lines = program.snapshot.text(file)?.split('\n', endLine) ?? [];
      return lines.slice(startLine - 1).flatMap((line) => line.match(/\w+/g) ?? []);
    });
  return [...words.map(([word]) => word), ...aliases].some(unit.library.isInjected);
}

/** The offset of the comma or bracket that ends an item of a list, in one direction. */
function endOfItem(text: string, from: number, direction: 1 | -1): number {
  const [opening, closing] = direction > 0 ? ['([{<', ')]}>'] : [')]}>', '([{<'];
  let [at, depth] = [from, 0];
  for (; at >= 0 && at < text.length; at += direction) {
    if (opening.includes(text[at]!)) depth++;
    else if (closing.includes(text[at]!) ? depth-- === 0 : text[at] === ',' && !depth) break;
  }
  return at;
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
export function outOfHandler(search: Search, state: State, { kind, routine }: Port): void {
  const { path } = state;
  const routes = kind === 'result' || kind === 'raises' ? search.program.handlers.routesOf(routine) : [];
  if (!routes.length) return;
  const { at, label } = routine;
  const wrappers = new Set(routes.flatMap((route) => search.program.handlers.wrappersOf(route)));
  if (!path.isLatent) {
    const sent = search.step(state, at, `is sent as the response of ${label}`);
    search.arrive(sent, 'io:network');
    toWrappers(search, sent, routine, wrappers, path);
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
  for (const { unit, at, label, parameters } of wrappers) {
    const guess = search.guess(state, at, `${label} may run around ${handler.label}, and see what that gives`, unit);
    for (const { value } of parameters) search.go(search.after(guess, unit, search.root), value, flattened(path));
  }
}

/** The response comes back to the workspace's own requests for the route. */
function toRequesters(search: Search, sent: State, routes: readonly JoinedEntry[]): void {
  const { program, root } = search;
  for (const route of routes) {
    for (const request of program.handlers.requestsTo(route)) {
      if (program.graph.file(request.file)!.isTest && !search.isAboutTests) continue;
      search.later(sent, () => {
        const unit = program.unit(request.file);
        // Which field of a response the client reads is not told apart, so only a response that is the value is certain.
        const isCertain = !sent.path.head && program.handlers.runBy(request).isCertain;
        for (const { at, to } of unit ? callsAt(unit, request) : []) {
          const here = search.step(search.after(sent, unit!, root), at, 'comes back in the response');
          search.go(isCertain ? here : search.guess(here, at, 'the response to this request may hold it'), to, PLAIN);
        }
      });
    }
  }
}
