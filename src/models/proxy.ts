// The proxy variables, for the command line: Node's `fetch` ignores them. The editor does not use this file, because
// VS Code gives extensions a `fetch` that follows its own proxy settings and the system's certificates.
import { UserError } from '../common/errors';
import type { HttpProxy } from './endpoint';

const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** A server on this machine is always reached directly: a proxy could not reach it, and would see the prompt. */
export function proxyFor(address: string, env: NodeJS.ProcessEnv): HttpProxy | undefined {
  const { protocol, hostname } = new URL(address);
  const names = protocol === 'https:' ? ['https_proxy', 'HTTPS_PROXY'] : ['http_proxy', 'HTTP_PROXY'];
  const name = names.find((each) => env[each]?.trim());
  if (!name || LOOPBACK.test(hostname)) return undefined;
  const value = env[name]!.trim();
  // As in curl, `host:port` is an HTTP proxy.
  const url = value.includes('://') ? value : `http://${value}`;
  if (!URL.canParse(url) || !/^https?:$/.test(new URL(url).protocol)) {
    // The value is not shown, since it may hold a password.
    throw new UserError(`${name} must be an http:// or https:// address, such as http://proxy.example.com:3128.`);
  }
  return proxyAt(url, env.no_proxy || env.NO_PROXY || '');
}

/** @param noProxy The hosts to reach directly, in the form of `NO_PROXY`. */
export function proxyAt(url: string, noProxy: string): HttpProxy {
  return {
    origin: new URL(url).origin,
    async fetch(target, init) {
      const { EnvHttpProxyAgent, fetch } = await import('undici');
      // Most proxies allow a tunnel to port 443 alone, so plain HTTP is forwarded instead.
      const dispatcher = new EnvHttpProxyAgent({ httpProxy: url, httpsProxy: url, noProxy, proxyTunnel: false });
      init.signal?.addEventListener('abort', () => void dispatcher.destroy());
      return (await fetch(target, { ...(init as object), dispatcher })) as unknown as Response;
    },
  };
}
