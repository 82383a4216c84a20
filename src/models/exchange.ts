// One request to an endpoint, through the `openai` library.
import OpenAI, { type APIError } from 'openai';
import type { Connection } from './endpoint';

class CompatibleClient extends OpenAI {
  /** The library reads a failure's cause from `error` alone, and some servers put it at the top. */
  protected override makeStatusError(
    status: number,
    body: object | undefined,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    const isWrapped = !body || (typeof body === 'object' && 'error' in body);
    return super.makeStatusError(status, (isWrapped ? body : { error: body }) as object, text, headers);
  }
}

/** Ends when the user cancels or the endpoint stays silent for too long. */
export class Exchange {
  readonly client: OpenAI;
  private readonly ending = new AbortController();
  readonly signal = this.ending.signal;
  hasTimedOut = false;
  /** Whether the stream held its closing `[DONE]`, which the library keeps to itself. */
  hasEndMark = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly cancellation: AbortSignal | undefined,
  ) {
    this.client = new CompatibleClient({
      baseURL: connection.address,
      defaultQuery: connection.query,
      apiKey: 'set-by-fetch',
      // The library's own retries wait for as long as the server says, and cannot be cancelled.
      maxRetries: 0,
      logLevel: 'off',
      fetch: (url, init) => this.fetch(url, init),
    });
    if (cancellation?.aborted) this.end();
    cancellation?.addEventListener('abort', this.end);
  }

  /** Starts the time-out anew. */
  expectReply(): void {
    this.stopWaiting();
    this.timer = setTimeout(() => {
      this.hasTimedOut = true;
      this.end();
    }, this.connection.timeoutSeconds * 1000);
  }

  stopWaiting(): void {
    clearTimeout(this.timer);
  }

  readonly end = (): void => {
    this.stopWaiting();
    this.cancellation?.removeEventListener('abort', this.end);
    this.ending.abort();
  };

  /**
   * The library's headers are dropped: it fills them from `OPENAI_*` variables, which were meant for another server,
   * and with facts about this machine. A redirect is not followed, since the user did not name its target.
   */
  private async fetch(url: Parameters<typeof fetch>[0], init: RequestInit | undefined): Promise<Response> {
    const { apiKey } = this.connection;
    const headers = {
      'user-agent': 'blast-radius',
      ...(init?.body ? { 'content-type': 'application/json' } : {}),
      ...(apiKey ? { authorization: `Bearer ${apiKey}` } : {}),
    };
    const response = await fetch(url, { ...init, headers, redirect: 'manual' });
    if (response.status !== 200 || !response.body) return response;
    let tail = '';
    const watcher = new TransformStream<Uint8Array, Uint8Array>({
      transform: (bytes, stream) => {
        tail = tail.slice(-20) + Buffer.from(bytes).toString('latin1');
        this.hasEndMark ||= /[\r\n]data: ?\[DONE\]/.test(tail);
        stream.enqueue(bytes);
      },
    });
    return new Response(response.body.pipeThrough(watcher), response);
  }
}
