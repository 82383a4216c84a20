import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted } from '../../src/analysis/wording';
import { reveal, type Scene } from '../scene';
import type { Store } from '../store';
import { IconButton } from '../widgets';

export function Search({ store, scene, onClose }: { store: Store; scene: Scene; onClose(): void }): JSX.Element {
  const { matches } = scene;
  const { search, selected } = store.state.view;
  const input = useRef<HTMLInputElement>(null);
  // A search box that is restored with its text must not take the focus from the editor.
  useLayoutEffect(() => (search ? undefined : input.current!.focus()), []);
  const position = matches.findIndex((item) => item.key === selected);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') onClose();
    if (event.key !== 'Enter' || !matches.length) return;
    const next = event.shiftKey ? Math.max(position, 0) - 1 : (position + 1) % matches.length;
    reveal(store, scene, matches.at(next)!);
  };
  return (
    <div class="search" role="search">
      <input
        id="search"
        ref={input}
        type="text"
        placeholder="Name or path, then Enter"
        aria-label="Search the graph"
        value={search}
        onInput={({ currentTarget }) => store.look({ search: currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      <span id="match-count" role="status">
        {search?.trim() &&
          (position < 0 ? counted(matches.length, 'match', 'matches') : `${position + 1} of ${matches.length}`)}
      </span>
      <IconButton icon="close" label="Close search (Escape)" onClick={onClose} />
    </div>
  );
}
