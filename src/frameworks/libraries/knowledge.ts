// Answers the linker's questions about outside code (linker/libraries.ts) from the libraries' rules (./schema.ts).
//
// A library needs no switching on. Its rules start at an API path, which only code that imports the library can have, and
// a path is traced only for a name that one of the rules ends in, or for the bases of a class.
import { remember } from '../../common/collections';
import { Flag, type Call, type Declaration, type Expression, type SymbolFacts } from '../../facts/facts';
import { ApiPaths } from '../../linker/api-paths';
import type { Inference } from '../../linker/inference/inference';
import type { Resolution } from '../../linker/inference/resolution';
import { isVague, optionsOf, union, UNKNOWN, type Type } from '../../linker/inference/types';
import type { LinkedLanguage } from '../../linker/language';
import type { LibraryKnowledge, LibraryRules, NamedUse } from '../../linker/libraries';
import { Literals } from '../../linker/literals';
import { areForLanguage, ecosystemOf } from '../registry';
import { userLibrariesOf } from '../users/read';
import { matchCalledValue, matchFunction, matchMethod } from './calls';
import { CompiledLibrary, described, originalName } from './compiled';
import type { Library } from './schema';
import { namesSuppliedThrough, usesThrough } from './uses';
import { LibraryValues } from './values';

/** The languages with the rules of their libraries. Those that a team describes in its settings come after the built-in ones. */
export function withLibraries(languages: readonly LinkedLanguage[]): LinkedLanguage[] {
  return languages.map(({ id, prelude, traits, rules }) => ({ id, prelude, traits, rules, libraries: rulesOf(id) }));
}

const compiledLibraries = new WeakMap<Library, CompiledLibrary>();

const compile = (library: Library): CompiledLibrary =>
  remember(compiledLibraries, library, () => new CompiledLibrary(library));

function rulesOf(language: string): LibraryRules {
  let compiled: CompiledLibrary[] | undefined;
  const builtIn = (): CompiledLibrary[] => (compiled ??= ecosystemOf(language).libraries.map(compile));
  return {
    module: (specifier, from, project) =>
      firstAnswer(builtIn(), (each) => each.rules.hook?.module?.(specifier, from, project, each)),
    knowledgeFor(inference) {
      const users = userLibrariesOf(inference.file.path, inference.project).filter(
        ({ manifests }) => !manifests || areForLanguage(manifests, language),
      );
      const all = [...builtIn(), ...users.map(compile)];
      return all.length ? new Knowledge(inference, all) : undefined;
    },
  };
}

function firstAnswer<T, Answer>(sources: readonly T[], ask: (source: T) => Answer | undefined): Answer | undefined {
  for (const source of sources) {
    const answer = ask(source);
    if (answer) return answer;
  }
  return undefined;
}

class Knowledge implements LibraryKnowledge {
  private readonly libraries: LibraryValues[];

  constructor(
    private readonly inference: Inference,
    libraries: readonly CompiledLibrary[],
  ) {
    const [paths, literals] = [new ApiPaths(inference), new Literals(inference)];
    const bases = new Map<Declaration, readonly string[]>();
    this.libraries = libraries.map((library) => new LibraryValues(inference, paths, literals, library, bases));
  }

  member(type: Type, receiver: Type, name: string, space: number): Resolution | undefined {
    return firstAnswer(this.libraries, (values) => values.member(type, receiver, name, space));
  }

  resultOf(call: Call, callee: Type): Type | undefined {
    return firstAnswer(this.libraries, (values) => {
      const byMethod = matchMethod(call, values);
      if (byMethod.length && call.callee.kind === 'member') {
        const results = byMethod.flatMap(({ effects, site }) => values.results.ofEffects(effects, site) ?? []);
        const isUnsure = optionsOf(this.inference.values.of(call.callee.object)).some(isVague);
        return results.length ? union(isUnsure ? [...results, UNKNOWN] : results) : undefined;
      }
      const byValue = matchCalledValue(call, callee, values);
      const matches = byValue.length ? byValue : matchFunction(call, values);
      return firstAnswer(matches, ({ effects, site }) => values.results.ofEffects(effects, site));
    });
  }

  writtenType(name: Expression, typeArgs: readonly Expression[]): Type | undefined {
    const spelled = this.inference.rules.modules.apiName?.(originalName(name)) ?? originalName(name);
    return firstAnswer(this.libraries, ({ library, paths, results }) => {
      const found = library.written.get(spelled)?.find(({ matches }) => paths.of(name).some(matches));
      return found && results.of(found.rule.gives, { written: name, typeArgs });
    });
  }

  asReadFrom(owner: Type, type: Type): Type | undefined {
    return firstAnswer(this.libraries, (values) => {
      const value = values.valueOf(type);
      const isBound = value?.type.rules.bindsToOwner && values.valueOf({ kind: 'class', instance: owner });
      return isBound ? described(value.type, owner, value.mixes) : undefined;
    });
  }

  elementOf(collection: Type): Type | undefined {
    return this.byType(collection, 'element');
  }

  awaited(promise: Type): Type | undefined {
    return this.byType(promise, 'awaited');
  }

  passedTo(callback: Declaration, position: number | 'receiver'): Type | undefined {
    if (position === 'receiver') return firstAnswer(this.libraries, ({ hook }) => hook.receiverOf?.(callback));
    const { context } = callback;
    if (position > 0 || context?.kind !== 'argument') return undefined;
    return firstAnswer(this.libraries, (values) =>
      firstAnswer(
        [...matchMethod(context.call, values), ...matchFunction(context.call, values)],
        ({ effects: { passes, passesLater = passes }, site }) => {
          const result = context.position > 0 ? passesLater : passes;
          return result === undefined ? undefined : values.results.of(result, site);
        },
      ),
    );
  }

  lacks(type: Type, name: string): boolean {
    const { members, rules } = this.inference;
    const { catchAll } = rules.vocabulary;
    if (catchAll && members.lookUp(type, catchAll, Flag.Value).matches.length) return false;
    return this.libraries.some((values) => {
      const instance = values.classIn(type.kind === 'class' ? type.instance : type);
      const value = instance && values.valueOf(type);
      return value?.subject !== undefined && !value.type.methods.has(name) && values.addsNoField(instance!, name);
    });
  }

  namedUses(): NamedUse[] {
    return this.libraries.flatMap(usesThrough);
  }

  readByLibraries(): SymbolFacts[] {
    return this.libraries.flatMap(({ hook }) => hook.reads?.() ?? []);
  }

  suppliedNames(): string[] {
    return this.libraries.flatMap(namesSuppliedThrough);
  }

  private byType(receiver: Type, rule: 'element' | 'awaited'): Type | undefined {
    return firstAnswer(this.libraries, (values) => {
      const value = values.valueOf(receiver);
      const result = value?.type.rules[rule];
      return result === undefined ? undefined : (values.results.of(result, { receiver, value }) ?? UNKNOWN);
    });
  }
}
