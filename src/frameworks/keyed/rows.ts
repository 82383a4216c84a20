// The rows of the channels `event`, `queue`, `command` and `token`. The `key` column holds the rest of a row as JSON.
//
//   role     code                       owner     target   key
//   handles  bus.on('paid', ship)       the file  ship     Handle
//   sends    bus.emit('paid')           the file           Send
//
// There `'paid'` is the *key*, and `bus` is the *scope*: the emitter, queue or sender within which the key counts.
import type { SymbolId } from '../../graph/model';
import type { EntryKind } from '../../graph/rows';
import { HOLE } from '../keys';

/** A key or a scope. */
export interface Key {
  /**
   * - `text`: a string, in which `HOLE` stands for each part that is not known.
   * - `symbol`: something of the workspace that is known by its identity, such as a signal, a token or a class. A local
   *   variable has an id too, although it is not in the graph.
   * - `outside`: the same for outside code, by its package and last name.
   */
  kind: 'text' | 'symbol' | 'outside';
  name: string;
  /** Set for a class: the classes of the workspace that it inherits from. */
  bases?: SymbolId[];
  /** The value was an instance, whose real class may be a subclass of this one. */
  orSubclass?: true;
  /** Set for an interface, which a subclass of any other class may implement. */
  isInterface?: true;
}

export const UNKNOWN_KEY: Key = { kind: 'text', name: HOLE };
export const isUnknown = ({ name }: Key): boolean => name === HOLE;
export const isWhole = ({ name }: Key): boolean => !name.includes(HOLE);

interface Common {
  /** Only rows of one framework meet. */
  framework: string;
  /** The folder of the project that has the row's file. */
  project: string;
  /** Alternatives. */
  keys: Key[];
  scopes: Key[];
}

/** With no `keys` it takes every key, and with no `scopes` it listens in every scope. */
export interface Handle extends Common {
  /** The handler has no symbol, so `target` is the symbol around it. */
  isInline?: true;
  /** What runs beside the handler: its wrappers, and whatever an inline handler uses. */
  runs: SymbolId[];
  /** Where a class is the handler: that class, and those of its members that the framework is known to call. */
  handlerClass?: SymbolId;
  members?: SymbolId[];
  /** The keys that the handler asks for in turn. */
  forwards?: Key[];
  /** What separates the segments of a key, where `*` and `**` stand for segments. */
  wildcards?: string;
  /** A further segment that stands for several, and what it is in terms of `*` and `**`. */
  rest?: [written: string, meaning: string];
  /** As in the action. Its keys' `bases` then name the outside supertypes too. */
  byClass?: true;
  /** It counts only for the sends of its own file. */
  isLocal?: true;
  /** It takes the keys that no other handler of its scope does. */
  isFallback?: true;
  /** Outside code has a handler for the same key, which takes over if this one is removed. */
  isOverride?: true;
  entry?: { kind: EntryKind; label: string };
}

export interface Send extends Common {
  /** The arguments of a command line, which choose among the commands below the one that `keys` names. */
  words?: string[];
  /** What the key is called, if the code fails when nothing handles it. */
  required?: string;
  /** It goes through a broker. */
  isRemote?: true;
}
