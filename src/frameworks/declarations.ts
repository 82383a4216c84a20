// What the rules of frameworks ask about the workspace's declarations: which one a value names, and what a function returns.
// Every read of another file is recorded.
import { anyOf, member, UNKNOWN_VALUE } from '../facts/expressions';
import { Flag, type Call, type Declaration, type Expression } from '../facts/facts';
import type { SymbolId } from '../graph/model';
import { nodeOf } from '../linker/edges/edge-list';
import type { Inference } from '../linker/inference/inference';
import { declarationsOf } from '../linker/inference/names';
import { isBuiltin } from '../linker/inference/types';
import { Entry } from '../linker/tracking/outline';

const MAX_DEPTH = 8;

/** The workspace's declaration that a value names, if it names exactly one. */
export function namedBy(value: Expression, { names }: Inference): Declaration | undefined {
  if (value.kind === 'declared') return value.declaration;
  if (value.kind !== 'name' && value.kind !== 'member' && value.kind !== 'module') return undefined;
  const [first, second] = declarationsOf(names.resolve(value, Flag.Value).matches);
  return first && !isBuiltin(first) && (!second || second.symbol === first.symbol) ? first : undefined;
}

/** Whether a call is bound to a function of the workspace. */
export function callsWorkspace(call: Call, { calls }: Inference): boolean {
  return calls.chosenFor(call).some(({ declaration }) => nodeOf(declaration));
}

/** The ids of those declarations that have a symbol in the graph, each once. */
export function idsOf(declarations: readonly Declaration[]): SymbolId[] {
  return [...new Set(declarations.flatMap((each) => nodeOf(each)?.id ?? []))];
}

/** What a function's body returns. Undefined if it has a written return type. */
export function returnedBy({ signature, scope, name }: Declaration, { project }: Inference): Expression | undefined {
  project.read(scope.file, Entry.result(name));
  return signature?.returns;
}

/** What a function's body returns, also where its language keeps that apart because the function has a written type. */
export function resultOf(callee: Declaration, inference: Inference): Expression | undefined {
  const isResult = (target: Expression): boolean => target.kind === 'call' && isDeclared(target.callee, callee);
  const values = returnedBy(callee, inference) ? [] : writtenTo(isResult, callee, inference);
  inference.project.read(callee.scope.file, Entry.contents);
  return values.length ? anyOf(values) : callee.signature?.returns;
}

/** The values that a local variable is given after its first. */
export function assignedTo(variable: Declaration, inference: Inference): Expression[] {
  return variable.flags & Flag.Constant ? [] : writtenTo((target) => isDeclared(target, variable), variable, inference);
}

const isDeclared = (value: Expression, declaration: Declaration): boolean =>
  value.kind === 'declared' && value.declaration === declaration;

function writtenTo(
  isTarget: (target: Expression) => boolean,
  { scope }: Declaration,
  inference: Inference,
): Expression[] {
  if (!inference.traits.declaresAllTypes) return [];
  const { writes = [] } = inference.project.wholeFacts(scope.file.path) ?? {};
  return writes.flatMap(({ target, value }) => (isTarget(target) ? value : []));
}

/**
 * What a function that loads code on demand gives once it is awaited, as `() => import('./page').then((m) => m.Page)` does.
 * That may be a whole module.
 */
export function loadedBy(loader: Expression, inference: Inference): Expression {
  const declaration = namedBy(loader, inference);
  let value = declaration?.kind === 'function' ? returnedBy(declaration, inference) : undefined;
  for (let depth = 0; value && depth < MAX_DEPTH; depth++) {
    if (value.kind === 'await') value = value.of;
    // A promise.
    else if (value.kind === 'builtin' && value.args.length === 1) value = value.args[0];
    else if (value.kind === 'call' && value.callee.kind === 'member' && value.callee.name === 'then') {
      const callback = value.args[0] && namedBy(value.args[0], inference);
      value = callback && returnedBy(callback, inference);
    } else return value;
  }
  return UNKNOWN_VALUE;
}

/** A module stands for what it exports by default. */
export function orDefaultExport(value: Expression, { rules }: Inference): Expression {
  const name = rules.modules.defaultExport;
  return value.kind === 'module' && name ? member(value, name) : value;
}

/** The parameters that a call's arguments fill. */
export const parametersOf = ({ signature }: Declaration): Declaration[] =>
  signature?.parameters.filter(({ flags }) => !(flags & Flag.Receiver)) ?? [];
