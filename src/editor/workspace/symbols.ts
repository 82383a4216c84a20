import * as vscode from 'vscode';
import { DOCUMENT_FORMATS } from '../../documents/registry';
import { LANGUAGES } from '../../languages/registry';
import type { Place } from '../../graph/model';
import type { Root } from './root';
import type { Roots } from './roots';

/** package.json lists the same languages, for menus and, without the documents, for activation. `npm run sync:manifest` writes them there. */
export const SOURCE_DOCUMENTS = [...LANGUAGES, ...DOCUMENT_FORMATS].flatMap(({ editorIds }) =>
  editorIds.map((language) => ({ language, scheme: 'file' })),
);

/** How a CodeLens or the status bar names a symbol to a command. */
export interface SymbolArgument {
  root: string;
  target: string;
}

export function isSourceDocument(document: vscode.TextDocument): boolean {
  return vscode.languages.match(SOURCE_DOCUMENTS, document) > 0;
}

/** The cursor, if it is in a source file of the workspace. */
export function cursorOf(roots: Roots): { root: Root; at: Required<Place> } | undefined {
  const editor = vscode.window.activeTextEditor;
  const located = editor && isSourceDocument(editor.document) && roots.locate(editor.document.uri);
  if (!located) return undefined;
  const { line, character } = editor.selection.start;
  return { root: located.root, at: { file: located.file, line: line + 1, column: character + 1 } };
}
