import type { JSX } from 'preact';
import type { Detail } from '../../src/prompts/model';
import { folderName, shortPath } from '../../src/view/labels';
import { ROW_HEIGHT, type Row } from '../../src/view/picture';
import { formatNumber } from '../../src/view/words';
import { CHANGE_ICONS, Glyph, KIND_ICONS, type IconName } from '../icons';
import type { Packing } from '../scene';
import { clip, clipLabel, clipPath, widthOf, type TextStyle } from './text';

const PADDING = 7;
const ICON = 18;
const INDENT = 9;
const ICON_Y = 4;
const BASELINE = 15;
const BUNDLE_ICONS = { file: 'file', folder: 'folder', tests: 'beaker', more: 'ellipsis' } as const;
/** A name with at least this score is drawn bolder. With the default weights, that is a direct call. */
const STRONG_SCORE = 0.5;

/** Rows right under a card's heading line up with it. */
const leftOf = (row: Row): number => PADDING + Math.max(row.indent - 1, 0) * INDENT;

interface SymbolProps {
  row: Row;
  width: number;
  /** Its file has no heading above it. */
  alone: boolean;
  packing: Packing;
}

export function SymbolRow({ row, width, alone, packing }: SymbolProps): JSX.Element {
  const { symbol, side, score, change, broken } = row.items[0]!;
  const detail = packing.detailOf(symbol.id);
  const choice = packing.excluded.has(symbol.id) ? 'circleSlash' : packing.pinned.has(symbol.id) ? 'pinned' : undefined;
  const badges = [broken.length > 0 && 'error', change && CHANGE_ICONS[change]].filter(Boolean) as IconName[];
  const style: TextStyle = side === 'origin' ? 'origin' : score >= STRONG_SCORE ? 'strong' : 'label';
  const left = leftOf(row) + ICON;
  // Space for the prompt mark is reserved even while the prompt is being packed, so that the text does not jump.
  const right = width - PADDING - 13 - badges.length * ICON;
  const [owner, name] = clipLabel(symbol.label, symbol.label.lastIndexOf(`.${symbol.name}`) + 1, right - left, style);
  const spare = right - left - widthOf(owner + name, style);

  return (
    <>
      <Glyph name={symbol.isTest ? 'beaker' : KIND_ICONS[symbol.kind]} x={leftOf(row)} y={ICON_Y} />
      <text class={`label ${style}`} x={left} y={BASELINE}>
        {owner && <tspan class="owner">{owner}</tspan>}
        {name}
        {alone && symbol.kind !== 'file' && <Whereabouts path={shortPath(symbol.file)} room={spare} />}
      </text>
      {badges.map((badge, index) => (
        <Glyph name={badge} x={right + 1 + index * ICON} y={ICON_Y} />
      ))}
      {choice ? (
        <Glyph name={choice} x={width - 18} y={ICON_Y} />
      ) : (
        detail && <PromptMark detail={detail} x={width - 11} y={ROW_HEIGHT / 2} />
      )}
    </>
  );
}

/** The file's path after a name, clipped to the room that is left. */
function Whereabouts({ path, room }: { path: string; room: number }): JSX.Element | null {
  const text = clipPath(path, room - 10, 'small');
  return text ? (
    <tspan class="small" dx={6}>
      {text}
    </tspan>
  ) : null;
}

/** The filled part of a prompt mark, as a path from the circle's top. A `transform` for each mark would be simpler, but each one slows panning. */
const SLICES = {
  full: 'a4,4 0 1 1 0,8a4,4 0 1 1 0,-8Z',
  sites: 'a4,4 0 0 1 0,8Z',
  signature: 'a4,4 0 0 1 4,4h-4Z',
};

/** Shows how much of a symbol the prompt holds: a full circle for all, half for call sites, a quarter for the signature. */
export function PromptMark({ detail, x, y }: { detail: Detail | 'none'; x: number; y: number }): JSX.Element {
  return (
    <g class={`mark mark-${detail}`}>
      <circle cx={x} cy={y} r={4} />
      {detail !== 'none' && <path d={`M${x},${y - 4}${SLICES[detail]}`} />}
    </g>
  );
}

interface BundleProps {
  row: Row;
  width: number;
  /** The size of the largest bundle in the column, for the bar behind the name. */
  largest: number;
  matches: number;
}

export function BundleRow({ row, width, largest, matches }: BundleProps): JSX.Element {
  const { kind, items, open } = row;
  const left = leftOf(row) + ICON;
  if (kind === 'more') {
    return (
      <text class="label small more" x={left} y={BASELINE}>
        {row.label}
        {matches > 0 && `, ${matches} matching`}…
      </text>
    );
  }

  const folder = kind === 'file' && !row.indent ? folderName(row.path) : '';
  if (open) {
    const name = clip(row.label, width - left - PADDING, 'small');

    return (
      <>
        <Glyph name="chevronDown" x={leftOf(row)} y={ICON_Y} />
        <text class="label heading" x={left} y={BASELINE}>
          {name}
          <Whereabouts path={folder} room={width - left - PADDING - widthOf(name, 'small')} />
        </text>
      </>
    );
  }

  const count = (matches ? `${formatNumber(matches)} of ` : '') + formatNumber(items.length);
  const isBroken = items.some((item) => item.broken.length);
  const right = width - 18 - widthOf(count, 'count') - 5 - (isBroken ? ICON : 0);
  const [owner, name] = clipLabel(row.label, row.label.slice(0, -1).lastIndexOf('/') + 1, right - left, 'label');
  const isTests = items.every((item) => item.symbol.isTest);
  return (
    <>
      {!row.indent && (
        <rect class="bar" x={1} y={1} rx={3} width={((width - 2) * items.length) / largest} height={ROW_HEIGHT - 2} />
      )}
      <Glyph name={isTests ? 'beaker' : BUNDLE_ICONS[kind as keyof typeof BUNDLE_ICONS]} x={leftOf(row)} y={ICON_Y} />
      <text class="label" x={left} y={BASELINE}>
        {owner && <tspan class="owner">{owner}</tspan>}
        {name}
        <Whereabouts path={folder} room={right - left - widthOf(owner + name, 'label')} />
      </text>
      {isBroken && <Glyph name="error" x={right + 2} y={ICON_Y} />}
      <text class="count" x={width - 18} y={BASELINE}>
        {count}
      </text>
      <Glyph name="chevronRight" x={width - 17} y={ICON_Y} />
    </>
  );
}
