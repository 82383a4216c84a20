import type { JSX } from 'preact';
import { EDGE_KINDS } from '../../src/graph/model';
import type { PanelWalk } from '../../src/view/protocol';
import { EDGE_KIND_WORDS, isFiltered } from '../../src/view/words';
import type { Store } from '../store';
import { IconButton, Popover } from '../widgets';
import { Share } from './share';

export function TitleBar({ store }: { store: Store }): JSX.Element {
  const { host } = store;
  const { question, result, canGoBack, canGoForward } = store.state.panel ?? {};
  const { search } = store.state.view;
  return (
    <div class="title-bar">
      {!host.offline && (
        <>
          <IconButton
            id="back"
            icon="arrowLeft"
            label="Back"
            disabled={!canGoBack}
            onClick={() => host.send({ kind: 'back' })}
          />
          <IconButton
            id="forward"
            icon="arrowRight"
            label="Forward"
            disabled={!canGoForward}
            onClick={() => host.send({ kind: 'forward' })}
          />
        </>
      )}
      <h1 id="title" title={question?.title}>
        {question?.title ?? 'Blast Radius'}
      </h1>
      {host.choices.length > 1 && (
        <select
          id="origin"
          aria-label="Hot spot"
          onChange={({ currentTarget }) =>
            host.send({ kind: 'refocus', targets: host.choices[currentTarget.selectedIndex]!.targets })
          }
        >
          {host.choices.map(({ title }) => (
            <option>{title}</option>
          ))}
        </select>
      )}
      {question && result && (
        <>
          <IconButton
            id="show-search"
            icon="search"
            label="Search (/)"
            onClick={() => store.look({ search: search === undefined ? '' : undefined })}
          />
          {!host.offline && !result.verdict && <Filters store={store} walk={question.walk} />}
          <Share store={store} question={question} result={result} />
        </>
      )}
    </div>
  );
}

function Filters({ store, walk }: { store: Store; walk: PanelWalk }): JSX.Element {
  const kinds = walk.edgeKinds ?? EDGE_KINDS;
  const option = (name: string, label: string, checked: boolean, change: Partial<PanelWalk>): JSX.Element => (
    <label>
      <input type="checkbox" name={name} checked={checked} onChange={() => store.setWalk(change)} /> {label}
    </label>
  );
  return (
    <Popover id="filters" icon="filter" label="Filters" active={isFiltered(walk) || walk.possible}>
      {() => (
        <>
          <div class="menu-heading">Follow</div>
          {EDGE_KINDS.map((kind) =>
            option(kind, EDGE_KIND_WORDS[kind], kinds.includes(kind), {
              edgeKinds: EDGE_KINDS.filter((each) => kinds.includes(each) !== (each === kind)),
            }),
          )}
          <div class="menu-heading">Show</div>
          {option('tests', 'test code', walk.tests, { tests: !walk.tests })}
          {option('possible', 'possible edges (name only)', walk.possible, { possible: !walk.possible })}
        </>
      )}
    </Popover>
  );
}
