// Classifies an endpoint's failures, and turns each into a message that says what to change.
import { APIConnectionError, APIConnectionTimeoutError, APIError } from 'openai';
import { codeOf, messageOf, UserError } from '../common/errors';
import { counted } from '../analysis/wording';
import { oneLine } from '../prompts/fence';
import { MASK } from '../secrets/mask';
import type { Connection } from './endpoint';

const NETWORK_CAUSES: Record<string, string> = {
  ECONNREFUSED: 'nothing is listening there. Is the server running, and is the port right?',
  ENOTFOUND: 'the host name is unknown.',
  EAI_AGAIN: 'the host name could not be looked up.',
  ERR_SSL_WRONG_VERSION_NUMBER: 'it does not speak HTTPS. Does the address start with http://?',
};

/** A 503 comes from llama.cpp while it loads its model, from Ollama when its queue is full, and from overloaded services. */
const TEMPORARY_STATUSES = new Map<number | undefined, string>([
  [429, 'is limiting requests'],
  [503, 'is unavailable'],
]);

/** A server's text, made safe for a message: on one line, clipped, and without the API key, which some servers repeat. */
export function quoted(text: string, { apiKey }: Connection): string {
  return oneLine(apiKey ? text.replaceAll(apiKey, MASK) : text).trim();
}

export function timedOut({ address, timeoutSeconds }: Connection): UserError {
  const silence = `${address} sent nothing for ${counted(timeoutSeconds, 'second')}.`;
  return new UserError(`${silence} A slow model needs a longer time-out or a smaller budget.`);
}

export function notAnEndpoint({ address }: Connection, detail = ''): UserError {
  const hint = /\/v\d/.test(new URL(address).pathname) ? 'Check the address.' : 'Most addresses end in /v1.';
  return new UserError(`${address} does not answer as an OpenAI-compatible endpoint does${detail}. ${hint}`);
}

/** In seconds, from `Retry-After`, which holds a number or a date. */
function requestedWait({ headers }: APIError): number | undefined {
  const value = headers?.get('retry-after')?.trim() ?? '';
  const seconds = /^[\d.]+$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds));
}

/** A failure that the same request may not meet a little later. `seconds` is the wait that the server asks for. */
export function temporaryFailure(error: unknown): { cause: string; seconds: number | undefined } | undefined {
  if (!(error instanceof APIError) || isOutOfQuota(error) || isTooLarge(error)) return undefined;
  const cause = TEMPORARY_STATUSES.get(error.status);
  return cause ? { cause, seconds: requestedWait(error) } : undefined;
}

/** The status alone does not tell: a 404 may be about the address, and Mistral and OpenRouter answer 400. */
export function isUnknownModel(error: unknown, model: string): boolean {
  if (!(error instanceof APIError)) return false;
  const words = serverWords(error);
  const pattern = error.status === 404 ? /\bmodel\b/i : /\b(invalid|not a valid) model\b/i;
  return error.code === 'model_not_found' || (pattern.test(words) && words.includes(model));
}

function isOutOfQuota({ status, code }: APIError): boolean {
  return status === 402 || code === 'insufficient_quota';
}

/** OpenAI answers 429 to a request that is larger than the account's limit for a minute, and no wait helps with that. */
function isTooLarge(error: APIError): boolean {
  const words = `${error.code} ${error.type} ${serverWords(error)}`;
  if (error.status === 429) return /request too large/i.test(words);
  return error.status === 413 || /context[ _](length|size|window)|too many tokens|(prompt|input) is too l/i.test(words);
}

function serverWords({ error, message, status }: APIError): string {
  const { message: inner, detail } = (error ?? {}) as { message?: unknown; detail?: unknown };
  const words = [error, inner, detail].find((each) => typeof each === 'string') ?? message.replace(`${status} `, '');
  return /^\s*<|\(no body\)$/.test(words) ? '' : words;
}

function deepestCause(error: unknown): unknown {
  return error instanceof Error && error.cause && typeof codeOf(error) !== 'string' ? deepestCause(error.cause) : error;
}

function describeStatus(error: APIError, connection: Connection): UserError {
  const { address, apiKey } = connection;
  const { status, headers } = error;
  const words = quoted(serverWords(error), connection);
  const facts = [status && `HTTP ${status}`, words].filter(Boolean).join(': ');
  const detail = facts && ` (${facts})`;
  const failure = (what: string, advice = ''): UserError => new UserError(`${address} ${what}${detail}.${advice}`);
  if (isTooLarge(error)) {
    return failure(
      `finds the prompt too long for the ${status === 429 ? 'rate limit' : 'model'}`,
      ' Lower the budget.',
    );
  }
  if (status === undefined) {
    return new UserError(`The answer is incomplete: ${address} failed while it was answering${detail}.`);
  }
  if (status < 400) {
    const target = quoted(headers?.get('location') ?? 'another address', connection);
    return new UserError(`${address} redirects to ${target}. Prompts follow no redirect: set that address instead.`);
  }
  if (status === 401) return failure(apiKey ? 'refused the API key' : 'needs an API key, and none is set');
  if (status === 403) return failure('refused access', apiKey ? ' Check the API key.' : ' No API key is set.');
  if (status === 404 || status === 405) return notAnEndpoint(connection, detail);
  if (isOutOfQuota(error)) return failure('says that the quota is used up');
  const temporary = temporaryFailure(error);
  if (temporary) {
    const { cause, seconds } = temporary;
    return failure(cause, ` Try again ${seconds ? `in ${counted(seconds, 'second')}` : 'later'}.`);
  }
  return failure(status < 500 ? 'rejected the request' : 'failed');
}

export function describeFailure(error: unknown, connection: Connection): UserError {
  const { address, proxy } = connection;
  if (error instanceof UserError) return error;
  if (error instanceof SyntaxError) return notAnEndpoint(connection, ' (its reply is not JSON)');
  const cause = deepestCause(error);
  const words = quoted(messageOf(cause) || `${codeOf(cause)}`, connection);
  if (error instanceof APIConnectionError) {
    const reason = error instanceof APIConnectionTimeoutError ? 'it timed out.' : `${words}.`;
    if (!proxy) return new UserError(`Cannot reach ${address}: ${NETWORK_CAUSES[codeOf(cause) ?? ''] ?? reason}`);
    // Either the proxy or the endpoint may be at fault, and the error's own words name the host.
    const advice = `Check the proxy ${proxy.origin}, or list the endpoint's host in NO_PROXY.`;
    return new UserError(`Cannot reach ${address}: ${reason} ${advice}`);
  }
  if (error instanceof APIError) return describeStatus(error, connection);
  return new UserError(`The answer is incomplete: the connection to ${address} broke (${words}).`);
}
