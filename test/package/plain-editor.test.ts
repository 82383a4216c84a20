// The built extension in an editor that has none of the APIs for language models, as some forks of VS Code are.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import vm from 'node:vm';
import manifest from '../../package.json';
import { ASSETS } from '../support/project';

const MODEL_APIS = /^(lm|chat|LanguageModel\w*|Chat\w*|Mcp\w*)$/;

/** Has every member, can be called and constructed, and does nothing. Members in `known` are as given. */
function anything(known: object = {}) {
  return new Proxy(function () {}, {
    get(target, name) {
      if (Object.hasOwn(known, name)) return known[name];
      if (name === 'prototype') return target.prototype;
      return typeof name === 'symbol' || name === 'then' ? undefined : anything();
    },
    set: () => true,
    apply: () => anything(),
    construct: () => anything(),
  });
}

/** Everything that the `vscode` module exports, but for the APIs for language models. */
function plainApi() {
  const declarations = fs.readFileSync(require.resolve('@types/vscode/index.d.ts'), 'utf8');
  const names = [...declarations.matchAll(/^\texport (?:class|enum|namespace) (\w+)/gm)].map(([, name]) => name);
  return Object.fromEntries(names.filter((name) => !MODEL_APIS.test(name)).map((name) => [name, anything()]));
}

function activateWith(modelApis: object) {
  const commands = new Map<string, () => Promise<unknown>>();
  const logged: string[] = [];
  const offered: string[] = [];
  const settings = { model: '', 'endpoint.url': 'http://127.0.0.1:1/v1', 'endpoint.model': 'local-model' };
  const vscode = {
    ...plainApi(),
    ...modelApis,
    commands: anything({ registerCommand: (id, handler) => (commands.set(id, handler), anything()) }),
    workspace: anything({
      isTrusted: true,
      workspaceFolders: [],
      getConfiguration: () => anything({ get: (name) => settings[name] }),
    }),
    window: anything({
      activeTextEditor: undefined,
      createOutputChannel: () => anything({ info: (message) => logged.push(message) }),
      showQuickPick: async (items) => (offered.push(...items.map(({ label }) => label)), items[0]),
    }),
  };
  const file = path.join(ASSETS, 'extension.js');
  const module = { exports: {} as { activate(context: object): void } };
  const load = (name: string) => (name === 'vscode' ? vscode : createRequire(file)(name));
  vm.compileFunction(fs.readFileSync(file, 'utf8'), ['module', 'require', '__dirname'], { filename: file })(
    module,
    load,
    ASSETS,
  );
  const subscriptions: { dispose(): void }[] = [];
  module.exports.activate(anything({ subscriptions }));
  return { commands, logged, offered, close: () => subscriptions.forEach((each) => each.dispose()) };
}

describe('The extension in an editor without the APIs for language models', () => {
  const refuse = () => {
    throw new Error('Not supported');
  };
  const EDITORS = {
    'are missing': {},
    'are empty': { lm: {}, chat: {} },
    throw: {
      lm: { registerTool: refuse, registerMcpServerDefinitionProvider: refuse, selectChatModels: refuse },
      chat: { createChatParticipant: refuse },
    },
  };

  for (const [how, modelApis] of Object.entries(EDITORS)) {
    it(`has every command and the endpoint's model, if they ${how}`, async () => {
      const { commands, logged, offered, close } = activateWith(modelApis);
      try {
        for (const { command } of manifest.contributes.commands) assert.ok(commands.has(command), command);
        assert.equal(logged.filter((line) => line.startsWith('This editor does not support')).length, 3);
        await commands.get('blastRadius.chooseModel')!();
        assert.match(offered[0], /local-model/);
      } finally {
        close();
      }
    });
  }
});
