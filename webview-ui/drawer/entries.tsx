import type { JSX } from 'preact';
import { entriesHeading, pathCaveat } from '../../src/analysis/wording';
import { shortPath } from '../../src/view/labels';
import { entryKey } from '../../src/view/tree-items';
import { ENTRY_ICONS, Icon } from '../icons';
import { reveal } from '../scene';
import { LongList, PlaceLink, type PaneProps } from './parts';

/** The entry points that are reached. A click on one lights its path, unless the picture shows only dependencies. */
export function Entries({ store, scene }: PaneProps): JSX.Element {
  const { impact } = scene.result;
  return (
    <>
      <h2 class="section">{entriesHeading(impact)}</h2>
      <LongList entries={impact.entries}>
        {(entry) => {
          const item = scene.items.get(entryKey(entry));
          return (
            <>
              <Icon name={ENTRY_ICONS[entry.kind]} />{' '}
              {item ? (
                <button type="button" class="name" onClick={() => reveal(store, scene, item)}>
                  {entry.label}
                </button>
              ) : (
                <b>{entry.label}</b>
              )}
              <span class="muted">{pathCaveat(entry)}</span>{' '}
              <PlaceLink store={store} place={entry}>
                {shortPath(entry.file)}:{entry.line}
              </PlaceLink>
            </>
          );
        }}
      </LongList>
    </>
  );
}
