// The symbol flags that only linking can set. They say how outside code may reach each symbol of a file.
import { SymbolFlag } from '../../graph/model';
import { nodeOf } from './edge-list';
import { Flag, type Annotation, type Declaration, type Scope, type SymbolFacts } from '../../facts/facts';
import type { Inference } from '../inference/inference';
import type { Handovers } from './handovers';
import { declarationsOf } from '../inference/names';
import type { Resolution } from '../inference/resolution';
import { annotationsAround, declarationsIn } from '../../facts/scopes';

/** All the flags of each symbol, by the symbol's index. */
export function linkFlags(inference: Inference, handovers: Handovers): number[] {
  const { file } = inference;
  const flags = file.symbols.map((symbol) => symbol.flags | visibilityOf(symbol));
  const mark = (symbols: Iterable<SymbolFacts>, flag: number): void => {
    for (const { index } of symbols) flags[index]! |= flag;
  };
  for (const declaration of file.classes) mark(symbolsForLibraries(declaration, inference), SymbolFlag.ForLibrary);
  mark(handovers.symbols, SymbolFlag.Handed);
  mark(inference.libraries?.readByLibraries() ?? [], SymbolFlag.Handed);
  mark(exportedSymbols(inference), SymbolFlag.Exported);
  for (const { index } of decoratedByOurs(inference)) flags[index]! ^= SymbolFlag.Annotated | SymbolFlag.Wrapped;
  return flags;
}

function visibilityOf({ declarations }: SymbolFacts): number {
  const allAre = (flag: number): boolean => declarations.length > 0 && declarations.every(({ flags }) => flags & flag);
  return allAre(Flag.Private) ? SymbolFlag.Private : allAre(Flag.Protected) ? SymbolFlag.Protected : 0;
}

/**
 * The members that a library may call because their class has an outside or unknown base. Where classes are values, a
 * library also constructs its subclasses and reads settings from their fields.
 */
function symbolsForLibraries(declaration: Declaration, inference: Inference): SymbolFacts[] {
  const { hierarchy, rules, traits } = inference;
  const order = declaration.bases?.length ? hierarchy.orderOf(hierarchy.instanceOf(declaration).shape) : [];
  const hasOwnBases = order.every((each) => each.kind === 'instance' && each.shape.name !== rules.vocabulary.outside);
  if (hasOwnBases && !rules.inheritance.isPartOfLibrary?.(declaration, inference)) return [];
  const isValue = traits.classesAreValues && !(declaration.flags & Flag.Interface);
  const members = declarationsIn(declaration.members!).filter(({ kind, flags, symbol }) => {
    if (flags & (Flag.Private | Flag.Constructor | Flag.Assigned)) return false;
    if (traits.marksOverrides && flags & Flag.Hides && !(flags & Flag.Bodiless)) return false;
    return kind === 'function'
      ? !(flags & Flag.Bodiless) ||
          traits.librariesImplementMethods ||
          !!(symbol && symbol.flags & SymbolFlag.Prototype)
      : isValue && kind !== 'typeParameter';
  });
  return (isValue ? [declaration, ...members] : members).flatMap(({ symbol }) => symbol ?? []);
}

/**
 * The file's exports. They count only where a module is a value, which a program can load by its path and look into.
 */
function exportedSymbols(inference: Inference): SymbolFacts[] {
  const { file, traits } = inference;
  return traits.modulesAreValues && !file.isTest ? exportedFrom(file.exports ?? file.scope, inference) : [];
}

function exportedFrom(exports: Scope, inference: Inference): SymbolFacts[] {
  const { file, names } = inference;
  return declarationsIn(exports).flatMap((declaration) => {
    const { kind, name, value } = declaration;
    if (!file.exports && (kind === 'alias' || name.startsWith('_'))) return [];
    // `module.exports = { up, down }` exports the members.
    const object = value?.kind === 'declared' && !value.declaration.symbol ? value.declaration : declaration;
    if (object.members && !object.symbol) return exportedFrom(object.members, inference);
    // Resolving a re-export would make a barrel file depend on every file behind it.
    if (kind === 'alias' && value?.kind === 'member' && value.object.kind === 'module') return [];
    const meant = declarationsOf(names.follow([declaration], Flag.Value).matches);
    return meant.flatMap(({ symbol, scope, flags }) =>
      symbol && scope.file === file && flags & Flag.Value ? symbol : [],
    );
  });
}

/** The symbols whose decorators are all functions of the workspace, or ones that the prelude describes. */
function decoratedByOurs(inference: Inference): SymbolFacts[] {
  return inference.file.symbols.filter(
    (symbol) => symbol.flags & SymbolFlag.Annotated && isDecoratedByOurs(annotationsAround(symbol), inference),
  );
}

export function isDecoratedByOurs(annotations: readonly Annotation[], { calls, traits }: Inference): boolean {
  if (!traits.decoratorsRun) return false;
  // A decorator may apply another that it is given, as in `@on_methods(login_required())`.
  const made = annotations.flatMap(({ call }) => [call, ...call.args.filter((arg) => arg.kind === 'call')]);
  const resolutions = made.map((call) => calls.resolveCallee(call));
  return resolutions.every(isKnownCode) && resolutions.some(({ matches }) => declarationsOf(matches).some(nodeOf));
}

function isKnownCode({ matches, rest }: Resolution): boolean {
  const callees = declarationsOf(matches);
  return rest === 'absent' && callees.length > 0 && callees.every(({ kind }) => kind !== 'variable');
}
