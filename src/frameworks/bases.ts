// What a framework's base classes do with their subclasses: the field `bases` of its rules.
//
// Without it, every member of a class with an outside base is exposed, and in a framework that starts with every test
// the class may have been found by itself.
import { Flag, type Declaration, type SymbolFacts } from '../facts/facts';
import { declarationsIn } from '../facts/scopes';
import { Explained } from '../graph/explained';
import { nodeOf } from '../linker/edges/edge-list';
import type { Inference } from '../linker/inference/inference';
import { declarationsOf } from '../linker/inference/names';
import { isInterface } from '../linker/inference/types';
import { fitsPattern } from './patterns';
import { conventionRootOf } from './projects';
import type { RowWriter } from './row-writer';
import type { Reader } from './selectors';

const fitsAny = (text: string, patterns: readonly string[]): boolean =>
  patterns.some((each) => fitsPattern([text], each));

export function explainBases({ inference, paths, model }: Reader, writer: RowWriter): void {
  const { file, project } = inference;
  const { bases, unlessPackages } = model.framework;
  if (bases && unlessPackages && conventionRootOf(file.path, model.framework, project) === undefined) return;
  for (const shape of bases && !file.isTest ? file.classes : []) {
    const { symbol } = shape;
    if (!symbol || !(shape.bases?.length || shape.flags & Flag.Partial)) continue;
    const found = paths.ofBases(shape).map((path) => bases!.find((base) => fitsAny(path, base.paths)));
    const known = found.filter((base) => base !== undefined);
    const site = { from: symbol, at: symbol.at };
    if (known.some(({ isView }) => isView)) writer.explain(site, [symbol.id], Explained.View);
    if (known.some(({ holdsData }) => holdsData)) explainData(symbol, inference, writer);
    const areAllKnown = known.length > 0 && known.length === found.length;
    const isHeld = areAllKnown || known.some(({ isNeverFound }) => isNeverFound);
    if (isHeld && !known.some(({ findsSubclasses }) => findsSubclasses))
      writer.explain(site, [symbol.id], Explained.Held);
    if (!areAllKnown) continue;
    const resultsOf = ({ type, signature }: Declaration): readonly string[] =>
      type ? paths.ofType(type) : signature?.returns ? paths.of(signature.returns) : [];
    const isHook = (method: Declaration): boolean =>
      known.some(
        (base) =>
          !base.hooks ||
          fitsAny(method.name, base.hooks) ||
          (!!base.hookResults && fitsPattern(resultsOf(method), base.hookResults)),
      );
    const methods = declarationsIn(shape.members!).filter(({ kind }) => kind === 'function');
    const others = methods.filter((method) => !isHook(method));
    const isWhole = others.length === methods.length && known.every(({ isMadeForRules }) => isMadeForRules);
    const explained = [...(isWhole ? [shape] : []), ...others].flatMap((each) => each.symbol?.id ?? []);
    writer.explain(site, [...new Set(explained)], Explained.Base);
    const mixed = mixinsOf(shape, inference)
      .flatMap(({ members }) => declarationsIn(members!))
      .flatMap((each) => (each.kind === 'function' && !isHook(each) && each.symbol?.id) || []);
    writer.explain(site, [...new Set(mixed)], Explained.Mixin);
  }
}

/** The modules that a class itself includes, in a language where such a module is no mere interface. */
function mixinsOf({ bases = [] }: Declaration, { hierarchy, project, rules }: Inference): Declaration[] {
  const mixins = (rules.types.areDuckTyped ? bases : [])
    .flatMap((base) => (base.relation === 'extends' ? hierarchy.basesOf(base) : []))
    .flatMap((base) => (base.kind === 'instance' && isInterface(base.shape) && nodeOf(base.shape) ? base.shape : []));
  for (const { scope } of mixins) project.wholeFacts(scope.file.path);
  return mixins;
}

/** A string in such a class that spells a symbol's full name only lists that symbol. */
function explainData(type: SymbolFacts, inference: Inference, writer: RowWriter): void {
  writer.explain({ from: type, at: type.at }, [type.id], Explained.Data);
  for (const mention of inference.file.mentions) {
    if (mention.from.parent !== type || !/^\w+(\.\w+)+$/.test(mention.text)) continue;
    const named = declarationsOf(inference.rules.modules.namedByText?.(mention.text, inference)?.matches ?? []);
    writer.explain(
      mention,
      named.flatMap((each) => nodeOf(each)?.id ?? []),
      Explained.Listing,
    );
  }
}
