// A team's framework is often in its own workspace, where nothing has an API path. So a pattern of its rules can also be
// a symbol's id, such as `src/lib/bus.ts#Bus.on`.
import { Flag, type Annotation, type Call, type Declaration, type Expression } from '../../facts/facts';
import { ApiPaths } from '../../linker/api-paths';
import { nodeOf } from '../../linker/edges/edge-list';
import type { Inference } from '../../linker/inference/inference';
import { declarationsOf } from '../../linker/inference/names';

const idsOf = (declarations: readonly Declaration[]): string[] =>
  declarations.flatMap((each) => nodeOf(each)?.id ?? []);

export class PathsWithIds extends ApiPaths {
  constructor(private readonly own: Inference) {
    super(own);
  }

  override ofCallee(call: Call): readonly string[] {
    return [...super.ofCallee(call), ...this.idsAt(call.callee)];
  }

  override ofAnnotation(annotation: Annotation): readonly string[] {
    return [...super.ofAnnotation(annotation), ...this.idsAt(annotation.call.callee)];
  }

  override ofBases(shape: Declaration): readonly string[] {
    const ancestors = this.own.hierarchy.orderOf(shape).slice(1);
    return [
      ...super.ofBases(shape),
      ...idsOf(ancestors.flatMap((each) => (each.kind === 'instance' ? each.shape : []))),
    ];
  }

  private idsAt(name: Expression): string[] {
    return idsOf(declarationsOf(this.own.names.resolve(name, Flag.Value | Flag.Method | Flag.Type).matches));
  }
}
