import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { shortPath } from '../../src/view/labels';
import type { Place } from '../../src/graph/model';
import { formatNumber } from '../../src/view/words';
import type { Scene } from '../scene';
import type { Store } from '../store';

export interface PaneProps {
  store: Store;
  scene: Scene;
}

/** One of the engine's sentences, which put names in backticks. */
export function Prose({ text }: { text: string }): JSX.Element {
  return <>{text.split('`').map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}

/** Opens a place in the editor. In an exported page it is only text. */
export function PlaceLink(props: { store: Store; place: Place; children?: ComponentChildren }): JSX.Element {
  const { store, place, children = `${place.file}:${place.line}` } = props;
  const title = `${place.file}:${place.line}`;
  if (store.host.offline)
    return (
      <span class="place" title={title}>
        {children}
      </span>
    );
  const open = (event: Event): void => {
    event.preventDefault();
    store.open(place);
  };
  return (
    <a class="place" href="#" title={title} onClick={open}>
      {children}
    </a>
  );
}

function useFirst<T>(entries: readonly T[], count: number): [shown: T[], more: JSX.Element | false] {
  const [limit, setLimit] = useState(count);
  const more = entries.length > limit && (
    <li>
      <button type="button" class="link" onClick={() => setLimit(limit + 200)}>
        {formatNumber(entries.length - limit)} more…
      </button>
    </li>
  );
  return [entries.slice(0, limit), more];
}

/** A list that shows its first entries, and the rest on request. */
export function LongList<T>({
  entries,
  first = 50,
  children,
}: {
  entries: readonly T[];
  first?: number;
  children(entry: T): ComponentChildren;
}): JSX.Element {
  const [shown, more] = useFirst(entries, first);
  return (
    <ul class="entries">
      {shown.map((entry) => (
        <li>{children(entry)}</li>
      ))}
      {more}
    </ul>
  );
}

interface SitesProps<T> extends PaneProps {
  places: readonly T[];
  note?(place: T): ComponentChildren;
}

/** Places with the text of their lines, which is fetched again after every edit. */
export function Sites<T extends Place>({ store, scene, places, note }: SitesProps<T>): JSX.Element {
  const [shown, more] = useFirst(places, 8);
  const request = shown.map(({ file, line }) => `${file}:${line}`).join('\n');
  const [fetched, setFetched] = useState<{ request: string; lines: string[] }>();
  useEffect(() => {
    let isWanted = true;
    void store.lines(shown).then((lines) => isWanted && setFetched({ request, lines }));
    return () => void (isWanted = false);
  }, [request, scene.result]);
  return (
    <ul class="sites">
      {shown.map((place, index) => (
        <li>
          <PlaceLink store={store} place={place}>
            {shortPath(place.file)}:{place.line}
          </PlaceLink>
          {note?.(place)}
          <code class="site-line">
            {fetched?.request === request ? fetched.lines[index]?.trim().slice(0, 300) : ' '}
          </code>
        </li>
      ))}
      {more}
    </ul>
  );
}
