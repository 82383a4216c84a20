// Name resolution: which declarations a name means.
//
// A bare name is looked up from its own scope outwards. Each scope offers the members of its class (where the language
// allows that), then its own declarations, then its star imports (*wildcards*). The language's `globalName` rule comes
// last. A dotted name is a member lookup (./members.ts) on the type of what stands before the dot.
//
// Imports and exports are aliases, and are followed to the declaration behind them. After
// `import { total as sum } from './cart'`, the name `sum` finds an alias for the member `total` of the module './cart'.
// The language resolves that specifier to a file, and `total` is looked up in the file's exports.
//
// A `space` argument says which kind of name is wanted, since a type and a value can share a name. It holds `Flag`
// bits, and a declaration matches if it has any of them. The space -1 matches everything.
import { Flag, type Declaration, type Expression, type Name, type Scope } from '../../facts/facts';
import { wildcardsFor } from './barrels';
import type { Inference } from './inference';
import { Entry } from '../tracking/outline';
import {
  ABSENT,
  either,
  firstOf,
  found,
  foundType,
  matchOf,
  OUTSIDE,
  UNRESOLVED,
  type Match,
  type Resolution,
} from './resolution';
import { isBuiltin, NO_ARGUMENTS, variantsOf, type ModuleType, type Type } from './types';

const NONE: readonly Declaration[] = [];

export class Names {
  private readonly asValues = new Map<Expression, Resolution>();
  private readonly inOtherSpaces = new Map<number, Map<Expression, Resolution>>();
  private readonly viaWildcards = new Map<Scope, Map<string, Resolution>>();

  constructor(private readonly inference: Inference) {}

  /** Every read of a scope's names goes through here, so that it is recorded. */
  declared(scope: Scope, name: string, space = -1): readonly Declaration[] {
    if (this.isRecorded(scope)) this.inference.project.readDeclared(scope, name);
    const all = scope.names.get(name);
    if (all === undefined) return NONE;
    return all.length === 1 ? (all[0]!.flags & space ? all : NONE) : inSpace(all, space);
  }

  allNames(scope: Scope): string[] {
    this.inference.project.read(scope.file, Entry.allNames(scope));
    return [...scope.names.keys()];
  }

  resolve(expression: Expression, space: number): Resolution {
    const memory = space === Flag.Value ? this.asValues : this.memoryFor(space);
    const known = memory.get(expression);
    if (known !== undefined) return known;
    const { inference } = this;
    if (!inference.enter()) return UNRESOLVED;
    memory.set(expression, ABSENT);
    return inference.leave(memory, expression, this.compute(expression, space));
  }

  /** Looks a name up in this scope's declarations and wildcards, without going on to the enclosing scopes. */
  inScope(scope: Scope, name: string, space: number): Resolution {
    const declarations = this.declared(scope, name, space);
    return declarations.length ? this.follow(declarations, space) : this.throughWildcards(scope, name, space);
  }

  wildcardsOf(scope: Scope): readonly Expression[] | undefined {
    if (this.isRecorded(scope)) this.inference.project.read(scope.file, Entry.wildcards);
    return scope.wildcards;
  }

  throughWildcards(scope: Scope, name: string, space: number): Resolution {
    const { inference } = this;
    if (!this.wildcardsOf(scope)) return ABSENT;
    const home = inference.inFile(scope.file);
    if (home !== inference) return home.names.throughWildcards(scope, name, space);
    let memory = this.viaWildcards.get(scope);
    if (!memory) this.viaWildcards.set(scope, (memory = new Map()));
    return inference.once(memory, `${space} ${name}`, ABSENT, UNRESOLVED, () =>
      firstOf(wildcardsFor(scope, name, inference).toReversed(), (wildcard) => {
        const source = inference.values.of(wildcard);
        if (source.kind !== 'module') return inference.members.lookUp(source, name, space);
        const declaring = inference.atType(source);
        return declaring.rules.modules.member(source, name, space, declaring, true);
      }),
    );
  }

  /** Replaces imports and exports by what they name. */
  follow(declarations: readonly Declaration[], space: number, args = NO_ARGUMENTS, receiver?: Type): Resolution {
    if (!declarations.length) return ABSENT;
    if (declarations.length === 1 && isAlias(declarations[0]!)) return this.meaningOf(declarations[0]!, space);
    if (!declarations.some(isAlias)) return found(matchOf(declarations, args, receiver));
    const own = declarations.filter((each) => !isAlias(each));
    const followed = declarations.filter(isAlias).map((alias) => this.meaningOf(alias, space));
    return either(own.length ? [found(matchOf(own, args, receiver)), ...followed] : followed);
  }

  builtin(name: string, space: number): Resolution {
    const { prelude, basePrelude } = this.inference;
    const own = prelude ? this.declared(prelude.scope, name, space) : NONE;
    return this.follow(own.length || !basePrelude ? own : this.declared(basePrelude.scope, name, space), space);
  }

  module(specifier: string, from: Scope['file']): Type {
    const { project, rules, libraryRules } = this.inference.inFile(from);
    return project.cachedFor(from, specifier, () => {
      const module = rules.modules.resolve(specifier, from, project);
      return (module.kind !== 'module' && libraryRules?.module(specifier, from, project)) || module;
    });
  }

  private meaningOf(alias: Declaration, space: number): Resolution {
    return this.inference.at(alias).names.resolve(alias.value!, space);
  }

  /** Only reads of other files are recorded. The prelude never changes, and the file being linked is relinked on any change. */
  private isRecorded({ kind, file }: Scope): boolean {
    const { inference } = this;
    return kind !== 'local' && file !== inference.file && file !== inference.prelude;
  }

  private memoryFor(space: number): Map<Expression, Resolution> {
    let memory = this.inOtherSpaces.get(space);
    if (!memory) this.inOtherSpaces.set(space, (memory = new Map()));
    return memory;
  }

  private compute(expression: Expression, space: number): Resolution {
    const { members, values } = this.inference;
    switch (expression.kind) {
      case 'name': {
        const home = this.inference.inFile(expression.scope.file);
        return home.rules.modules.lookUp?.(expression, space, home) ?? home.names.lexical(expression, space);
      }
      case 'member': {
        const { object, name, scope } = expression;
        const home = scope && this.inference.inFile(scope.file);
        if (home?.rules.modules.lookUp) return home.rules.modules.lookUp(expression, space, home);
        if (object.kind === 'module') return members.lookUp(this.module(object.specifier, object.file), name, space);
        return members.lookUp(space === Flag.Type ? this.qualifier(object) : values.of(object), name, space);
      }
      case 'module': {
        const module = this.module(expression.specifier, expression.file);
        if (module.kind === 'outside' && module.described) return foundType(module);
        if (module.kind !== 'module') return module.kind === 'outside' ? OUTSIDE : UNRESOLVED;
        const valueOf = (each: ModuleType): Resolution => {
          const declaring = this.inference.atType(each);
          return declaring.rules.modules.value?.(each, space, declaring) ?? foundType(each);
        };
        return either(variantsOf(module).map(valueOf));
      }
      case 'declared':
        return found(matchOf([expression.declaration]));
      case 'applied':
        return this.resolve(expression.base, space);
      default: {
        const type = values.of(expression);
        const isModules = type.kind === 'union' && type.options.every(({ kind }) => kind === 'module');
        return isModules ? either(type.options.map(foundType)) : foundType(type);
      }
    }
  }

  /** The type before the dot in a written type. A namespace or class wins over a variable of the same name. */
  private qualifier(expression: Expression): Type {
    const { values, rules } = this.inference;
    if (rules.types.areValues || (expression.kind !== 'name' && expression.kind !== 'member'))
      return values.of(expression);
    const resolution = this.resolve(expression, Flag.Type);
    return resolution.matches.length ? values.ofResolution(resolution) : values.of(expression);
  }

  private lexical({ name, scope: innermost }: Name, space: number): Resolution {
    const { inference } = this;
    let rest: Resolution = ABSENT;
    for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
      if (scope.kind === 'members' && scope.owner) {
        const inherited = inference.members.fromInside(scope, name, space);
        if (inherited.matches.length) return rest === ABSENT ? inherited : pastOutsideBase(inherited, scope);
        if (inherited.rest !== 'absent' && rest.rest !== 'unknown' && space !== Flag.Type) rest = inherited;
      }
      const declarations = this.declared(scope, name, space);
      if (declarations.length) return this.follow(declarations, space);
      const imported = this.throughWildcards(scope, name, space);
      if (imported.matches.length) return imported;
      if (imported.rest !== 'absent' && rest.rest !== 'unknown') rest = imported;
    }
    const global = inference.rules.modules.globalName(name, space, innermost.file, inference);
    return global.matches.length || global.rest !== 'absent' ? global : rest;
  }
}

/**
 * Judges a method of an outer class that is named in an inner class whose base is outside. That base may have a method
 * of the same name, which would win. This is likely if the outer class inherits the method as protected, because a
 * framework offers the same method to several kinds of subclass. The name is then unresolved.
 */
function pastOutsideBase(outer: Resolution, { owner }: Scope): Resolution {
  const first = outer.matches[0]!.declarations[0];
  if (first?.kind !== 'function' || isBuiltin(first) || first.scope.owner === owner) return outer;
  return first.flags & Flag.Protected ? UNRESOLVED : outer;
}

function inSpace(all: readonly Declaration[], space: number): readonly Declaration[] {
  return all.every((each) => each.flags & space) ? all : all.filter((each) => each.flags & space);
}

function isAlias(declaration: Declaration): boolean {
  return declaration.kind === 'alias';
}

export function declarationsOf(matches: readonly Match[]): readonly Declaration[] {
  if (matches.length < 2) return matches[0]?.declarations ?? NONE;
  return matches.flatMap((match) => match.declarations);
}
