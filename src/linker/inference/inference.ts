import { Calls } from './calls';
import { Contexts } from './contexts';
import type { FileFacts } from '../../facts/facts';
import { Fitting } from './fitting';
import { Generics } from './generics';
import { Hierarchy } from './hierarchy';
import type { Language, Traits } from '../language';
import type { Rules } from '../rules';
import { Members } from './members';
import { Names } from './names';
import { Overloads } from './overloads';
import type { Project } from '../tracking/project';
import { Values } from './values';
import { WrittenTypes } from './written-types';

/** Keeps the stack well inside what a main thread has. */
const MAX_DEPTH = 160;

/**
 * Answers, on demand, what names mean and what types values have, for the linking of one file.
 * Nothing is remembered from one file to the next. An answer inside a cycle depends on where the cycle was entered,
 * so a shared memory would make edges depend on the order of linking.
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
  readonly fitting: Fitting = new Fitting(this);
  readonly generics: Generics = new Generics(this);
  readonly contexts: Contexts = new Contexts(this);
  readonly prelude: FileFacts | undefined;
  private depth = 0;

  constructor(
    readonly project: Project,
    language: Language,
    /** The file that is being linked. */
    readonly file: FileFacts,
  ) {
    this.rules = language.rules;
    this.traits = language.traits;
    this.prelude = project.facts(language.prelude.path);
  }

  /** Computes once. A question that leads back to itself gets `inCycle`; one nested too deeply gets `tooDeep`. */
  once<K, V>(memory: Map<K, V>, key: K, inCycle: V, tooDeep: V, compute: () => V): V {
    const known = memory.get(key);
    if (known !== undefined) return known;
    if (!this.enter()) return tooDeep;
    memory.set(key, inCycle);
    return this.leave(memory, key, compute());
  }

  /** With `leave`, the halves of `once`, for the questions that are asked too often to make a closure each time. */
  enter(): boolean {
    if (this.depth >= MAX_DEPTH) return false;
    this.depth++;
    return true;
  }

  leave<K, V>(memory: Map<K, V>, key: K, value: V): V {
    this.depth--;
    memory.set(key, value);
    return value;
  }

  /** For recursion over types, which has no key to remember it by. */
  nested<V>(tooDeep: V, compute: () => V): V {
    if (this.depth >= MAX_DEPTH) return tooDeep;
    this.depth += 8;
    const value = compute();
    this.depth -= 8;
    return value;
  }
}
