import { groupBy } from '../../common/collections';
import type { GraphNode } from '../../graph/graph';
import { remember } from '../../impact/memo';
import type { Snapshot } from '../../indexing/snapshot';
import { nodeOf } from '../../languages/core/edge-list';
import { Flag, type Expression, type Reference } from '../../languages/core/facts';
import type { Linker } from '../../languages/core/linker';
import { declarationsOf } from '../../languages/core/names';
import { isBuiltin } from '../../languages/core/types';

export interface Meaning {
  symbols: GraphNode[];
  /** It may be something else too, which the linker could not find. */
  isOpen: boolean;
}

/** What the linker knows about a name and the graph does not keep. */
export class Meanings {
  private readonly references = new Map<string, Map<number, Reference[]>>();
  private readonly outside = new Map<string, boolean>();
  private readonly members = new Map<string, Meaning>();
  private linker: Linker | undefined;

  constructor(private readonly snapshot: Snapshot) {}

  /** A linker is not kept beyond a question. */
  release(): void {
    this.linker = undefined;
  }

  /** Whether the name at an offset is certainly declared outside the workspace. */
  isOutside(path: string, at: number): boolean {
    return remember(this.outside, `${at} ${path}`, () => {
      const named = this.namedAt(path, at);
      if (!named) return false;
      const { matches, rest } = (this.linker ??= this.snapshot.linker())
        .inferenceFor(path)
        .names.resolve(named, Flag.Value);
      const declarations = declarationsOf(matches);
      return rest !== 'unknown' && (rest === 'external' || declarations.length > 0) && declarations.every(isBuiltin);
    });
  }

  /** A member of the value of the name, or of the call, at an offset. */
  memberOf(path: string, at: number, name: string): Meaning {
    return remember(this.members, `${at} ${name} ${path}`, () => {
      const expression = this.referenceAt(path, at)?.expression;
      if (!expression) return { symbols: [], isOpen: true };
      const { members, values } = (this.linker ??= this.snapshot.linker()).inferenceFor(path);
      const { matches, rest } = members.lookUp(values.of(expression), name, Flag.Value);
      const ids = declarationsOf(matches).flatMap((declaration) => nodeOf(declaration)?.id ?? []);
      return { symbols: ids.flatMap((id) => this.snapshot.graph.node(id) ?? []), isOpen: rest === 'unknown' };
    });
  }

  private namedAt(path: string, at: number): Expression | undefined {
    const expression = this.referenceAt(path, at)?.expression;
    return expression?.kind === 'call' ? expression.callee : expression;
  }

  private referenceAt(path: string, at: number): Reference | undefined {
    const byOffset = remember(this.references, path, () =>
      groupBy(this.snapshot.facts(path)!.references, (each) => each.at),
    );
    return byOffset.get(at)?.[0];
  }
}
