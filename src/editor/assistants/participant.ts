// `@blast` in the chat. A slash command prints one tool's answer and needs no model; a question lets the model use them all.
import * as vscode from 'vscode';
import { UserError } from '../../common/errors';
import { TOOLS, type ToolName } from '../../tools/table';
import { describeFailure, isCancellation } from '../failures';
import { signalOf } from '../lifetime';
import { NOTHING_IS_SENT, requireTrust } from '../trust';
import type { Roots } from '../workspace/roots';
import { cursorOf } from '../workspace/symbols';
import { answerWithTools } from './tool-loop';
import { runTool } from './tools';

interface Asked {
  /** What follows the command. */
  words: string[];
  /** The id of the symbol under the cursor. */
  cursor: string | undefined;
}

function targetsOf({ words, cursor }: Asked): string[] {
  if (words.length > 0) return words;
  if (cursor) return [cursor];
  throw new UserError('Name a symbol or a file, or put the cursor on a symbol.');
}

/** package.json describes the same commands. */
const SLASH_COMMANDS: Record<string, (asked: Asked) => [ToolName, { targets?: string[]; base?: string }]> = {
  impact: (asked) => ['blast_radius_impact', { targets: targetsOf(asked) }],
  tests: (asked) => ['blast_radius_tests', { targets: targetsOf(asked) }],
  changes: ({ words: [base] }) => ['blast_radius_diff', base ? { base } : {}],
};

async function symbolIdUnderCursor(roots: Roots, signal: AbortSignal): Promise<string | undefined> {
  const cursor = cursorOf(roots);
  return cursor && (await cursor.root.ask('symbolAt', cursor.at, signal))?.id;
}

export function registerParticipant(roots: Roots, extensionUri: vscode.Uri): vscode.Disposable {
  const respond = async (
    ...[request, context, stream, token]: Parameters<vscode.ChatRequestHandler>
  ): Promise<void> => {
    roots.require();
    requireTrust(NOTHING_IS_SENT);
    const signal = signalOf(token);
    const cursor = await symbolIdUnderCursor(roots, signal);
    const words = request.prompt.split(/\s+/).filter(Boolean);
    const command = SLASH_COMMANDS[request.command ?? (words.length === 0 ? 'impact' : '')];
    if (!command) return answerWithTools({ roots, request, history: context.history, cursor, stream, token });

    const [name, input] = command({ words, cursor });
    for (const tool of TOOLS) if (tool.name === name) stream.markdown(await runTool(roots, tool, input, signal));
    if (input.targets) stream.button({ title: 'Show Graph', command: 'blastRadius.show', arguments: input.targets });
  };

  const participant = vscode.chat.createChatParticipant('blastRadius.chat', async (...args) => {
    try {
      return await respond(...args);
    } catch (error) {
      return isCancellation(error) ? undefined : { errorDetails: { message: describeFailure(error) } };
    }
  });
  participant.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
  return participant;
}
