// A hook is the code for what a library's rules cannot say, such as how a relation gets its name. It is rare, and each
// method answers one question. A hook reads other files only through `inference` or `project`.
import type { Declaration, Expression, FileFacts, Scope, SymbolFacts } from '../../facts/facts';
import type { Resolution } from '../../linker/inference/resolution';
import type { InstanceType, Type } from '../../linker/inference/types';
import type { NamedUse } from '../../linker/libraries';
import type { Project } from '../../linker/tracking/project';
import type { CompiledLibrary } from './compiled';
import type { Site } from './results';
import type { LibraryValues, Value } from './values';

export interface Hook {
  /** The value that an import gives, where it leads to no file. */
  module?(specifier: string, from: FileFacts, project: Project, library: CompiledLibrary): Type | undefined;
  /** Makes the part that lives as long as one inference. */
  with(values: LibraryValues): HookAnswers;
}

export interface HookAnswers {
  /** A member of one of the library's values that its type does not list. */
  member?(value: Value, name: string, space: number): Resolution | undefined;
  /** A field that a query can name, although the class does not declare it. */
  field?(holder: InstanceType, name: string): Resolution | undefined;
  /** The class that a string names, where it is written in `scope`. */
  classNamed?(text: string, scope: Scope): Type | undefined;
  /** The subject of a class that extends one of the library's types, where no value says which it is. */
  subjectOf?(extension: Declaration): Type | undefined;
  /** What the source `$name` gives. */
  source?(name: string, site: Site): Type | undefined;
  /** What the receiver of a distinctive method most likely is, going by how it is written. */
  guess?(receiver: Expression): Type | undefined;
  /** The receiver with which the library runs a function. */
  receiverOf?(callback: Declaration): Type | undefined;
  /** What a call of one of the library's methods runs, beyond what its rule says. */
  runs?(value: Value, method: string): readonly Declaration[];
  /** Further uses in the file that is being linked. */
  uses?(): NamedUse[];
  /** The symbols of that file which the library reads by itself. */
  reads?(): SymbolFacts[];
  /** Whether the workspace has values of the types that have a `shape`. Asking each argument for its type is not free. */
  hasShapedTypes?(): boolean;
}

/** The scope in which an expression is written, as far as a name at its start shows it. */
export function scopeOf(expression: Expression): Scope | undefined {
  for (;;) {
    if (expression.kind === 'name') return expression.scope;
    if (expression.kind === 'module') return expression.file.scope;
    if (expression.kind === 'self' || expression.kind === 'super') return expression.owner.scope;
    if (expression.kind === 'member' || expression.kind === 'index') expression = expression.object;
    else if (expression.kind === 'call') expression = expression.callee;
    else if ('of' in expression) expression = expression.of;
    else return undefined;
  }
}
