// Django's signals. A signal is known by its variable, and a receiver's `sender` is its scope.
import type { Framework } from '../../schema';
import { DJANGO_MANIFESTS } from '../manifests';

const OWN = 'django.{dispatch,dispatch.dispatcher}.Signal()';
/** The signals of Django, and of the applications that are installed with it. */
const BUILT_IN = '{*.signals.*,django.contrib.auth.user_*}';
const SIGNAL = `{${OWN},${BUILT_IN}}`;
const ENTRY = { kind: 'event', label: 'signal {key}[ from {scope}]' } as const;
const modelSignals = (verb: string): string[] =>
  ['pre', 'post'].map((when) => `django.db.models.signals.${when}_${verb}`);
/** A model, or a manager or query set that is made from one. */
const MODEL = 'django.{db.models,contrib.*.models}.*';

export const djangoSignals: Framework = {
  name: 'django-signals',
  channel: 'event',
  packages: ['django'],
  manifests: DJANGO_MANIFESTS,
  syntax: 'plain',
  rules: [
    {
      annotation: 'django.{dispatch,dispatch.dispatcher}.receiver',
      handles: { key: 'arg0|signal=', scope: 'sender=', handler: 'self', entry: ENTRY },
    },
    {
      call: `${SIGNAL}.connect`,
      unless: { value: 'receiver', is: '{celery,flask}.*' },
      handles: { key: 'receiver', scope: 'arg1|sender=', handler: 'arg0|receiver=', entry: ENTRY },
    },
    { call: `${SIGNAL}.{,a}send{,_robust}`, sends: { key: 'receiver', scope: 'arg0|sender=' } },
    { call: '?.{,a}send{,_robust}', when: { value: 'sender=' }, sends: { key: 'receiver', scope: 'sender=' } },
    {
      call: `${MODEL}.{,a}{save,create,get_or_create,update_or_create}`,
      sends: { outsideKeys: modelSignals('save'), scope: 'receiver' },
    },
    { call: `${MODEL}.{,a}delete`, sends: { outsideKeys: modelSignals('delete'), scope: 'receiver' } },
  ],
};
