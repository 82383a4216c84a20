import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { filesOf } from '../../src/view/locations';
import type { Turn } from '../../src/view/protocol';
import { Icon } from '../icons';
import { classes, IconButton } from '../widgets';
import { Markdown } from './markdown';
import type { PaneProps } from './parts';

/** Within this many pixels of the end, the pane follows the text as it arrives. */
const NEAR_END = 40;

export function Answer({ store, scene }: PaneProps): JSX.Element {
  const { turns, panel, view } = store.state;
  const files = useMemo(() => filesOf(scene.result.impact), [scene.result]);
  const root = useRef<HTMLDivElement>(null);
  const pane = root.current?.parentElement;
  const wasAtEnd = pane && pane.scrollHeight - pane.scrollTop - pane.clientHeight < NEAR_END;
  useLayoutEffect(() => (wasAtEnd ? pane.scrollTo(0, pane.scrollHeight) : undefined), [turns]);
  // Earlier answers stay above, so the pane goes to the newest turn when it opens and when a request starts.
  const isStreaming = turns.at(-1)?.status === 'streaming';
  const showNewest = (): void => {
    const newest = [...root.current!.querySelectorAll('.turn')].at(-1);
    const scroller = root.current!.parentElement!;
    if (newest) scroller.scrollTop += newest.getBoundingClientRect().top - scroller.getBoundingClientRect().top - 6;
  };
  useLayoutEffect(showNewest, [turns.length, view.key]);
  useLayoutEffect(() => (isStreaming ? showNewest() : undefined), [isStreaming]);

  const ask = (event: Event): void => {
    event.preventDefault();
    const question = store.state.view.draft?.trim();
    if (isStreaming || !question) return;
    store.host.send({ kind: 'followUp', question });
    store.look({ draft: undefined });
  };
  return (
    <div id="answer" ref={root} data-status={turns.at(-1)?.status}>
      {!turns.length && <p class="muted">Explain sends the prompt to a language model, and its answer appears here.</p>}
      {turns.map((turn) => (
        <div class={classes('turn', turn.question === undefined && 'opening')}>
          {turn.question && <p class="question">{turn.question}</p>}
          <Markdown store={store} text={turn.text} files={files} />
          <div class="turn-status">
            <span role="status" class={turn.status === 'failed' ? 'problem' : 'muted'}>
              {turn.status === 'failed' && <Icon name="warning" />} {statusOf(turn)}
            </span>
            {turn.text && turn.status !== 'streaming' && (
              <IconButton
                icon="copy"
                label="Copy the answer"
                onClick={() => store.host.send({ kind: 'copy', what: 'answer', text: turn.text })}
              />
            )}
          </div>
          {turn.remedy && turn === turns.at(-1) && (
            <button type="button" id="remedy" class="primary" onClick={() => store.host.send({ kind: 'remedy' })}>
              {turn.remedy}
            </button>
          )}
        </div>
      ))}
      {turns.some(({ text }) => text) && panel?.explainDisabled === undefined && (
        <div class="follow-up">
          <input
            id="follow-up"
            type="text"
            placeholder="Ask a follow-up question"
            aria-label="Follow-up question"
            value={view.draft ?? ''}
            onInput={({ currentTarget }) => store.look({ draft: currentTarget.value })}
            onKeyDown={(event) => event.key === 'Enter' && !event.isComposing && ask(event)}
          />
          <button type="button" class="tool" title="Send" aria-label="Send" disabled={isStreaming} onClick={ask}>
            <Icon name="send" />
          </button>
        </div>
      )}
    </div>
  );
}

function statusOf({ status, text, model, problem }: Turn): string {
  const incomplete = text ? ' The answer is incomplete.' : '';
  switch (status) {
    case 'streaming':
      return `${model ?? 'The model'} is answering…`;
    case 'done':
      return `Written by ${model ?? 'a language model'}, which can be wrong.`;
    case 'cancelled':
      return `Cancelled.${incomplete}`;
    case 'failed':
      return (problem ?? 'The request failed.') + incomplete;
  }
}
