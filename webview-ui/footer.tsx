import type { JSX } from 'preact';
import type { Question } from '../src/view/protocol';
import { formatNumber } from '../src/view/words';
import { Icon } from './icons';
import type { Store } from './store';
import { classes } from './widgets';

/** The token meter, and the two things that can be done with the prompt. */
export function Footer({ store, question }: { store: Store; question: Question }): JSX.Element {
  const { prompt, promptIsStale, turns, panel, view } = store.state;
  const context = prompt && 'context' in prompt ? prompt.context : undefined;
  const isReady = context !== undefined && !promptIsStale;
  const budget = context?.budget ?? question.pack.budget;
  // A changed budget or depth does not hold the buttons back: the host waits for the new prompt. They are never
  // `disabled`, since a press on such a button neither takes the focus from the budget field nor ends in a click.
  const hasPrompt = context !== undefined || promptIsStale;
  const canExplain = hasPrompt && panel?.explainDisabled === undefined;
  const isStreaming = turns.at(-1)?.status === 'streaming';
  const explainOrCancel = ({ detail: clicks }: MouseEvent): void => {
    // The second click of a double click would undo the first.
    if (clicks > 1) return;
    if (isStreaming) return store.host.send({ kind: 'cancel' });
    if (!canExplain) return;
    store.host.send({ kind: 'explain' });
    store.look({ tab: 'answer' });
  };

  return (
    <>
      {context?.cutPins && <PinWarning store={store} labels={context.cutPins} budget={budget} />}
      <footer>
        <button
          type="button"
          id="show-prompt"
          class={classes('meter', promptIsStale && 'stale')}
          title="Preview the prompt"
          aria-expanded={view.tab === 'prompt'}
          onClick={() => store.look({ tab: view.tab === 'prompt' ? undefined : 'prompt' })}
        >
          <span class="meter-text">
            <b>Prompt</b>{' '}
            <span id="token-count" data-tokens={isReady ? context.tokens : undefined}>
              {context && `${formatNumber(context.tokens)} / ${formatNumber(budget)} tokens`}
              {!prompt && 'counting…'}
              {prompt && !context && (panel?.note?.state === 'waiting' ? 'waiting' : 'cannot be built')}
            </span>
            {context && context.omitted > 0 && <span class="muted"> · {formatNumber(context.omitted)} left out</span>}
          </span>
          <span class="meter-track">
            <span class="meter-fill" style={{ width: `${(100 * (context?.tokens ?? 0)) / budget}%` }} />
          </span>
        </button>
        <button
          type="button"
          id="copy-prompt"
          class="secondary"
          aria-label="Copy Prompt"
          title="Copy Prompt"
          aria-disabled={!hasPrompt}
          onClick={() => hasPrompt && store.host.send({ kind: 'copyPrompt' })}
        >
          <Icon name="copy" /> <span class="when-roomy">Copy Prompt</span>
        </button>
        <button
          type="button"
          id={isStreaming ? 'cancel' : 'explain'}
          class="primary"
          title={
            isStreaming
              ? 'Stop the answer'
              : (panel?.explainDisabled ?? `Send the prompt to ${panel?.model ?? 'a language model'}`)
          }
          aria-disabled={!isStreaming && !canExplain}
          onClick={explainOrCancel}
        >
          <Icon name={isStreaming ? 'debugStop' : 'sparkle'} /> {isStreaming ? 'Cancel' : 'Explain'}
        </button>
      </footer>
    </>
  );
}

const NAMED_PINS = 3;

function PinWarning({ store, labels, budget }: { store: Store; labels: string[]; budget: number }): JSX.Element {
  const more = labels.length > NAMED_PINS ? ` and ${formatNumber(labels.length - NAMED_PINS)} more` : '';
  return (
    <p id="pin-warning" class="notice" role="status">
      <Icon name="warning" /> Pinned, but not whole in {formatNumber(budget)} tokens:{' '}
      {labels.slice(0, NAMED_PINS).join(', ') + more}.{' '}
      <button type="button" class="link" onClick={() => store.look({ tab: 'prompt' })}>
        Change the budget
      </button>
    </p>
  );
}
