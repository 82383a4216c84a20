import type { JSX } from 'preact';
import type { Impact } from '../../src/analysis/impact/model';
import { counted } from '../../src/analysis/wording';
import { type Layout, type PlacedCard, type PlacedColumn } from '../../src/view/layout';
import { ROW_HEIGHT, type Item, type Row } from '../../src/view/picture';
import { captionOf, describeRow, type Caption } from '../../src/view/words';
import type { Packing } from '../scene';
import { classes } from '../widgets';
import { BundleRow, SymbolRow } from './row';

/** The rows to highlight for the current selection, focus and search. */
export interface Emphasis {
  selected: string | undefined;
  /** The row that Tab reaches. */
  current: string | undefined;
  /** Rows and links on the selection's path, and rows that match. All others are dimmed, unless this is undefined. */
  lit: ReadonlySet<string> | undefined;
  matches: ReadonlySet<Item>;
}

interface Props {
  impact: Impact;
  layout: Layout;
  packing: Packing;
  emphasis: Emphasis;
  /** Written above the origin. */
  remark: string | undefined;
}

export function Columns(props: Props): JSX.Element {
  return (
    <>
      {props.layout.columns.map((placed) => {
        const { side, hop, isEntries } = placed.column;
        return <Column key={isEntries ? 'entries' : `${side}${hop}`} placed={placed} {...props} />;
      })}
    </>
  );
}

function Column(props: Props & { placed: PlacedColumn }): JSX.Element {
  const { placed, impact, layout, packing, emphasis, remark } = props;
  const { column, cards } = placed;
  const { side, hop, isEntries } = column;
  const largest = Math.max(...cards.map(({ card }) => card.rows[0]!.items.length));
  const level = `${side === 'dependent' ? 'Dependents' : 'Dependencies'} at ${counted(hop, 'hop')}`;
  const name = side === 'origin' ? 'Origin' : isEntries ? 'Entry points' : level;
  const [{ x, y }] = cards as [PlacedCard];
  const usual = layout.plan.arrangement === 'chain' ? undefined : captionOf(column, impact);
  const caption: Caption | undefined = side === 'origin' && remark ? { name: remark } : usual;
  return (
    <g
      class={`column ${isEntries ? 'entries' : side}`}
      role="group"
      aria-label={side === 'origin' && remark ? `${name}. ${remark}` : name}
      data-hop={isEntries ? undefined : hop}
    >
      {caption && (
        <text class="caption" x={x + 1} y={y - 7} aria-hidden="true">
          {caption.name.toUpperCase()}
          {caption.count && <tspan class="caption-count"> {caption.count}</tspan>}
          {caption.note && <tspan class="caption-note"> {caption.note}</tspan>}
        </text>
      )}
      {cards.map((placed) => (
        <Card key={placed.card.key} {...{ placed, largest, packing, emphasis }} />
      ))}
    </g>
  );
}

function Card(props: Pick<Props, 'packing' | 'emphasis'> & { placed: PlacedCard; largest: number }): JSX.Element {
  const { placed, largest, packing, emphasis } = props;
  const { card, x, y, width, height } = placed;
  const items = card.rows.flatMap((row) => (row.indent ? [] : row.items));
  const strength = items.reduce((best, item) => Math.max(best, item.score), 0);
  const isDim = emphasis.lit && !card.rows.some((row) => emphasis.lit!.has(row.key));
  let heading: Row | undefined;
  return (
    <g
      class={classes('card', items.every((item) => item.symbol.isTest) && 'tests', isDim && 'dim')}
      data-card={card.key}
      transform={`translate(${x},${y})`}
    >
      <rect class="card-back" width={width} height={height} rx={4} />
      <rect
        class="card-frame"
        width={width}
        height={height}
        rx={4}
        stroke-opacity={Math.min(0.25 + 1.25 * strength, 1)}
        fill-opacity={Math.min(0.14 * strength, 0.085)}
      />
      {card.rows.map((row, index) => {
        const item = row.kind === 'symbol' ? row.items[0]! : undefined;
        const matches =
          row.open || !emphasis.matches.size ? 0 : row.items.filter((each) => emphasis.matches.has(each)).length;
        const description = describeRow(row, item && packing.detailOf(item.symbol.id));
        if (row.open) heading = row;
        return (
          <g
            key={row.key}
            class={classes(
              'row',
              item ? 'node' : row.open ? 'group' : 'bundle',
              row.key === emphasis.selected && 'selected',
              emphasis.lit && !isDim && !row.open && (emphasis.lit.has(row.key) ? 'lit' : 'dim'),
              matches > 0 && 'match',
              !row.open && row.items.some((each) => each.broken.length) && 'broken',
              item && !item.entry && (packing.excluded.has(item.symbol.id) || item.change === 'removed') && 'struck',
            )}
            transform={`translate(0,${index * ROW_HEIGHT})`}
            role="treeitem"
            tabindex={row.key === emphasis.current ? 0 : -1}
            aria-level={row.indent + 1}
            aria-selected={row.key === emphasis.selected}
            aria-expanded={item ? undefined : row.open}
            data-key={row.key}
            data-id={item?.entry ? undefined : item?.symbol.id}
          >
            {/* Its tooltip and its accessible name. */}
            <title>{description}</title>
            <rect class="row-back" x={1} y={1} width={width - 2} height={ROW_HEIGHT - 2} rx={3} />
            {item ? (
              <SymbolRow row={row} width={width} alone={heading?.path !== row.path} packing={packing} />
            ) : (
              <BundleRow row={row} width={width} largest={largest} matches={matches} />
            )}
          </g>
        );
      })}
    </g>
  );
}
