import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { isRunning } from '../../support/processes';
import {
  edit,
  eventually,
  executeCommand,
  git,
  node,
  problemsOf,
  read,
  run,
  runFromPalette,
  seeRowOpen,
  seeRows,
  showGraphOf,
  type,
  uriOf,
  useRow,
  workbench,
  write,
} from './support';

const addParameter = () => edit('src/tax.ts', '(amount: number)', '(amount: number, rate: number)');
const brokenIn = (file: string) => problemsOf(file).filter(({ code }) => code === 'broken-use');

async function review(...picks: string[]) {
  await runFromPalette('reviewChanges');
  for (const pick of picks) await workbench.pick(pick);
}

/** Waits until a read-only editor on one of git's versions has its cursor on a line with this text. */
function seeStoredLine(text: string, timeout?: number) {
  return eventually(() => {
    const stored = vscode.window.visibleTextEditors.filter(({ document }) => document.uri.scheme === 'blast-radius');
    const lines = stored.map(({ document, selection }) => document.lineAt(selection.start.line).text);
    assert.ok(
      lines.some((line) => line.includes(text)),
      lines.join('\n'),
    );
  }, timeout);
}

function seeDiff(title: string, line: number, timeout?: number) {
  return eventually(() => {
    const tab = vscode.window.tabGroups.all.map(({ activeTab }) => activeTab).find((each) => each?.label === title);
    assert.ok(tab?.input instanceof vscode.TabInputTextDiff);
    const uri = tab.input.modified.toString();
    const editor = vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri);
    assert.equal(editor?.selection.start.line, line - 1);
  }, timeout);
}

const click = (text: string | RegExp) => (timeout: number) => workbench.treeRow(text).click({ timeout });

async function closeTerminals() {
  for (const terminal of vscode.window.terminals) terminal.dispose();
  await executeCommand('workbench.action.closePanel');
}

describe('Reading a review', () => {
  it('opens diffs and old texts, and keeps a tick until the symbol changes again', async () => {
    await edit('src/money.ts', "'💰 '", "'$'");
    write('src/server.ts', fs.readFileSync(uriOf('src/server.ts').fsPath, 'utf8').split('\nexport function logS')[0]);
    await review('Work tree');
    await useRow(click(/^format/), (timeout) => seeDiff('money.ts (changes)', 6, timeout));
    await useRow(click(/^logSecret/), (timeout) => seeStoredLine('function logSecret', timeout));
    await node('src/money.ts#format').dblclick();
    await seeDiff('money.ts (changes)', 6);

    await workbench
      .treeRow(/^format/)
      .getByRole('checkbox')
      .click();
    await workbench.treeRow('2 · 1 read').waitFor();
    await type('src/money.ts', '100) / 100', '10) / 10');
    await workbench.treeRow('3 · 1 read').waitFor();
    await type('src/money.ts', "'$'", "'€'");
    await workbench.treeRow(/^Changes3$/).waitFor();
  });

  it("lists the riskiest change first with its reasons, with the panel's count, and names the code owners", async () => {
    write('CODEOWNERS', '/src/ @shop/web\n/src/tax.ts @shop/finance\n/billing/ @shop/ledger\n');
    git('add', '--all');
    git('commit', '--quiet', '--message', 'Name the owners');
    await edit('src/money.ts', "'💰 '", "'£'");
    await addParameter();
    await review('Work tree');
    await workbench.treeRow(/^Changes2$/).waitFor();
    await workbench.panel.locator('#show-changes', { hasText: '2 changes' }).waitFor();
    const indexOf = async (text: RegExp) => Number(await workbench.treeRow(text).getAttribute('data-index'));
    assert.ok((await indexOf(/^withTaxsignature · breaks 2 uses/)) < (await indexOf(/^format/)));
    await workbench.treeRow(/^Changes2$/).hover();
    await workbench
      .treeRow(/^Changes2$/)
      .getByRole('button', { name: 'Run Affected Tests' })
      .waitFor();

    await useRow(click(/^Code owners2$/), (timeout) =>
      workbench.treeRow(/^@shop\/web1 changed file, \d reached files/).waitFor({ timeout }),
    );
    await useRow(click(/^@shop\/finance1 changed file$/), (timeout) =>
      workbench.treeRow(/^tax.tssrc$/).waitFor({ timeout }),
    );
  });

  it('shows the riskiest changes of a long review, and keeps the others apart', async () => {
    write('src/added.ts', 'export {};\n');
    git('add', '--all');
    git('commit', '--quiet', '--message', 'Add a file');
    write('src/added.ts', Array.from({ length: 29 }, (_, i) => `export function added${i}() {}\n`).join(''));
    await addParameter();
    await review('Work tree');
    await workbench.treeRow(/^Changes3\d, the 10 riskiest$/).waitFor();
    await workbench.treeRow(/^withTaxsignature · breaks 2 uses · \d users? left unchanged/).waitFor();
    await workbench.treeRow(/^Other changes2\d$/).waitFor();
  });

  it("shows a past commit by its subject, in that commit's files", async () => {
    await addParameter();
    git('commit', '--quiet', '--all', '--message', 'Take a rate');
    write('src/cart.ts', 'export const rewritten = true;\n');
    git('commit', '--quiet', '--all', '--message', 'Rewrite the cart');
    await review('Commit...', 'Take a rate');
    await useRow(click('cart.ts:8'), (timeout) => seeStoredLine('withTax(this.net)', timeout));
    const [uri, [problem]] = vscode.languages
      .getDiagnostics()
      .find(([{ path }, found]) => path.endsWith('/cart.ts') && found.some(({ code }) => code === 'broken-use'))!;
    assert.equal(uri.scheme, 'blast-radius');
    assert.equal(problem.severity, vscode.DiagnosticSeverity.Warning);
    assert.deepEqual(problemsOf('src/cart.ts'), []);
    await workbench.page.locator('.tab', { hasText: 'Take a rate' }).waitFor();
  });

  it('keeps problems through a half-typed line, and when a folder is added', async () => {
    await addParameter();
    await review('Work tree');
    await eventually(() => assert.equal(brokenIn('src/cart.ts').length, 1));
    await type('src/cart.ts', 'total(): number {', 'total(): number {\n    const half = (');
    await eventually(() => assert.match(brokenIn('src/cart.ts')[0].message, /found before the syntax error/));
    assert.equal(brokenIn('src/cart.ts')[0].range.start.line + 1, 9);

    const changeFolders = async (...change: Parameters<typeof vscode.workspace.updateWorkspaceFolders>) => {
      const changed = new Promise((resolve) => vscode.workspace.onDidChangeWorkspaceFolders(resolve));
      assert.ok(vscode.workspace.updateWorkspaceFolders(...change));
      await changed;
    };
    await changeFolders(1, 0, { uri: uriOf('billing') });
    try {
      await workbench.notification('billing lies inside the root').waitFor();
      await showGraphOf('billing/ledger.py#Ledger.settle');
      assert.equal(brokenIn('src/cart.ts').length, 1);
    } finally {
      await changeFolders(1, 1);
    }
  });

  it("runs the affected tests in a task, with a file's name as one argument", async () => {
    write('package.json', '{ "scripts": { "test": "node --test" } }');
    write('src/fee.js', 'exports.fee = () => 2;\n');
    write(
      'test/fee ${pathSeparator} $HOME;.test.js',
      "const { fee } = require('../src/fee');\n" +
        "require('node:test').it('is one', () => require('node:assert').equal(fee(), 1));\n",
    );
    await run('rebuildIndex');
    const verdict = (text: string) => workbench.page.locator('.xterm-rows', { hasText: text }).first();
    const ranWith = async (start: () => Promise<unknown>, text: string) => {
      const ended = new Promise((resolve) => vscode.tasks.onDidEndTask(resolve));
      await start();
      await ended;
      await verdict(text).waitFor();
    };
    await showGraphOf('src/fee.js#fee');
    const inTitleBar = workbench.page.locator('.editor-actions').getByRole('button', { name: 'Run Affected Tests' });
    await ranWith(() => inTitleBar.click(), 'Some tests failed.');
    await edit('src/fee.js', '2', '1');
    await ranWith(() => run('runAffectedTests'), 'The affected tests passed.');
    await workbench.treeRow(/^Tests/).hover();
    await workbench
      .treeRow(/^Tests/)
      .getByRole('button', { name: 'Run Affected Tests' })
      .waitFor();
    await closeTerminals();
  });

  it('ends the runner and its workers when the task is stopped, by Ctrl+C or by the editor', async () => {
    write('package.json', '{ "scripts": { "test": "node --test" } }');
    write('src/fee.js', 'exports.fee = () => 2;\n');
    write(
      'test/fee.test.js',
      "const { fee } = require('../src/fee');\n" +
        "require('node:test').it('never ends', () => new Promise(() => {\n" +
        "  require('node:fs').writeFileSync('worker.pid', String(process.pid));\n" +
        '  setInterval(fee, 1000);\n' +
        '}));\n',
    );
    await run('rebuildIndex');
    await showGraphOf('src/fee.js#fee');
    const stoppedBy = async (stop: () => unknown) => {
      write('worker.pid', '');
      await run('runAffectedTests');
      await eventually(() => assert.notEqual(read('worker.pid'), ''));
      await stop();
      await eventually(() => assert.ok(!isRunning(Number(read('worker.pid')))));
      await eventually(() => assert.equal(vscode.tasks.taskExecutions.length, 0));
    };
    await stoppedBy(() => vscode.window.terminals.at(-1)!.sendText('\x03', false));
    await workbench.page.locator('.xterm-rows', { hasText: 'The tests were stopped.' }).first().waitFor();
    await stoppedBy(() => vscode.tasks.taskExecutions[0].terminate());
    await closeTerminals();
  });
});

describe('The Impact view', () => {
  it('lists the entry points that are reached, and opens their handlers', async () => {
    write('requirements.txt', 'flask\n');
    write(
      'billing/web.py',
      'from flask import Flask\n\napp = Flask(__name__)\n\n\ndef zero():\n    return "0"\n\n\n' +
        '@app.post("/balance")\ndef show_balance():\n    return zero()\n',
    );
    await run('rebuildIndex');
    await showGraphOf('billing/web.py#zero');
    await workbench.treeRow(/^Entry points.*1 route/).waitFor();
    await seeRowOpen('POST /balance', 'billing/web.py', 11);

    // The engine's own advice names a command of the command line.
    await run('show', 'GET /nowhere');
    await workbench.notification('"Search Symbols" finds those that are.').waitFor();
  });

  it("fills every group although the window's timers run late", async () => {
    // As in a busy window, an answer of the extension host can come between two timers that were set together.
    await workbench.page.evaluate(() => {
      const { setTimeout: onTime } = window;
      let together = 0;
      const late = (action: () => void, delay?: number, ...rest: unknown[]) => {
        if (delay !== 0) return onTime(action, delay, ...rest);
        queueMicrotask(() => (together = 0));
        return onTime(action, Math.min(together++, 3) * 250, ...rest);
      };
      Object.assign(window, { setTimeout: late, onTime });
    });
    try {
      await showGraphOf('src/checkout.ts#pay');
      await showGraphOf('src/tax.ts#withTax');
      await seeRows('Impact', [
        ...['Used by', 'Cart.total', 'adds a fifth', 'Used by, depth 2'],
        ...['Uses', 'round', 'Tests', 'tax.test.ts', 'Imports and re-exports'],
      ]);
    } finally {
      await workbench.page.evaluate('window.setTimeout = window.onTime; undefined');
    }
  });
});
