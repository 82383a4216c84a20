import type { JSX } from 'preact';
import { counted, TIER_NAMES } from '../../src/impact/wording';
import { isReview } from '../../src/view/items';
import type { Result, Verdict } from '../../src/view/protocol';
import { summaryOf } from '../../src/view/words';
import { Icon } from '../icons';
import type { Store } from '../store';
import type { Tab } from '../view-state';

const VERDICT_WORDS: Record<Verdict['verdict'], string> = {
  FOUND: 'Found',
  NO_PATH: 'No path',
  NO_FLOW: 'No flow',
  UNKNOWN: 'Unknown',
};

/** The answer in words. Each count opens its list. */
export function Summary({ store, result: { impact, verdict } }: { store: Store; result: Result }): JSX.Element {
  const words = summaryOf(impact);
  const { tier, direct, importers } = impact.radius;
  const part = (tab: Tab, count: number, text: string, icon?: JSX.Element): JSX.Element => (
    <>
      {' · '}
      {count ? (
        <button
          type="button"
          id={`show-${tab}`}
          class="link"
          onClick={() => store.look({ tab: store.state.view.tab === tab ? undefined : tab })}
        >
          {icon}
          {text}
        </button>
      ) : (
        <span class="muted">{text}</span>
      )}
    </>
  );
  const gaps = part('gaps', impact.gaps.length, words.gaps, <Icon name="warning" />);

  if (verdict) {
    return (
      <p id="summary">
        <span class={`badge verdict-${verdict.verdict}`}>{VERDICT_WORDS[verdict.verdict]}</span> {verdict.summary}
        {verdict.steps.length > 0 && part('steps', verdict.steps.length, 'Show steps')}
        {impact.gaps.length > 0 && gaps}
      </p>
    );
  }
  return (
    <p id="summary">
      <span class={`badge tier-${tier}`} title={`${words.tier}: ${TIER_NAMES[tier]}`}>
        {words.tier}
      </span>
      {' · '}
      <b
        title={`Other files that hold a dependent at any depth, tests aside. ${direct} use it directly; ${importers} reach it by imports alone.`}
      >
        {words.reach}
      </b>
      {part('tests', impact.testFiles.length, words.tests)}
      {gaps}
      {isReview(impact) &&
        (impact.broken.length
          ? part('changes', 1, counted(impact.broken.length, 'broken use'), <Icon name="error" />)
          : part(
              'changes',
              impact.changes.length + impact.unanalysed.length,
              counted(impact.changes.length, 'change'),
            ))}
    </p>
  );
}
