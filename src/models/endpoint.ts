// Where prompts go. There is no default, and nothing here reads a file: only the user names an endpoint.
import { UserError } from '../common/errors';

/** A server that speaks OpenAI's chat completions. */
export interface Endpoint {
  /** The base address, such as `http://localhost:11434/v1`. */
  url: string;
  model: string;
  apiKey?: string;
  /** The longest silence, before the answer or within it. */
  timeoutSeconds?: number;
  proxy?: HttpProxy;
}

export interface HttpProxy {
  /** Without a user name or password, so that messages can show it. */
  origin: string;
  /** Its connections are closed when `init.signal` aborts. */
  fetch(url: string, init: RequestInit): Promise<Response>;
}

/** Called before a request is sent again. `cause` follows the endpoint's name in a sentence: "is unavailable". */
export type OnRetry = (seconds: number, cause: string) => void;

export const DEFAULT_TIMEOUT_SECONDS = 180;
/** Node's `fetch` gives up by itself after this long. */
export const MAX_TIMEOUT_SECONDS = 300;

/** An endpoint's settings once they are known to be usable. */
export interface Connection {
  /** Without its query, which may hold a secret, so that messages can show it. */
  address: string;
  query: Record<string, string>;
  apiKey: string | undefined;
  timeoutSeconds: number;
  proxy: HttpProxy | undefined;
}

/** Throws a `UserError` that names the setting at fault. It sends nothing. */
export function connectionTo({ url, apiKey, timeoutSeconds, proxy }: Omit<Endpoint, 'model'>): Connection {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol)) {
    throw new UserError('The endpoint must be an http:// or https:// address, such as http://localhost:11434/v1.');
  }
  if (parsed.username || parsed.password) {
    throw new UserError("The endpoint's address must not hold a user name or password. Give an API key instead.");
  }
  const key = apiKey?.trim() || undefined;
  if (key && /[^ -~]/.test(key)) throw new UserError('The API key holds a line break or a character outside ASCII.');
  const seconds = timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
  if (!(seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS)) {
    throw new UserError(`The time-out must be above 0 and at most ${MAX_TIMEOUT_SECONDS} seconds, not ${seconds}.`);
  }
  return {
    // Servers' manuals often give the address of the route itself.
    address: parsed.origin + parsed.pathname.replace(/(\/chat\/completions)?\/*$/, ''),
    query: Object.fromEntries(parsed.searchParams),
    apiKey: key,
    timeoutSeconds: seconds,
    proxy,
  };
}
