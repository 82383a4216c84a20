// Exposure as test selection sees it. A rule's explanation counts here only on the channels for which ./requesters.ts
// knows every way to set an entry point going. Outside code emits events for any test, so those are not among them.
import { Explained } from '../../graph/explained';
import type { GraphNode } from '../../graph/graph';
import type { Channel } from '../../graph/rows';
import { Explanations } from '../gaps/explanations';
import { Exposures } from '../gaps/exposure';
import { perSnapshot } from '../memo';
import { isCallable, isMember } from '../symbols/symbols';

/** The members of a class that serves an entry point stay exposed, which selects the tests that have the class. */
class ForTests extends Explanations {
  protected override counts(channel: Channel): boolean {
    return channel === 'http' || channel === 'message';
  }

  override readonly isServed: (type: GraphNode) => boolean = () => false;
}

/**
 * Elsewhere a job, a command or a template's tag selects the tests that load its file. Where a framework starts with every
 * test, those are all of them, so there the senders are worth following.
 */
class ForStartedTests extends ForTests {
  protected override counts(channel: Channel): boolean {
    return super.counts(channel) || channel === 'command' || channel === 'queue' || channel === 'template';
  }
}

/**
 * A framework that starts with every test can run whatever it finds by itself. It does not find a class whose base keeps
 * no list of its subclasses, nor what a function or a field gives it: those run only for the tests of the code that has them.
 */
class FoundAtStart extends ForStartedTests {
  override readonly passesOnToMembers = true;

  override readonly isServed = (type: GraphNode): boolean =>
    this.isHandlerClass(type) || this.has(type, Explained.Held) || this.has(type, Explained.Base);

  override has(node: GraphNode, what: Explained, from?: GraphNode): boolean {
    return (!!from && (isCallable(from) || isMember(from))) || super.has(node, what, from);
  }
}

export const exposuresForTests = perSnapshot((snapshot) => new Exposures(snapshot, new ForTests(snapshot.graph)));

export const exposuresForStartedTests = perSnapshot(
  (snapshot) => new Exposures(snapshot, new ForStartedTests(snapshot.graph)),
);

export const exposuresAtStart = perSnapshot((snapshot) => new Exposures(snapshot, new FoundAtStart(snapshot.graph)));
