// Which of the workspace's code runs when a framework is given a value as a wrapper.
//
// The value is taken apart, and all code in it counts. So `Depends(require_role(Role.ADMIN))`, `new Guard(options)`,
// `"shop.middleware.Audit"` and `[IsOwner | IsStaff]` need no rules of their own. An instance stands for its class.
//
// A class that is a wrapper is made to depend on the members that the framework calls. So a change to one of them reaches
// all code that names the class, also where no rule knows that it is used as a wrapper there.
import { remember } from '../../common/collections';
import { inferred } from '../../facts/expressions';
import { Flag, type Declaration, type Expression, type SymbolFacts } from '../../facts/facts';
import type { SymbolId } from '../../graph/model';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { isBuiltin, optionsOf } from '../../linker/inference/types';
import { Entry } from '../../linker/tracking/outline';
import { ancestorsOf, extendsOutside, membersOf } from '../classes';
import type { Handlers } from '../handlers';
import type { Routers } from '../routing/routers';
import type { RowWriter } from '../row-writer';
import { wholeTexts, type Reader, type RowSite } from '../selectors';

/** How far a value is taken apart. */
const MAX_DEPTH = 10;

export class Wrappers {
  /** By class, the symbols that this file's rows make it depend on. */
  private readonly tied = new Map<Declaration, Set<SymbolId>>();

  constructor(
    private readonly reader: Reader,
    private readonly writer: RowWriter,
    private readonly routers: Routers,
    private readonly handlers: Handlers,
  ) {}

  /** @param members As in the action `wraps`. */
  runBy(values: readonly Expression[], site: RowSite, members?: readonly string[]): SymbolId[] {
    const ids = new Set<SymbolId>();
    const seen = new Set<Expression | Declaration>();
    let pending: (Expression | Declaration)[] = [...values];
    for (let depth = 0; depth < MAX_DEPTH && pending.length; depth++) {
      pending = pending.flatMap((each) => {
        if (seen.has(each)) return [];
        seen.add(each);
        return 'flags' in each ? this.enter(each, members, ids, site) : this.partsOf(each);
      });
    }
    return [...ids].sort();
  }

  /**
   * The arguments of a wrapper that may be wrappers too. Where types are written, an object that is passed to a wrapper is
   * used through calls that the graph has, so its other members do not count.
   */
  codeAmong(args: readonly Expression[]): Expression[] {
    return args.filter((arg) => !this.classesOf(arg).length && !this.routers.of(arg).length);
  }

  private partsOf(value: Expression): readonly (Expression | Declaration)[] {
    const { inference, literals } = this.reader;
    if (this.routers.of(value).some(({ creation }) => creation)) return [];
    switch (value.kind) {
      case 'name':
      case 'member':
      case 'module':
        // A method's receiver, as in `Guard(self)`, is no wrapper.
        return declarationsOf(inference.names.resolve(value, Flag.Value | Flag.Method).matches).filter(
          ({ kind }) => kind !== 'parameter',
        );
      case 'declared':
        return [value.declaration];
      case 'call': {
        const { callee, args } = value;
        // As in `guard.check.bind(guard)`.
        const isBound = callee.kind === 'member' && inference.values.of(callee.object).kind === 'function';
        if (this.routers.typed) {
          // A builder has a wrapper in each call of its chain.
          const earlier = callee.kind === 'member' && callee.object.kind === 'call' ? [callee.object] : [];
          const ours = declarationsOf(inference.calls.resolveCallee(value).matches);
          return [callee, ...ours, ...earlier, ...this.codeAmong(args), ...this.classesOf(value)];
        }
        return isBound ? [callee.object] : [callee, ...args, ...this.classesOf(value)];
      }
      case 'string':
        return [
          ...wholeTexts(literals.textsOf(value)).flatMap((text) =>
            declarationsOf(inference.rules.modules.namedByText?.(text, inference)?.matches ?? []),
          ),
          // A sum of two names is kept as a string, since it may be one.
          ...(inferred(value).kind === 'special' ? [inferred(value)] : []),
        ];
      case 'list':
      case 'tuple':
        return value.items;
      case 'record':
        return value.entries.map((entry) => entry.value);
      case 'union':
        return value.options;
      case 'special':
        return value.operands;
      case 'element':
      case 'await':
        return [value.of];
      default:
        return [];
    }
  }

  /** Adds the declaration's own symbols to `ids`, and returns what it holds. */
  private enter(
    declaration: Declaration,
    members: readonly string[] | undefined,
    ids: Set<SymbolId>,
    site: RowSite,
  ): readonly (Expression | Declaration)[] {
    const { inference } = this.reader;
    const { kind, flags, scope } = declaration;
    if (isBuiltin(declaration)) return [];
    const symbol = nodeOf(declaration);
    if (symbol) ids.add(symbol.id);
    if (kind === 'function') {
      if (!symbol) for (const id of this.handlers.usedInside(declaration)) ids.add(id);
      return [];
    }
    if (kind === 'class' && !(flags & Flag.Structural)) {
      const running = this.runIn(declaration, members);
      for (const { id, name } of running) if (members?.includes(name)) ids.add(id);
      if (symbol) this.tie(declaration, running, site);
      return [];
    }
    inference.project.read(scope.file, Entry.contents);
    if (kind === 'class') return [...(declaration.members?.names.values() ?? [])].flat();
    const value = declaration.initializer ?? declaration.value;
    return [...(value ? [value] : []), ...this.classesOf({ kind: 'declared', declaration })];
  }

  private tie(shape: Declaration, members: readonly SymbolFacts[], site: RowSite): void {
    const known = remember(this.tied, shape, () => new Set<SymbolId>());
    const runs = [...new Set(members.map(({ id }) => id))].filter((id) => !known.has(id));
    for (const id of runs) known.add(id);
    if (runs.length)
      this.writer.add('wraps', site, shape.symbol!.id, { ...this.writer.origin(), runs, isSymbol: true });
  }

  /** The classes of the workspace that a value is an instance of. */
  private classesOf(value: Expression): Declaration[] {
    return optionsOf(this.reader.inference.values.of(value)).flatMap((type) =>
      type.kind === 'instance' && nodeOf(type.shape) ? type.shape : [],
    );
  }

  /** A class nested in a wrapper holds its options. */
  private runIn(shape: Declaration, names: readonly string[] | undefined): SymbolFacts[] {
    const { inference } = this.reader;
    const all = membersOf(shape, inference);
    const runsAll =
      !names?.some((name) => all.some((each) => each.name === name)) ||
      ancestorsOf(shape, inference).some((each) => extendsOutside(each, inference));
    return all
      .filter(({ name, flags }) =>
        runsAll ? !(flags & Flag.Assigned) : flags & Flag.Constructor || names!.includes(name),
      )
      .flatMap((each) => (each.kind === 'class' ? [each, ...membersOf(each, inference)] : each))
      .flatMap((each) => nodeOf(each) ?? []);
  }
}
