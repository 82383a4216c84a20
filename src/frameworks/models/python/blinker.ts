// Blinker's signals, which Flask's are too. A named signal is known by its name, and any other by its variable.
import type { Framework } from '../../schema';
import { PYTHON_MANIFESTS } from '../manifests';

const NAMED = '{blinker,blinker{,.base}.Namespace(),flask.signals.Namespace()}.signal';
const OF_FLASK = 'flask{,.signals}.{request,appcontext,template,before_render,message,got_request}_*';
const SIGNAL = `{blinker{,.base}.{,Named}Signal(),${NAMED}(),${OF_FLASK}}`;
const RECEIVER = { key: 'receiver', entry: { kind: 'event', label: 'signal {key}[ from {scope}]' } } as const;

export const blinker: Framework = {
  name: 'blinker',
  channel: 'event',
  packages: ['blinker', 'flask'],
  manifests: PYTHON_MANIFESTS,
  syntax: 'plain',
  rules: [
    { call: NAMED, standsFor: 'arg0|name=' },
    { annotation: `${SIGNAL}.connect`, handles: { ...RECEIVER, handler: 'self' } },
    { annotation: `${SIGNAL}.connect_via`, handles: { ...RECEIVER, scope: 'arg0|sender=', handler: 'self' } },
    {
      call: `${SIGNAL}.{connect,connected_to}`,
      handles: { ...RECEIVER, scope: 'arg1|sender=', handler: 'arg0|receiver=' },
    },
    { call: `${SIGNAL}.{send,send_async}`, sends: { key: 'receiver', scope: 'arg0' } },
  ],
};
