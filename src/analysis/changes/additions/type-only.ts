// Values that are used through an import or export which passes on a type alone.
import type { GraphNode } from '../../../graph/graph';
import { hostLanguageOf } from '../../../documents/registry';
import { importersOf } from '../../walk/imports';
import { labelOf } from '../../symbols/symbols';
import { Flag, type Expression, type FileFacts, type Reference, type Scope } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import type { Linker } from '../../../linker/linker';
import type { Comparison } from '../compare/comparison';
import type { TypeOnlyNames } from '../../../facts/constructs/constructs';
import { isWithin } from '../../../common/ranges';
import { namedBy, spellingOf } from '../broken/spelling';
import type { Effect } from './model';
import type { NewSide } from './new-side';

const VALUE_ROLES = new Set<Reference['role']>(['call', 'value', 'extends']);
/** A chain of re-exports that is longer than this is taken for a cycle. */
const MAX_STEPS = 32;

/** A type-only import or export, which keeps a value from reaching the code that uses it. */
interface Barrier {
  path: string;
  verb: 'imports' | 'exports';
}

export async function typeOnlyEffects(comparison: Comparison, side: NewSide): Promise<Effect[]> {
  const { before, after, parsed } = comparison;
  const [old, now] = [new Barriers(comparison, 'before'), new Barriers(comparison, 'after')];
  const changed = [...parsed.keys()].filter((path) => after.graph.file(path) && now.namesIn(path));
  const narrowed = changed.filter((path) => losesValues(before.facts(path), old.namesIn(path), now.namesIn(path)!));
  const blocked = new Map<string, Map<Reference, Barrier>>();
  for (const path of new Set([...changed, ...importersOf(after.graph, narrowed)])) {
    const found = now.blockedIn(path);
    if (!found.size) continue;
    const known = new Set(before.graph.file(path) && Array.from(old.blockedIn(path).keys(), keyOf));
    blocked.set(path, new Map([...found].filter(([reference]) => !known.has(keyOf(reference)))));
  }

  const files = await side.parse([...blocked].flatMap(([path, found]) => (found.size ? [path] : [])));
  return files.flatMap((file) =>
    [...blocked.get(file.path)!].flatMap(([{ at }, barrier]): Effect[] => {
      const { erased, excused } = file.constructs;
      const target = file.exactTargetAt(at);
      if (!target || isWithin(erased, at) || hostLanguageOf(file.path).conventions.declarationPaths?.test(file.path))
        return [];
      const effect = { holder: file.holderAt(at), at, cause: barrier.path };
      return [isWithin(excused, at) ? effect : { ...effect, problem: { target, reason: reasonFor(target, barrier) } }];
    }),
  );
}

function keyOf(reference: Reference): string {
  return `${reference.from.id} ${reference.role} ${spellingOf(namedBy(reference))}`;
}

function reasonFor(target: GraphNode, { path, verb }: Barrier): string {
  return `uses \`${labelOf(target)}\` as a value, but ${path} ${verb} it as a type only`;
}

/** Whether the file's importers may get only a type where they got a value before the change. */
function losesValues(oldFacts: FileFacts | undefined, was: TypeOnlyNames | undefined, is: TypeOnlyNames): boolean {
  const exports = oldFacts?.exports;
  if (!exports) return false;
  const gained = (key: keyof TypeOnlyNames): string[] => is[key].filter((name) => !was?.[key].includes(name));
  const passedOn = [...exports.names.values()].flat().map(({ value }) => value && spellingOf(value));
  return (
    gained('exports').some((name) => exports.names.has(name) || exports.wildcards) ||
    gained('imports').some((name) => passedOn.includes(name)) ||
    (gained('modules').length > 0 && exports.wildcards !== undefined)
  );
}

/** Follows names through the imports and exports of one side. Only a changed file can hold a new barrier. */
class Barriers {
  private linker: Linker | undefined;

  constructor(
    private readonly comparison: Comparison,
    private readonly side: 'before' | 'after',
  ) {}

  /** The file's type-only imports and exports. Undefined if it has none, or did not change. */
  namesIn(path: string): TypeOnlyNames | undefined {
    const names = this.comparison.parsed.get(path)?.[this.side]?.constructs.typeOnly;
    return names && names.imports.length + names.exports.length + names.modules.length ? names : undefined;
  }

  blockedIn(path: string): Map<Reference, Barrier> {
    const inference = (this.linker ??= this.comparison[this.side].linker()).inferenceFor(path);
    const blocked = new Map<Reference, Barrier>();
    for (const reference of inference.file.references) {
      const barrier = VALUE_ROLES.has(reference.role) && this.onWayTo(namedBy(reference), inference, MAX_STEPS);
      if (barrier) blocked.set(reference, barrier);
    }
    return blocked;
  }

  private onWayTo(expression: Expression, inference: Inference, steps: number): Barrier | undefined {
    if (!steps) return undefined;
    if (expression.kind === 'name') {
      let scope: Scope | undefined = expression.scope;
      while (scope && !scope.names.has(expression.name)) scope = scope.parent;
      return scope?.kind === 'file' ? this.inScope(scope, 'imports', expression.name, inference, steps) : undefined;
    }
    if (expression.kind !== 'member') return undefined;
    const module = inference.values.of(expression.object);
    const exports = module.kind === 'module' ? module.file?.exports : undefined;
    if (!exports) return undefined;
    const viaNamespace = this.onWayTo(expression.object, inference, steps - 1);
    return viaNamespace ?? this.inScope(exports, 'exports', expression.name, inference, steps);
  }

  private inScope(
    scope: Scope,
    verb: Barrier['verb'],
    name: string,
    inference: Inference,
    steps: number,
  ): Barrier | undefined {
    const { path } = scope.file;
    const [alias, ...others] = scope.names.get(name) ?? [];
    if (!alias) return this.inWildcards(scope, name, inference, steps - 1);
    // A value of the same name may stand beside the type.
    if (alias.kind !== 'alias' || others.length) return undefined;
    return this.namesIn(path)?.[verb].includes(name)
      ? { path, verb }
      : this.onWayTo(alias.value!, inference, steps - 1);
  }

  private inWildcards(
    { file, wildcards = [] }: Scope,
    name: string,
    inference: Inference,
    steps: number,
  ): Barrier | undefined {
    const { names, values } = inference;
    const ways = (steps > 0 ? wildcards : []).flatMap((wildcard) => {
      const module = values.of(wildcard);
      const exports = module.kind === 'module' ? module.file?.exports : undefined;
      return exports && names.inScope(exports, name, Flag.Value).matches.length ? [{ wildcard, exports }] : [];
    });
    if (ways.length !== 1) return undefined;
    const [{ wildcard, exports }] = ways as [(typeof ways)[number]];
    const isTypeOnly = wildcard.kind === 'module' && this.namesIn(file.path)?.modules.includes(wildcard.specifier);
    return isTypeOnly ? { path: file.path, verb: 'exports' } : this.inScope(exports, 'exports', name, inference, steps);
  }
}
