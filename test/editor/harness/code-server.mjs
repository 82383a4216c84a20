// VS Code's server build on loopback, with Chromium as its window.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { CHROMIUM_ARGS, HOST_RULES } from '../../../scripts/lib/chromium.mjs';
import { startProgram } from './processes.mjs';
import { PATIENCE } from './workbench.mjs';

const SERVER_ARGS = [
  ...['--bind-addr', '127.0.0.1:0', '--auth', 'none'],
  ...['--disable-telemetry', '--disable-update-check', '--disable-proxy'],
];

/**
 * The address that every window sees, which the browser maps to that window's own server. The browser caches the workbench
 * and its compiled code by address, so a later window need not fetch and compile it again.
 */
const HOST = 'editor.localhost:8080';

/** What the workbench logs among the lines of the report: on any start, and when the fake model fails on purpose. */
const CHATTER =
  /connection token|Creat\w+ (a socket|of workbench)|grace time|Service Worker|builtin extensions|No search provider|responsive|DeprecationWarning|^\[(CHAT|LanguageModelTools)/;

/** Built-in extensions that start by themselves in a window on the fixtures, or with a task, and that no test uses. */
const UNUSED_EXTENSIONS = [
  ...['debug-auto-launch', 'emmet', 'github', 'merge-conflict', 'ms-vscode.js-debug', 'typescript-language-features'],
  ...['grunt', 'gulp', 'jake', 'npm', 'terminal-suggest'],
];

/** A folder in the profile with a link to each of the other built-in extensions. */
function builtInExtensions(prefix, profile) {
  const all = path.join(prefix, 'share/code-server/lib/vscode/extensions');
  const folder = path.join(profile.folder, 'built-in');
  fs.mkdirSync(folder);
  for (const name of fs.readdirSync(all))
    if (!UNUSED_EXTENSIONS.includes(name)) fs.symlinkSync(path.join(all, name), path.join(folder, name));
  return folder;
}

/** A fresh profile of the browser, but for its cache of compiled code, which no option of Chromium moves. */
function browserFolder({ folder, browserCache }) {
  const [own, compiled] = [path.join(folder, 'browser'), path.join(browserCache, 'compiled')];
  for (const each of [path.join(own, 'Default'), compiled]) fs.mkdirSync(each, { recursive: true });
  fs.symlinkSync(compiled, path.join(own, 'Default/Code Cache'));
  return own;
}

export function codeServer(prefix, executablePath) {
  // The `code-server` wrapper would take whichever node is on the PATH, and does not quote its arguments.
  const node = path.join(prefix, 'bin/node');
  const commandLine = (profile) => [
    path.join(prefix, 'share/code-server/out/node/entry.js'),
    ...['--config', path.join(profile.folder, 'config.yaml')],
    ...profile.args,
  ];
  const environment = (profile) => ({
    ...process.env,
    EXTENSIONS_GALLERY: '{}',
    XDG_DATA_HOME: profile.folder,
    // Each of the server's processes would read these certificates at its start, and none leaves the loopback.
    NODE_EXTRA_CA_CERTS: undefined,
  });

  async function start(profile, { restricted, viewport, scale, debugPort, env }) {
    const server = await startProgram(
      node,
      [
        ...commandLine(profile),
        ...SERVER_ARGS,
        ...['--builtin-extensions-dir', builtInExtensions(prefix, profile)],
        ...(restricted ? [] : ['--disable-workspace-trust']),
      ],
      { env: { ...environment(profile), ...env }, ready: /listening on http:\/\/(127\.0\.0\.1:\d+)\// },
    );
    const browser = await chromium.launchPersistentContext(browserFolder(profile), {
      executablePath,
      args: [
        ...CHROMIUM_ARGS,
        `--host-resolver-rules=MAP ${HOST} ${server.match[1]}, ${HOST_RULES}`,
        `--disk-cache-dir=${path.join(profile.browserCache, 'http')}`,
        ...(debugPort ? [`--remote-debugging-port=${debugPort}`] : []),
      ],
      viewport,
      deviceScaleFactor: scale,
      permissions: ['clipboard-read', 'clipboard-write'],
      // The server would compress the whole workbench anew for each window.
      extraHTTPHeaders: { 'Accept-Encoding': 'identity' },
    });
    const close = () => browser.close().finally(server.stop);
    return { page: browser.pages()[0], close };
  }

  function address(target, extra) {
    const what = !target ? { ew: 'true' } : { [target.endsWith('.code-workspace') ? 'workspace' : 'folder']: target };
    return `http://${HOST}/?${new URLSearchParams({ ...what, ...extra })}`;
  }

  return {
    name: 'code-server',

    install(profile, vsix) {
      execFileSync(node, [...commandLine(profile), '--install-extension', vsix], { env: environment(profile) });
    },

    async open(profile, target, options) {
      const { page, close } = await start(profile, options);
      await page.goto(address(target), { waitUntil: 'commit', timeout: 120_000 });
      return { page, close };
    },

    async runTests(profile, target, { developmentPath, testsPath, ...options }) {
      const { page, close } = await start(profile, options);
      try {
        const remote = (file) => `vscode-remote://${HOST}${pathToFileURL(file).pathname}`;
        const payload = [
          ['extensionDevelopmentPath', remote(developmentPath)],
          ['extensionTestsPath', remote(testsPath)],
        ];
        // The workbench calls these two when it runs extension tests in a browser.
        let silence;
        await page.exposeFunction('codeAutomationLog', (_level, args) => {
          if (CHATTER.test(args[0])) return;
          console.log(...args);
          silence?.refresh();
        });
        const status = await new Promise((resolve, reject) => {
          // Longer than a test may take. An extension host that died would otherwise be waited for without end.
          silence = setTimeout(
            () => reject(new Error('The editor has stopped reporting.')),
            120_000 + 4 * PATIENCE,
          ).unref();
          page.once('crash', () => reject(new Error("The editor's window crashed.")));
          page
            .exposeFunction('codeAutomationExit', resolve)
            .then(() => page.goto(address(target, { payload: JSON.stringify(payload) }), { timeout: 120_000 }))
            .catch(reject);
        });
        return status === 0;
      } finally {
        await close();
      }
    },
  };
}
