import type { JSX } from 'preact';
import { ENTRY_NOUNS } from '../../src/analysis/wording';
import { ENTRY_KINDS } from '../../src/graph/rows';
import type { Item, Picture } from '../../src/view/picture';
import { DETAIL_WORDS } from '../../src/view/words';
import { ENTRY_ICONS, Glyph, type IconName } from '../icons';
import type { Scene } from '../scene';
import { PromptMark } from './row';

const EDGE_WORDS = { exact: 'uses', likely: 'likely', possible: 'possible' };
const EDGE_HINTS = {
  exact: 'An arrow runs from a symbol to what it uses.',
  likely: 'Inferred by a rule that is right at least nine times in ten.',
  possible: 'Only the name matches.',
};
export const SIGN_HEIGHT = 14;

export interface Sign {
  /** SVG elements that fill a box of `width` by `SIGN_HEIGHT`. */
  mark: JSX.Element;
  width: number;
  words: string;
  hint?: string;
}

/** The signs that are in the picture, and no others. The panel and a saved picture both explain them. */
export function signsOf({ links, rowOf }: Picture): Sign[] {
  const items = [...rowOf.keys()];
  const arrows = (['exact', 'likely', 'possible'] as const)
    .filter((confidence) => links.some((link) => link.confidence === confidence))
    .map((confidence) => ({
      mark: (
        <g class={`edge ${confidence}`}>
          <path class="edge-line" d="M0,7H15" />
          <path class="edge-head" d="M20,7L14,3.5V10.5Z" />
        </g>
      ),
      width: 20,
      words: EDGE_WORDS[confidence],
      hint: EDGE_HINTS[confidence],
    }));
  const icon = (name: IconName, words: string, isMarked: (item: Item) => unknown, look?: string): Sign[] => {
    const mark = (
      <g class={look}>
        <Glyph name={name} x={0} y={0} />
      </g>
    );
    return items.some(isMarked) ? [{ mark, width: SIGN_HEIGHT, words }] : [];
  };
  return [
    ...arrows,
    ...ENTRY_KINDS.flatMap((kind) =>
      icon(ENTRY_ICONS[kind], ENTRY_NOUNS[kind], ({ entry }) => entry?.point.kind === kind, 'entries'),
    ),
    ...icon('beaker', 'test', ({ symbol }) => symbol.isTest),
    ...icon('diffModified', 'changed', ({ change }) => change),
    ...icon('error', 'broken', ({ broken }) => broken.length),
  ];
}

export function Legend({ scene: { picture, layout, packing } }: { scene: Scene }): JSX.Element {
  const symbols = Array.from(layout.rows.values(), ({ row }) => row).filter(
    ({ kind, items }) => kind === 'symbol' && !items[0]!.entry,
  );
  const details = new Set(symbols.map(({ items }) => packing.detailOf(items[0]!.symbol.id)));
  const marks = (['full', 'sites', 'signature', 'none'] as const).filter((detail) => details.has(detail));
  return (
    <ul class="legend" aria-label="Legend">
      {signsOf(picture).map(({ mark, width, words, hint }) => (
        <li title={hint}>
          <svg width={width} height={SIGN_HEIGHT} aria-hidden="true">
            {mark}
          </svg>
          {words}
        </li>
      ))}
      {marks.map((detail, index) => (
        <li title={`In the prompt: ${DETAIL_WORDS[detail]}`}>
          {index === 0 && <span class="legend-lead">Prompt:</span>}
          <svg width={10} height={10} aria-hidden="true">
            <PromptMark detail={detail} x={5} y={5} />
          </svg>
          {DETAIL_WORDS[detail]}
        </li>
      ))}
    </ul>
  );
}
