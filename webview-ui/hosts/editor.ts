import type { SavedState, ToHost, ToPage } from '../../src/view/protocol';
import type { Host } from './host';

declare function acquireVsCodeApi(): {
  postMessage(message: ToHost): void;
  getState(): SavedState | undefined;
  setState(state: SavedState): void;
};

export function editorHost(): Host {
  const api = acquireVsCodeApi();
  return {
    offline: false,
    choices: [],
    send: (message) => api.postMessage(message),
    listen: (listener) => addEventListener('message', (event: MessageEvent<ToPage>) => listener(event.data)),
    load: () => api.getState(),
    save: (state) => api.setState(state),
  };
}
