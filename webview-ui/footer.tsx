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
  const explain = (): void => {
    store.host.send({ kind: 'explain' });
    store.look({ tab: 'answer' });
  };

  return (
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
            {prompt && !context && 'cannot be built'}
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
        disabled={!isReady}
        onClick={() => store.host.send({ kind: 'copyPrompt' })}
      >
        <Icon name="copy" /> <span class="when-roomy">Copy Prompt</span>
      </button>
      {turns.at(-1)?.status === 'streaming' ? (
        <button type="button" id="cancel" class="primary" onClick={() => store.host.send({ kind: 'cancel' })}>
          <Icon name="debugStop" /> Cancel
        </button>
      ) : (
        <button
          type="button"
          id="explain"
          class="primary"
          title={panel?.explainDisabled ?? `Send the prompt to ${panel?.model ?? 'a language model'}`}
          disabled={!isReady || panel?.explainDisabled !== undefined}
          onClick={explain}
        >
          <Icon name="sparkle" /> Explain
        </button>
      )}
    </footer>
  );
}
