// The panel's page. store.ts holds the state and talks to the host (hosts/). scene.ts turns the state into a laid-out picture
// with the functions of src/view. header/, graph/ and drawer/ render the three parts of the page from those two.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Question, Result } from '../src/view/protocol';
import { Drawer } from './drawer/drawer';
import { Footer } from './footer';
import { Canvas } from './graph/canvas';
import { Legend } from './graph/legend';
import { Controls } from './header/controls';
import { OriginNotice } from './header/origin-notice';
import { Summary } from './header/summary';
import { TitleBar } from './header/title-bar';
import { Icon } from './icons';
import { PartialLists } from './partial';
import { useScene, type Room } from './scene';
import type { Store } from './store';

export function App({ store }: { store: Store }): JSX.Element {
  const [, setDrawn] = useState(store.state);
  store.onChange = () => setDrawn(store.state);
  const { panel, busy } = store.state;
  return (
    <>
      {busy !== undefined && <div class="progress" aria-hidden="true" />}
      {panel?.partial ? (
        <PartialLists store={store} answer={panel.partial} />
      ) : panel?.question && panel.result ? (
        <Answered store={store} question={panel.question} result={panel.result} />
      ) : (
        <Unanswered store={store} />
      )}
    </>
  );
}

function Unanswered({ store }: { store: Store }): JSX.Element {
  const { panel, busy } = store.state;
  const idle = panel && !panel.question ? 'Put the cursor on a symbol and run “Show Blast Radius”.' : 'Working…';
  return (
    <>
      <header>
        <TitleBar store={store} />
      </header>
      <main class="message">
        {panel?.problem && busy === undefined ? (
          <p id="problem" role="alert">
            <Icon name="warning" /> {panel.problem}
          </p>
        ) : (
          <p role="status">{busy ?? idle}</p>
        )}
      </main>
    </>
  );
}

function Answered({ store, question, result }: { store: Store; question: Question; result: Result }): JSX.Element {
  const main = useRef<HTMLElement>(null);
  const [room, setRoom] = useState<Room>();
  useLayoutEffect(() => {
    // The window's size goes with the room, because only a resized window gets a new plan. A notice that appears does not.
    const observer = new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = main.current!;
      if (width && height) setRoom({ width, height: height - LEGEND_HEIGHT, window: `${innerWidth}x${innerHeight}` });
    });
    observer.observe(main.current!);
    return () => observer.disconnect();
  }, []);

  return (
    <>
      <header>
        <TitleBar store={store} />
        <OriginNotice store={store} />
        <Summary store={store} result={result} />
        {!result.verdict && <Controls store={store} walk={question.walk} impact={result.impact} />}
      </header>
      <main ref={main}>{room && <Stage store={store} question={question} result={result} room={room} />}</main>
      {!store.host.offline && <Footer store={store} question={question} />}
    </>
  );
}

/** Must match graph.css. */
const LEGEND_HEIGHT = 32;

function Stage(props: { store: Store; question: Question; result: Result; room: Room }): JSX.Element {
  const { store, question, result, room } = props;
  const scene = useScene(store, question, result, room);
  return (
    <>
      <div class="stage">
        <Canvas store={store} scene={scene} />
        <Legend scene={scene} />
      </div>
      {store.state.view.tab && <Drawer store={store} scene={scene} />}
    </>
  );
}
