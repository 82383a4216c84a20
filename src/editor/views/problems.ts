import * as vscode from 'vscode';
import { groupBy } from '../../common/collections';
import type { Place } from '../../graph/model';
import { positionOf } from '../workspace/places';
import type { Root } from '../workspace/root';
import { plain } from './rows';

export interface Problem extends Place {
  message: string;
  code: string;
  severity: vscode.DiagnosticSeverity;
}

/** Puts these in the Problems view, in place of what the collection held. */
export function setProblems(collection: vscode.DiagnosticCollection, root: Root, problems: Problem[]): void {
  const byFile = [...groupBy(problems, ({ file }) => file)];
  collection.clear();
  collection.set(byFile.map(([file, inFile]) => [root.uriOf(file), inFile.map(toDiagnostic)]));
}

/** The editor cuts a range at the end of its line. */
const REST_OF_LINE = 10_000;

function toDiagnostic({ message, code, severity, ...place }: Problem): vscode.Diagnostic {
  const start = positionOf(place);
  const range = new vscode.Range(start, start.translate(0, REST_OF_LINE));
  return Object.assign(new vscode.Diagnostic(range, plain(message), severity), { source: 'Blast Radius', code });
}
