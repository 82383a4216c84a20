import type { SavedState, ToHost, ToPage } from '../../src/view/protocol';
import { StateReceiver } from '../../src/view/state-patches';
import type { Host } from './host';

declare function acquireVsCodeApi(): {
  postMessage(message: ToHost): void;
  getState(): SavedState | undefined;
  setState(state: SavedState): void;
};

export function editorHost(): Host {
  const api = acquireVsCodeApi();
  const states = new StateReceiver();
  const receive = (message: ToPage, listener: (message: ToPage) => void): void => {
    if (message.kind !== 'state') return listener(message);
    const state = states.stateOf(message);
    if (state) listener({ kind: 'state', state });
    else api.postMessage({ kind: 'ready' });
  };
  return {
    offline: false,
    choices: [],
    send: (message) => api.postMessage(message),
    listen: (listener) => addEventListener('message', (event: MessageEvent<ToPage>) => receive(event.data, listener)),
    load: () => api.getState(),
    save: (state) => api.setState(state),
  };
}
