// No user can aim at the moment in which a prompt is packed, so this test runs the preview and a root of its own.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { Models } from '../../../src/editor/models/models';
import { Preview } from '../../../src/editor/session/preview';
import { Session } from '../../../src/editor/session/session';
import { Root } from '../../../src/editor/workspace/root';

/** Starts its engine again, by taking in another folder, as soon as it has asked for its first prompt. */
class RestartingRoot extends Root {
  hasRestarted = false;

  ask(name, request, signal) {
    const answer = super.ask(name, request, signal);
    if (name === 'context' && !this.hasRestarted) {
      this.hasRestarted = true;
      this.mount([{ uri: vscode.Uri.file(process.env.TEST_SECOND_FOLDER!), name: 'notes', index: 1 }]);
    }
    return answer;
  }
}

describe('A restart of the engine while the prompt is packed', () => {
  it('gives the prompt to whoever waits for it', async () => {
    const cacheFolder = fs.mkdtempSync(path.join(os.tmpdir(), 'blast-restart-'));
    const assetsFolder = path.join(vscode.extensions.getExtension('blast-radius.blast-radius')!.extensionPath, 'dist');
    const root = new RestartingRoot('shop', vscode.workspace.workspaceFolders![0], { cacheFolder, assetsFolder });
    const never = new vscode.EventEmitter().event;
    const session = new Session({ onDidRemove: never, onDidLoseFolder: never, onDidChange: never });
    const models = new Models(undefined);
    const preview = new Preview(session, models);
    try {
      await session.open(root, { kind: 'targets', targets: ['src/money.ts#round'] }, new AbortController().signal);
      assert.match((await preview.require()).text, /withTax/);
      assert.ok(root.hasRestarted);
    } finally {
      for (const each of [preview, models, session]) each.dispose();
      await root.close();
      fs.rmSync(cacheFolder, { recursive: true });
    }
  });
});
