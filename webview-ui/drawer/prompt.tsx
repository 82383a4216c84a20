import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted } from '../../src/analysis/wording';
import { formatNumber } from '../../src/view/words';
import { Icon } from '../icons';
import { classes } from '../widgets';
import type { PaneProps } from './parts';

export function PromptPreview({ store, scene }: PaneProps): JSX.Element {
  const { prompt, promptIsStale, panel } = store.state;
  const { budget, pinned, excluded } = scene.question.pack;
  const context = prompt && 'context' in prompt ? prompt.context : undefined;
  // Not a controlled input: an answer that arrives while the user types must not undo the typing.
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => void (input.current!.value = String(budget)), [budget]);
  const setBudget = (field: HTMLInputElement): void => {
    const tokens = Math.round(field.valueAsNumber);
    if (Number.isSafeInteger(tokens) && tokens > 0) store.setPack({ budget: tokens });
    else field.value = String(budget);
  };
  return (
    <>
      <p class="prompt-controls">
        <label>
          Budget{' '}
          <input
            id="budget"
            ref={input}
            type="number"
            min={0}
            step={1000}
            onChange={({ currentTarget }) => setBudget(currentTarget)}
          />
        </label>
        {context && (
          <span class="muted">
            {counted(context.included.length, 'symbol')} in, {formatNumber(context.omitted)} left out
            {context.budget < budget && `; the model takes ${formatNumber(context.budget)} tokens`}
          </span>
        )}
        {pinned.length + excluded.length > 0 && (
          <button
            type="button"
            id="reset-pack"
            class="link"
            onClick={() => store.setPack({ pinned: [], excluded: [] })}
          >
            Reset {pinned.length} pinned, {excluded.length} excluded
          </button>
        )}
      </p>
      {prompt && 'problem' in prompt && (
        <p class="problem" role="alert">
          <Icon name="warning" /> {prompt.problem}
        </p>
      )}
      {context && (
        <>
          <p class="muted">
            {panel?.explainDisabled ?? `Explain sends exactly this text to ${panel?.model ?? 'the model'}.`}
          </p>
          <pre id="prompt-text" class={classes(promptIsStale && 'stale')}>
            {context.text}
          </pre>
        </>
      )}
    </>
  );
}
