// What went wrong with an endpoint, in words that say what to mend.
import { APIConnectionError, APIConnectionTimeoutError, APIError } from 'openai';
import { codeOf, messageOf, UserError } from '../common/errors';
import { counted } from '../analysis/wording';
import { oneLine } from '../prompts/fence';
import { MASK } from '../prompts/mask';
import type { Connection } from './endpoint';

const NETWORK_CAUSES: Record<string, string> = {
  ECONNREFUSED: 'nothing is listening there. Is the server running, and is the port right?',
  ENOTFOUND: 'the host name is unknown.',
  EAI_AGAIN: 'the host name could not be looked up.',
  ERR_SSL_WRONG_VERSION_NUMBER: 'it does not speak HTTPS. Does the address start with http://?',
};

/** A server's own words: on one line, clipped, and without the key, which some repeat. */
export function shown(text: string, { apiKey }: Connection): string {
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
export function requestedWait({ headers }: APIError): number | undefined {
  const value = headers?.get('retry-after')?.trim() ?? '';
  const seconds = /^[\d.]+$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds));
}

/** A 404 may also be about the address. */
export function isUnknownModel(error: unknown, model: string): boolean {
  if (!(error instanceof APIError)) return false;
  const words = serverWords(error);
  const saysSo = /\bmodel\b/i.test(words) && words.includes(model);
  return error.code === 'model_not_found' || (error.status === 404 && saysSo);
}

function serverWords({ error, message, status }: APIError): string {
  const { message: inner, detail } = (error ?? {}) as { message?: unknown; detail?: unknown };
  const words = [error, inner, detail].find((each) => typeof each === 'string') ?? message.replace(`${status} `, '');
  return /^\s*<|\(no body\)$/.test(words) ? '' : words;
}

function deepestCause(error: unknown): unknown {
  return error instanceof Error && error.cause && !codeOf(error) ? deepestCause(error.cause) : error;
}

function describeStatus(error: APIError, connection: Connection): UserError {
  const { address, apiKey } = connection;
  const { status, headers } = error;
  const words = shown(serverWords(error), connection);
  const facts = [status && `HTTP ${status}`, words].filter(Boolean).join(': ');
  const detail = facts && ` (${facts})`;
  const failure = (what: string, advice = ''): UserError => new UserError(`${address} ${what}${detail}.${advice}`);
  if (status === undefined) return failure('failed while it was answering');
  if (status < 400) {
    const target = shown(headers?.get('location') ?? 'another address', connection);
    return new UserError(`${address} redirects to ${target}. Prompts follow no redirect: set that address instead.`);
  }
  if (status === 401) return failure(apiKey ? 'refused the API key' : 'needs an API key, and none is set');
  if (status === 403) return failure('refused access', apiKey ? ' Check the API key.' : ' No API key is set.');
  if (status === 404 || status === 405) return notAnEndpoint(connection, detail);
  if (status === 402 || error.code === 'insufficient_quota') return failure('says that the quota is used up');
  if (status === 429) {
    const wait = requestedWait(error);
    return failure('is limiting requests', ` Try again ${wait ? `in ${counted(wait, 'second')}` : 'later'}.`);
  }
  if (status === 413 || /context[ _](length|size|window)|too many tokens/i.test(`${error.code} ${words}`)) {
    return failure('finds the prompt too long for the model', ' Lower the budget.');
  }
  return failure(status < 500 ? 'rejected the request' : 'failed');
}

export function describeFailure(error: unknown, connection: Connection): UserError {
  const { address } = connection;
  if (error instanceof UserError) return error;
  if (error instanceof SyntaxError) return notAnEndpoint(connection, ' (its reply is not JSON)');
  if (error instanceof APIConnectionTimeoutError) return new UserError(`Cannot reach ${address}: it timed out.`);
  const cause = deepestCause(error);
  const words = shown(messageOf(cause) || `${codeOf(cause)}`, connection);
  if (error instanceof APIConnectionError) {
    return new UserError(`Cannot reach ${address}: ${NETWORK_CAUSES[codeOf(cause) ?? ''] ?? `${words}.`}`);
  }
  if (error instanceof APIError) return describeStatus(error, connection);
  return new UserError(`The answer is incomplete: the connection to ${address} broke (${words}).`);
}
