import fs from 'node:fs';
import { findOnPath } from './project.mjs';

export const CHROMIUM_HINT =
  'Install Chromium (on Debian: sudo apt-get install chromium-headless-shell), or set CHROMIUM_PATH to a Chrome or Chromium.';

/** Keeps the browser on loopback. */
export const HOST_RULES = 'MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';

/** Keeps the browser quiet on a machine with no network. */
export const CHROMIUM_ARGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  `--host-resolver-rules=${HOST_RULES}`,
];

const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];

/** The headless shell is Chromium without its own user interface, which every new page would otherwise build. */
export function findChromium() {
  return (
    process.env.CHROMIUM_PATH ||
    findOnPath('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable') ||
    USUAL_PLACES.find((file) => fs.existsSync(file))
  );
}
