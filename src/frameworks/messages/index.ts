// Finds the handlers and the senders of a mediator's messages in one file (../schemas/messages.ts, ./rows.ts).
//
// A handler may get its message through generic bases of the workspace, as in `class A : Retrying<Bill>`, so the type
// arguments are followed down to the outside interface.
import { Flag, type Call, type Declaration, type Expression, type Reference } from '../../facts/facts';
import { declarationsIn } from '../../facts/scopes';
import { ANY_SYMBOL, Explained } from '../../graph/explained';
import { SymbolFlag } from '../../graph/model';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import {
  isBuiltin,
  isMethod,
  isVague,
  optionsOf,
  UNKNOWN,
  type InstanceType,
  type Type,
} from '../../linker/inference/types';
import { ancestorsOf } from '../classes';
import { callsWorkspace, idsOf } from '../declarations';
import { fitsPattern } from '../patterns';
import type { RowWriter } from '../row-writer';
import type { Framework } from '../schema';
import type { Reader } from '../selectors';
import type { MessageHandler, MessageSend, MessageType } from './rows';

type Traits = NonNullable<Framework['messages']>;
type Kind = Traits['kinds'][number];

/** How deeply type arguments are kept. */
const MAX_NESTING = 3;
/** How far bases are followed, which also ends a cycle. */
const MAX_BASES = 8;
/** What a sender is called where its type is not known. */
const NAMES_SENDER = /mediat|sender$|publisher$/i;

export function findMessages(traits: Traits, reader: Reader, writer: RowWriter): void {
  const messages = new Messages(traits, reader, writer);
  const { classes, references } = reader.inference.file;
  for (const shape of classes) if (shape.symbol?.kind === 'class' && shape.bases?.length) messages.inClass(shape);
  for (const reference of references)
    if (reference.role === 'call' && reference.expression.kind === 'call')
      messages.inCall(reference.expression, reference);
}

class Messages {
  constructor(
    private readonly traits: Traits,
    private readonly reader: Reader,
    private readonly writer: RowWriter,
  ) {}

  inClass(shape: Declaration): void {
    const { reader, writer, traits } = this;
    const symbol = shape.symbol!;
    const site = { from: symbol, at: symbol.at };
    const outside = reader.paths.ofBases(shape);
    const patterns = traits.kinds.flatMap(({ handlers, wrappers }) => [handlers, wrappers ?? []]).flat();
    const isKnown = (path: string): boolean => patterns.some((pattern) => fitsPattern([path], pattern));
    if (!outside.some(isKnown)) return;
    for (const { name: kind, handlers, wrappers } of symbol.flags & SymbolFlag.Abstract ? [] : traits.kinds) {
      for (const [role, pattern] of [
        ['handles', handlers],
        ['wraps', wrappers],
      ] as const) {
        for (const type of pattern ? this.messagesOf(reader.inference.hierarchy.instanceOf(shape), pattern) : []) {
          const called = this.calledFor(shape, type);
          const own = called.filter(({ scope }) => scope.owner === shape);
          const details: MessageHandler = {
            ...writer.origin(),
            kind,
            message: this.describe(type, 0),
            inherited: idsOf(called.filter((each) => !own.includes(each))),
            runs: idsOf([
              shape,
              ...reader.inference.members.own(shape, reader.inference.rules.vocabulary.constructors[0]!, -1, 'both'),
            ]),
            classes: idsOf(ancestorsOf(shape, reader.inference)),
          };
          for (const target of own.length ? idsOf(own) : [symbol.id])
            writer.add(role, site, symbol.id, details, target);
        }
      }
    }
    // An override of any other method of an outside base may be called too.
    const explained = declarationsIn(shape.members!).filter(
      ({ name, flags }) => traits.members.includes(name) || flags & Flag.Hides,
    );
    if (outside.every(isKnown)) writer.explain(site, idsOf(explained), Explained.Base);
  }

  inCall(call: Call, site: Reference): void {
    const { traits, reader } = this;
    const { callee, args, form } = call;
    if (form === 'new') return this.noteMade(call, site);
    const kind = callee.kind === 'member' ? traits.kinds.find(({ sentBy }) => sentBy.includes(callee.name)) : undefined;
    const [message] = args;
    if (!kind || !message || callee.kind !== 'member') return this.noteGiven(call, site);
    const { values, hierarchy } = reader.inference;
    if (callsWorkspace(call, reader.inference)) return;
    const all = optionsOf(values.of(message));
    const types = all.every(isVague) ? [UNKNOWN] : all.filter((type) => !isVague(type));
    const paths = reader.paths.of(callee.object);
    const isSender = paths.length
      ? fitsPattern(paths, traits.senders)
      : 'name' in callee.object && NAMES_SENDER.test(callee.object.name);
    const isMessage = (type: Type): boolean => {
      const apparent = hierarchy.apparent(type);
      return apparent.kind === 'instance' && this.isOfKind(apparent.shape, kind);
    };
    if (!isSender && !types.some(isMessage) && !fitsPattern(reader.paths.of(message), `${kind.bases}()`)) return;
    this.writer.explain(site, [ANY_SYMBOL]);
    for (const type of types)
      this.send(kind, type, site, {
        orSubclass: message.kind !== 'typed' || undefined,
        ...this.how(kind, type, message),
      });
  }

  private how({ isCollected, handlers }: Kind, type: Type, message: Expression): Pick<MessageSend, 'how' | 'relayOf'> {
    const { inference, paths } = this.reader;
    const owner =
      type.kind === 'variable'
        ? inference.file.classes.find(({ typeParameters }) => typeParameters?.includes(type.declaration))
        : undefined;
    if (owner?.symbol && fitsPattern(paths.ofBases(owner), handlers)) return { how: 'relay', relayOf: owner.symbol.id };
    const [variable] =
      isCollected && message.kind === 'name'
        ? declarationsOf(inference.names.resolve(message, Flag.Value).matches)
        : [];
    // The variable of a loop, or the parameter of a callback.
    const isItem = variable?.kind === 'parameter' ? !variable.scope.owner?.symbol : variable?.value?.kind === 'element';
    return isItem ? { how: 'collected' } : {};
  }

  private noteMade(call: Call, site: Reference): void {
    if (call.callee.kind === 'super' || call.callee.kind === 'self') return;
    const type = this.reader.inference.values.of(call);
    if (type.kind !== 'instance' || !nodeOf(type.shape)) return;
    for (const kind of this.traits.kinds)
      if (kind.isCollected && this.isOfKind(type.shape, kind)) this.send(kind, type, site, { how: 'made' });
  }

  /** A library may queue the message, or keep it with an entity and publish it later. */
  private noteGiven(call: Call, site: Reference): void {
    const { inference, paths } = this.reader;
    const made = call.args
      .filter(({ kind }) => kind === 'typed')
      .map((arg) => inference.values.of(arg))
      .filter((type): type is InstanceType => type.kind === 'instance' && !!nodeOf(type.shape));
    if (!made.length || inference.calls.resolveCallee(call).matches.length) return;
    for (const type of made) {
      const kinds = this.traits.kinds.filter((kind) => this.isOfKind(type.shape, kind));
      // Another outside base may be a message of any kind.
      const possible = kinds.length || !paths.ofBases(type.shape).length ? kinds : this.traits.kinds;
      for (const kind of possible) this.send(kind, type, site, { how: 'given' });
    }
  }

  private send({ name }: Kind, type: Type, site: Reference, rest: Partial<MessageSend>): void {
    const { writer } = this;
    writer.add('sends', site, site.from.id, {
      ...writer.origin(),
      kind: name,
      message: this.describe(type, 0),
      ...rest,
    });
  }

  private isOfKind(shape: Declaration, { bases }: Kind): boolean {
    return !isBuiltin(shape) && fitsPattern(this.reader.paths.ofBases(shape), bases);
  }

  /**
   * The first type argument of each outside base that fits the pattern. A class may implement one interface for several
   * messages, which its order of lookup lists only once.
   */
  private messagesOf({ shape, args }: InstanceType, pattern: string, depth = 0): Type[] {
    const { hierarchy, written, generics } = this.reader.inference;
    const bases = depth < MAX_BASES ? hierarchy.partsOf(shape).flatMap(({ bases = [] }) => bases) : [];
    return bases.flatMap(({ type }) => {
      const base = generics.substitute(written.of(type), args);
      if (base.kind === 'instance' && !isBuiltin(base.shape)) return this.messagesOf(base, pattern, depth + 1);
      const fits = type.kind === 'applied' && fitsPattern(this.reader.paths.of(type.base), pattern);
      return fits ? generics.substitute(written.of(type.args[0]!), args) : [];
    });
  }

  /** A class may have an overload for each of several messages. */
  private calledFor(shape: Declaration, message: Type): readonly Declaration[] {
    const { members, written, generics } = this.reader.inference;
    const wanted = JSON.stringify(this.describe(message, 0));
    return this.traits.members.flatMap((name) => {
      const found = this.instancesOf(shape).map((ancestor) =>
        members.own(ancestor.shape, name, -1, 'both').filter((method) => {
          const first = isMethod(method) && !(method.flags & Flag.Bodiless) && method.signature?.parameters[0]?.type;
          return (
            first && JSON.stringify(this.describe(generics.substitute(written.of(first), ancestor.args), 0)) === wanted
          );
        }),
      );
      return found.find(({ length }) => length) ?? [];
    });
  }

  private instancesOf(shape: Declaration): InstanceType[] {
    const { hierarchy } = this.reader.inference;
    return hierarchy
      .ancestorsOf(hierarchy.instanceOf(shape))
      .filter((each): each is InstanceType => each.kind === 'instance' && !isBuiltin(each.shape));
  }

  /** A type parameter stands for its bound. An outside or standard type says nothing of a message, but tells type arguments apart. */
  private describe(type: Type, depth: number): MessageType {
    const { inference } = this.reader;
    const apparent = inference.hierarchy.apparent(type);
    const options = apparent.kind === 'intersection' ? apparent.options : [apparent];
    const instance = options.find((each): each is InstanceType => each.kind === 'instance' && !isBuiltin(each.shape));
    if (!instance?.shape.symbol || depth > MAX_NESTING) {
      const isNamed = depth > 0 && type.kind === 'instance' && isBuiltin(type.shape) && !type.args.size;
      return isNamed ? { id: type.shape.name } : {};
    }
    const [id, ...bases] = idsOf(ancestorsOf(instance.shape, inference));
    const args = (instance.shape.typeParameters ?? []).map((each) =>
      this.describe(instance.args.get(each) ?? UNKNOWN, depth + 1),
    );
    return { id, bases: bases.length ? bases : undefined, args: args.length ? args : undefined };
  }
}
