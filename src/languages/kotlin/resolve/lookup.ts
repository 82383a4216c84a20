// What a name means: the first of its sources (./sources.ts) that has it. For a callee, it is the first source that has
// something which takes the arguments, be it a function, a class or a value that can be invoked.
import { remember } from '../../../common/collections';
import { declared } from '../../../facts/expressions';
import {
  Flag,
  type Call,
  type Declaration,
  type Expression,
  type FileFacts,
  type Member,
  type Name,
  type SymbolFacts,
} from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import {
  ABSENT,
  found,
  foundType,
  OUTSIDE,
  UNRESOLVED,
  type Match,
  type Resolution,
} from '../../../linker/inference/resolution';
import { NO_ARGUMENTS, type Type } from '../../../linker/inference/types';
import { companionOf, isFound, isObject } from './members';
import { MAYBE_IMPORTED, Sources, type Source } from './sources';
import { receiverOf } from '../names';

const SPACES = [Flag.Method, Flag.Value, Flag.Type];
const lookups = new WeakMap<Inference, Lookup>();

export function lookupOf(inference: Inference): Lookup {
  let lookup = lookups.get(inference);
  if (!lookup) lookups.set(inference, (lookup = new Lookup(inference)));
  return lookup;
}

export class Lookup {
  /** The properties, objects and aliases through which a call reaches what it runs. */
  readonly goBetweens = new Map<Call, readonly Declaration[]>();
  private readonly sources: Sources;
  private readonly callees = new Map<Call, Resolution>();
  /** For each file, the symbol around each callee. */
  private readonly callers = new Map<FileFacts, Map<Expression, SymbolFacts>>();
  private targets: ReadonlySet<Expression> | undefined;

  constructor(private readonly inference: Inference) {
    this.sources = new Sources(inference);
  }

  name(use: Name | Member, wanted: number): Resolution {
    if (use.kind === 'name' && use.name === 'this') return this.self(use);
    const isType = use.kind === 'name' && wanted === Flag.Type;
    // `::Cart` names a class where it looks like a function.
    const spaces = SPACES.filter((space) => wanted & space);
    const misses: Resolution[] = [];
    for (const source of isType ? this.sources.ofType(use) : this.sources.of(use, this.isWritten(use))) {
      for (const space of spaces) {
        const resolution = source(space);
        if (isFound(resolution)) return space === Flag.Value ? this.asValue(resolution) : resolution;
        if (resolution !== ABSENT) misses.push(resolution);
      }
    }
    return leastKnown(misses, use);
  }

  callee(call: Call, use: Name | Member): Resolution {
    return this.inference.once(this.callees, call, ABSENT, UNRESOLVED, () =>
      this.firstApplicable(call, this.sources.of(use, false), use),
    );
  }

  private firstApplicable(call: Call, sources: Iterable<Source>, use: Name | Member): Resolution {
    const misses: Resolution[] = [];
    /** What is meant if nothing takes the arguments. The call is then wrong, or a type is not what we take it for. */
    let nearest: Resolution | undefined;
    /** An extension whose receiver only may fit. It loses to anything further out that certainly takes the call. */
    let doubted: Resolution | undefined;
    for (const source of sources) {
      const functions = source(Flag.Method);
      if (isFound(functions) || functions.matches[0]?.type?.kind === 'function') {
        const isDoubted = functions.rest === 'unknown' && declarationsOf(functions.matches).some(receiverOf);
        if (this.takes(functions, call)) {
          if (!isDoubted) return functions;
          doubted ??= functions;
        }
        nearest ??= functions;
        if (functions.rest !== 'absent') misses.push(OUTSIDE);
      } else if (functions !== ABSENT) misses.push(functions);
      // An operator is never a property.
      const value = call.form === 'implied' ? ABSENT : source(Flag.Value);
      if (!isFound(value)) continue;
      const invoked = this.invoked(value, call, use);
      if (invoked?.isCertain) return invoked.resolution;
      nearest ??= invoked?.resolution;
    }
    if (doubted || !nearest) return doubted ?? leastKnown(misses, use);
    const isFunction = declarationsOf(nearest.matches)[0]?.kind === 'function';
    return isFunction && nearest.rest === 'absent' && misses.some((each) => each !== MAYBE_IMPORTED)
      ? { ...nearest, rest: 'outside' }
      : nearest;
  }

  private takes({ matches }: Resolution, call: Call): boolean {
    const { calls, values, overloads } = this.inference;
    if (!matches[0]!.declarations.length) return true;
    const candidates = matches.flatMap((match) => calls.candidatesOf(values.ofMatch(match), false));
    return overloads.choose(candidates, call).length > 0;
  }

  /** What calling a class or a value runs. Undefined if it cannot be called. */
  private invoked(
    value: Resolution,
    call: Call,
    use: Name | Member,
  ): { resolution: Resolution; isCertain: boolean } | undefined {
    const { inference } = this;
    const { values, calls, hierarchy } = inference;
    const [declaration] = declarationsOf(value.matches);
    if (!declaration) return undefined;
    const through = (type: Type | undefined): { resolution: Resolution; isCertain: boolean } | undefined => {
      const invoke =
        type &&
        this.firstApplicable(
          { ...call, form: 'implied' },
          this.sources.onReceiver(type, 'invoke', use.scope!, false),
          use,
        );
      if (!invoke || !isFound(invoke)) return undefined;
      this.goBetweens.set(call, [declaration]);
      return { resolution: invoke, isCertain: true };
    };
    if (declaration.kind === 'typeAlias') {
      const meant = declaration.type && inference.names.resolve(declaration.type, Flag.Type);
      this.goBetweens.set(call, [declaration]);
      return (
        (meant && isFound(meant) && inference.nested(undefined, () => this.invoked(meant, call, use))) || {
          resolution: OUTSIDE,
          isCertain: true,
        }
      );
    }
    if (declaration.kind === 'class') {
      const instance = hierarchy.instanceOf(declaration);
      if (isObject(declaration, inference)) return through(instance);
      const resolution = found({ ...value.matches[0]!, declarations: [declaration] });
      const isInterface = (declaration.flags & Flag.Interface) !== 0;
      const isWritten = !isInterface && calls.candidatesOf({ kind: 'class', instance }, true).length > 0;
      if (isWritten ? this.takes(resolution, call) : !isInterface && !call.args.length)
        return { resolution, isCertain: true };
      return (
        through(companionOf(instance, inference)) ?? {
          resolution: isInterface ? converting(declaration) : resolution,
          isCertain: false,
        }
      );
    }
    // The type of `val total = total()` depends on this very call.
    const isInOwnInitializer =
      !declaration.type && declaration.scope.kind !== 'local' && this.isMadeBy(call, declaration);
    if (declaration.kind === 'variable' && isInOwnInitializer) return { resolution: value, isCertain: false };
    const type = hierarchy.apparent(values.ofResolution(value));
    if (type.kind === 'function') return { resolution: value, isCertain: true };
    const isUnknown = type.kind !== 'instance' || inference.assignability.outsideName(type) !== undefined;
    // A getter of Java's is found as a property too, and is no value that could be invoked.
    return isUnknown
      ? declaration.kind === 'function'
        ? undefined
        : { resolution: value, isCertain: false }
      : through(type);
  }

  /** Whether the call stands in the declaration itself. */
  private isMadeBy({ callee }: Call, { symbol, scope: { file } }: Declaration): boolean {
    const callers = remember(
      this.callers,
      file,
      () =>
        new Map(
          file.references.flatMap(({ expression, from }) =>
            expression.kind === 'call' ? [[expression.callee, from]] : [],
          ),
        ),
    );
    return callers.get(callee) === symbol;
  }

  /** An object is a value of its own class, and an alias stands for the class that it names. */
  private asValue(resolution: Resolution): Resolution {
    const { inference } = this;
    const typed = (match: Match): Match => {
      const [first] = match.declarations;
      if (first?.kind === 'class' && isObject(first, inference))
        return { ...match, type: inference.hierarchy.instanceOf(first) };
      if (first?.kind !== 'typeAlias' || !first.type) return match;
      const instance = inference.written.in(first, first.type);
      return {
        ...match,
        type:
          instance.kind === 'instance' && !isObject(instance.shape, inference) ? { kind: 'class', instance } : instance,
      };
    };
    return { matches: resolution.matches.map(typed), rest: resolution.rest };
  }

  private self({ scope }: Name): Resolution {
    for (const { type, origin } of this.sources.receiversAt(scope)) {
      // Most lambdas have no receiver, and `this` in one that is given to a library is more often that of the class.
      if (origin !== 'guess' && origin !== 'static') return foundType(type);
    }
    return OUTSIDE;
  }

  /** Only the edges of the file that is being linked depend on this, and no type does. */
  private isWritten(use: Name | Member): boolean {
    const { file } = this.inference;
    if (use.scope?.file !== file) return false;
    this.targets ??= new Set(file.references.flatMap(({ role, expression }) => (role === 'write' ? expression : [])));
    return this.targets.has(use);
  }
}

function leastKnown(misses: readonly Resolution[], use: Name | Member): Resolution {
  const typed = misses.find(({ matches }) => matches.length);
  if (typed) return typed;
  if (misses.some(({ rest }) => rest === 'unknown')) return UNRESOLVED;
  const outside = misses.filter(({ rest }) => rest === 'outside');
  if (!outside.length) return ABSENT;
  return use.kind === 'member' && outside.every((each) => each === MAYBE_IMPORTED) ? UNRESOLVED : OUTSIDE;
}

/** `Listener { … }` makes an instance of an interface from a lambda, as a function `(Listener) -> Listener` would. */
function converting(shape: Declaration): Resolution {
  const bare = {
    ...shape,
    name: '',
    flags: 0,
    symbol: undefined,
    members: undefined,
    bases: undefined,
    type: declared(shape),
  };
  const signature = { parameters: [{ ...bare, kind: 'parameter' as const }], returns: undefined, guard: undefined };
  const type: Type = {
    kind: 'function',
    declarations: [{ ...bare, kind: 'function', signature }],
    args: NO_ARGUMENTS,
    isBound: false,
  };
  return found({ declarations: [shape], args: NO_ARGUMENTS, type });
}
