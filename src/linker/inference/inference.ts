// Type inference and name binding, on demand.
//
// Nothing is computed ahead. The linker asks what one name means, and that question asks others. For `cart.total()`:
//
// 1. `calls` asks `names` what the callee `cart.total` means.
// 2. `names` asks `values` for the type of `cart`. `values` finds its declaration, and takes the annotation (`written`),
//    the initializer, or for a callback's parameter what the surroundings expect (`contexts`).
// 3. `members` looks for `total` in that class and then in its ancestors, whose order `hierarchy` gives.
// 4. If there are several signatures, `overloads` chooses by how well the arguments fit (`assignability`), and
//    `generics` fills in the type parameters of the result.
//
// A name's answer is a `Resolution` (./resolution.ts), and a value's is a `Type` (./types.ts). "Unknown" is a valid answer
// to both. Each part memoizes its answers, and a question that leads back to itself gets a neutral answer.
//
// Two languages can share a namespace, so a question can lead into a file of another language. An `Inference` follows one
// language's rules and prelude, and `at` gives the one for a declaration's language. Whatever is written in a declaration
// is evaluated there, and that language decides its members, ancestors, overloads and conversions.
import { Calls } from './calls';
import { Contexts } from './contexts';
import type { Declaration, FileFacts } from '../../facts/facts';
import { Assignability } from './assignability';
import { Generics } from './generics';
import { Hierarchy } from './hierarchy';
import type { LinkedLanguage, Traits } from '../language';
import type { LibraryKnowledge, LibraryRules } from '../libraries';
import type { Rules } from '../rules';
import { Members } from './members';
import { Names } from './names';
import { Overloads } from './overloads';
import type { Project } from '../tracking/project';
import type { Type } from './types';
import { Values } from './values';
import { WrittenTypes } from './written-types';

/** How deeply questions may nest. It keeps the call stack well below the limit of a main thread. */
const MAX_DEPTH = 160;

/** What the inferences of all languages share while one file is linked. */
interface Shared {
  depth: number;
  byLanguage: Map<string, Inference>;
}

/**
 * Answers questions by the rules of one language, for the linking of one file.
 * Nothing is remembered from one file to the next. An answer inside a cycle depends on where the cycle was entered,
 * so a shared cache would make edges depend on the order of linking.
 */
export class Inference {
  readonly rules: Rules;
  readonly traits: Traits;
  readonly names: Names = new Names(this);
  readonly members: Members = new Members(this);
  readonly hierarchy: Hierarchy = new Hierarchy(this);
  readonly values: Values = new Values(this);
  readonly written: WrittenTypes = new WrittenTypes(this);
  readonly calls: Calls = new Calls(this);
  readonly overloads: Overloads = new Overloads(this);
  readonly assignability: Assignability = new Assignability(this);
  readonly generics: Generics = new Generics(this);
  readonly contexts: Contexts = new Contexts(this);
  readonly prelude: FileFacts | undefined;
  readonly basePrelude: FileFacts | undefined;
  readonly libraryRules: LibraryRules | undefined;
  readonly libraries: LibraryKnowledge | undefined;

  constructor(
    readonly project: Project,
    private readonly languages: readonly LinkedLanguage[],
    /** The file that is being linked. */
    readonly file: FileFacts,
    private readonly languageId = file.language,
    private readonly shared: Shared = { depth: 0, byLanguage: new Map() },
  ) {
    const language = languages.find(({ id }) => id === languageId)!;
    this.rules = language.rules;
    this.traits = language.traits;
    this.prelude = project.facts(language.prelude.path);
    this.basePrelude = language.prelude.base && project.facts(language.prelude.base.path);
    shared.byLanguage.set(languageId, this);
    this.libraryRules = language.libraries;
    this.libraries = language.libraries?.knowledgeFor(this);
  }

  /** The inference that follows the rules of this file's language. */
  inFile({ language }: FileFacts): Inference {
    if (language === this.languageId) return this;
    const { project, languages, file, shared } = this;
    return shared.byLanguage.get(language) ?? new Inference(project, languages, file, language, shared);
  }

  /** A fresh inference that is for no file of the workspace. It records every read, so all files can share its answers. */
  neutral(): Inference {
    return new Inference(this.project, this.languages, this.prelude!, this.languageId);
  }

  /** The inference that follows the rules of the file that holds this declaration. */
  at(declaration: Declaration | undefined): Inference {
    return declaration ? this.inFile(declaration.scope.file) : this;
  }

  /** The inference for the language that declares a class or module. Any other type stays with this one. */
  atType(type: Type): Inference {
    switch (type.kind) {
      case 'instance':
        return this.at(type.shape);
      case 'self':
      case 'super':
      case 'class':
        return this.atType(type.instance);
      case 'module':
        return type.file ? this.inFile(type.file) : this;
      default:
        return this;
    }
  }

  /**
   * Memoizes `compute`. A question that leads back to itself gets `inCycle`, and a question nested too deeply
   * `tooDeep`.
   */
  once<K, V>(memory: Map<K, V>, key: K, inCycle: V, tooDeep: V, compute: () => V): V {
    const known = memory.get(key);
    if (known !== undefined) return known;
    if (!this.enter()) return tooDeep;
    memory.set(key, inCycle);
    return this.leave(memory, key, compute());
  }

  /** `enter` and `leave` are the two halves of `once`, for hot paths that cannot afford a closure for each question. */
  enter(): boolean {
    if (this.shared.depth >= MAX_DEPTH) return false;
    this.shared.depth++;
    return true;
  }

  leave<K, V>(memory: Map<K, V>, key: K, value: V): V {
    this.shared.depth--;
    memory.set(key, value);
    return value;
  }

  /** Limits the depth of a recursion over types, which has no key to memoize by. */
  nested<V>(tooDeep: V, compute: () => V): V {
    if (this.shared.depth >= MAX_DEPTH) return tooDeep;
    this.shared.depth += 8;
    const value = compute();
    this.shared.depth -= 8;
    return value;
  }
}
