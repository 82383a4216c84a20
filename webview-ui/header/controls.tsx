import type { JSX } from 'preact';
import type { Direction, Impact } from '../../src/analysis/impact/model';
import { MAX_DEPTH } from '../../src/analysis/impact/options';
import { counted } from '../../src/analysis/wording';
import { isReview } from '../../src/view/items';
import type { PanelWalk } from '../../src/view/protocol';
import { formatNumber, isFiltered, SIDE_WORDS, WEAK_LINKS_HINT, weakCount } from '../../src/view/words';
import type { Store } from '../store';

const DIRECTIONS: [Direction, label: string, title: string][] = [
  ['dependents', SIDE_WORDS.dependent, 'Dependents only'],
  ['both', 'Both', 'Dependents and dependencies'],
  ['dependencies', SIDE_WORDS.dependency, 'Dependencies only'],
];

/** A prompt that fills less of its budget than this was not cut by the budget. */
const NEARLY_FULL = 0.9;

interface Props {
  store: Store;
  walk: PanelWalk;
  impact: Impact;
}

export function Controls({ store, walk, impact }: Props): JSX.Element {
  return (
    <div class="controls">
      <label for="depth">Depth</label>
      <input
        id="depth"
        type="range"
        min={1}
        max={MAX_DEPTH}
        value={walk.depth}
        style={{ '--filled': `${(100 * (walk.depth - 1)) / (MAX_DEPTH - 1)}%` }}
        onInput={({ currentTarget }) => store.setWalk({ depth: currentTarget.valueAsNumber })}
      />
      <b class="depth-value" aria-hidden="true">
        {walk.depth}
      </b>
      {!isReview(impact) && (
        <div id="direction" class="segments" role="radiogroup" aria-label="Direction">
          {DIRECTIONS.map(([direction, label, title]) => (
            <label title={title}>
              <input
                type="radio"
                name="direction"
                value={direction}
                checked={walk.direction === direction}
                onChange={() => store.setWalk({ direction })}
              />
              <span>{label}</span>
            </label>
          ))}
        </div>
      )}
      <Counts store={store} walk={walk} impact={impact} />
    </div>
  );
}

/** What is shown, what the next step would add, and what the limits hide. */
function Counts({ store, walk, impact }: Props): JSX.Element {
  const { total, truncated, belowFloor, nextDepth } = impact;
  const lift = (id: string, text: string, title: string, change: Partial<PanelWalk>): JSX.Element | false =>
    !store.host.offline && (
      <>
        {' '}
        <button type="button" id={id} class="link" title={title} onClick={() => store.setWalk(change)}>
          {text}
        </button>
      </>
    );
  // The picture has every symbol, but the prompt is packed from the best ones. That matters only if the budget has room.
  const { prompt, promptIsStale } = store.state;
  const context = prompt && !promptIsStale && 'context' in prompt ? prompt.context : undefined;
  const isPromptCut = truncated && context !== undefined && context.tokens < NEARLY_FULL * context.budget;
  const end = belowFloor ? '' : impact.radius.open ? ' · nothing deeper is known' : ' · nothing deeper';
  return (
    <p class="counts" role="status">
      <span id="node-count">{counted(total, 'symbol')}</span>
      {isFiltered(walk) && ' (filtered)'}
      {walk.depth < MAX_DEPTH && (nextDepth ? ` · +${formatNumber(nextDepth)} at depth ${walk.depth + 1}` : end)}
      {belowFloor > 0 && <span title={WEAK_LINKS_HINT}> · {weakCount(belowFloor)} hidden</span>}
      {belowFloor > 0 && lift('lift-floor', 'show', WEAK_LINKS_HINT, { floor: 0 })}
      {isPromptCut && ` · the prompt has only the strongest ${formatNumber(walk.maxNodes)}`}
      {isPromptCut && lift('lift-limit', 'use all', 'Pack the prompt from every symbol shown', { maxNodes: total })}
      {store.state.busy !== undefined && ` · ${store.state.busy}`}
    </p>
  );
}
