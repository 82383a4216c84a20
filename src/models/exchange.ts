// One HTTP request to an endpoint, through the `openai` library, with our own headers and time-out.
import OpenAI, { type APIError } from 'openai';
import type { Connection } from './endpoint';

class CompatibleClient extends OpenAI {
  /** The library reads a failure's cause from the body's `error` field. Mistral and others put it at the top level. */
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

/** The request is aborted when the user cancels, or when the endpoint sends nothing for the length of the time-out. */
export class Exchange {
  readonly client: OpenAI;
  private readonly ending = new AbortController();
  readonly signal = this.ending.signal;
  hasTimedOut = false;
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
      fetch: (url, init) => this.fetch(String(url), init),
    });
    this.restartTimer();
    if (cancellation?.aborted) this.end();
    cancellation?.addEventListener('abort', this.end);
  }

  /** The body as it arrives. Any bytes restart the time-out, so keep-alive comments count as a sign of life. */
  async *textOf({ body }: Response): AsyncIterable<string> {
    this.restartTimer();
    for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      // The time that our caller takes over a piece is not the endpoint's silence.
      clearTimeout(this.timer);
      yield text;
      this.restartTimer();
    }
  }

  readonly end = (): void => {
    clearTimeout(this.timer);
    this.cancellation?.removeEventListener('abort', this.end);
    this.ending.abort();
  };

  private restartTimer(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.hasTimedOut = true;
      this.end();
    }, this.connection.timeoutSeconds * 1000);
  }

  /**
   * The library's headers are dropped: it fills them from `OPENAI_*` variables, which were meant for another server,
   * and with facts about this machine. A redirect is not followed, since the user did not name its target.
   */
  private fetch(url: string, init: RequestInit | undefined): Promise<Response> {
    const { apiKey, proxy } = this.connection;
    const headers = {
      'user-agent': 'blast-radius',
      ...(init?.body ? { 'content-type': 'application/json' } : {}),
      ...(apiKey ? { authorization: `Bearer ${apiKey}` } : {}),
    };
    return (proxy?.fetch ?? fetch)(url, { ...init, headers, redirect: 'manual', signal: this.signal });
  }
}
