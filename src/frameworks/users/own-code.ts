// A team's framework is often in its own workspace, where nothing has an API path. So a pattern of its rules can also be
// a symbol's id, such as `src/lib/bus.ts#Bus.on`.
import { inFolder } from '../../common/folders';
import { relativePath } from '../../common/paths';
import { Flag, type Annotation, type Call, type Declaration, type Expression } from '../../facts/facts';
import { ApiPaths } from '../../linker/api-paths';
import { nodeOf } from '../../linker/edges/edge-list';
import type { Inference } from '../../linker/inference/inference';
import { declarationsOf } from '../../linker/inference/names';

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
      ...this.idsOf(ancestors.flatMap((each) => (each.kind === 'instance' ? each.shape : []))),
    ];
  }

  /** The ids as they are when the file's own folder is the root, which is how its settings write them. */
  private idsOf(declarations: readonly Declaration[]): string[] {
    const { project, file } = this.own;
    const { folders } = project;
    const ids = declarations.flatMap((each) => nodeOf(each)?.id ?? []);
    const home = project.topOf(file.path);
    const wayTo = (top: string): string => relativePath(folders.absolute(home), folders.absolute(top))!;
    return home ? ids.map((id) => inFolder(wayTo(project.topOf(id)), folders.withinFolder(id))) : ids;
  }

  private idsAt(name: Expression): string[] {
    return this.idsOf(declarationsOf(this.own.names.resolve(name, Flag.Value | Flag.Method | Flag.Type).matches));
  }
}
