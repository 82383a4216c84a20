import type { JSX } from 'preact';
import type { Detail } from '../../src/prompts/model';
import { folderName, shortPath, tellingFolder } from '../../src/view/labels';
import { ROW_HEIGHT, type Item, type Row } from '../../src/view/picture';
import { formatNumber } from '../../src/view/words';
import { CHANGE_ICONS, Glyph, iconOf, type IconName } from '../icons';
import type { Packing } from '../scene';
import { clip, clipLabel, clipPath, widthOf, type TextStyle } from './text';

const PADDING = 7;
const ICON = 18;
const INDENT = 9;
const ICON_Y = 4;
const BASELINE = 15;
/** Space for the prompt mark is reserved even while the prompt is being packed, so that the text does not jump. */
const MARK = 13;
/** A closed bundle's chevron, and the space before its count. */
const CHEVRON = 18;
const COUNT_GAP = 5;
const PLACE_GAP = 10;
/** The end of a URL tells routes apart better than its start does. */
const URL_SHARE_OF_END = 0.65;
/** A name with at least this score is drawn bolder. With the default weights, that is a direct call. */
const STRONG_SCORE = 0.5;

/** Rows right under a card's heading line up with it. */
const leftOf = (row: Row): number => PADDING + Math.max(row.indent - 1, 0) * INDENT;

const styleOf = ({ side, score, entry }: Item): TextStyle =>
  side === 'origin' ? 'origin' : entry || score >= STRONG_SCORE ? 'strong' : 'label';

const badgesOf = ({ broken, change }: Item): IconName[] => [
  ...(broken.length ? (['error'] as const) : []),
  ...(change ? [CHANGE_ICONS[change]] : []),
];

/** What stands to the right of a symbol's name. The prompt holds no entry point, so that has no mark. */
const trailOfSymbol = (item: Item): number => PADDING + (item.entry ? 0 : MARK) + badgesOf(item).length * ICON;

const isBroken = ({ items }: Row): boolean => items.some((item) => item.broken.length);

const trailOfBundle = (row: Row, count: string): number =>
  CHEVRON + widthOf(count, 'count') + COUNT_GAP + (isBroken(row) ? ICON : 0);

/** The width at which nothing of a row's name is cut. */
export function widthOfRow(row: Row): number {
  const left = leftOf(row) + ICON + 1;
  if (row.kind === 'symbol') return left + widthOf(row.label, styleOf(row.items[0]!)) + trailOfSymbol(row.items[0]!);
  if (row.open || row.kind === 'more') return left + widthOf(row.label, 'small') + PADDING;
  return left + widthOf(row.label, 'label') + trailOfBundle(row, formatNumber(row.items.length));
}

/** The width at which the file or folder beside a card's name is not cut either. */
export function widthWithPlace(row: Row): number {
  const { symbol, entry } = row.items[0]!;
  const hasFile = row.kind === 'symbol' && !entry && symbol.kind !== 'file';
  const folder = row.kind === 'file' ? folderName(row.path) : '';
  const place = hasFile ? shortPath(symbol.file) : folder.slice(tellingFolder(folder).lastIndexOf('/') + 1);
  return widthOfRow(row) + (place && !row.indent ? widthOf(place, 'small') + PLACE_GAP : 0);
}

interface SymbolProps {
  row: Row;
  width: number;
  /** Its file has no heading above it. */
  alone: boolean;
  packing: Packing;
}

export function SymbolRow({ row, width, alone, packing }: SymbolProps): JSX.Element {
  const item = row.items[0]!;
  const { symbol, entry } = item;
  const detail = packing.detailOf(symbol.id);
  const choice = packing.excluded.has(symbol.id) ? 'circleSlash' : packing.pinned.has(symbol.id) ? 'pinned' : undefined;
  const style = styleOf(item);
  const left = leftOf(row) + ICON;
  const right = width - trailOfSymbol(item);
  const split = symbol.label.lastIndexOf(`.${symbol.name}`) + 1;
  const [owner, name] = clipLabel(symbol.label, split, right - left, style, entry && URL_SHARE_OF_END);
  const spare = right - left - widthOf(owner + name, style);

  return (
    <>
      <Glyph name={iconOf(item)} x={leftOf(row)} y={ICON_Y} />
      <text class={`label ${style}`} x={left} y={BASELINE}>
        {owner && <tspan class="owner">{owner}</tspan>}
        {name}
        {alone && !entry && symbol.kind !== 'file' && <Whereabouts path={shortPath(symbol.file)} room={spare} />}
      </text>
      {badgesOf(item).map((badge, index) => (
        <Glyph name={badge} x={right + 1 + index * ICON} y={ICON_Y} />
      ))}
      {entry ? null : choice ? (
        <Glyph name={choice} x={width - 18} y={ICON_Y} />
      ) : (
        detail && <PromptMark detail={detail} x={width - 11} y={ROW_HEIGHT / 2} />
      )}
    </>
  );
}

/** The file's path after a name, clipped to the room that is left. */
function Whereabouts({ path, room }: { path: string; room: number }): JSX.Element | null {
  const text = clipPath(path, room - PLACE_GAP, 'small');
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
  const right = width - trailOfBundle(row, count);
  // The start of a folder's name says more than its end, and `src` says nothing without what is before it.
  const isFolder = kind === 'folder' && row.label.endsWith('/') && !row.label.includes(', ');
  const split = isFolder ? tellingFolder(row.label.slice(0, -1)).lastIndexOf('/') + 1 : 0;
  const shareOfEnd = kind === 'entries' ? URL_SHARE_OF_END : 0;
  const [owner, name] = clipLabel(row.label, split, right - left, 'label', shareOfEnd);
  return (
    <>
      {!row.indent && (
        <rect class="bar" x={1} y={1} rx={3} width={((width - 2) * items.length) / largest} height={ROW_HEIGHT - 2} />
      )}
      <Glyph name={iconOfBundle(row)} x={leftOf(row)} y={ICON_Y} />
      <text class="label" x={left} y={BASELINE}>
        {!owner.endsWith('…') && <tspan class="owner">{owner}</tspan>}
        {name}
        <Whereabouts path={folder} room={right - left - widthOf(owner + name, 'label')} />
      </text>
      {isBroken(row) && <Glyph name="error" x={right + 2} y={ICON_Y} />}
      <text class="count" x={width - CHEVRON} y={BASELINE}>
        {count}
      </text>
      <Glyph name="chevronRight" x={width - 17} y={ICON_Y} />
    </>
  );
}

function iconOfBundle({ kind, items }: Row): IconName {
  if (kind === 'entries') return iconOf(items[0]!);
  if (kind === 'types') return 'symbolInterface';
  if (kind === 'changes') return 'folder';
  return items.every((item) => item.symbol.isTest) ? 'beaker' : kind === 'file' ? 'file' : 'folder';
}
