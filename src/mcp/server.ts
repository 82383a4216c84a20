// The table of tools as an MCP server.
// The SDK's `McpServer` takes zod schemas only. The table holds JSON Schema, which the editor's manifest needs too.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type CallToolResult,
} from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../package.json';
import { isAbortError } from '../common/abort';
import { messageOf, UserError } from '../common/errors';
import type { FolderList } from '../common/folders';
import type { Engine } from '../engine/api';
import { TOOLS } from '../tools/table';
import type { ProgressReporter } from './progress';

const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

const instructionsFor = ({ root, others = [] }: FolderList): string =>
  `A graph of the calls and uses in ${root}, current with the disk at every call. Paths are relative to that folder. ` +
  (others.length ? `The graph also holds ${others.join(', ')}. ` : '') +
  'Before you change a symbol, call blast_radius_impact. After you edit, call blast_radius_diff. ' +
  'An answer lists its gaps: check those places yourself before you treat a list as complete.';

export class ToolServer {
  readonly server: Server;
  private readonly calls = new Set<Promise<unknown>>();

  constructor(
    private readonly engine: Engine,
    folders: FolderList,
    private readonly log: (message: string) => void,
    progress: ProgressReporter,
  ) {
    this.server = new Server(
      { name: 'blast-radius', title: 'Blast Radius', version },
      { capabilities: { tools: {} }, instructions: instructionsFor(folders) },
    );
    this.server.onerror = (error) => log(`MCP: ${error.message}`);
    this.server.setRequestHandler(ListToolsRequestSchema, () => ({
      tools: TOOLS.map(({ name, title, description, inputSchema }) => ({
        name,
        title,
        description,
        inputSchema: { ...inputSchema },
        annotations: { title, ...READ_ONLY },
      })),
    }));
    this.server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal, sendNotification }) => {
      const call = this.call(params.name, params.arguments, signal);
      const progressToken = params._meta?.progressToken;
      if (progressToken !== undefined) {
        progress.reportUntil(call, (update) =>
          sendNotification({ method: 'notifications/progress', params: { progressToken, ...update } }),
        );
      }
      this.calls.add(call);
      return call.finally(() => this.calls.delete(call));
    });
  }

  /** Closes once the calls under way have been answered. */
  async finish(): Promise<void> {
    await new Promise(setImmediate);
    await Promise.allSettled(this.calls);
    // An answer is sent a few promises after its call has settled.
    await new Promise(setImmediate);
    await this.server.close();
  }

  private async call(name: string, input: unknown, signal: AbortSignal): Promise<CallToolResult> {
    const tool = TOOLS.find((each) => each.name === name);
    if (!tool) {
      const names = TOOLS.map((each) => each.name).join(', ');
      throw new McpError(ErrorCode.InvalidParams, `There is no tool "${name}". The tools are ${names}.`);
    }
    // An assistant asks straight after it writes, sooner than a watcher would report the write.
    this.engine.invalidate();
    try {
      const text = await tool.run(this.engine.ask.bind(this.engine), input, signal);
      return { content: [{ type: 'text', text }] };
    } catch (error) {
      if (!(error instanceof UserError) && !isAbortError(error)) this.log(`${name} failed: ${messageOf(error)}`);
      // As a result, and not an error of the protocol, so that the model reads it and can mend its input.
      return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
    }
  }
}

/**
 * Serves until its input ends, or the process is told to stop. Nothing else may write to standard output.
 * @param progress Must be given the engine's progress events.
 */
export async function serveOnStdio(
  engine: Engine,
  folders: FolderList,
  log: (message: string) => void,
  progress: ProgressReporter,
): Promise<void> {
  const tools = new ToolServer(engine, folders, log, progress);
  const closed = new Promise<void>((resolve) => (tools.server.onclose = resolve));
  process.stdin.once('end', () => void tools.finish());
  process.once('SIGTERM', () => void tools.server.close());
  await tools.server.connect(new StdioServerTransport());
  await closed;
  process.stdin.destroy();
}
