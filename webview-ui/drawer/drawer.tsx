import type { JSX } from 'preact';
import { isReview } from '../../src/view/items';
import type { Scene } from '../scene';
import type { Store } from '../store';
import type { Tab } from '../view-state';
import { IconButton } from '../widgets';
import { Answer } from './answer';
import { Details } from './details';
import { Entries } from './entries';
import { Changes, Gaps, Steps, Tests } from './lists';
import type { PaneProps } from './parts';
import { PromptPreview } from './prompt';

const PANES: Record<Tab, [label: string, Pane: (props: PaneProps) => JSX.Element]> = {
  details: ['Details', Details],
  steps: ['Steps', Steps],
  changes: ['Changes', Changes],
  entries: ['Entry points', Entries],
  tests: ['Tests', Tests],
  gaps: ['Gaps', Gaps],
  prompt: ['Prompt', PromptPreview],
  answer: ['Answer', Answer],
};

export function Drawer({ store, scene }: { store: Store; scene: Scene }): JSX.Element {
  const { impact, verdict } = scene.result;
  const current = store.state.view.tab!;
  const offered: Record<Tab, boolean> = {
    details: true,
    steps: verdict !== undefined && verdict.steps.length > 0,
    changes: isReview(impact),
    entries: !verdict && impact.entries.length > 0,
    tests: !verdict && impact.testFiles.length > 0,
    gaps: impact.gaps.length > 0,
    prompt: !store.host.offline,
    answer: store.state.turns.length > 0,
  };
  const tabs = (Object.keys(PANES) as Tab[]).filter((tab) => offered[tab] || tab === current);
  const [, Pane] = PANES[current];

  const close = (): void => {
    store.look({ tab: undefined });
    document.querySelector<SVGElement>('.row[tabindex="0"]')?.focus({ preventScroll: true });
  };
  const onTabKey = ({ key }: KeyboardEvent): void => {
    if (key !== 'ArrowLeft' && key !== 'ArrowRight') return;
    const tab = tabs.at((tabs.indexOf(current) + (key === 'ArrowLeft' ? -1 : 1)) % tabs.length)!;
    store.look({ tab });
    document.getElementById(`tab-${tab}`)!.focus();
  };
  return (
    <section
      class={`drawer drawer-${current}`}
      aria-label="About the answer"
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      <div class="drawer-bar">
        <div class="tabs" role="tablist" onKeyDown={onTabKey}>
          {tabs.map((tab) => (
            <button
              type="button"
              key={tab}
              id={`tab-${tab}`}
              role="tab"
              aria-selected={tab === current}
              tabindex={tab === current ? 0 : -1}
              onClick={() => store.look({ tab })}
            >
              {PANES[tab][0]}
            </button>
          ))}
        </div>
        <IconButton id="close-drawer" icon="close" label="Close (Escape)" onClick={close} />
      </div>
      <div class="pane" key={current} role="tabpanel" aria-labelledby={`tab-${current}`} tabindex={0}>
        <Pane store={store} scene={scene} />
      </div>
    </section>
  );
}
