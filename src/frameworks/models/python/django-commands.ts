// Django's management commands. A command has the name of its file.
import { wordsOf } from '../../../common/words';
import type { Framework } from '../../schema';
import { DJANGO_MANIFESTS } from '../manifests';

/** The commands of Django and its contributed applications, which a project may override. */
const BUILT_IN =
  wordsOf(`changepassword check clearsessions collectstatic compilemessages createcachetable createsuperuser dbshell
  diffsettings dumpdata findstatic flush inspectdb loaddata makemessages makemigrations migrate ogrinspect optimizemigration
  remove_stale_contenttypes runserver sendtestemail shell showmigrations sqlflush sqlmigrate sqlsequencereset
  squashmigrations startapp startproject test testserver`);

export const djangoCommands: Framework = {
  name: 'django-commands',
  channel: 'command',
  packages: ['django'],
  manifests: DJANGO_MANIFESTS,
  syntax: 'plain',
  rules: [
    {
      file: '**/management/commands/(*).py',
      except: '**/_*.py',
      exports: ['Command'],
      handles: {
        key: 'path',
        handler: 'self',
        members: [
          'handle',
          'handle_label',
          'handle_app_config',
          'add_arguments',
          'create_parser',
          'execute',
          '__init__',
        ],
        builtInKeys: BUILT_IN,
        entry: { kind: 'command', label: 'manage.py {key}' },
      },
    },
    { call: 'django.core.management.call_command', sends: { key: 'arg0|command_name=', required: 'command' } },
  ],
};
