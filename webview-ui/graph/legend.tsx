import type { JSX } from 'preact';
import { DETAIL_WORDS } from '../../src/view/words';
import { Icon } from '../icons';
import type { Scene } from '../scene';
import { PromptMark } from './row';

const EDGE_WORDS = { exact: 'uses', likely: 'likely', possible: 'possible' };
const EDGE_HINTS = {
  exact: 'An arrow runs from a symbol to what it uses.',
  likely: 'Inferred by a rule that is right at least nine times in ten.',
  possible: 'Only the name matches.',
};

/** Explains the signs that are in the picture now, and no others. */
export function Legend({ scene: { picture, layout, packing } }: { scene: Scene }): JSX.Element {
  const rows = Array.from(layout.rows.values(), ({ row }) => row);
  const items = rows.flatMap((row) => (row.open ? [] : row.items));
  const details = new Set(rows.map((row) => row.kind === 'symbol' && packing.detailOf(row.items[0]!.symbol.id)));
  const marks = (['full', 'sites', 'signature', 'none'] as const).filter((detail) => details.has(detail));
  const confidences = (['exact', 'likely', 'possible'] as const).filter((confidence) =>
    picture.links.some((link) => link.confidence === confidence),
  );
  return (
    <ul class="legend" aria-label="Legend">
      {confidences.map((confidence) => (
        <li title={EDGE_HINTS[confidence]}>
          <svg class={`edge ${confidence}`} width={20} height={10} aria-hidden="true">
            <path class="edge-line" d="M0,5H15" />
            <path class="edge-head" d="M20,5L14,1.5V8.5Z" />
          </svg>
          {EDGE_WORDS[confidence]}
        </li>
      ))}
      {items.some((item) => item.symbol.isTest) && (
        <li>
          <Icon name="beaker" /> test
        </li>
      )}
      {items.some((item) => item.change) && (
        <li>
          <Icon name="diffModified" /> changed
        </li>
      )}
      {items.some((item) => item.broken.length) && (
        <li>
          <Icon name="error" /> broken
        </li>
      )}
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
