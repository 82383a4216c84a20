// Node's `EventEmitter`, and eventemitter3. The emitter is the scope. Libraries emit on these too, so a listener is no
// entry point and stays exposed.
import type { Framework } from '../../schema';

const EMITTER = '{events,node:events,eventemitter3}{,.EventEmitter,.default}()';
const LISTENS = ['on', 'once', 'addListener', 'prependListener', 'prependOnceListener'];

export const eventEmitter: Framework = {
  name: 'event-emitter',
  channel: 'event',
  // Code that uses an emitter seldom imports its class.
  packages: [],
  manifests: ['package.json'],
  syntax: 'plain',
  chains: LISTENS,
  rules: [
    { call: `${EMITTER}.{${LISTENS.join()}}`, handles: { key: 'arg0', scope: 'receiver', handler: 'arg1' } },
    { call: `${EMITTER}.emit`, sends: { key: 'arg0', scope: 'receiver' } },
  ],
};
