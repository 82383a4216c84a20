// The tests that can set an entry point going.
//
// A rule that explains a handler's exposure takes away the widening that the exposure caused, so this has to account for
// every way in which a test can ask for that handler:
// - by a request that may fit its route, which the test sends itself or through a fixture, a helper or product code;
// - by a request that may ask for any route, because its URL is not known or fits none, or because it follows redirects;
// - by means that no rule reads: a browser, a process, another client, or the application object itself.
//
// Only the first is a known chain. The others widen, each with its reason.
import { append, remember } from '../../common/collections';
import { IMPORTS, KIND_MASK } from '../../graph/packed/bits';
import type { GraphNode } from '../../graph/graph';
import { Explained } from '../../graph/explained';
import { SymbolFlag } from '../../graph/model';
import { mayServe, type HttpResult, type JoinedRequest } from '../../graph/requests';
import type { PackedFile } from '../../graph/packed/packed-file';
import type { Channel, JoinedEntry } from '../../graph/rows';
import type { Snapshot } from '../../indexing/snapshot';
import { possibleUses } from '../symbols/possible';
import { dispatches, overridden, subclassesOf, superclassesOf } from '../symbols/relations';
import { hasFlag, isMember, isTestCode, isTestOrSuite, labelOf } from '../symbols/symbols';
import { allEntries } from '../entries/all';
import { importingFiles } from '../walk/imports';
import { guardedTerm, lazyTerm } from './equations';
import { readCallsOf, sendsRequests } from './request-rows';
import { filesThatStart, makersOfRequests } from './starters';
import type { Tests, TestSets } from './test-sets';
import type { Widener } from './widening';

/** Code that sends a job or a command has an ordinary edge to its handler, so there only the unread means are added. */
const REQUESTED_CHANNELS: readonly Channel[] = ['http', 'command', 'queue'];

const union = (inputs: () => Tests[]): Tests => lazyTerm((term) => (term.inputs = inputs()));

export class Requesters {
  private readonly entriesByNode = new Map<GraphNode, JoinedEntry[]>();
  private readonly requestsByEntry = new Map<JoinedEntry, JoinedRequest[]>();
  private readonly requests: readonly JoinedRequest[];
  private readonly ofEntries = new Map<JoinedEntry, Tests>();
  private readonly ofRequests = new Map<JoinedRequest, Tests>();
  private readonly servingFiles = new Set<PackedFile>();
  private readonly guards = new Map<GraphNode, Tests | undefined>();
  private readonly shared = new Map<string, Tests>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly execution: { sets: TestSets; load(path: string): Tests; run(node: GraphNode): Tests },
    private readonly widener: Widener,
  ) {
    const { graph } = snapshot;
    const { entries = [], requests = [] } = (graph.joined.http as HttpResult | undefined) ?? {};
    this.requests = requests.filter(({ from }) => graph.node(from));
    for (const request of this.requests)
      for (const position of request.entries) append(this.requestsByEntry, entries[position]!, request);
    for (const entry of allEntries(graph)) {
      if (!REQUESTED_CHANNELS.includes(entry.channel)) continue;
      this.servingFiles.add(graph.node(entry.handler)!.file);
      const { handler, handlerClass = handler, runs } = entry;
      for (const id of new Set([handler, handlerClass, ...runs])) {
        const node = graph.node(id);
        if (node) append(this.entriesByNode, node, entry);
      }
    }
  }

  /** The tests that can set going an entry point which runs this symbol. */
  of(node: GraphNode): Tests[] {
    return (this.entriesByNode.get(node) ?? []).map((entry) => this.ofEntry(entry));
  }

  /** Whether the file holds a handler, which explains why something would load it by its path. */
  servesFrom(file: PackedFile): boolean {
    return this.servingFiles.has(file);
  }

  /**
   * For a member of a view's instances, the tests that have a request to run it with, or that name its class. Undefined
   * for any other symbol. A view's class is often within reach of every test, through a registry that is filled at the start.
   */
  guardOf(member: GraphNode): Tests | undefined {
    const { parent, symbol } = member;
    if (!parent || !isMember(member) || isTestCode(member)) return undefined;
    if (symbol.kind !== 'field' && hasFlag(member, SymbolFlag.Static)) return undefined;
    return remember(this.guards, parent, () => {
      const { explained } = this.widener.exposuresIn(parent.file);
      const family = [parent, ...subclassesOf(parent).keys()];
      const isView = (type: GraphNode): boolean => explained.has(type, Explained.View);
      const types = family.filter((type) => !isTestCode(type));
      // A mixin counts if it is mixed into nothing but views.
      if (!types.some(isView) || !types.every((type) => isView(type) || subclassesOf(type).size > 0)) return undefined;
      const inTests = family.flatMap(({ incoming }) => incoming.map(({ from }) => from).filter(isTestCode));
      return union(() => [this.withRequests(), ...inTests.map((from) => this.execution.run(from))]);
    });
  }

  private withRequests(): Tests {
    return this.once('with requests', () => [
      ...this.requests.filter(({ kind }) => kind === 'direct').map(({ from }) => this.run(from)),
      ...makersOfRequests(this.snapshot).map((maker) => this.execution.run(maker)),
      this.widener.ofUnreadClients(),
    ]);
  }

  /** A test may run any other handler through the code that registers it: by a table of pages, or a mocked registry. */
  servesOnlyRoutes(node: GraphNode): boolean {
    return (this.entriesByNode.get(node) ?? []).every(({ kind }) => kind === 'route');
  }

  /** The tests that can ask for a route which outside code serves, such as the pages of an administration site. */
  ofOutsideRoutes(): Tests {
    return this.once('outside routes', () => {
      const entries = allEntries(this.snapshot.graph).filter(({ channel, isInline }) => channel === 'http' && isInline);
      const unmatched = this.requests.filter(
        ({ kind, anyRouteOf, hasUnknownName }) => kind === 'direct' && (anyRouteOf.length || hasUnknownName),
      );
      return [
        ...entries.map((entry) => this.ofEntry(entry)),
        ...unmatched.map((request) => this.unknown(request)),
        this.widener.ofUnreadClients(),
      ];
    });
  }

  private ofEntry(entry: JoinedEntry): Tests {
    return remember(this.ofEntries, entry, () =>
      union(() =>
        entry.channel === 'http'
          ? [...this.ofRoute(entry), ...entry.holders.flatMap((id) => this.ofApplication(id))]
          : [this.widener.ofUnreadSenders(entry.channel)],
      ),
    );
  }

  private ofRoute(entry: JoinedEntry): Tests[] {
    const requests = this.requestsByEntry.get(entry) ?? [];
    const sendersOf = (...kinds: JoinedRequest['kind'][]): Tests[] =>
      requests.filter(({ kind }) => kinds.includes(kind)).map((request) => this.senders(request));
    const [remote, redirects] = [sendersOf('remote'), sendersOf('redirect')];
    return [
      ...sendersOf('direct'),
      // The tests of a client usually replace the server. One that loads it too may have started it.
      ...(remote.length ? [guardedTerm(remote, this.execution.load(entry.file))] : []),
      ...(redirects.length ? [guardedTerm(redirects, this.followers())] : []),
      this.ofAnyRoute(entry),
      this.widener.ofUnreadClients(),
    ];
  }

  private ofAnyRoute(entry: JoinedEntry): Tests {
    return this.once(`any ${entry.handlerClass ? '' : entry.method}`, () => {
      const open = this.requests.filter(({ anyRouteOf }) => mayServe(entry, anyRouteOf));
      const sendersOf = (wanted: JoinedRequest['kind']): Tests[] =>
        open.filter(({ kind }) => kind === wanted).map((request) => this.unknown(request));
      const { execution, snapshot } = this;
      const servers = filesThatStart(snapshot, 'servers').map(({ path }) => execution.load(path));
      const followers = this.followers();
      const isFollowed = this.requests.some(({ followsRedirects }) => followsRedirects);
      return [
        ...sendersOf('direct'),
        ...(servers.length
          ? [
              guardedTerm(
                sendersOf('remote'),
                union(() => servers),
              ),
            ]
          : []),
        ...(isFollowed ? [guardedTerm(sendersOf('redirect'), followers)] : []),
      ];
    });
  }

  private followers(): Tests {
    return this.once('followers', () =>
      this.requests.filter(({ followsRedirects }) => followsRedirects).map(({ from }) => this.run(from)),
    );
  }

  /** A test that uses the code which registers an entry point, and sends no request that we read, may send one unread. */
  private ofApplication(holder: string): Tests[] {
    const { graph } = this.snapshot;
    const path = graph.node(holder)?.file.path;
    if (path === undefined) return [];
    return [
      this.once(`application ${path}`, () => {
        const { execution } = this;
        const importers = importingFiles(graph, [path], Infinity);
        const application = new Set([graph.file(path)!, ...importers.filter((file) => !file.isTest)]);
        const usesApplication = ({ outgoing }: GraphNode): boolean =>
          outgoing.some(({ kind, to }) => kind !== 'imports' && application.has(to.file));
        const inTests = importers.filter((file) => file.isTest);
        // A language may have its tests beside the code that they test.
        const users = [...inTests, ...application].flatMap((file) =>
          graph.nodesIn(file.path).filter((node) => isTestCode(node) && usesApplication(node)),
        );
        const importing: Tests = lazyTerm((term) => (term.bits = execution.sets.of(inTests.map((file) => file.path))));
        const tests = guardedTerm([importing, ...users.map((user) => execution.run(user))], this.withoutRequests());
        const reason =
          'this file registers an entry point, so the tests that use it and send no known request are selected';
        return [this.widener.marked(tests, { reason, file: path })];
      }),
    ];
  }

  private withoutRequests(): Tests {
    return this.once('without requests', () => {
      const { graph } = this.snapshot;
      const silent = graph.files().filter((file) => !sendsRequests(graph, file));
      return [lazyTerm((term) => (term.bits = this.execution.sets.of(silent.map(({ path }) => path))))];
    });
  }

  private unknown(request: JoinedRequest): Tests {
    const from = this.snapshot.graph.node(request.from)!;
    const what = request.kind === 'redirect' ? 'redirects to a URL that is not known' : 'may request any route';
    const why = request.kind === 'redirect' ? '' : ', since a URL is not known or a redirect is followed';
    const reason = `\`${labelOf(from)}\` ${what}${why}, so its tests are selected`;
    return this.widener.marked(this.senders(request), { reason, file: from.file.path, line: from.symbol.line });
  }

  /** A call of a wrapper whose arguments were read has a request of its own, so the wrapper's does not count for it. */
  private senders(request: JoinedRequest): Tests {
    return remember(this.ofRequests, request, () => {
      const { graph } = this.snapshot;
      const { execution } = this;
      const wrapper = graph.node(request.from)!;
      if (!request.isWrapper || isTestOrSuite(wrapper) || hasFlag(wrapper, SymbolFlag.TestHook))
        return execution.run(wrapper);
      const { edges } = graph;
      const uses = edges
        .listOf(edges.incoming, wrapper.slot)
        .filter((edge) => (edges.edgeBits[edge]! & KIND_MASK) !== IMPORTS)
        .map((edge) => graph.linkAt(edge))
        .filter(({ kind }) => kind !== 'overrides');
      const unread = uses.filter(({ from, sites }) => readCallsOf(from, wrapper) * 2 < sites.length);
      if (unread.length === uses.length || this.widener.isExposed(wrapper)) return execution.run(wrapper);
      const dispatching = [...overridden(wrapper).keys()].flatMap((base) => base.incoming.filter(dispatches));
      // A mixin calls a method that only the classes which it is mixed into have.
      const family = [wrapper.parent!, ...subclassesOf(wrapper.parent!).keys()];
      const mixins = new Set(family.flatMap((type) => [...superclassesOf(type).keys()]));
      const unbound = possibleUses(graph, wrapper).filter(({ from }) => from.parent && mixins.has(from.parent));
      return union(() => [...unread, ...dispatching, ...unbound].map(({ from }) => execution.run(from)));
    });
  }

  private run(id: string): Tests {
    return this.execution.run(this.snapshot.graph.node(id)!);
  }

  private once(key: string, inputs: () => Tests[]): Tests {
    return remember(this.shared, key, () => union(inputs));
  }
}
