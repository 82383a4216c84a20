// Drives the editor's window as a user would. It works from inside the extension host and from outside.
import { setTimeout as pause } from 'node:timers/promises';
import { chromium } from 'playwright-core';

/** Long, because it only bounds a failure: every wait ends as soon as its condition holds. */
export const PATIENCE = Number(process.env.TEST_PATIENCE_MS ?? 90_000);

/** Calls `attempt` until it does not throw, and returns its result. */
export async function eventually(attempt, timeout = PATIENCE) {
  const deadline = Date.now() + timeout;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(150);
    }
  }
}

export async function connectToWindow(debugPort) {
  const browser = await eventually(() => chromium.connectOverCDP(`http://127.0.0.1:${debugPort}`));
  return eventually(() => {
    const pages = browser.contexts().flatMap((context) => context.pages());
    const page = pages.find((candidate) => /workbench|^http:/.test(candidate.url()));
    if (!page) throw new Error('The editor has no window.');
    return page;
  });
}

export class Workbench {
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    /** The page inside the graph panel. */
    this.panel = page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
    this.input = page.locator('.quick-input-widget:visible .quick-input-box input');
  }

  async ready() {
    await this.page.locator('.monaco-workbench .statusbar').waitFor({ timeout: 120_000 + PATIENCE });
  }

  async reload() {
    const navigated = this.page.waitForEvent('domcontentloaded');
    await this.runCommand('Developer: Reload Window');
    await navigated;
    await this.ready();
  }

  /** A window under test always has the focus, so this tells the workbench otherwise. */
  async setFocused(isFocused) {
    await this.page.evaluate((answer) => {
      document.hasFocus = () => answer;
      document.dispatchEvent(new Event('visibilitychange'));
    }, isFocused);
  }

  pickRow(text) {
    return this.page.locator('.quick-input-widget:visible .monaco-list-row', { hasText: text }).first();
  }

  /** Chooses from the quick pick that is open. */
  async pick(text) {
    await this.pickRow(text).click();
  }

  /** Waits for the quick pick with this placeholder, types `text` and takes the first row that holds it. */
  async choose(placeholder, text) {
    await this.page.locator('.quick-input-widget:visible').getByPlaceholder(placeholder).fill(text);
    await this.pick(text);
  }

  /** Answers the input box that shows `prompt`. */
  async answer(prompt, text) {
    await this.page.locator('.quick-input-widget:visible', { hasText: prompt }).waitFor();
    await this.input.fill(text);
    await this.input.press('Enter');
  }

  /** Types into the palette until `row` is offered, because extensions and files arrive after the window does. */
  async #offer(typed, row) {
    await eventually(async () => {
      if (await this.input.isVisible()) await this.input.press('Escape', { timeout: 5000 });
      await this.page.keyboard.press('F1');
      await this.input.fill(typed, { timeout: 5000 });
      await row.waitFor({ timeout: 5000 });
    });
    await row.click();
  }

  /** Runs a command from the palette by its whole title, such as `Blast Radius: Find Callers`. */
  async runCommand(title) {
    const label = this.page.locator('.quick-input-widget:visible .label-name').getByText(title, { exact: true });
    await this.#offer(`>${title}`, label.first());
  }

  /** Opens a file of the workspace, with the cursor at a line and column that count from 1. */
  async openFile(file, line = 1, column = 1) {
    const name = file.split('/').at(-1);
    await this.#offer(`${file}:${line}:${column}`, this.pickRow(name));
    await this.page.locator('.editor-group-container.active .tab.active', { hasText: name }).waitFor();
    await this.statusItem(`Ln ${line}, Col ${column}`).waitFor();
  }

  /** The side bar's view with this title. */
  view(title) {
    return this.page.locator('.sidebar .pane', { has: this.page.locator('.pane-header', { hasText: title }) });
  }

  treeRow(text) {
    return this.page.locator('.sidebar .monaco-list-row', { hasText: text }).first();
  }

  statusItem(text) {
    return this.page.locator('.statusbar-item', { hasText: text }).first();
  }

  notification(text) {
    return this.page.locator('.notification-list-item', { hasText: text }).first();
  }
}
