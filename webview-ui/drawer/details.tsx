import type { JSX } from 'preact';
import type { Edge } from '../../src/graph/model';
import { counted, pathCaveat, stepVerb } from '../../src/analysis/wording';
import { labelOfId } from '../../src/view/labels';
import { pathOf, type Item, type Link, type Row } from '../../src/view/picture';
import { CHANGE_WORDS, describeRow, DETAIL_WORDS, distanceOf } from '../../src/view/words';
import { sitesOf } from '../graph/gestures';
import { Icon, iconOf, KIND_ICONS } from '../icons';
import { reveal, targetOf } from '../scene';
import { PlaceLink, Prose, Sites, type PaneProps } from './parts';

export function Details(props: PaneProps): JSX.Element {
  const { selection } = props.scene;
  switch (selection?.kind) {
    case 'item':
      return <ItemDetails key={selection.item.key} {...props} item={selection.item} />;
    case 'bundle':
      return <BundleDetails {...props} row={selection.row} />;
    case 'link':
      return <LinkDetails key={selection.link.key} {...props} link={selection.link} />;
    default:
      return <p class="muted">Select a symbol to see how it is reached, or an edge to see where it is written.</p>;
  }
}

function ItemDetails({ store, scene, item }: PaneProps & { item: Item }): JSX.Element {
  const { symbol, side, change, broken, entry } = item;
  const detail = !entry && scene.packing.detailOf(symbol.id);
  const steps = pathOf(entry?.cause ?? item).filter((each) => each.step);
  const imports = side === 'origin' ? scene.result.impact.importSites.filter((site) => site.id === symbol.id) : [];
  const facts = [
    change && CHANGE_WORDS[change],
    side !== 'origin' && distanceOf(item),
    detail && `in the prompt: ${DETAIL_WORDS[detail]}`,
  ];
  return (
    <>
      <div class="details-head">
        <h2>
          <Icon name={entry ? iconOf(item) : KIND_ICONS[symbol.kind]} /> {symbol.label}
          {entry && pathCaveat(entry.point)}
        </h2>
        <Actions store={store} scene={scene} target={symbol.id} items={[item]} />
      </div>
      <p class="facts">
        <PlaceLink store={store} place={symbol} />
        {facts.filter(Boolean).map((fact) => ` · ${fact}`)}
      </p>
      {broken.map((reason) => (
        <p class="problem">
          <Icon name="error" /> <Prose text={reason} />
        </p>
      ))}
      {side === 'origin' && symbol.signature && <code class="site-line">{symbol.signature}</code>}
      {entry && (
        <div class="step">
          <p>
            It <span class="muted">runs</span> <Name store={store} scene={scene} item={entry.cause} />
          </p>
        </div>
      )}
      {(side === 'dependency' ? steps.reverse() : steps).map((each) => (
        <Step key={each.key} store={store} scene={scene} item={each} />
      ))}
      {imports.length > 0 && (
        <>
          <h2 class="section">Imported in {counted(imports.length, 'place')}</h2>
          <Sites store={store} scene={scene} places={imports} />
        </>
      )}
    </>
  );
}

/** One hop of the path to the origin, in words and in source. */
function Step({ store, scene, item }: PaneProps & { item: Item }): JSX.Element {
  const { parent, edge, through } = item.step!;
  const [user, used] = item.side === 'dependent' ? [item, parent] : [parent, item];
  const name = (each: Item): JSX.Element => <Name store={store} scene={scene} item={each} />;
  return (
    <div class="step">
      <p>
        {name(user)} <span class="muted">{verbOf(edge)}</span> {name(used)}
        {through && <span class="muted"> through {labelOfId(through)}</span>}
      </p>
      <Sites store={store} scene={scene} places={edge.sites.map((site) => ({ file: user.symbol.file, ...site }))} />
    </div>
  );
}

/** Selects a symbol. One that lies past the depth, on the way to an entry point, has no row and is opened instead. */
function Name({ store, scene, item }: PaneProps & { item: Item }): JSX.Element {
  const show = (): void => (scene.items.has(item.key) ? reveal(store, scene, item) : store.open(item.symbol));
  return (
    <button type="button" class="name" onClick={show}>
      {item.symbol.label}
    </button>
  );
}

function verbOf({ kind, confidence, initializes }: Edge): string {
  return (
    { exact: '', likely: 'likely ', possible: 'possibly ' }[confidence] + stepVerb({ relation: kind, initializes })
  );
}

function BundleDetails({ store, scene, row }: PaneProps & { row: Row }): JSX.Element {
  const sent = row.items.map(({ symbol }) => scene.packing.detailOf(symbol.id));
  const places = scene.picture.links
    .filter((link) => link.primary && (row.items[0]!.side === 'dependent' ? link.from : link.to) === row)
    .flatMap(sitesOf);
  return (
    <>
      <div class="details-head">
        <h2>{row.label}</h2>
        <Actions store={store} scene={scene} target={targetOf(row)} items={row.items} />
      </div>
      <p class="facts">
        {describeRow(row, undefined)}
        {sent[0] && ` · ${sent.filter((detail) => detail !== 'none').length} in the prompt`}
      </p>
      <Sites key={row.key} store={store} scene={scene} places={places} />
    </>
  );
}

function LinkDetails({ store, scene, link }: PaneProps & { link: Link }): JSX.Element {
  const places = sitesOf(link);
  return (
    <>
      <h2>
        {link.from.label} <span class="muted">{[...new Set(link.edges.map(verbOf))].join(', ')}</span> {link.to.label}
      </h2>
      <p class="facts">{counted(places.length, 'site')}</p>
      <Sites store={store} scene={scene} places={places} />
    </>
  );
}

function Actions({
  store,
  scene,
  target,
  items,
}: PaneProps & { target: string | undefined; items: Item[] }): JSX.Element | null {
  if (store.host.offline) return null;
  const ids = items.map(({ symbol }) => symbol.id);
  const toggle = (list: 'pinned' | 'excluded', label: string, title: string, icon: JSX.Element): JSX.Element => (
    <button
      type="button"
      id={label.toLowerCase()}
      class="tool"
      title={title}
      aria-pressed={ids.every((id) => scene.packing[list].has(id))}
      onClick={() => store.togglePacked(list, ids)}
    >
      {icon} {label}
    </button>
  );
  return (
    <div class="actions">
      {target && (
        <button
          type="button"
          id="refocus"
          class="tool"
          title="Make this the origin (F)"
          onClick={() => store.refocus(target)}
        >
          <Icon name="target" /> Focus
        </button>
      )}
      {toggle('pinned', 'Pin', 'Put it into the prompt whole (P)', <Icon name="pinned" />)}
      {toggle('excluded', 'Exclude', 'Keep it out of the prompt (X)', <Icon name="circleSlash" />)}
    </div>
  );
}
