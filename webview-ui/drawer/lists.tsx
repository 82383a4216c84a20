import type { JSX } from 'preact';
import {
  furtherReasons,
  kindInWords,
  mainChanges,
  ownedFiles,
  OWNERS_HEADING,
} from '../../src/analysis/changes/wording';
import { groupBy } from '../../src/common/collections';
import type { Widening } from '../../src/analysis/impact/model';
import { capitalized, counted, countedAtLeast, MORE_TESTS, shortTier, WIDENED } from '../../src/analysis/wording';
import { uncheckedCount, untestedCount } from '../../src/prompts/caveats';
import { isReview } from '../../src/view/items';
import type { Item } from '../../src/view/picture';
import type { Place } from '../../src/graph/model';
import { CHANGE_ICONS, Icon } from '../icons';
import { reveal, type Scene } from '../scene';
import type { Store } from '../store';
import { LongList, PlaceLink, Prose, Sites, type PaneProps } from './parts';

/** How many reasons for widening are shown at first. More would push the test files out of sight. */
const FIRST_WIDENINGS = 3;

function itemFor({ items }: Scene, id: string | undefined): Item | undefined {
  return [...items.values()].find((item) => item.symbol.id === id);
}

/** Each reason after its place, if it has one. */
function Reasons({
  store,
  reasons,
  first,
}: {
  store: Store;
  reasons: readonly Widening[];
  first?: number;
}): JSX.Element {
  return (
    <LongList entries={reasons} first={first}>
      {({ file, line, reason }) => (
        <>
          {file && (
            <PlaceLink store={store} place={{ file, line: line ?? 1 }}>
              {line ? `${file}:${line}` : file}
            </PlaceLink>
          )}{' '}
          <span class="muted">
            <Prose text={reason} />
          </span>
        </>
      )}
    </LongList>
  );
}

export function Tests({ store, scene }: PaneProps): JSX.Element {
  const { testFiles, widened, moreTests } = scene.result.impact;
  return (
    <>
      {widened.length > 0 && (
        <>
          <h2 class="section">{WIDENED}</h2>
          <Reasons store={store} reasons={widened} first={FIRST_WIDENINGS} />
        </>
      )}
      <h2 class="section">{capitalized(countedAtLeast(!!moreTests, testFiles.length, 'test file'))} to run</h2>
      {moreTests && <p>{MORE_TESTS} Find Tests lists them all.</p>}
      <LongList entries={testFiles}>
        {(file) => (
          <>
            <Icon name="beaker" />{' '}
            <PlaceLink store={store} place={{ file, line: 1 }}>
              {file}
            </PlaceLink>
          </>
        )}
      </LongList>
    </>
  );
}

export function Gaps({ store, scene }: PaneProps): JSX.Element {
  const { impact, confirmed } = scene.result;
  const isConfirmed = ({ file, line, column }: Place): boolean =>
    confirmed?.some((place) => place.file === file && place.line === line && (place.column ?? column) === column) ??
    false;
  const note = (place: Place): JSX.Element | false =>
    isConfirmed(place) && (
      <span class="confirmed">
        <Icon name="pass" /> confirmed
      </span>
    );
  return (
    <>
      <p class="muted">{impact.gaps.length ? 'The answer may be incomplete at these places.' : 'No gaps.'}</p>
      {!store.host.offline && impact.gaps.some((gap) => gap.possible) && (
        <p>
          <button
            type="button"
            id="confirm"
            class="secondary"
            onClick={() => store.host.send({ kind: 'confirmPossible' })}
          >
            Confirm with Language Server
          </button>
          {confirmed && ` ${confirmed.length} confirmed`}
        </p>
      )}
      <LongList entries={[...groupBy(impact.gaps, (gap) => gap.summary)]}>
        {([summary, gaps]) => {
          const places = gaps.flatMap(({ file, line, column }) => (line ? [{ file, line, column }] : []));
          places.sort((a, b) => Number(isConfirmed(b)) - Number(isConfirmed(a)));
          return (
            <>
              <h2 class="section">
                <Icon name="warning" /> <Prose text={summary} />
              </h2>
              <Sites store={store} scene={scene} places={places} note={note} />
              <Reasons store={store} reasons={gaps.filter((gap) => !gap.line)} />
            </>
          );
        }}
      </LongList>
    </>
  );
}

export function Changes({ store, scene }: PaneProps): JSX.Element {
  const { impact } = scene.result;
  if (!isReview(impact)) return <p class="muted">This question is not about a change.</p>;
  const { advice, broken, unchecked, untested, unanalysed, owners, ownersProblem } = impact;
  const changes = mainChanges(impact);
  return (
    <>
      <p>{advice}</p>
      {broken.length > 0 && <h2 class="section">{counted(broken.length, 'broken use')}</h2>}
      <Sites
        store={store}
        scene={scene}
        places={broken}
        note={({ reason }) => (
          <span class="muted">
            <Prose text={reason} />
          </span>
        )}
      />
      {unchecked.length > 0 && <h2 class="section">{uncheckedCount(impact)}</h2>}
      <Reasons store={store} reasons={unchecked} />
      <h2 class="section">{counted(changes.length, 'change')}</h2>
      <LongList entries={changes}>
        {(change) => (
          <>
            <Icon name={CHANGE_ICONS[change.change]} />{' '}
            <PlaceLink store={store} place={change}>
              {change.id.slice(change.file.length + 1) || change.file}
            </PlaceLink>{' '}
            <span class="muted">
              {[kindInWords(change), ...furtherReasons(change), shortTier(change.radius)].join(' · ')}
            </span>
            {change.before && <code class="site-line">− {change.before}</code>}
            {change.after && <code class="site-line">+ {change.after}</code>}
          </>
        )}
      </LongList>
      {untested.length > 0 && <h2 class="section">{untestedCount(impact)}</h2>}
      <LongList entries={untested}>
        {(symbol) => (
          <PlaceLink store={store} place={symbol}>
            {symbol.label}
          </PlaceLink>
        )}
      </LongList>
      {unanalysed.length > 0 && <h2 class="section">{counted(unanalysed.length, 'changed file')} not analysed</h2>}
      <LongList entries={unanalysed}>
        {({ file, reason }) => (
          <>
            {file} <span class="muted">{reason}</span>
          </>
        )}
      </LongList>
      {(owners.length > 0 || ownersProblem) && <h2 class="section">{OWNERS_HEADING}</h2>}
      <LongList entries={owners}>
        {(each) => (
          <>
            {each.owner} <span class="muted">{ownedFiles(each)}</span>
          </>
        )}
      </LongList>
      {ownersProblem && <Reasons store={store} reasons={[ownersProblem]} />}
    </>
  );
}

export function Steps({ store, scene }: PaneProps): JSX.Element {
  const { steps = [], isOfValue } = scene.result.verdict ?? {};
  return (
    <ol id="steps" class="steps">
      {steps.map((step) => {
        const item = itemFor(scene, step.id);
        return (
          <li>
            {item ? (
              <button type="button" class="name" onClick={() => reveal(store, scene, item)}>
                {step.label}
              </button>
            ) : (
              <b>{step.label}</b>
            )}
            <span class="muted">
              {isOfValue ? ': the value ' : ' '}
              <Prose text={step.how} />
            </span>
            <Sites store={store} scene={scene} places={[step]} />
          </li>
        );
      })}
    </ol>
  );
}
