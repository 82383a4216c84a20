// The functions that frameworks run, and the calls that set them going, as the joins found them. Nothing here knows a
// framework or a language.
import { append, groupBy, remember } from '../../../common/collections';
import { triggerOf } from '../../../facts/api-patterns';
import { allFrameworks } from '../../../frameworks/registry';
import { projectOf } from '../../symbols/projects';
import { compareNodes, hasFlag, isCallable, isTestCode } from '../../symbols/symbols';
import type { Call } from '../../../facts/flow/ir';
import type { Handle } from '../../../frameworks/keyed/rows';
import type { GraphNode } from '../../../graph/graph';
import { Explained } from '../../../graph/explained';
import { SymbolFlag, toSites, type Site, type SymbolId } from '../../../graph/model';
import { perGraph } from '../../../graph/per-graph';
import type { Channel, JoinedEntry } from '../../../graph/rows';
import { allEntries } from '../../entries/all';
import { explanationsIn } from '../../gaps/explanations';
import { unexplainedExposures } from '../../gaps/exposure';
import type { Library } from './library';
import type { Program } from './program';
import type { Routine, Unit } from './unit';

/** The channels whose handlers are registered under a key. The others have routes. */
const KEYED: readonly Channel[] = ['event', 'queue', 'command'];
const REQUESTED: readonly Channel[] = ['http', 'rpc', 'contract', 'graphql'];

/** One site of a `triggers` edge. */
export interface Trigger extends Site {
  file: string;
  to: SymbolId;
  channel: Channel;
}

/** Where a handler is given to its framework. */
type Registration = Pick<JoinedEntry, 'channel' | 'file' | 'row' | 'handler' | 'isInline'>;

export const isRequest = ({ channel }: Trigger): boolean => REQUESTED.includes(channel);

const triggersIn = perGraph((graph) => {
  const all = [...KEYED, ...REQUESTED].flatMap((channel) =>
    (graph.joined[channel]?.edges ?? []).flatMap(({ kind, file, rows, to }): Trigger[] => {
      const sites = kind === 'triggers' && file ? toSites(graph.file(file)!.rowsIn(channel).sitesAt(rows)) : [];
      return sites.map((site) => ({ ...site, file, to, channel }));
    }),
  );
  return { byFile: groupBy(all, ({ file }) => file), byHandler: groupBy(all, ({ to }) => to) };
});

const routesIn = perGraph((graph) => {
  const all = allEntries(graph).filter(({ kind }) => kind === 'route');
  return { all, byHandler: groupBy(all, ({ handler }) => handler) };
});

const listenersIn = perGraph((graph) => {
  const listeners = new Map<SymbolId, Registration[]>();
  for (const file of graph.files()) {
    for (const channel of KEYED) {
      const table = file.rowsIn(channel);
      for (let row = 0; row < table.count; row++) {
        if (table.roleAt(row) !== 'handles') continue;
        const { key, target } = table.joinRowAt(row);
        const { isInline, members = [] } = JSON.parse(key) as Handle;
        for (const handler of new Set([target, ...members]))
          append(listeners, handler, { channel, file: file.path, row, handler, isInline });
      }
    }
  }
  return listeners;
});

let wrappingNames: string | undefined;
/** The last names of the calls that register middleware in any framework, as alternatives of a regular expression. */
const wrappingCalls = (): string =>
  (wrappingNames ??= allFrameworks()
    .flatMap(({ rules }) => rules)
    .flatMap((rule) => ('call' in rule && rule.wraps && !rule.serves ? triggerOf(rule.call) : []))
    .join('|'));

const functionsIn = (unit: Unit, { args }: Call): Routine[] =>
  args
    .flatMap(({ value }) => unit.makersOf(value))
    .flatMap((maker) => (maker.kind === 'function' ? unit.routines[maker.index]! : []));

export function callsAt(unit: Unit, site: Site): Call[] {
  const offset = unit.offsetOf(site);
  return unit.ir.select(['call'], (_kind, _name, at) => at === offset).filter(({ form }) => !form || form === 'new');
}

export class Handlers {
  private readonly middlewareFiles = new Map<Library | undefined, string[]>();
  private readonly middleware = new Map<Unit, Routine[]>();
  private readonly inline = new Map<Registration, readonly Routine[]>();

  constructor(private readonly program: Program) {}

  get routes(): readonly JoinedEntry[] {
    return routesIn(this.program.graph).all;
  }

  /** The routes that a function serves. */
  routesOf(routine: Routine): JoinedEntry[] {
    const { byHandler } = routesIn(this.program.graph);
    if (!byHandler.size || !routine.parent) return [];
    if (routine.symbol) return (byHandler.get(routine.symbol.symbol.id) ?? []).filter(({ isInline }) => !isInline);
    const { unit } = routine;
    return this.routes.filter(
      (each) => each.isInline && each.file === unit.path && this.routinesOf(each).includes(routine),
    );
  }

  /** The functions that a registration names, or that are written in its call. */
  routinesOf(registration: Registration): readonly Routine[] {
    const { program } = this;
    const { handler, isInline, file, channel, row } = registration;
    if (!isInline) return program.routinesOf(program.graph.node(handler)!);
    const unit = program.unit(file);
    if (!unit) return [];
    return remember(this.inline, registration, () =>
      toSites(program.graph.file(file)!.rowsIn(channel).sitesAt([row]))
        .flatMap((site) => callsAt(unit, site))
        .flatMap((call) => functionsIn(unit, call)),
    );
  }

  /** The functions that may run around a route's handler: its wrappers with all that they hold, and any inline middleware. */
  wrappersOf({ handler, runs, isInline }: JoinedEntry): Routine[] {
    const { program } = this;
    const node = program.graph.node(handler)!;
    const links = isInline ? [] : [...node.outgoing, ...node.indirectOutgoing];
    const symbols = [
      ...links.flatMap(({ kind, channel, to }) => (kind !== 'triggers' && REQUESTED.includes(channel!) ? to : [])),
      ...runs.flatMap((id) => program.graph.node(id) ?? []),
    ].sort(compareNodes);
    program.requireFilesOf(symbols);
    const within = ({ symbol: { file, startLine, endLine } }: GraphNode): Routine[] =>
      (program.unit(file)?.routines ?? []).filter(
        ({ unit, at }) => startLine <= unit.lineOf(at) && unit.lineOf(at) <= endLine,
      );
    return [...symbols.flatMap(within), ...this.inlineMiddleware(program.libraryOf(node.file.path))];
  }

  /** A function that is written where middleware is registered has no symbol, so no edge says which routes it wraps. */
  private inlineMiddleware(library: Library | undefined): readonly Routine[] {
    const { program } = this;
    const names = new RegExp(`^(?:${wrappingCalls()})$`);
    const paths = remember(this.middlewareFiles, library, () => {
      const call = new RegExp(`(?:${wrappingCalls()})\\s*[(<]`);
      const files = program.snapshot
        .files()
        .filter(({ path, isTest }) => !isTest && program.libraryOf(path) === library);
      return files.map(({ path }) => path).filter((path) => call.test(program.snapshot.text(path) ?? ''));
    });
    program.require(paths);
    return paths
      .flatMap((path) => program.unit(path) ?? [])
      .flatMap((unit) =>
        remember(this.middleware, unit, () =>
          unit.ir
            .select(['call'], (_kind, name, at) => names.test(name) && !unit.isLinkedAt(at))
            .flatMap((call) => functionsIn(unit, call)),
        ),
      );
  }

  /** Whether the project of a file both serves routes and has a function at which a program starts. */
  isInApplication(path: string): boolean {
    const { snapshot, graph } = this.program;
    const { language } = graph.file(path)!;
    const project = projectOf(snapshot, path, language);
    const isOwn = (node: GraphNode): boolean =>
      node.file.language === language && !isTestCode(node) && projectOf(snapshot, node.file.path, language) === project;
    return (
      project !== undefined &&
      graph.named('main').some((node) => isCallable(node) && isOwn(node)) &&
      this.routes.some(({ handler }) => isOwn(graph.node(handler)!))
    );
  }

  /** The handlers before or after which a framework runs an annotated method, as Spring does a `@ModelAttribute`. */
  preparedBy(method: GraphNode): Routine[] {
    const links = hasFlag(method, SymbolFlag.Annotated) ? method.incoming : [];
    const handlers = links.flatMap(({ kind, channel, from }) =>
      kind !== 'triggers' && channel === 'http' ? from : [],
    );
    return handlers.sort(compareNodes).flatMap((handler) => this.program.routinesOf(handler));
  }

  /** Whether a route is registered on the line of a call. */
  registersRoute(unit: Unit, { at }: Call): boolean {
    const isHere = ({ channel, row }: JoinedEntry): boolean =>
      toSites(this.program.graph.file(unit.path)!.rowsIn(channel).sitesAt([row])).some(
        ({ line }) => line === unit.lineOf(at),
      );
    return this.routes.some((route) => route.file === unit.path && isHere(route));
  }

  /** The `triggers` edges that start at a call. */
  triggersAt(unit: Unit, { at }: Call): Trigger[] {
    return (triggersIn(this.program.graph).byFile.get(unit.path) ?? []).filter((each) => unit.offsetOf(each) === at);
  }

  requestsTo({ handler }: JoinedEntry): Trigger[] {
    return (triggersIn(this.program.graph).byHandler.get(handler) ?? []).filter(isRequest);
  }

  /** What a trigger runs. Its edge names only the symbol around an inline handler, so of several none is certain. */
  runBy(trigger: Trigger): { routines: Routine[]; isCertain: boolean } {
    const { graph } = this.program;
    const known: ReadonlyMap<SymbolId, Registration[]> = isRequest(trigger)
      ? routesIn(graph).byHandler
      : listenersIn(graph);
    const registrations = known.get(trigger.to) ?? [];
    const routines = [...new Set(registrations.flatMap((each) => this.routinesOf(each)))];
    return { routines, isCertain: routines.length === 1 };
  }

  /** Whether it serves a route, and the rules account for all outside code that can run it. */
  isOnlyServed(routine: Routine): boolean {
    const { symbol } = routine;
    return this.routesOf(routine).length > 0 && !(symbol && unexplainedExposures(this.program.snapshot).of(symbol));
  }

  /**
   * Whether a rule explains the outside decorators of a route's handler, of a listener, or of a class that has one. A job's
   * decorator does not count, since a queue stores and logs what its jobs get and give.
   */
  hasExplainedDecorators(symbol: GraphNode): boolean {
    const { graph } = this.program;
    const explained = explanationsIn(graph);
    if (!explained.has(symbol, Explained.Annotations) && !explained.has(symbol, Explained.OutsideAnnotations))
      return false;
    return [symbol, ...symbol.children].some(
      ({ symbol: { id } }) =>
        routesIn(graph).byHandler.has(id) ||
        !!listenersIn(graph)
          .get(id)
          ?.some(({ channel }) => channel === 'event'),
    );
  }
}
