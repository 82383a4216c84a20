// What Blazor does with a component's class without being told: it constructs it, sets its parameters and calls its
// life-cycle methods. The class is made to depend on those members, which then need not stay exposed.
import { Flag, type Declaration } from '../../../facts/facts';
import { declarationsIn } from '../../../facts/scopes';
import { membersOf } from '../../../frameworks/classes';
import { blazor } from '../../../frameworks/models/csharp/blazor';
import { fitsPattern } from '../../../frameworks/patterns';
import { Explained } from '../../../graph/explained';
import type { Row } from '../../../graph/rows';
import { nodeOf } from '../../../linker/edges/edge-list';
import type { Inference } from '../../../linker/inference/inference';
import { Entry } from '../../../linker/tracking/outline';
import { isComponentFile } from '../names';
import { toolsFor } from './tools';

const HOOK =
  /^(SetParametersAsync|On(Initialized|ParametersSet|AfterRender)(Async)?|ShouldRender|OnErrorAsync|Dispose(Async|AsyncCore)?)$/;
/** The outside bases that call nothing but those. */
const KNOWN_BASES =
  '{,*.}{ComponentBase,LayoutComponentBase,OwningComponentBase,ErrorBoundary,IDisposable,IAsyncDisposable}';

export function componentRows(inference: Inference): Row[] {
  const { file, hierarchy, project } = inference;
  const isComponent = (shape: Declaration): boolean =>
    !!(shape.flags & Flag.Partial) &&
    shape.scope.kind === 'file' &&
    hierarchy.partsOf(shape).some(({ scope }) => isComponentFile(scope.file.path));
  const isRazor = file.path.endsWith('.razor');
  const components = file.classes.filter(isComponent);
  if (!components.length && !isRazor) return [];
  const { reader, writer } = toolsFor(blazor, inference);
  // Code names a component by its class, so nothing loads its file by its path.
  if (isRazor) writer.explain({ from: file.symbols[0]!, at: 0 }, [file.path], Explained.Path);
  for (const shape of components) {
    const symbol = shape.symbol!;
    const site = { from: symbol, at: symbol.at };
    if (reader.paths.ofBases(shape).every((path) => fitsPattern([path], KNOWN_BASES))) {
      const own = declarationsIn(shape.members!).flatMap((member) => member.symbol?.id ?? []);
      writer.explain(site, [symbol.id, ...own], Explained.Base);
    }
    if (!isRazor) continue;
    const isRun = ({ name, flags, annotations, scope }: Declaration): boolean => {
      project.read(scope.file, Entry.contents);
      return HOOK.test(name) || !!(flags & Flag.Constructor) || (!!(flags & Flag.Getter) && !!annotations?.length);
    };
    const runs = [
      ...new Set(
        membersOf(shape, inference)
          .filter(isRun)
          .flatMap((member) => nodeOf(member)?.id ?? []),
      ),
    ].sort();
    if (runs.length) writer.add('wraps', site, symbol.id, { ...writer.origin(), runs, isSymbol: true });
  }
  return writer.rows;
}
