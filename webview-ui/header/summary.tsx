import type { JSX } from 'preact';
import type { ChangeReview } from '../../src/analysis/changes/model';
import { mainChanges, RISK_TONES, riskLabel } from '../../src/analysis/changes/wording';
import type { Impact } from '../../src/analysis/impact/model';
import { counted, MAY_BE_USED_UNSEEN, usagePhrase, usageSentence } from '../../src/analysis/wording';
import { leadingGap, uncheckedCount } from '../../src/prompts/caveats';
import { isReview } from '../../src/view/items';
import { shortPath } from '../../src/view/labels';
import type { Result } from '../../src/view/protocol';
import { namedTier, reachOf, summaryOf, VERDICT_WORDS } from '../../src/view/words';
import { PlaceLink, Prose } from '../drawer/parts';
import { Icon } from '../icons';
import type { Store } from '../store';
import type { Tab } from '../view-state';
import { classes } from '../widgets';

/** The answer in words. Each count opens its list. */
export function Summary({ store, result: { impact, verdict } }: { store: Store; result: Result }): JSX.Element {
  const words = summaryOf(impact);
  const { tier, open, direct, importers } = impact.radius;
  const part = (tab: Tab, count: number, text: string, icon?: JSX.Element, id = `show-${tab}`): JSX.Element => (
    <>
      {' · '}
      {count ? (
        <button
          type="button"
          id={id}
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
  const { entries, files } = reachOf(impact);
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
    <>
      <p id="summary">
        {isReview(impact) ? (
          <span class={`badge risk-${RISK_TONES[impact.risk]}`} title={impact.advice}>
            {riskLabel(impact)}
          </span>
        ) : (
          <>
            <span class={classes('badge', `tier-${tier}`, open && 'lower-bound')} title={namedTier(impact.radius)}>
              {words.tier}
            </span>
            <span title={usageSentence(impact.radius)}> · {usagePhrase(impact.radius)}</span>
          </>
        )}
        {entries && part('entries', 1, `reaches ${entries}`)}
        {' · '}
        <b
          title={`Other files that hold a dependent at any depth, tests aside. ${direct} use it directly; ${importers} reach it by imports alone.`}
        >
          {entries ? files : words.reach}
        </b>
        {part('tests', impact.testFiles.length, words.tests)}
        {gaps}
        {isReview(impact) &&
          part('changes', impact.changes.length + impact.unanalysed.length + impact.broken.length, changeCount(impact))}
        {isReview(impact) &&
          impact.unchecked.length > 0 &&
          part('changes', 1, uncheckedCount(impact), <Icon name="warning" />, 'show-unchecked')}
      </p>
      {open && <OpenNote store={store} impact={impact} />}
    </>
  );
}

/** An edit to a template or a setting changes no symbol, but must not be shown as "0 changes". */
function changeCount(review: ChangeReview): string {
  const { changes, unanalysed } = review;
  return !changes.length && unanalysed.length
    ? counted(unanalysed.length, 'changed file')
    : counted(mainChanges(review).length, 'change');
}

/** Why the radius is a lower bound, and where to look first. */
function OpenNote({ store, impact }: { store: Store; impact: Impact }): JSX.Element {
  const gap = leadingGap(impact);
  return (
    <p id="open-note" title={gap?.reason}>
      {MAY_BE_USED_UNSEEN}
      {gap && (
        <>
          {' Check first '}
          <PlaceLink store={store} place={{ file: gap.file, line: gap.line ?? 1 }}>
            {shortPath(gap.file) + (gap.line ? `:${gap.line}` : '')}
          </PlaceLink>
          : <Prose text={gap.reason} />
        </>
      )}
    </p>
  );
}
