// The action `collection`: a class whose methods serve a collection and its items by their names alone.
//
// For the name `albums.photos`, the method `index` serves `GET /albums/{album}/photos`, and `show` serves
// `GET /albums/{album}/photos/{photo}` under the name `albums.photos.show`. A route whose method the class lacks fails for
// every request, and is left out.
import { singularize } from 'inflection';
import { Explained, REGISTRATION } from '../../graph/explained';
import { concatenated, HOLE, UNKNOWN_KEYS, withHoles } from '../keys';
import { classesNamedBy, methodOf } from '../named-handlers';
import { ANY_METHOD, type Serve } from '../rows';
import type { Action, Framework } from '../schema';
import { wholeTexts, type Match, type RowSite } from '../selectors';
import type { Routing } from './context';

export function serveCollection(action: Action<'collection'>, match: Match, site: RowSite, routing: Routing): void {
  const { reader, writer, placement } = routing;
  const owners = routing.ownersAt(action.router, match, site);
  const add = (details: Omit<Serve, 'framework' | 'project'>, handler: string): void => {
    const all: Serve = { ...details, ...writer.origin(), isConditional: placement.isConditional({}, site) };
    for (const owner of owners) writer.add('serves', site, owner, all, handler);
  };
  const around = routing.blocks().surroundingsOf(match.written);
  const shapes = reader.select(action.class, match).flatMap((value) => classesNamedBy(value, reader, around));
  writer.explain(
    site,
    shapes.map(({ symbol }) => symbol!.id),
    Explained.AtSite,
    REGISTRATION,
  );
  const entryOf = (selector: string | undefined, key: string): string | undefined => {
    const records = reader.select(selector, match).filter((value) => reader.isRecord(value));
    const entries = records.flatMap((record) => reader.literals.entryOf(record, key));
    return wholeTexts(entries.flatMap((entry) => reader.literals.textsOf(entry)))[0];
  };
  const parameterOf = (name: string): string =>
    name.includes(HOLE)
      ? '/{id}'
      : `/{${(entryOf(action.parameters, name) ?? singularize(name)).replaceAll('-', '_')}}`;
  const isShallow = reader.select(action.shallow, match).length > 0;

  for (const text of reader.texts(action.name, match)) {
    const written = withHoles(text);
    const start = `/${written.slice(0, written.lastIndexOf('/') + 1)}`;
    const names = written.slice(start.length - 1).split('.');
    const last = names.at(-1)!;
    const outer = names.slice(0, -1).map((name) => `${name}${parameterOf(name)}/`);
    if (!shapes.length) {
      const keys = concatenated({ keys: [start + outer.join('') + last] }, UNKNOWN_KEYS);
      add({ ...keys, methods: [ANY_METHOD], names: [], runs: [], isInline: true }, site.from.id);
    }
    for (const { member, methods, isDetail, key } of chosenActions(action, match, routing)) {
      const isAlone = isShallow && isDetail;
      const item = isDetail && !action.isSingle ? parameterOf(last) : '';
      const path = start + (isAlone ? '' : outer.join('')) + last + item + (key ? `/${key}` : '');
      const stem = reader.words(action.names, match)[0] ?? (isAlone ? last : names.join('.'));
      const name = entryOf(action.names, member) ?? `${stem}.${member}`;
      for (const { symbol, runs } of shapes.flatMap((shape) => methodOf(shape, member, reader)))
        add({ keys: [path], methods, names: name.includes(HOLE) ? [] : [name], runs }, symbol!.id);
    }
  }
}

/** Where `only` is computed, any member may be among those that it chooses. */
function chosenActions(
  { lacks = [], only, except }: Action<'collection'>,
  match: Match,
  { reader }: Routing,
): NonNullable<Framework['collectionActions']> {
  const chosen = reader.words(only, match);
  const isChosen = chosen.length > 0 && chosen.length === reader.texts(only, match).length;
  const leftOut = [...lacks, ...reader.words(except, match)];
  return reader.model.framework.collectionActions!.filter(
    ({ member }) => (!isChosen || chosen.includes(member)) && !leftOut.includes(member),
  );
}
