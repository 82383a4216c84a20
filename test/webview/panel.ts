// The page in a browser, with a small host in place of the editor. The answers are the real engine's.
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import type { Engine, Origin } from '../../src/engine/api';
import {
  forPage,
  type PanelState,
  type PanelWalk,
  type Question,
  type ToHost,
  type ToPage,
  type Verdict,
} from '../../src/view/protocol';
import { StateSender } from '../../src/view/state-patches';
import { isToHost } from '../../src/view/validate';
import { newPage, shellUrl } from './browser';

export const HALF = { width: 466, height: 708 };
/** Half of a window of 1280×800 with no side bar. */
export const LAPTOP = { width: 615, height: 708 };
export const FULL = { width: 1232, height: 708 };

const colours = (background: string, foreground: string, more: Record<string, string> = {}) => ({
  'editor-background': background,
  'editor-foreground': foreground,
  ...more,
});
const contrast = (background: string, border: string, focus: string, link: string, button: string) => ({
  'editorWidget-background': background,
  contrastBorder: border,
  focusBorder: focus,
  'textLink-foreground': link,
  'button-background': button,
});
/** By the class that the editor gives to the body. The page's fallbacks stand in for the other colours. */
export const THEMES = {
  'vscode-light': colours('#ffffff', '#3b3b3b'),
  'vscode-dark': colours('#1f1f1f', '#cccccc'),
  'vscode-high-contrast': colours(
    '#000000',
    '#ffffff',
    contrast('#0c141f', '#6fc3df', '#f38518', '#21a6ff', '#000000'),
  ),
  'vscode-high-contrast vscode-high-contrast-light': colours(
    '#ffffff',
    '#292929',
    contrast('#ffffff', '#0f4a85', '#006bbd', '#0f4a85', '#0f4a85'),
  ),
};

interface Options {
  size?: typeof HALF;
  walk?: Partial<PanelWalk>;
  verdict?: Verdict;
  reducedMotion?: 'reduce' | 'no-preference';
}

export class Panel {
  /** All that the page has sent. */
  readonly sent: ToHost[] = [];
  private history: { origin: Origin; question: Question }[] = [];
  private position = -1;
  private states = new StateSender();
  private work = Promise.resolve();

  private constructor(
    readonly page: Page,
    private readonly engine: Engine,
    private readonly options: Options,
  ) {}

  static async open(engine: Engine, origin: string | Origin, options: Options = {}) {
    const page = await newPage({ viewport: options.size ?? HALF, reducedMotion: options.reducedMotion ?? 'reduce' });
    const panel = new Panel(page, engine, options);
    panel.push(typeof origin === 'string' ? { targets: [origin] } : origin);
    await page.exposeFunction(
      'toHost',
      (message: unknown) => void (panel.work = panel.work.then(() => panel.receive(message))),
    );
    await page.addInitScript(`window.acquireVsCodeApi = () => ({
      postMessage: (message) => toHost(JSON.parse(JSON.stringify(message))),
      getState: () => JSON.parse(sessionStorage.state ?? 'null') ?? undefined,
      setState: (state) => (sessionStorage.state = JSON.stringify(state)),
    })`);
    await page.goto(shellUrl());
    await panel.settled();
    return panel;
  }

  get question() {
    return this.history[this.position].question;
  }

  /** Waits until the host has nothing left to do and the page has drawn it. */
  async settled() {
    await this.page.locator('#graph, #problem').waitFor({ state: 'attached' });
    for (let seen; seen !== this.work;) {
      await (seen = this.work);
      await this.page.evaluate(
        'new Promise((done) => requestAnimationFrame(() => setTimeout(() => requestAnimationFrame(done))))',
      );
    }
  }

  async post(message: ToPage) {
    await this.page.evaluate((json) => window.postMessage(JSON.parse(json), '*'), JSON.stringify(message));
  }

  async setDepth(depth: number) {
    await this.page.locator('#depth').fill(String(depth));
    await this.settled();
  }

  async click(selector: string) {
    await this.page.locator(selector).first().click();
    await this.settled();
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settled();
  }

  async setTheme(theme: keyof typeof THEMES) {
    await this.page.evaluate(
      ([name, values]) => {
        document.body.className = name;
        document.documentElement.style.cssText = Object.entries(values)
          .map(([key, value]) => `--vscode-${key}:${value}`)
          .join(';');
      },
      [theme, THEMES[theme]] as const,
    );
  }

  node(label: string) {
    return this.page.locator(`.node[data-id$="#${label}"]`).first();
  }

  text(selector: string) {
    return this.page.locator(selector).textContent();
  }

  last<Kind extends ToHost['kind']>(kind: Kind) {
    return this.sent.findLast((message) => message.kind === kind) as Extract<ToHost, { kind: Kind }> | undefined;
  }

  /** As the editor does after a change of the question or of the code. */
  async answer() {
    const { origin, question } = this.history[this.position];
    const state: PanelState = {
      question,
      canGoBack: this.position > 0,
      canGoForward: this.position < this.history.length - 1,
    };
    const request = { ...origin, ...question.walk };
    const pictured = { ...request, withPathTree: true };
    try {
      const impact = await ('change' in pictured
        ? this.engine.ask('diff', pictured)
        : this.engine.ask('impact', pictured));
      state.result = { impact: forPage(impact), verdict: this.options.verdict };
    } catch (error) {
      return this.post(this.states.messageFor({ ...state, problem: (error as Error).message }));
    }
    await this.post(this.states.messageFor(state));
    const prompt = await this.engine.ask('context', { ...request, ...question.pack }).then(
      (context) => ({ context }),
      (error: Error) => ({ problem: error.message }),
    );
    await this.post({ kind: 'prompt', prompt });
  }

  private push(origin: Origin) {
    const title = 'targets' in origin ? origin.targets[0].replace(/.*#/, '') : 'Changes';
    const walk: PanelWalk = {
      depth: 2,
      direction: 'both',
      maxNodes: 500,
      floor: 0.05,
      possible: false,
      tests: true,
      ...this.options.walk,
    };
    const question = { key: JSON.stringify(origin), title, walk, pack: { budget: 8000, pinned: [], excluded: [] } };
    this.history = [...this.history.slice(0, ++this.position), { origin, question }];
  }

  private async receive(message: unknown) {
    assert.ok(isToHost(message), `The host would refuse ${JSON.stringify(message)}`);
    this.sent.push(message);
    if (this.page.isClosed()) return;
    if (message.kind === 'lines') {
      return this.post({
        kind: 'lines',
        requestId: message.requestId,
        lines: await this.engine.ask('lines', message),
      }).catch(() => {});
    }
    if (message.kind === 'setWalk') Object.assign(this.question.walk, message.walk);
    else if (message.kind === 'setPack') Object.assign(this.question.pack, message.pack);
    else if (message.kind === 'refocus') this.push({ targets: message.targets });
    else if (message.kind === 'back') this.position--;
    else if (message.kind === 'forward') this.position++;
    else if (message.kind === 'ready') this.states = new StateSender();
    else return;
    await this.answer();
  }
}
