// What a constant means. Ruby looks in the classes that the name is written in, then in the ancestors of the innermost,
// and then at the top level. Which file loads which does not matter here: an autoloader finds a constant without a
// `require`, and any file may reopen any class. So constants are found by their full names (../names.ts).
import { append, remember } from '../../../common/collections';
import { Flag, type Declaration, type Expression, type FileFacts, type Scope } from '../../../facts/facts';
import { declarationsIn } from '../../../facts/scopes';
import type { Inference } from '../../../linker/inference/inference';
import {
  ABSENT,
  found,
  foundType,
  matchOf,
  OUTSIDE,
  UNRESOLVED,
  type Resolution,
} from '../../../linker/inference/resolution';
import { isBuiltin } from '../../../linker/inference/types';
import { folderOf, foldersAbove } from '../../../linker/tracking/project';
import { isConstantName, nestingOf, possibleNamesOf, Provided, qualified } from '../names';
import { LIBRARY_NAMESPACES } from '../standard-names';
import { Ancestry, type Ancestor } from './ancestry';

/** A constant with all its declarations. One that an autoloader makes from a folder has none. */
export interface Constant {
  fullName: string;
  parts: readonly Declaration[];
}

/** A constant, or why none was found. */
export type Lookup = Constant | Resolution['rest'];

const MAX_ALIAS_DEPTH = 8;
const NOT_FOUND = { absent: ABSENT, outside: OUTSIDE, unknown: UNRESOLVED };

const byInference = new WeakMap<Inference, Constants>();
export const constantsOf = (inference: Inference): Constants =>
  remember(byInference, inference, () => new Constants(inference));

export function resolutionOf(lookup: Lookup): Resolution {
  if (typeof lookup === 'string') return NOT_FOUND[lookup];
  const { fullName, parts } = lookup;
  return parts.length
    ? found(matchOf(parts))
    : foundType({ kind: 'module', key: fullName.replaceAll('::', '.'), file: undefined });
}

export class Constants {
  readonly ancestry: Ancestry;
  private readonly byFullName = new Map<string, Constant | undefined>();
  private readonly fullNames = new Map<Declaration, string>();

  constructor(private readonly inference: Inference) {
    this.ancestry = new Ancestry(inference, this);
  }

  /** A bare constant that is written in the class `innermost`. One that the workspace lacks is a gem's. */
  lexical(name: string, innermost: Declaration | undefined): Lookup {
    for (const outer of nestingOf(innermost)) {
      const own = this.named(qualified(this.fullNameOf(outer), name));
      if (own) return own;
    }
    const inherited = innermost && this.inAncestors(this.ancestry.ofInstances(this.holding(innermost)), name);
    return (typeof inherited === 'object' ? inherited : this.named(name)) ?? 'outside';
  }

  /** `Holder::NAME` */
  inside(holder: Constant, name: string): Lookup {
    const own = this.named(holder.fullName === 'Object' ? name : qualified(holder.fullName, name));
    if (own) return own;
    if (!holder.parts.length) return LIBRARY_NAMESPACES.has(holder.fullName.split('::')[0]!) ? 'outside' : 'unknown';
    return this.inAncestors(this.ancestry.ofInstances(holder), name);
  }

  /**
   * The class or module that an expression names. This does not go through inference, which may be in the middle of
   * resolving the same expression: `include Priced` is looked up in the ancestors to which it adds.
   */
  classNamedBy(expression: Expression, depth = 0): Lookup {
    let named: Lookup = 'unknown';
    if (expression.kind === 'module') return 'outside';
    if (expression.kind === 'self') return this.holding(expression.owner);
    if (expression.kind === 'declared') return this.holding(expression.declaration);
    if (expression.kind === 'name' && isConstantName(expression.name)) {
      named = this.lexical(expression.name, expression.scope.owner);
    } else if (expression.kind === 'member') {
      const holder = this.classNamedBy(expression.object, depth);
      named = typeof holder === 'string' ? holder : this.inside(holder, expression.name);
    }
    const alias = typeof named === 'object' && named.parts.every(({ members }) => !members) && named.parts[0]?.value;
    if (!alias) return named;
    return depth < MAX_ALIAS_DEPTH ? this.classNamedBy(alias, depth + 1) : 'unknown';
  }

  /** The class of which a declaration is a part. */
  holding(part: Declaration): Constant {
    if (!part.name) return { fullName: '', parts: [part] };
    const fullName = this.fullNameOf(part);
    const constant = this.named(fullName);
    return constant?.parts.length ? constant : { fullName, parts: [part] };
  }

  named(fullName: string): Constant | undefined {
    if (!this.byFullName.has(fullName)) this.byFullName.set(fullName, this.find(fullName));
    return this.byFullName.get(fullName);
  }

  fullNameOf(declaration: Declaration): string {
    return remember(this.fullNames, declaration, () => {
      const { name, scope } = declaration;
      if (name.startsWith('::')) return name.slice(2);
      const outers = nestingOf(scope.owner).map((outer) => this.fullNameOf(outer));
      if (!name.includes('::')) return qualified(outers[0] ?? '', name);
      const first = name.slice(0, name.indexOf('::'));
      const isDeclared = (outer: string): boolean =>
        [Provided.constant, Provided.namespace].some(
          (key) => this.inference.project.providerPaths(key(qualified(outer, first))).length,
        );
      return qualified(outers.find(isDeclared) ?? '', name);
    });
  }

  /**
   * The files with this key that the file which is being linked may run with. Product code does not run with tests, and of
   * two applications that each have a `User`, each means its own.
   */
  providers(key: string): FileFacts[] {
    const { project, file } = this.inference;
    const all = project.providers(key).filter(({ isTest }) => file.isTest || !isTest);
    if (all.length < 2) return all;
    // Test files often declare stand-ins of the same name.
    const seen = all.includes(file) ? all.filter((each) => each === file || !/_(spec|test)\.rb$/.test(each.path)) : all;
    const own = seen.filter(({ path }) => this.bundleOf(path) === this.bundleOf(file.path));
    return own.length ? own : seen;
  }

  private bundleOf(path: string): string | undefined {
    const { project } = this.inference;
    const folders = project.cached('ruby bundles', () => new Set(project.filesNamed('Gemfile').map(folderOf)));
    return folders.size > 1 ? foldersAbove(path).find((folder) => folders.has(folder)) : undefined;
  }

  private find(fullName: string): Constant | undefined {
    const { project, names, prelude } = this.inference;
    const core = prelude ? names.declared(prelude.scope, fullName, Flag.Type) : [];
    const parts = [
      ...core,
      ...this.providers(Provided.constant(fullName)).flatMap((file) => this.declaredIn(file, fullName)),
    ];
    if (parts.length) return { fullName, parts };
    for (const path of project.providerPaths(Provided.namespace(fullName))) {
      const file = project.facts(path);
      const [opening] = file && (!file.isTest || this.inference.file.isTest) ? this.declaredIn(file, fullName) : [];
      // One with a base is a library's module, whose users do not depend on the file that puts a class into it.
      if (opening) return { fullName, parts: opening.bases ? [] : [opening] };
    }
    return project.providerPaths(Provided.folderModule(fullName)).length ? { fullName, parts: [] } : undefined;
  }

  private declaredIn(file: FileFacts, fullName: string): Declaration[] {
    const names = fullName.split('::');
    // A declaration's entry in the outline has the name that is written, which may be any end of the full name.
    if (file !== this.inference.file)
      for (const written of [`::${fullName}`, ...names.map((_, index) => names.slice(index).join('::'))])
        this.inference.project.read(file, written);
    return (constantsIn(file).get(fullName) ?? []).filter((each) => this.fullNameOf(each) === fullName);
  }

  private inAncestors(ancestors: readonly Ancestor[], name: string): Lookup {
    let rest: Lookup = 'absent';
    for (const { constant } of ancestors) {
      if (typeof constant === 'string') rest = rest === 'unknown' ? rest : constant;
      else if (constant.parts.some(isBuiltin)) rest = rest === 'absent' ? 'outside' : rest;
      const own = typeof constant === 'object' && constant.fullName && this.named(qualified(constant.fullName, name));
      if (own) return own;
    }
    return rest;
  }
}

const constantsByFile = new WeakMap<FileFacts, Map<string, Declaration[]>>();

/** A file's constants, under each full name that they may have. */
function constantsIn(file: FileFacts): Map<string, Declaration[]> {
  return remember(constantsByFile, file, () => {
    const constants = new Map<string, Declaration[]>();
    const scopes: Scope[] = [file.scope];
    for (const scope of scopes) {
      for (const declaration of declarationsIn(scope)) {
        if (declaration.kind === 'function' || !isConstantName(declaration.name)) continue;
        for (const fullName of possibleNamesOf(declaration)) append(constants, fullName, declaration);
        if (declaration.members) scopes.push(declaration.members);
      }
    }
    return constants;
  });
}
