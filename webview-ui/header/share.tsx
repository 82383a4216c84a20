import type { JSX } from 'preact';
import { foldedDiagram } from '../../src/view/formats/folded';
import { toMermaid, withinMermaidLimits } from '../../src/view/formats/mermaid';
import { itemsOf } from '../../src/view/items';
import type { Question, Result } from '../../src/view/protocol';
import { remarkOn, summaryOf, VERDICT_WORDS } from '../../src/view/words';
import { asPng, asSvg } from '../graph/image';
import { Poster, type PosterProps } from '../graph/poster';
import { pictureOf } from '../scene';
import type { Store } from '../store';
import { Popover } from '../widgets';

interface Props {
  store: Store;
  question: Question;
  result: Result;
}

/** The picture as it is folded now, with its heading. */
function posterOf({ store, question, result: { impact, verdict } }: Props): PosterProps {
  const { view } = store.state;
  const { plan } = view.planned!;
  const picture = pictureOf(itemsOf(impact), plan, view, question.walk);
  const summary = verdict
    ? `${VERDICT_WORDS[verdict.verdict]}: ${verdict.summary}`
    : Object.values(summaryOf(impact)).join(' · ');
  const remark = verdict ? undefined : remarkOn(impact, picture, question.walk);
  return { title: question.title, summary, impact, picture, plan, dragged: view.dragged, remark };
}

export function Share(props: Props): JSX.Element {
  const { host } = props.store;
  const poster = (): JSX.Element => <Poster {...posterOf(props)} />;
  const mermaid = (): string => {
    const { picture, summary } = posterOf(props);
    return toMermaid(withinMermaidLimits((most) => foldedDiagram(picture, summary, most)));
  };
  const actions: [id: string, label: string, run: () => unknown][] = [
    ['save-svg', 'Save as SVG', () => host.send({ kind: 'saveImage', format: 'svg', data: asSvg(poster()).text })],
    [
      'save-png',
      'Save as PNG',
      async () => host.send({ kind: 'saveImage', format: 'png', data: await asPng(poster()) }),
    ],
    ['copy-mermaid', 'Copy as Mermaid', () => host.send({ kind: 'copy', what: 'mermaid', text: mermaid() })],
  ];
  return (
    <Popover id="share" icon="share" label="Share">
      {(close) =>
        actions.map(([id, label, run]) => (
          <button
            type="button"
            id={id}
            onClick={() => {
              close();
              run();
            }}
          >
            {label}
          </button>
        ))
      }
    </Popover>
  );
}
