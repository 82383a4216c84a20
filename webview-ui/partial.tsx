import type { JSX } from 'preact';
import type { PartialAnswer, PartialUse } from '../src/analysis/impact/model';
import { shortPath } from '../src/view/labels';
import { partialGroups, partialNotice, partialTitle } from '../src/view/words';
import { LongList, PlaceLink } from './drawer/parts';
import type { Store } from './store';

/** What is known of a symbol while the index is being built. It is a list, so that it cannot pass for the picture. */
export function PartialLists({ store, answer }: { store: Store; answer: PartialAnswer }): JSX.Element {
  const row = ({ symbol, place }: PartialUse): JSX.Element => (
    <>
      <b>{symbol.label}</b>{' '}
      <PlaceLink store={store} place={place}>
        {shortPath(place.file)}:{place.line}
      </PlaceLink>
    </>
  );
  return (
    <>
      <header>
        <div class="title-bar">
          <h1 id="title">{partialTitle(answer)}</h1>
        </div>
        <p id="partial-note" class="notice" role="status">
          {partialNotice(answer)}
        </p>
      </header>
      <div id="partial" class="pane" role="main" tabIndex={0}>
        <p class="muted">{store.state.busy ?? 'Indexing'}</p>
        {partialGroups(answer).map(({ heading, count, uses }) => (
          <>
            <h2 class="section">
              {heading} <span class="muted">{count}</span>
            </h2>
            <LongList entries={uses}>{row}</LongList>
          </>
        ))}
      </div>
    </>
  );
}
