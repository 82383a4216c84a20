// Symbols that may run although no code of the workspace names them.
import type { GraphNode } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import { explanationsIn } from './explanations';
import type { Exposure, Exposures } from './exposure';
import type { ImpactGap } from '../impact/model';
import { prototypesOf } from '../symbols/relations';
import { lookalikesOf } from '../symbols/structural';
import { hasFlag, isCallable, isLocal, isMember, isTestCode, labelOf } from '../symbols/symbols';
import { counted } from '../wording';
import { gapGroup } from './group';

/** Only the prototype of a constructor may say whether it converts. */
function isImplicit(node: GraphNode): boolean {
  const declarations = node.symbol.kind === 'constructor' ? [node, ...prototypesOf(node)] : [node];
  return declarations.some((each) => hasFlag(each, SymbolFlag.Implicit));
}

/**
 * @param known The symbols in the answer. A member of one of them gives no gap, since the users of its class or module
 *   are in the answer too.
 */
export function implicitGaps(
  nodes: readonly GraphNode[],
  known: ReadonlySet<GraphNode>,
  noun: string,
  limit: number,
): ImpactGap[] {
  const places = nodes
    .filter((node) => isImplicit(node) && !isTestCode(node) && !known.has(node.parent!))
    // An object that is called like a function may be so only as the handler of an entry point.
    .filter((node) => !explanationsIn(node.graph).isHandler(node))
    .map((node) => ({
      file: node.file.path,
      line: node.symbol.line,
      reason: `\`${labelOf(node)}\` is called implicitly, as when a value is printed, compared or looped over: check the users of its ${isMember(node) ? 'class' : 'module'}`,
    }));
  return gapGroup(`${counted(places.length, noun)} that the language calls by itself`, places, limit);
}

/** `users` is empty, or names the outside code in brackets after a space. */
const EXPOSURES: Record<Exposure['kind'], { summary: string; reason: (name: string, users: string) => string }> = {
  annotated: {
    summary: 'that a framework may run',
    reason: (name, users) =>
      `a framework may find ${name} by an annotation or decorator${users}: check what triggers it`,
  },
  handed: {
    summary: 'left to outside code to run',
    reason: (name) => `outside code is given ${name} here, or something that runs it: check when it does so`,
  },
  sent: {
    summary: 'that a computed event, job or command may run',
    reason: (name) => `the key that is sent here is computed: check whether it can be the one that ${name} handles`,
  },
  unsent: {
    summary: 'whose message a library may send',
    reason: (name) => `no product code is seen to send the message that ${name} handles: check whether a library does`,
  },
  subclass: {
    summary: 'that a base class from a library may use',
    reason: (name, users) =>
      `${name} or its class has a base class from outside the workspace${users}: check whether that base uses it`,
  },
  registered: {
    summary: 'that may be found through a base class',
    reason: (name) =>
      `a base class registers or lists its subclasses, and so finds ${name}: check what reads that list`,
  },
  uncalled: {
    summary: 'that only a library or template may call',
    reason: (name) => `no code calls ${name}: check whether a library, a serializer or a template finds it by name`,
  },
  document: {
    summary: 'that a framework or a library may load by name',
    reason: (name) => `${name} may be loaded by a name that is written nowhere in the workspace: check what loads it`,
  },
  setting: {
    summary: 'that a framework, a library or a computed key may read',
    reason: (name) => `the key ${name} may be read by outside code or under a computed name: check what reads it`,
  },
  native: {
    summary: 'that a loader or another language may call',
    reason: (name) => `a loader, another program or a binding may call ${name} by its name: check what links to it`,
  },
  unimported: {
    summary: 'in a file that no product code imports',
    reason: (name) => `no product code imports ${name}: check whether a framework loads its file by its path`,
  },
};

/** A member gives no gap of its own if its class is among the nodes and is exposed in the same way. */
export function exposureGaps(found: Exposures, nodes: readonly GraphNode[], noun: string, limit: number): ImpactGap[] {
  const exposures = new Map(nodes.map((node) => [node, found.of(node)]));
  return Object.entries(EXPOSURES).flatMap(([kind, { summary, reason }]) => {
    const places = [...exposures].flatMap(([node, exposure]) => {
      if (exposure?.kind !== kind || exposures.get(node.parent!)?.kind === kind) return [];
      const users = exposure.users ? ` (\`${exposure.users.join('`, `')}\`)` : '';
      const { file, line } = exposure;
      return { file, line, reason: reason(`\`${labelOf(node)}\``, users), isExposure: true as const };
    });
    return gapGroup(`${counted(places.length, noun)} ${summary}`, places, limit);
  });
}

/** A function that is given a callback depends on it while it runs, and so may any code that it is passed on to. */
export function callbackGaps(seeds: readonly GraphNode[]): ImpactGap[] {
  const places = seeds
    .filter((seed) => isCallable(seed) && !isLocal(seed))
    .flatMap((seed) =>
      seed.graph.mentionsOf(seed.symbol.id).map(({ from, use }) => ({
        file: from.file.path,
        line: use.line,
        reason: `\`${labelOf(seed)}\` is passed on or stored here: check where it is called from there`,
      })),
    );
  return gapGroup(`${counted(places.length, 'place')} where it is passed on as a callback`, places, 5);
}

/**
 * @param counts Returns false for a user of the interface that adds nothing, such as one that is already in the answer.
 */
export function structuralGaps(
  members: readonly GraphNode[],
  counts: (user: GraphNode) => boolean,
  what: string,
  limit: number,
): ImpactGap[] {
  const places = members.flatMap((member) =>
    lookalikesOf(member)
      .filter(({ users }) => users.some(counts))
      .map(({ base }) => ({
        file: base.file.path,
        line: base.symbol.line,
        reason: `users of \`${labelOf(base)}\` may reach \`${labelOf(member)}\`, whose class fits that type without naming it`,
      })),
  );
  return gapGroup(`${counted(places.length, 'interface member')} that ${what} may implement`, places, limit);
}
