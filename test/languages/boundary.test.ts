// Shared code knows no language. These tests read the source outside the languages' own folders, and fail on what would
// tie it to one. The mend is a trait, a rule or a convention that the language supplies: see docs/languages/adding.md.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from '@babel/parser';
import { Language as Grammar } from 'web-tree-sitter';
import { DOCUMENT_FORMATS } from '../../src/documents/registry';
import { LANGUAGES, platformOf } from '../../src/languages/registry';
import { sharedParser } from '../support/project';

const root = path.resolve(__dirname, '../..');
const ids = new Set(LANGUAGES.flatMap(({ id, editorIds }) => [id, ...editorIds]));
const extensions = new Set(LANGUAGES.flatMap((language) => language.extensions));
const STRING_SEARCH = /^(includes|indexOf|startsWith|match|matchAll|search|split|test|exec)$/;

/** Only names of several words, since a grammar also has nodes called `string`, `call` and `type`. */
async function nodeTypes(): Promise<Set<string>> {
  await sharedParser();
  const types = new Set<string>();
  for (const file of LANGUAGES.flatMap(({ grammars }) => grammars)) {
    const grammar = await Grammar.load(fs.readFileSync(path.join(root, 'node_modules', file)));
    for (const type of grammar.types) if (/^[a-z]+(_[a-z]+)+$/.test(type)) types.add(type);
  }
  return types;
}

function nodesOf(value, nodes = []) {
  if (typeof value !== 'object' || value === null) return nodes;
  if (value.type) nodes.push(value);
  for (const key of Object.keys(value)) if (key !== 'loc') nodesOf(value[key], nodes);
  return nodes;
}

/** The extensions that a pattern such as `\.(tsx?|vue)$` tests for, without the patterns that take any extension. */
function extensionsIn(pattern: string): string[] {
  const endings = pattern.match(/\\\.(?:[\w?]|\[\w+\]|\((?:[\w|?:]|\[\w+\])+\))+/g) ?? [];
  return endings.flatMap((ending) => [...extensions].filter((each) => new RegExp(`^${ending}$`).test(each)));
}

const isSignature = (node): boolean =>
  node?.property?.name === 'signature' || (node?.type === 'Identifier' && node.name === 'signature');

/** `folder` is the language that the file belongs to, if any. */
function faultsIn(file: string, text: string, types: ReadonlySet<string>, folder?: string): string[] {
  const faults: string[] = [];
  const plugins = file.endsWith('x') ? (['typescript', 'jsx'] as const) : (['typescript'] as const);
  for (const node of nodesOf(
    parse(text, { sourceType: 'module', attachComment: false, plugins: [...plugins] }).program,
  )) {
    const report = (fault: string) => faults.push(`${file}:${node.loc.start.line} ${fault}`);
    const specifier = node.source?.value;
    if (specifier?.startsWith('.') && !/^src\/(languages|documents)\/registry\.ts$/.test(file)) {
      const imported = folderOf(`${path.posix.join(path.posix.dirname(file), specifier)}/`);
      if (imported && imported !== folder && !mayShare(specifier, folder)) report(`imports the language ${imported}`);
    }
    const { callee } = node;
    if (STRING_SEARCH.test(callee?.property?.name) && [callee.object, ...node.arguments].some(isSignature))
      report('parses a display signature');
    if (folder) continue;
    if (node.type === 'StringLiteral') {
      if (ids.has(node.value)) report(`names the language ${node.value}`);
      if (extensions.has(node.value)) report(`tests for the extension ${node.value}`);
      if (types.has(node.value)) report(`names the node type ${node.value}`);
    } else if (node.type === 'RegExpLiteral') {
      for (const extension of extensionsIn(node.pattern)) report(`tests for the extension ${extension}`);
      if (/_(\(\w*\|?)*(statement|declaration|definition|expression)/.test(node.pattern)) report('matches node types');
    }
  }
  return faults;
}

/** `src/languages/jvm/` is Java's, and is open to the languages on its platform. */
const mayShare = (specifier: string, folder?: string): boolean =>
  specifier.includes('/jvm/') && folder !== undefined && platformOf(folder) === 'java';

function folderOf(file: string): string | undefined {
  // A format of documents belongs to its host.
  const format = DOCUMENT_FORMATS.find(({ id }) => file.startsWith(`src/documents/${id}/`));
  if (format) return format.host;
  if (file.startsWith('src/languages/jvm/')) return 'java';
  return LANGUAGES.find(({ id }) => file.startsWith(`src/languages/${id}/`))?.id;
}

describe('shared code', () => {
  it('names no language, extension or node type, and parses no signature', async () => {
    const types = await nodeTypes();
    const files = ['src', 'webview-ui'].flatMap((top) =>
      fs
        .readdirSync(path.join(root, top), { recursive: true, encoding: 'utf8' })
        .filter((name) => /\.tsx?$/.test(name))
        .map((name) => `${top}/${name.replaceAll(path.sep, '/')}`),
    );
    const faults = files.flatMap((file) =>
      faultsIn(file, fs.readFileSync(path.join(root, file), 'utf8'), types, folderOf(file)),
    );
    assert.deepEqual(faults, []);
  });

  it('is checked for each of these faults', async () => {
    const text = [
      `import { rules } from '../languages/go/resolve/rules';`,
      `if (file.language === 'python' || path.endsWith('.rs')) {}`,
      `if (/\\.(md|[cm]ts)$/.test(path) || /\\.\\w+$/.test(path)) {}`,
      `if (node.type === 'field_declaration' || /_(statement|directive)$/.test(node.type)) {}`,
      `if (/abstract/.test(symbol.signature)) {}`,
    ].join('\n');
    assert.deepEqual(faultsIn('src/analysis/a.ts', text, await nodeTypes()), [
      'src/analysis/a.ts:1 imports the language go',
      'src/analysis/a.ts:2 names the language python',
      'src/analysis/a.ts:2 tests for the extension .rs',
      'src/analysis/a.ts:3 tests for the extension .mts',
      'src/analysis/a.ts:3 tests for the extension .cts',
      'src/analysis/a.ts:4 names the node type field_declaration',
      'src/analysis/a.ts:4 matches node types',
      'src/analysis/a.ts:5 parses a display signature',
    ]);
  });
});

describe('each language', () => {
  it('offers the formats that its runners write', () => {
    for (const { testFormats, runners } of LANGUAGES) assert.deepEqual(testFormats, Object.keys(runners.formats));
  });
});
