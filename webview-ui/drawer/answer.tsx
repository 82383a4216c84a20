import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { filesOf } from '../../src/view/locations';
import type { Turn } from '../../src/view/protocol';
import { Icon } from '../icons';
import { IconButton } from '../widgets';
import { Markdown } from './markdown';
import type { PaneProps } from './parts';

/** Within this many pixels of the end, the pane follows the text as it arrives. */
const NEAR_END = 40;

export function Answer({ store, scene }: PaneProps): JSX.Element {
  const { turns, panel } = store.state;
  const files = useMemo(() => filesOf(scene.result.impact), [scene.result]);
  const root = useRef<HTMLDivElement>(null);
  const pane = root.current?.parentElement;
  const wasAtEnd = pane && pane.scrollHeight - pane.scrollTop - pane.clientHeight < NEAR_END;
  useLayoutEffect(() => (wasAtEnd ? pane.scrollTo(0, pane.scrollHeight) : undefined), [turns]);

  const isStreaming = turns.at(-1)?.status === 'streaming';
  const ask = (event: Event): void => {
    event.preventDefault();
    const input = root.current!.querySelector('input')!;
    if (isStreaming || !input.value.trim()) return;
    store.host.send({ kind: 'followUp', question: input.value.trim() });
    input.value = '';
  };
  return (
    <div id="answer" ref={root} data-status={turns.at(-1)?.status}>
      {!turns.length && <p class="muted">Explain sends the prompt to a language model, and its answer appears here.</p>}
      {turns.map((turn) => (
        <div class="turn">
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
        </div>
      ))}
      {turns[0]?.text && panel?.explainDisabled === undefined && (
        <div class="follow-up">
          <input
            id="follow-up"
            type="text"
            placeholder="Ask a follow-up question"
            aria-label="Follow-up question"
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
