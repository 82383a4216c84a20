import type { JSX } from 'preact';
import type { Store } from '../store';

/** What edits have done to the origin: it is half typed, renamed or deleted. */
export function OriginNotice({ store }: { store: Store }): JSX.Element | null {
  const note = store.state.panel?.note;
  if (!note) return null;
  return (
    <p id="origin-note" class="notice" role="status" data-state={note.state}>
      {note.text}
      {note.state === 'waiting' && ' This is the last picture.'}
    </p>
  );
}
