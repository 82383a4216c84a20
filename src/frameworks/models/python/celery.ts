// Celery. A task is known by its function, and by its name, which is its dotted path unless one is given.
import type { Framework } from '../../schema';
import { PYTHON_MANIFESTS } from '../manifests';

const APP = 'celery.{Celery(),app.Celery(),app.base.Celery(),current_app}';
const TASK = `{celery{,.app}.shared_task,${APP}.task}`;
const JOB = { kind: 'job', label: 'task {key}' } as const;
const RECEIVER = { key: 'receiver', entry: { kind: 'event', label: 'signal {key}' } } as const;
const SIGNAL = `{celery.signals.*,${APP}.on_*}`;

export const celery: Framework = {
  name: 'celery',
  channel: 'queue',
  packages: ['celery'],
  manifests: PYTHON_MANIFESTS,
  syntax: 'plain',
  rules: [
    // Such an application names its tasks itself, so a name that is sent may be that of any.
    { subclass: 'celery{,.app.base}.Celery', when: { value: 'self.gen_task_name' }, sends: { key: 'unknown' } },
    { annotation: TASK, handles: { key: 'name=|qualifiedName', handler: 'self', entry: JOB } },
    // A project's own decorator applies Celery's by a call, to a function that is not known.
    { call: TASK, handles: { key: 'name=|unknown', handler: 'arg0|unknown' } },
    {
      subclass: 'celery{,.app.task}.Task',
      when: { value: 'self.name' },
      handles: { key: 'self.name', handler: 'self', members: ['run', '__call__'], entry: JOB },
    },
    { call: `${TASK}().{delay,delay_on_commit,apply_async,apply_async_on_commit,apply}`, sends: { key: 'receiver' } },
    { call: `${TASK}().{s,si,signature,subtask,map,starmap,chunks}`, sends: { key: 'receiver' } },
    { call: `${APP}.send_task`, sends: { key: 'arg0|name=', required: 'task' } },
    { call: `{celery,celery.canvas,${APP}}.{signature,subtask}`, sends: { key: 'arg0', required: 'task' } },
    { call: '?.send_task', sends: { key: 'arg0|name=' } },
    { call: 'celery.{Celery,app.Celery,app.base.Celery}', loads: 'include=' },
    { variable: 'CELERY_IMPORTS', loads: 'value' },
    { variable: 'CELERY_INCLUDE', loads: 'value' },
    // An entry of the beat schedule.
    { record: ['task', 'schedule'], sends: { key: 'item.task', required: 'task' } },
    { annotation: `${SIGNAL}.connect`, channel: 'event', handles: { ...RECEIVER, handler: 'self' } },
    { call: `${SIGNAL}.connect`, channel: 'event', handles: { ...RECEIVER, handler: 'arg0' } },
  ],
};
