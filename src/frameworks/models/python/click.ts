// Click and Typer. A command's group is its scope, and a group may itself be a command of another.
import type { Framework } from '../../schema';
import { PYTHON_MANIFESTS } from '../manifests';

const CLICK = '{click,rich_click,asyncclick}';
/** What `click.group` makes of a function, at any depth, or an instance of the class. */
const GROUP = `${CLICK}.{group(),*.group(),Group(),core.Group()}`;
const TYPER = 'typer.{Typer,main.Typer}()';
const COMMAND = {
  key: 'arg0|name=|dashedName',
  handler: 'self',
  entry: { kind: 'command', label: 'command {path}' },
} as const;

export const click: Framework = {
  name: 'click',
  channel: 'command',
  packages: ['click', 'rich_click', 'asyncclick', 'typer', 'flask'],
  manifests: PYTHON_MANIFESTS,
  syntax: 'plain',
  rules: [
    { annotation: `${CLICK}.{command,group}`, handles: COMMAND },
    { annotation: `{${GROUP},${TYPER}}.{command,group}`, handles: { ...COMMAND, scope: 'receiver' } },
    {
      annotation: 'flask.{Flask,Blueprint}().cli.command',
      handles: { ...COMMAND, entry: { kind: 'command', label: 'flask {key}' } },
    },
    {
      call: `${GROUP}.add_command`,
      handles: { ...COMMAND, key: 'arg1|name=', scope: 'receiver', handler: 'arg0|cmd=' },
    },
    { annotation: `${TYPER}.callback`, handles: { scope: 'receiver', handler: 'self', entry: COMMAND.entry } },
    { call: `${TYPER}.add_typer`, handles: { key: 'name=', scope: 'receiver', handler: 'arg0' } },
    { call: 'typer.run', handles: { handler: 'arg0', entry: { kind: 'command', label: 'command {handler}' } } },
    { call: '{click,typer}.testing.CliRunner().invoke', sends: { key: 'arg0|cli=|app=', words: 'arg1|args=' } },
    { annotation: `${CLICK}.{option,argument,*_option,pass_context,pass_obj}`, explains: true },
  ],
};
