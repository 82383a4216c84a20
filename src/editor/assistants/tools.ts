import * as vscode from 'vscode';
import { UserError } from '../../common/errors';
import { TOOLS, type Tool } from '../../tools/table';
import { signalOf } from '../lifetime';
import { NOTHING_IS_SENT, requireTrust } from '../trust';
import type { Root } from '../workspace/root';
import type { Roots } from '../workspace/roots';

/** The path from the root of the workspace folder that a model has named. */
function folderNamed(root: Root, folder: unknown): string | undefined {
  const named = root.workspaceFolders.find(({ name, uri }) => folder === name || folder === uri.fsPath);
  if (!named) throw new UserError(`Set "folder" to one of the workspace's folders: ${root.name}.`);
  return root.folders.pathOf(named.uri.fsPath);
}

/** `input` is the tool's own input, plus the `folder` parameter that package.json adds. */
export async function runTool(roots: Roots, tool: Tool, input: object, signal: AbortSignal): Promise<string> {
  requireTrust(NOTHING_IS_SENT);
  const { folder, ...own } = input as { folder?: unknown };
  const root = roots.require();
  root.rescan();
  const text = await tool.run(root.ask.bind(root), own, signal, folder ? folderNamed(root, folder) : undefined);
  const start = JSON.stringify(root.folder.name);
  return root.workspaceFolders.length > 1 ? `Paths are relative to the workspace folder ${start}.\n\n${text}` : text;
}

export function registerTools(roots: Roots): vscode.Disposable {
  return vscode.Disposable.from(
    ...TOOLS.map((tool) =>
      vscode.lm.registerTool<object>(tool.name, {
        // No confirmation of our own: every tool only reads.
        prepareInvocation: () => ({ invocationMessage: tool.title }),
        async invoke({ input }, token) {
          const text = await runTool(roots, tool, input, signalOf(token));
          return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
        },
      }),
    ),
  );
}
