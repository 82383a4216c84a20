// Which members a Razor file uses of a component or of a page's model, for the search for broken uses.
//
// Such a class has an outside base, so to C#'s rules a name that it lacks may be a member of that base. But the usual bases have
// few members, which are listed here. The linker makes the edges itself, and these uses are only compared across a change
// (analysis/changes/broken/named-uses.ts).
import { Flag, type Declaration, type Member, type Name, type Reference } from '../../../facts/facts';
import { ancestorsOf, membersOf } from '../../../frameworks/classes';
import { fitsPattern } from '../../../frameworks/patterns';
import { importFilesOf } from '../../../languages/csharp/resolve/razor-files';
import { ApiPaths } from '../../../linker/api-paths';
import { nodeOf } from '../../../linker/edges/edge-list';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import type { NamedUse } from '../../../linker/libraries';
import { Entry } from '../../../linker/tracking/outline';
import { Hidden, isComponentFile, Operator } from '../names';

const COMPONENT_BASES = '{,*.}{ComponentBase,LayoutComponentBase,IDisposable,IAsyncDisposable}';
const OF_COMPONENT =
  /^(Assets|AssignedRenderMode|RendererInfo|Body|BuildRenderTree|DispatchExceptionAsync|InvokeAsync|StateHasChanged|ShouldRender|SetParametersAsync|On(Initialized|ParametersSet|AfterRender)(Async)?)$/;
/** Its properties. It has too many methods to list, so a call is not checked. */
const OF_PAGE_MODEL =
  /^(HttpContext|MetadataProvider|ModelState|PageContext|Request|Response|RouteData|TempData|Url|User|ViewData)$/;
const ANY_SPACE = Flag.Value | Flag.Method | Flag.Type;

export function memberUses(inference: Inference): NamedUse[] {
  const members = new Members(inference);
  return inference.file.references.flatMap((reference) => members.useAt(reference) ?? []);
}

class Members {
  private readonly paths: ApiPaths;
  private readonly component: Declaration | undefined;

  constructor(private readonly inference: Inference) {
    const { path, classes } = inference.file;
    this.paths = new ApiPaths(inference);
    this.component = isComponentFile(path) ? classes.find(({ scope }) => scope.kind === 'file') : undefined;
  }

  useAt({ role, expression, binding, from, at }: Reference): NamedUse | undefined {
    const named = expression.kind === 'call' ? expression.callee : expression;
    if (!['call', 'value', 'write'].includes(role) || (named.kind !== 'name' && named.kind !== 'member'))
      return undefined;
    const isParameter =
      named.kind === 'member' && named.object.kind === 'special' && named.object.operator === Operator.component;
    const shape = binding && !isParameter ? undefined : this.ownerOf(named);
    const holder = shape && nodeOf(shape)?.id;
    if (holder === undefined) return undefined;
    const { name } = named;
    const { matches, rest } = this.inference.names.resolve(named, ANY_SPACE);
    const use = { kind: 'references', from, at, name, holder, spellings: [], isLinked: true } as const;
    if (matches.length) {
      const declarations = declarationsOf(matches);
      // After `Color Color`, a library's type still has the name.
      const isOwn = ({ scope, type }: Declaration): boolean =>
        scope.kind === 'members' && !(named.kind === 'name' && type && 'name' in type && type.name === name);
      return declarations.every(isOwn) ? { ...use, declarations, outcome: 'exact' } : undefined;
    }
    // What is absent by C#'s own rules is reported by those.
    if (rest === 'absent' && !isParameter) return undefined;
    const isMissing = isParameter ? this.refuses(shape!, name) : this.lacks(shape!, name, role);
    return isMissing ? { ...use, declarations: [], outcome: 'missing' } : undefined;
  }

  private ownerOf(named: Name | Member): Declaration | undefined {
    if (named.kind === 'name') return this.component;
    const type = this.inference.hierarchy.apparent(this.inference.values.of(named.object));
    return type.kind === 'instance' ? type.shape : undefined;
  }

  private lacks(shape: Declaration, name: string, role: Reference['role']): boolean {
    if (this.isWholeComponent(shape)) return !OF_COMPONENT.test(name);
    // A source generator may add to a partial class.
    const isModel = !(shape.flags & Flag.Partial) && this.hasOnlyBases(shape, '{,*.}PageModel');
    return isModel && role !== 'call' && !OF_PAGE_MODEL.test(name);
  }

  /** Blazor matches a parameter without regard to case, and fails on any other unless one parameter takes the rest. */
  private refuses(shape: Declaration, name: string): boolean {
    const { inference } = this;
    const takes = ({ name: own, annotations = [], scope }: Declaration): boolean => {
      inference.project.read(scope.file, Entry.contents);
      return (
        own.toLowerCase() === name.toLowerCase() ||
        annotations.some(({ call }) => call.labels?.includes('CaptureUnmatchedValues'))
      );
    };
    return this.lacks(shape, name, 'write') && !membersOf(shape, inference).some(takes);
  }

  /** Whether all its members are known. A file of imports may give it another base, and a file beside it a further part. */
  private isWholeComponent(shape: Declaration): boolean {
    const { project, hierarchy, names } = this.inference;
    const files = hierarchy.partsOf(shape).map(({ scope }) => scope.file.path);
    const markup = files.find(isComponentFile);
    if (markup === undefined) return !(shape.flags & Flag.Partial) && this.hasOnlyBases(shape, COMPONENT_BASES);
    if (project.hasFile(`${markup}.cs`) && !files.includes(`${markup}.cs`)) return false;
    const inherited = importFilesOf(markup, project).flatMap((path) => {
      const exports = project.facts(path)?.exports;
      return exports ? names.declared(exports, Hidden.members) : [];
    });
    return [shape, ...inherited].every(
      (each) => this.hasOnlyBases(each, COMPONENT_BASES) && (each === shape || !this.hasOwnBase(each)),
    );
  }

  private hasOwnBase(shape: Declaration): boolean {
    return ancestorsOf(shape, this.inference).length > 1;
  }

  private hasOnlyBases(shape: Declaration, pattern: string): boolean {
    const bases = this.paths.ofBases(shape);
    return bases.length > 0 && bases.every((path) => fitsPattern([path], pattern));
  }
}
