// The rows of the channel `message`, which indexing/joins/messages.ts joins. The `key` column holds the details as JSON.
//
//   role     code                                 target        key
//   handles  class Pay : IRequestHandler<Bill>    Pay.Handle    MessageHandler
//   wraps    class Log<T> : IPipelineBehavior<T>  Log.Handle    MessageHandler
//   sends    mediator.Send(new Bill())                          MessageSend
import type { SymbolId } from '../../graph/model';
import type { Origin } from '../rows';

/** The class of a message. Without an `id`, it may be any. */
export interface MessageType {
  id?: string;
  /** The classes and interfaces of the workspace that it inherits from. */
  bases?: SymbolId[];
  args?: MessageType[];
}

interface Common extends Origin {
  /** The name of its kind. Only rows of one framework and kind meet. */
  kind: string;
  message: MessageType;
}

/** Its `target` is the method that is called or, where the class has none of its own, the class. */
export interface MessageHandler extends Common {
  /** The methods that are called and that the class inherits. */
  inherited: SymbolId[];
  /** What makes the instance: the class and its constructors. */
  runs: SymbolId[];
  /** The class and those that it inherits from. */
  classes: SymbolId[];
}

export interface MessageSend extends Common {
  /** The object may be of a subclass. */
  orSubclass?: true;
  /**
   * - `relay`: a generic handler sends on a message of one of its type arguments.
   * - `collected`: the message is taken from a list, and may be of several classes.
   * - `made`: the message is only constructed here. It counts where another row sends such messages from a list.
   * - `given`: the message is constructed as an argument of outside code, which may send it.
   */
  how?: 'relay' | 'collected' | 'made' | 'given';
  /** For a relay, the handler's class. */
  relayOf?: SymbolId;
}

export interface MessageDetails {
  handles: MessageHandler;
  wraps: MessageHandler;
  sends: MessageSend;
}
