// A file's blind spots: code that could reach symbols without naming them, such as `getattr(order, name)`.
//
// The extractor finds most of them. This module adds those that need other files, and narrows each to the classes or
// modules that its receiver can be, so that it is a gap only for their members.
import type { BlindSpot, SymbolId } from '../../graph/model';
import { nodeOf } from './edge-list';
import type { BlindSpotFacts, Call, Declaration } from '../../facts/facts';
import type { Inference } from '../inference/inference';
import { declarationsOf } from '../inference/names';
import { lineAt } from '../../facts/positions';
import { inferred } from '../../facts/expressions';
import { isBuiltin, optionsOf } from '../inference/types';

/** The file's blind spots, sorted by line. */
export function linkBlindSpots(inference: Inference): BlindSpot[] {
  return [...inference.file.blindSpots, ...missingImports(inference), ...modulesHandedOver(inference)]
    .flatMap((spot) => locateBlindSpot(spot, inference))
    .sort((a, b) => a.line - b.line);
}

function missingImports({ file, names }: Inference): BlindSpotFacts[] {
  const imports = file.references.filter(({ role }) => role === 'import');
  return imports.flatMap(({ expression, from, at }) => {
    if (expression.kind !== 'module') return [];
    if (names.module(expression.specifier, file).kind !== 'unknown') return [];
    const reason = `the import of ${JSON.stringify(expression.specifier)} leads to no indexed file`;
    return [{ kind: 'unresolvedImport' as const, from, at, reason, receiver: undefined, prefix: undefined }];
  });
}

/** Outside code that is given a whole module may use any of it, or the member that a string beside it names. */
function modulesHandedOver({ file, values, calls, rules }: Inference): BlindSpotFacts[] {
  const spots: BlindSpotFacts[] = [];
  for (const { role, expression, from, at } of file.references) {
    if (role !== 'call') continue;
    const { args } = expression as Call;
    for (let i = 0; i < args.length; i++) {
      const receiver = args[i]!;
      if (receiver.kind !== 'name' || !isImported(file.scope.names.get(receiver.name)?.[0])) continue;
      const type = values.of(receiver);
      if (type.kind !== 'module' || !type.file || file.blindSpots.some((spot) => spot.receiver === receiver)) continue;
      if (!declarationsOf(calls.resolveCallee(expression as Call).matches).every(isBuiltin)) continue;
      const next = args[i + 1] && inferred(args[i + 1]!);
      // Where the text of a string is not kept, one member is meant and we cannot say which.
      if (next?.kind === 'builtin' && next.name === rules.vocabulary.text) continue;
      const reason = `the module \`${receiver.name}\` is handed to outside code`;
      spots.push({
        kind: 'handedModule',
        from,
        at,
        reason,
        receiver,
        prefix: next?.kind === 'text' ? next.text : undefined,
      });
    }
  }
  return spots;
}

const isImported = (declaration: Declaration | undefined): boolean =>
  declaration?.kind === 'alias' || declaration?.value?.kind === 'module';

/** Narrows a blind spot to its receiver's types. It is dropped if the receiver is known to be outside code. */
function locateBlindSpot(
  { kind, from, at, reason, receiver, prefix }: BlindSpotFacts,
  inference: Inference,
): BlindSpot[] {
  const spot: BlindSpot = { kind, from: from.index, line: lineAt(inference.file.lineStarts, at), reason };
  if (prefix) spot.prefix = prefix;
  if (!receiver) return [spot];
  const { hierarchy, values, names } = inference;
  const within = new Set<SymbolId>();
  for (const option of optionsOf(values.of(receiver))) {
    const type = hierarchy.apparent(option.kind === 'class' ? option.instance : option);
    if (type.kind === 'unknown') return [spot];
    if (type.kind === 'module' && type.file) within.add(type.file.path);
    if (type.kind !== 'instance') continue;
    for (const ancestor of hierarchy.orderOf(type.shape)) {
      if (ancestor.kind !== 'instance') continue;
      const { members } = ancestor.shape;
      // An object literal has no node, and its members belong to the symbol that holds it.
      const inLiteral =
        ancestor.shape.symbol || !members
          ? []
          : names.allNames(members).flatMap((name) => names.declared(members, name));
      for (const holder of [nodeOf(ancestor.shape), ...inLiteral.map((each) => nodeOf(each)?.parent)])
        if (holder) within.add(holder.id);
    }
  }
  return within.size ? [{ ...spot, within: [...within] }] : [];
}
