// The picture as it is saved. It is folded as in the panel, but made to be read by someone else: the columns are as wide as
// their names, nothing is dimmed or marked for the prompt, and it has a heading and a legend.
import type { JSX } from 'preact';
import type { Impact } from '../../src/analysis/impact/model';
import { layOut } from '../../src/view/layout';
import { restingLinks } from '../../src/view/links';
import type { Picture } from '../../src/view/picture';
import { widened, type Plan } from '../../src/view/plan';
import { Glyph } from '../icons';
import type { Packing } from '../scene';
import { BLEED } from './canvas';
import { Columns, type Emphasis } from './columns';
import { SIGN_HEIGHT, signsOf, type Sign } from './legend';
import { Links } from './links';
import { widthWithPlace } from './row';
import { widthOf } from './text';

const HEADING_HEIGHT = 48;
const LEGEND_HEIGHT = 28;
const SIGN_GAP = 14;
const NO_PACKING: Packing = { detailOf: () => undefined, pinned: new Set(), excluded: new Set() };
const NO_EMPHASIS: Emphasis = { selected: undefined, current: undefined, lit: undefined, matches: new Set() };

export interface PosterProps {
  title: string;
  summary: string;
  impact: Impact;
  picture: Picture;
  plan: Plan;
  dragged: Readonly<Record<string, number>>;
  remark: string | undefined;
}

export function Poster({ title, summary, impact, picture, plan, dragged, remark }: PosterProps): JSX.Element {
  const layout = layOut(picture, widened(plan, picture, widthWithPlace), dragged);
  const { bounds } = layout;
  const signs = [...signsOf(picture), ...bundleSign(picture)];
  const starts = [0];
  for (const { width, words } of signs) starts.push(starts.at(-1)! + width + 4 + widthOf(words, 'small') + SIGN_GAP);
  const widest = Math.max(bounds.width, widthOf(title, 'origin'), widthOf(summary, 'label'), starts.at(-1)!);
  const width = Math.ceil(widest) + 2 * BLEED;
  const height = Math.ceil(bounds.height) + HEADING_HEIGHT + LEGEND_HEIGHT + 2 * BLEED;
  return (
    <svg class="graph" viewBox={`0 0 ${width} ${height}`} width={width} height={height}>
      <rect class="card-back" width={width} height={height} />
      <text class="origin" x={BLEED} y={BLEED + 6}>
        {title}
      </text>
      <text x={BLEED} y={BLEED + 24}>
        {summary}
      </text>
      <g transform={`translate(${BLEED - bounds.x},${BLEED + HEADING_HEIGHT - bounds.y})`}>
        <Links links={restingLinks(picture.links)} layout={layout} look="edges" />
        <Columns impact={impact} layout={layout} packing={NO_PACKING} emphasis={NO_EMPHASIS} remark={remark} />
      </g>
      {signs.map((sign, index) => (
        <g transform={`translate(${BLEED + starts[index]!},${height - BLEED - SIGN_HEIGHT / 2})`}>
          {sign.mark}
          <text class="small" x={sign.width + 4} y={11}>
            {sign.words}
          </text>
        </g>
      ))}
    </svg>
  );
}

/** In the panel a click shows what a bundle is. A reader of a file has to be told. */
function bundleSign({ rowOf }: Picture): Sign[] {
  const mark = <Glyph name="chevronRight" x={0} y={0} />;
  const isFolded = [...rowOf.values()].some(({ kind }) => kind !== 'symbol');
  return isFolded ? [{ mark, width: SIGN_HEIGHT, words: 'folded, with the number that it holds' }] : [];
}
