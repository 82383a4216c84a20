// The commands of a VS Code extension.
import type { Framework } from '../../schema';

/** The editor's own commands that an extension may take over. The editor sends these itself. */
const OVERRIDABLE = [
  ...['type', 'replacePreviousChar', 'compositionType', 'compositionStart', 'compositionEnd'],
  ...['paste', 'cut', 'undo', 'redo'],
];

export const vscode: Framework = {
  name: 'vscode',
  channel: 'command',
  packages: ['vscode', '@types/vscode'],
  manifests: ['package.json'],
  syntax: 'plain',
  rules: [
    {
      call: 'vscode.commands.{registerCommand,registerTextEditorCommand}',
      handles: {
        key: 'arg0',
        handler: 'arg1',
        builtInKeys: OVERRIDABLE,
        entry: { kind: 'command', label: 'command {key}' },
      },
    },
    { call: 'vscode.commands.executeCommand', sends: { key: 'arg0', required: 'command' } },
  ],
};
