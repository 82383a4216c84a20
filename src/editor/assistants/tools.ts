import * as vscode from 'vscode';
import { UserError } from '../../common/errors';
import { TOOLS, type Tool } from '../../tools/table';
import { signalOf } from '../lifetime';
import { NOTHING_IS_SENT, requireTrust } from '../trust';
import type { Root } from '../workspace/root';
import type { Roots } from '../workspace/roots';

/**
 * The root that a tool call is about. A model cannot be shown a folder picker, so if that is unclear it is told to name
 * one.
 */
function rootFor(roots: Roots, folder: unknown): Root {
  const all = roots.require();
  const root = folder
    ? all.find(({ folder: { name, uri } }) => folder === name || folder === uri.fsPath)
    : roots.current();
  if (root) return root;
  throw new UserError(
    `Set "folder" to one of the workspace's folders: ${all.map((each) => each.folder.name).join(', ')}.`,
  );
}

/** `input` is the tool's own input, plus the `folder` parameter that package.json adds. */
export function runTool(roots: Roots, tool: Tool, input: object, signal: AbortSignal): Promise<string> {
  requireTrust(NOTHING_IS_SENT);
  const { folder, ...own } = input as { folder?: unknown };
  const root = rootFor(roots, folder);
  root.rescan();
  return tool.run(root.ask.bind(root), own, signal);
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
