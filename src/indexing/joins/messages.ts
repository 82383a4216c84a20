// The join of the channel `message`: a mediator's senders, its handlers and what runs around those. frameworks/messages/rows.ts
// has the rows.
//
// A sender gets a `triggers` edge to each handler whose class of message fits, and a handler depends on its wrappers. Two kinds of
// sender pass on messages for many callers, so that through an ordinary edge every caller would depend on every handler. Their
// edges are indirect, and the ordinary ones start where the message's class is known:
//
// - A generic handler of `Once<T>` sends the `T` inside. Whoever sends `Once<Bill>` gets the edge to the handler of `Bill`.
// - A loop publishes the events that were put aside. Whoever constructs such an event gets the edges to its handlers.
//
// A handler for which no product code is seen to call the mediator stays exposed, since a library must be the sender.
import { append, groupBy } from '../../common/collections';
import type { MessageDetails, MessageType } from '../../frameworks/messages/rows';
import type { SymbolId } from '../../graph/model';
import type { JoinResult, JoinRow, UnknownSender } from '../../graph/rows';
import { JoinedEdges } from './joined-edges';
import type { RowSet } from './row-set';
import { detailsReader } from './row-details';

type Handler = JoinRow & MessageDetails['handles'];
type Send = JoinRow & MessageDetails['sends'];

/** A message may be declared to carry itself, so relays are followed only so far. */
const MAX_RELAYS = 4;

export function joinMessages(rows: RowSet): JoinResult {
  const read = detailsReader<MessageDetails>(rows);
  const byKind = <Row extends Handler | Send>(some: readonly Row[]): Map<string, Row[]> =>
    groupBy(some, ({ framework, kind }) => `${framework} ${kind}`);
  const [handlers, wrappers, sends] = [byKind(read('handles')), byKind(read('wraps')), byKind(read('sends'))];
  const edges = new JoinedEdges();
  const unknownSenders: UnknownSender[] = [];
  for (const kind of new Set([...handlers.keys(), ...wrappers.keys()])) {
    const join = new MessageJoin(handlers.get(kind) ?? [], edges);
    join.wrap(wrappers.get(kind) ?? []);
    join.send(sends.get(kind) ?? []);
    unknownSenders.push(...join.unsent());
  }
  return { edges: edges.sorted(), unknownSenders };
}

class MessageJoin {
  /** By a class of message, the handlers of that class and of its subclasses. Those that take any are under the empty string. */
  private readonly byClass = new Map<string, Handler[]>();
  private readonly sent = new Set<Handler>();

  constructor(
    private readonly handlers: readonly Handler[],
    private readonly edges: JoinedEdges,
  ) {
    for (const handler of handlers) {
      const { id = '', bases = [] } = handler.message;
      for (const each of [id, ...bases]) append(this.byClass, each, handler);
      this.depend(handler.target, handler.runs);
    }
  }

  wrap(wrappers: readonly Handler[]): void {
    const projects = new Set(this.handlers.map(({ project }) => project));
    for (const wrapper of wrappers) {
      const { target, message, project, isInTest } = wrapper;
      this.depend(target, wrapper.runs);
      if (isInTest) continue;
      // One for any message belongs to the application of its project, unless that project is a library without handlers.
      const isNear = (handler: Handler): boolean =>
        message.id !== undefined || !projects.has(project) || this.mayShareApplication(handler, project, wrappers);
      const wrapped = this.fitting(message, true).filter(isNear);
      // What checks a class that no handler takes is run by other means, for whoever has such an object.
      const users = wrapped.length || !message.id ? wrapped.map((handler) => handler.target) : [message.id];
      for (const user of users) this.depend(user, [target, ...wrapper.inherited]);
    }
  }

  send(sends: readonly Send[]): void {
    const relays = new Set(sends.flatMap(({ relayOf }) => relayOf ?? []));
    const collected = sends.filter(({ how }) => how === 'collected');
    const reached = (message: MessageType, orSubclass: boolean, depth = 0): Handler[] =>
      this.fitting(message, orSubclass).flatMap((handler) => {
        const isRelay = depth < MAX_RELAYS && handler.classes.some((id) => relays.has(id));
        if (!isRelay) return handler;
        const inner = (message.id === handler.message.id ? message : handler.message).args ?? [];
        return [
          handler,
          ...inner.flatMap((each) => (each.id ? reached(each, true, depth + 1) : this.fitting(each, true))),
        ];
      });
    const made = sends.filter(
      ({ how, message }) => how === 'made' && collected.some((each) => fits(message, each.message, false)),
    );
    const withMaker = new Set(made.flatMap(({ message, isInTest }) => (isInTest ? [] : this.fitting(message, false))));
    for (const send of [...sends.filter(({ how }) => how !== 'made'), ...made]) {
      const { from, message, how, orSubclass, isInTest } = send;
      const handlers = how === 'relay' ? this.relayedBy(send) : reached(message, !!orSubclass);
      // What outside code is given may be no message at all, so only a handler that names its class counts.
      const isMeant = (each: Handler): boolean =>
        (isInTest || !each.isInTest) && (how !== 'given' || each.message.id !== undefined);
      for (const handler of handlers.filter(isMeant)) {
        if (!isInTest && how !== 'given') this.sent.add(handler);
        const isIndirect = how === 'relay' || (how === 'collected' && withMaker.has(handler));
        for (const to of [handler.target, ...handler.inherited])
          if (to !== from)
            this.edges.add(
              { kind: 'triggers', from, to, confidence: 'likely', ...(isIndirect && { isIndirect }) },
              send,
            );
      }
    }
  }

  /** The methods of the handlers that `send` found no sender for, each with the row of its own class. */
  unsent(): UnknownSender[] {
    const shared = new Set([...this.sent].flatMap(({ inherited }) => inherited));
    return this.handlers
      .filter((each) => !each.isInTest && !this.sent.has(each))
      .flatMap(({ target, inherited, file, position }) =>
        [target, ...inherited.filter((each) => !shared.has(each))].map((handler) => ({ handler, file, row: position })),
      );
  }

  /** The handlers of the messages that the relay's subclasses are declared to carry. */
  private relayedBy({ relayOf }: Send): Handler[] {
    const carried = this.handlers
      .filter(({ classes }) => classes.includes(relayOf!))
      .flatMap(({ message }) => message.args ?? []);
    return carried.flatMap((each) => this.fitting(each, true));
  }

  /** A project that has wrappers for any message of its own is taken to be another application. */
  private mayShareApplication({ project: own }: Handler, project: string, wrappers: readonly Handler[]): boolean {
    return own === project || !wrappers.some((each) => each.project === own && each.message.id === undefined);
  }

  private fitting(message: MessageType, orSubclass: boolean): Handler[] {
    if (message.id === undefined) return [...this.handlers];
    const candidates = new Set(['', message.id, ...(message.bases ?? [])].flatMap((id) => this.byClass.get(id) ?? []));
    return [...candidates].filter((handler) => fits(message, handler.message, orSubclass));
  }

  private depend(from: SymbolId, symbols: readonly SymbolId[]): void {
    for (const to of symbols)
      if (to !== from) this.edges.add({ kind: 'references', from, to, confidence: 'likely', isStatic: true });
  }
}

/** Whether a handler of the second class may get a message of the first. */
function fits(sent: MessageType, handled: MessageType, orSubclass: boolean): boolean {
  if (sent.id === undefined || handled.id === undefined) return true;
  if (sent.id !== handled.id)
    return !!sent.bases?.includes(handled.id) || (orSubclass && !!handled.bases?.includes(sent.id));
  return (sent.args ?? []).every((arg, index) => fits(arg, handled.args?.[index] ?? {}, true));
}
