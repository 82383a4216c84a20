// What the file that is being linked can see of the declarations in namespaces.
//
// Every name is looked up from that one file, as a compiler does in a translation unit. That holds for the names in its
// headers too, so a header need not include all that it uses.
import { remember } from '../../../common/collections';
import { Flag, type Call, type Declaration, type FileFacts, type Scope } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import type { Resolution } from '../../../linker/inference/resolution';
import { nearest } from '../../../linker/tracking/project';
import { isCSource, isHeader, Provided } from '../names';
import { closureOf } from './includes';

/** How many of the files that may include a header are asked what they see. */
const MAX_INCLUDERS = 8;

const views = new WeakMap<Inference, View>();

export const viewOf = (inference: Inference): View => remember(views, inference, () => new View(inference));

export class View {
  /** C has no overloads. A header may be either language. */
  readonly isC: boolean;
  /** The memories of the other modules in this folder, which live as long as the view. */
  readonly lookups = new Map<string, Resolution>();
  readonly callees = new Map<Call, Resolution>();
  readonly definitions = new Map<Declaration, readonly Declaration[]>();
  private readonly seen = new Map<string, Declaration[]>();
  private readonly closures = new Map<FileFacts, ReadonlySet<string>>();

  constructor(readonly inference: Inference) {
    this.isC = isCSource(inference.file.path);
  }

  /** Whether a file is the one at `path`, or includes it. */
  includes(file: FileFacts, path: string): boolean {
    return remember(this.closures, file, () => closureOf(file, this.inference.project)).has(path);
  }

  /** The declarations of a name in the files that are included, and in the prelude. */
  visible(namespace: string, name: string): Declaration[] {
    const key = Provided.name(namespace, name);
    return remember(this.seen, key, () => {
      const { project, file, prelude } = this.inference;
      const own = this.declaredIn(
        project.providerPaths(key).filter((path) => this.includes(file, path)),
        namespace,
        name,
      );
      return own.length || !prelude || !/^::std\b/.test(namespace) ? own : this.inScope(prelude.scope, namespace, name);
    });
  }

  /** The declarations of a name in all files. */
  everywhere(namespace: string, name: string): Declaration[] {
    return this.declaredIn(this.inference.project.providerPaths(Provided.name(namespace, name)), namespace, name);
  }

  /** The declarations that the files which include this one can see, and those in the nearest headers. */
  outOfSight(namespace: string, name: string): { ofIncluders: Declaration[]; ofHeaders: Declaration[] } {
    const { project, file } = this.inference;
    const paths = project.providerPaths(Provided.name(namespace, name)).filter((path) => !this.includes(file, path));
    const direct = project.providerPaths(Provided.include(file.path));
    const includers = [
      ...direct.slice(0, MAX_INCLUDERS),
      ...paths.filter((path) => direct.length && !isHeader(path)).slice(0, MAX_INCLUDERS),
    ]
      .map((path) => project.facts(path)!)
      .filter((each) => this.includes(each, file.path));
    const beside = paths.filter((path) => includers.some((each) => this.includes(each, path)));
    const headers = paths.filter((path) => isHeader(path) && (file.isTest || !project.facts(path)!.isTest));
    return {
      ofIncluders: this.declaredIn(beside, namespace, name),
      ofHeaders: this.declaredIn(nearest(headers, file.path), namespace, name),
    };
  }

  private declaredIn(paths: readonly string[], namespace: string, name: string): Declaration[] {
    return paths.flatMap((path) => {
      const exports = this.inference.project.facts(path)?.exports;
      return exports ? this.inScope(exports, namespace, name) : [];
    });
  }

  private inScope(global: Scope, namespace: string, name: string): Declaration[] {
    const { names } = this.inference;
    let scope: Scope | undefined = global;
    for (const segment of namespace.split('::').slice(1))
      scope = scope && names.declared(scope, segment).find(({ kind }) => kind === 'namespace')?.members;
    return scope ? names.declared(scope, name).filter(({ kind }) => kind !== 'namespace') : [];
  }
}

/** A prototype, an `extern` variable, or a class without its body. */
export const isDeclaredAhead = ({ flags }: Declaration): boolean => (flags & Flag.Bodiless) !== 0;

/** Whether a function or variable is defined for other source files to use. */
export const isLinkable = ({ kind, flags }: Declaration): boolean =>
  (kind === 'function' || kind === 'variable') && !(flags & (Flag.Bodiless | Flag.NotPublic | Flag.Static));
