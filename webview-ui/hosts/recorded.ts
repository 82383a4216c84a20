import type { ToHost, ToPage } from '../../src/view/protocol';
import { lineKey, unpack, type Recording } from '../../src/view/recording';
import type { Host } from './host';

/** The host of an exported page. */
export function recordedHost({ origins, pool, lines, walk: firstWalk }: Recording): Host {
  let listener: (message: ToPage) => void;
  let origin = origins[0]!;
  let walk = firstWalk;

  const answer = (): void => {
    const answers = origin.answers[walk.direction];
    const impact = unpack(answers[Math.min(walk.depth, answers.length) - 1]!, pool);
    const pack = { budget: 0, pinned: [], excluded: [] };
    const question = { key: origin.targets.join('\n'), title: origin.title, walk, pack };
    listener({ kind: 'state', state: { question, result: { impact }, canGoBack: false, canGoForward: false } });
  };

  const receive = (message: ToHost): void => {
    switch (message.kind) {
      case 'ready':
        return answer();
      case 'setWalk':
        walk = { ...walk, ...message.walk };
        return answer();
      case 'refocus':
        origin = origins.find(({ targets }) => targets.join('\n') === message.targets.join('\n')) ?? origin;
        return answer();
      case 'lines': {
        const texts = message.places.map((place) => lines[lineKey(place)] ?? '');
        return listener({ kind: 'lines', requestId: message.requestId, lines: texts });
      }
      case 'copy':
        // A browser may deny a local file access to the clipboard.
        return void Promise.resolve()
          .then(() => navigator.clipboard.writeText(message.text))
          .catch(() => download('blast-radius.mmd', `data:text/plain,${encodeURIComponent(message.text)}`));
      case 'saveImage':
        return message.format === 'png'
          ? download('blast-radius.png', `data:image/png;base64,${message.data}`)
          : download('blast-radius.svg', `data:image/svg+xml,${encodeURIComponent(message.data)}`);
    }
  };

  return {
    offline: true,
    choices: origins,
    send: (message) => queueMicrotask(() => receive(message)),
    listen: (each) => (listener = each),
    load: () => undefined,
    save: () => undefined,
  };
}

function download(name: string, href: string): void {
  Object.assign(document.createElement('a'), { download: name, href }).click();
}
