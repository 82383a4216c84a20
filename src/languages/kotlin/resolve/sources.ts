// Where a name may come from, in the order in which Kotlin looks.
//
// For a bare name:
//
// 1. The locals around it, whatever classes or lambdas lie between.
// 2. Each implicit receiver (./receivers.ts), innermost first: its members, and then the extensions that apply to it.
// 3. The top level: explicit imports, the file's package, star imports and the standard library.
//
// For `cart.total`, there are the members of the cart and then the extensions that apply to it. Extensions themselves are
// looked for among the locals, the members of the implicit receivers, and the top level.
import { remember } from '../../../common/collections';
import { Flag, type Declaration, type Member, type Name, type Scope } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { ABSENT, either, found, matchOf, UNRESOLVED, type Resolution } from '../../../linker/inference/resolution';
import { isBuiltin, isVague, optionsOf, type Type } from '../../../linker/inference/types';
import { packageNamed } from '../../jvm/resolve/packages';
import { IT, receiverOf } from '../names';
import { extensionsOn } from './extensions';
import { commonType, companionOf, isFound, isOrdinary, keeping, memberOf } from './members';
import { globalName, packageMember, packageOf } from './packages';
import { hasIt, receiversAddedBy, seesOuterInstance, type Receiver } from './receivers';
import { unboxed } from '../../jvm/resolve/types';

/** Looks the name up in one place, as a function, a value or a type. */
export type Source = (space: number) => Resolution;

/** A place where extensions may be declared. */
interface Place {
  look: Source;
  /** The file names what is declared there itself. */
  isIntended: boolean;
  isImport?: true;
}

const isStatic = ({ kind, flags }: Declaration): boolean => kind === 'class' || (flags & Flag.Static) !== 0;

const GENERAL_CLASS = /^(?:Object|Throwable|(?:Runtime)?Exception|Error|Serializable)$/;
/** The members of `Throwable` that the prelude leaves out. */
const GENERAL_MEMBER =
  /^(?:localizedMessage|(?:print|fillIn)?[sS]tackTrace(?:ToString)?|(?:add)?[sS]uppressed(?:Exceptions)?|initCause)$/;

/**
 * Whether a member that `Any` or `Throwable` lacks may be that of a class of the workspace. A smart cast that we do not see,
 * as by an assignment or by a function's contract, lets code name it.
 */
const mayBeOfSubclass = (receiver: Type, name: string): boolean =>
  receiver.kind === 'instance' &&
  isBuiltin(receiver.shape) &&
  GENERAL_CLASS.test(receiver.shape.name) &&
  !GENERAL_MEMBER.test(name);

export class Sources {
  private readonly receivers = new Map<Scope, readonly Receiver[]>();
  private readonly topLevels = new Map<Scope, Map<string, Place[]>>();

  constructor(private readonly inference: Inference) {}

  /** @param isWritten The name is assigned to. */
  of(use: Name | Member, isWritten: boolean): Iterable<Source> {
    return use.kind === 'name' ? this.ofBareName(use, isWritten) : this.ofMember(use, isWritten);
  }

  /** A type has no receiver, and must be found without the types of values, which may depend on it. */
  *ofType({ name, scope: innermost }: Name): Generator<Source> {
    const { names, members, hierarchy } = this.inference;
    for (let scope = innermost; scope.parent; scope = scope.parent) {
      const { kind, owner } = scope;
      const here = scope;
      if (kind === 'local') yield (space) => names.follow(names.declared(here, name, space), space);
      else {
        yield (space) => onlyIfFound(members.fromInside(here, name, space));
        const companion = companionOf(hierarchy.instanceOf(owner!), this.inference);
        if (companion) yield (space) => names.follow(names.declared(companion.shape.members!, name, space), space);
      }
    }
    yield* this.ordinaryTopLevel(name, innermost);
  }

  /** The implicit receivers of a scope, innermost first. Each is worked out only when a lookup gets that far. */
  *receiversAt(innermost: Scope): Generator<Receiver> {
    const { inference } = this;
    let hasInstance = true;
    for (let scope = innermost; scope.parent; scope = scope.parent) {
      const here = scope;
      if (!hasInstance) yield* receiversAddedBy(scope, false, inference);
      else if (scope.owner || scope.wildcards)
        yield* inference.once(this.receivers, scope, [], [], () => receiversAddedBy(here, true, inference));
      hasInstance &&= seesOuterInstance(scope);
    }
  }

  *onReceiver(receiver: Type, name: string, scope: Scope, isWritten: boolean): Generator<Source> {
    const { inference } = this;
    yield (space) => {
      const member = memberOf(receiver, name, space, isWritten, inference);
      return !member.matches.length && mayBeOfSubclass(receiver, name) ? MAYBE_IMPORTED : member;
    };
    // The prelude can give a primitive its members only as extensions, and they come before those of the workspace.
    if (unboxed(receiver))
      yield (space) => extensionsOn(receiver, inference.names.builtin(name, space), true, inference);
    yield* this.extensions(receiver, name, scope);
  }

  private *ofBareName({ name, scope }: Name, isWritten: boolean): Generator<Source> {
    const { inference } = this;
    for (const { look } of this.locals(name, scope)) yield (space) => keeping(look(space), isOrdinary);
    const guesses: Type[] = [];
    // The class of a lambda's receiver may have the name too, if we cannot read that class.
    let isInDoubt = false;
    for (const { type, origin } of this.receiversAt(scope)) {
      if (origin === 'guess') {
        guesses.push(type);
        continue;
      }
      const doubted = (source: Source): Source => (isInDoubt ? (space) => asLikely(source(space)) : source);
      if (type.kind === 'class')
        yield (space) => onlyIfFound(keeping(memberOf(type, name, space, isWritten, inference), isStatic));
      else {
        yield doubted((space) => memberOf(type, name, space, isWritten, inference));
        yield* this.extensions(type, name, scope);
      }
      isInDoubt ||= origin === 'lambda' && optionsOf(type).some((each) => isVague(each) || each.kind === 'outside');
    }
    yield* this.ordinaryTopLevel(name, scope);
    // If nothing else has the name, the lambda does have a receiver.
    if (!guesses.length) return;
    yield* this.extensions(guesses[0]!, name, scope, true);
    yield () => (guesses.some(isVague) ? UNRESOLVED : memberOf(guesses[0]!, name, Flag.Value, false, inference));
  }

  private *ofMember({ object, name, scope }: Member, isWritten: boolean): Generator<Source> {
    const { inference } = this;
    const receiver = commonType(inference.values.of(object), inference);
    if (receiver.kind === 'module' || receiver.kind === 'super')
      return yield (space) => memberOf(receiver, name, space, isWritten, inference);
    if (receiver.kind !== 'class') yield* this.onReceiver(receiver, name, scope!, isWritten);
    else {
      const companion = companionOf(receiver.instance, inference);
      if (companion) yield* this.onReceiver(companion, name, scope!, isWritten);
      // `Cart::total` names a member or an extension of the class's instances.
      yield (space) => memberOf(receiver, name, space, isWritten, inference);
      yield* this.extensions(receiver.instance, name, scope!);
    }
    // `cart.configure()`, where `configure` is a variable of the type `Cart.() -> Unit`.
    const takesReceiver = (declaration: Declaration): boolean => {
      const type =
        declaration.kind !== 'function' && declaration.type && inference.written.in(declaration, declaration.type);
      return !!type && type.kind === 'function' && type.declarations[0]!.signature?.receiver !== undefined;
    };
    for (const { look } of this.placesOf(name, scope!))
      yield (space) => (space === Flag.Value ? onlyIfFound(keeping(look(space), takesReceiver)) : ABSENT);
  }

  private *extensions(receiver: Type, name: string, scope: Scope, isLastResort = false): Generator<Source> {
    const { inference } = this;
    for (const { look, isIntended, isImport } of this.placesOf(name, scope)) {
      yield (space) => {
        const candidates = look(space);
        if (candidates.matches.length) return extensionsOn(receiver, candidates, isIntended || isLastResort, inference);
        // A star import of a library may bring an extension of any name, so a missing member is not certainly missing.
        const isOurs =
          mayBeOfSubclass(receiver, name) ||
          (receiver.kind !== 'outside' && receiver.kind !== 'unknown' && inference.generics.mayHoldOurs(receiver));
        return candidates.rest === 'outside' && isOurs && !isImport && scope.file === inference.file && !isLastResort
          ? MAYBE_IMPORTED
          : candidates;
      };
    }
  }

  private *placesOf(name: string, scope: Scope): Generator<Place> {
    const { members } = this.inference;
    yield* this.locals(name, scope);
    for (const { type, origin } of this.receiversAt(scope)) {
      if (origin !== 'guess' && type.kind !== 'class')
        yield { look: (space) => onlyIfFound(members.lookUp(type, name, space)), isIntended: true };
    }
    yield* this.topLevel(name, scope);
  }

  private *locals(name: string, innermost: Scope): Generator<Place> {
    const { inference } = this;
    for (let scope = innermost; scope.parent; scope = scope.parent) {
      const declarations = scope.kind === 'local' ? scope.names.get(name) : undefined;
      if (!declarations) continue;
      const isImplied = name === IT && declarations[0]!.flags & Flag.Optional && !declarations[0]!.type;
      if (isImplied && !hasIt(scope.owner!, inference)) continue;
      const look: Source = (space) =>
        inference.names.follow(
          declarations.filter(({ flags }) => flags & space),
          space,
        );
      yield { look, isIntended: true };
    }
  }

  /** An explicit import of outside code hides the rest of the top level. */
  private *ordinaryTopLevel(name: string, scope: Scope): Generator<Source> {
    for (const { look, isImport } of this.topLevel(name, scope)) {
      yield (space) => keeping(look(space), isOrdinary);
      if (isImport && !isFound(look(Flag.Type | Flag.Value | Flag.Method))) return;
    }
  }

  private topLevel(name: string, { file }: Scope): Place[] {
    const { inference } = this;
    const known = remember(this.topLevels, file.scope, () => new Map<string, Place[]>());
    return remember(known, name, () => {
      const { names, values, members } = inference;
      const declarations = names.declared(file.scope, name);
      const imports = declarations.filter(({ kind }) => kind === 'alias');
      const own = declarations.filter(({ kind }) => kind !== 'alias');
      const stars = (names.wildcardsOf(file.scope) ?? []).slice(0, -1);
      const inPackage: Source = (space) => {
        const here = own.filter(({ flags }) => flags & space);
        if (here.length && (space !== Flag.Method || file.path.startsWith('<')) && !here.some(receiverOf))
          return found(matchOf(here));
        return packageMember(packageNamed(packageOf(file, names)), name, space, inference, true, file);
      };
      const inStars: Source = (space) => {
        const all = stars.map((star) => {
          const holder = values.of(star);
          return holder.kind === 'module'
            ? packageMember(holder, name, space, inference, true, file)
            : members.lookUp(holder, name, space);
        });
        return all.some(isFound) ? either(all.filter(isFound)) : either(all);
      };
      return [
        ...(imports.length
          ? [{ look: (space: number) => names.follow(imports, space), isIntended: true, isImport: true } as const]
          : []),
        { look: inPackage, isIntended: own.length > 0 },
        ...(stars.length ? [{ look: inStars, isIntended: false }] : []),
        { look: (space: number) => globalName(name, space, file, inference), isIntended: false },
      ];
    });
  }
}

/** A miss that is outside code if anything else says so, and else unresolved. */
export const MAYBE_IMPORTED: Resolution = { matches: [], rest: 'outside' };

const onlyIfFound = (resolution: Resolution): Resolution => (isFound(resolution) ? resolution : ABSENT);
const asLikely = (resolution: Resolution): Resolution =>
  isFound(resolution) ? { ...resolution, rest: 'unknown' } : resolution;
