// One Chromium for the whole suite, and a loopback server for the built page.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { CHROMIUM_ARGS, CHROMIUM_HINT, findChromium } from '../../scripts/lib/chromium.mjs';

const DIST = path.resolve(__dirname, '../../dist');
/** No looser than the editor's. */
const POLICY = "default-src 'none'; script-src 'nonce-test'; style-src 'self'; img-src data:";
const SHELL = `<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}"><title>Blast Radius</title>
<link rel="stylesheet" href="webview.css"></head>
<body><div id="app"></div><script nonce="test" src="webview.js"></script></body></html>`;

let browser: Browser | undefined;
let server: http.Server | undefined;
let faults: string[] = [];

export async function start() {
  browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_ARGS });
  server = http.createServer(({ url }, response) => {
    if (url === '/') return response.setHeader('content-type', 'text/html').end(SHELL);
    if (url !== '/webview.js' && url !== '/webview.css') return response.writeHead(204).end();
    response.setHeader('content-type', url.endsWith('css') ? 'text/css' : 'text/javascript');
    response.end(fs.readFileSync(path.join(DIST, url)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
}

export async function stop() {
  await browser?.close();
  server?.close();
}

export const shellUrl = () => `http://127.0.0.1:${(server!.address() as AddressInfo).port}/`;

/** A page whose exceptions and console errors, those of the content security policy included, fail the test. */
export async function newPage(options: BrowserContextOptions): Promise<Page> {
  const page = await browser!.newPage(options);
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  return page;
}

export function takeFaults() {
  const taken = faults;
  faults = [];
  return taken;
}

export const mochaHooks = {
  async beforeAll(this: Mocha.Context) {
    if (findChromium()) return start();
    if (process.env.CI === 'true') throw new Error(`The page's tests need a browser. ${CHROMIUM_HINT}`);
    console.log(`Skipping the page's tests. ${CHROMIUM_HINT}`);
    this.skip();
  },
  async afterEach(this: Mocha.Context) {
    for (const context of browser?.contexts() ?? []) await context.close();
    const found = takeFaults();
    if (found.length) throw new Error(`The page reported errors:\n${found.join('\n')}`);
  },
  afterAll: stop,
};
