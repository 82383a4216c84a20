import type { JSX } from 'preact';
import type { Direction, Impact } from '../../src/analysis/impact/model';
import { MAX_DEPTH } from '../../src/analysis/impact/options';
import { counted } from '../../src/analysis/wording';
import { isReview } from '../../src/view/items';
import type { PanelWalk } from '../../src/view/protocol';
import { formatNumber, isFiltered } from '../../src/view/words';
import type { Store } from '../store';

const DIRECTIONS: [Direction, label: string, title: string][] = [
  ['dependents', 'Used by', 'Dependents only'],
  ['both', 'Both', 'Dependents and dependencies'],
  ['dependencies', 'Uses', 'Dependencies only'],
];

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
  const { nodes, total, truncated, belowFloor, nextDepth } = impact;
  const lift = (id: string, text: string, title: string, change: Partial<PanelWalk>): JSX.Element | false =>
    !store.host.offline && (
      <>
        {' '}
        <button type="button" id={id} class="link" title={title} onClick={() => store.setWalk(change)}>
          {text}
        </button>
      </>
    );
  const maxNodes = Math.min(total, walk.maxNodes * 10);
  const end = belowFloor ? '' : impact.radius.open ? ' · nothing deeper is known' : ' · nothing deeper';
  return (
    <p class="counts" role="status">
      <span id="node-count">
        {truncated ? `Best ${formatNumber(nodes.length)} of ${counted(total, 'symbol')}` : counted(total, 'symbol')}
      </span>
      {truncated &&
        lift('lift-limit', maxNodes < total ? 'show more' : 'show all', 'Raise the node limit', { maxNodes })}
      {isFiltered(walk) && ' (filtered)'}
      {walk.depth < MAX_DEPTH && (nextDepth ? ` · +${formatNumber(nextDepth)} at depth ${walk.depth + 1}` : end)}
      {belowFloor > 0 && ` · ${formatNumber(belowFloor)} below the floor`}
      {belowFloor > 0 && lift('lift-floor', 'show', `Show symbols that score under ${walk.floor}`, { floor: 0 })}
      {store.state.busy !== undefined && ` · ${store.state.busy}`}
    </p>
  );
}
