// Classes that render a template because an outside base class does, as Django's generic views do.
import { builtin, declared, typed } from '../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../facts/facts';
import { declarationsOf } from '../../linker/inference/names';
import { isBuiltin } from '../../linker/inference/types';
import { Entry } from '../../linker/tracking/outline';
import { HOLE } from '../keys';
import { fitsPattern } from '../patterns';
import { wholeTexts, type Reader } from '../selectors';
import { variablesIn, type Variables } from './contexts';
import { namesIn, type Render } from './render';

/** What a class of the file renders. Undefined if it is no view, or if it only inherits all that it says. */
export function renderOfView(shape: Declaration, reader: Reader): Render | undefined {
  const { members, views } = reader.model.framework.templates ?? {};
  const own = shape.members?.names;
  if (!members || !shape.symbol || !shape.bases?.length || !own) return undefined;
  if (![members.name, members.model, members.context].some((name) => own.has(name))) return undefined;
  const bases = reader.paths.ofBases(shape);
  const view = views?.find(({ base }) => fitsPattern(bases, base));
  if (!view) return undefined;

  const { inference, literals } = reader;
  const lookUp = (name: string): readonly Declaration[] =>
    declarationsOf(inference.members.lookUp(inference.hierarchy.instanceOf(shape), name, Flag.Value).matches);
  const valuesOf = (name: string): Expression[] =>
    lookUp(name).flatMap((declaration) => {
      if (isBuiltin(declaration) || declaration.kind !== 'variable') return [];
      inference.project.read(declaration.scope.file, Entry.contents);
      const value = declaration.initializer ?? declaration.value;
      return value && value.kind !== 'nothing' ? [value] : [];
    });
  const wordsOf = (name: string): string[] => wholeTexts(valuesOf(name).flatMap((value) => literals.textsOf(value)));
  const [model] = valuesOf(members.model);
  const modelName = model?.kind === 'name' || model?.kind === 'member' ? model.name.toLowerCase() : undefined;

  const variables = (): Variables => {
    const one = model && typed(model);
    const values = { view: typed(declared(shape)), one, many: one && builtin('list', one) };
    const shown = Object.values(view.variables).find((holds) => holds !== 'view');
    const named = [
      ...Object.entries(view.variables).map(
        ([name, holds]) => [name.replace('{model}', modelName ?? ''), holds] as const,
      ),
      ...(shown ? wordsOf(members.variable).map((name) => [name, shown] as const) : []),
    ];
    return [
      ...named.flatMap(([name, holds]): Variables => (values[holds] ? [[name, values[holds]]] : [])),
      ...(own.get(members.context) ?? []).flatMap((method) => variablesIn(declared(method), reader)),
    ];
  };

  const written = valuesOf(members.name);
  const holder = own.get(members.name)?.[0]?.symbol ?? shape.symbol;
  const site = { from: holder, at: holder.at };
  // A class that finds its template in a way of its own may never use the name.
  const isRequired = !lookUp(members.finder).length;
  if (written.length) {
    const names = namesIn(written.flatMap((value) => literals.textsOf(value)));
    return { site, names, isRequired: isRequired && own.has(members.name), variables };
  }
  if (!modelName || view.suffix === undefined) return undefined;
  const extension = view.suffix.slice(view.suffix.lastIndexOf('.'));
  const [suffix] = wordsOf(members.suffix);
  const name = `${HOLE}/${modelName}${suffix === undefined ? view.suffix : suffix + extension}`;
  return { site, names: [name], isRequired, variables };
}
