// A server on 127.0.0.1 that speaks the documented chat completions protocol, and says what a test tells it to.
import http from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Received {
  url: string;
  headers: http.IncomingHttpHeaders;
  body: { model: string; stream: boolean; messages: { role: string; content: string }[] };
  /** Settles when the reply is over or the client has hung up. */
  closed: Promise<unknown>;
}

export type Reply = (response: http.ServerResponse) => void;

export function event(delta: object, finishReason: string | null = null): string {
  const choices = [{ index: 0, delta, finish_reason: finishReason }];
  return `data: ${JSON.stringify({ id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 0, choices })}\n\n`;
}

/** Sends these and leaves the stream open. */
export function opening(...events: string[]): Reply {
  return (response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    for (const each of events) response.write(each);
  };
}

export function streaming(...events: string[]): Reply {
  return (response) => {
    opening(...events)(response);
    response.end();
  };
}

export function answering(...parts: string[]): Reply {
  const events = parts.map((content) => event({ content }));
  return streaming(event({ role: 'assistant', content: '' }), ...events, event({}, 'stop'), 'data: [DONE]\n\n');
}

export function json(status: number, body: unknown, headers: http.OutgoingHttpHeaders = {}): Reply {
  return (response) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

export class LoopbackEndpoint {
  readonly received: Received[] = [];
  /** One for each request, in order. The last is repeated. */
  replies: Reply[] = [answering('All ', 'is well.')];
  url = '';

  private readonly server = http.createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const closed = new Promise((resolve) => response.once('close', resolve));
    this.received.push({ url: request.url!, headers: request.headers, body: text && JSON.parse(text), closed });
    (this.replies.length > 1 ? this.replies.shift()! : this.replies[0])(response);
  });

  static async start(): Promise<LoopbackEndpoint> {
    const endpoint = new LoopbackEndpoint();
    await new Promise<void>((resolve) => endpoint.server.listen(0, '127.0.0.1', resolve));
    endpoint.url = `http://127.0.0.1:${(endpoint.server.address() as AddressInfo).port}/v1`;
    return endpoint;
  }

  stop(): Promise<unknown> {
    this.server.closeAllConnections();
    return new Promise((resolve) => this.server.close(resolve));
  }
}
