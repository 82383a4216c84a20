import * as vscode from 'vscode';
import { groupBy } from '../../common/collections';
import type { Place } from '../../graph/model';
import { positionOf } from '../workspace/places';
import { plain } from './rows';

export interface Problem extends Omit<Place, 'file'> {
  uri: vscode.Uri;
  message: string;
  code: string;
  severity: vscode.DiagnosticSeverity;
}

/** Puts these in the Problems view, in place of what the collection held. */
export function setProblems(collection: vscode.DiagnosticCollection, problems: Problem[]): void {
  const byFile = [...groupBy(problems, ({ uri }) => uri.toString()).values()];
  collection.clear();
  collection.set(byFile.map((inFile) => [inFile[0]!.uri, inFile.map(toDiagnostic)]));
}

/** The editor cuts a range at the end of its line. */
const REST_OF_LINE = 10_000;

function toDiagnostic({ message, code, severity, ...place }: Problem): vscode.Diagnostic {
  const start = positionOf(place);
  const range = new vscode.Range(start, start.translate(0, REST_OF_LINE));
  return Object.assign(new vscode.Diagnostic(range, plain(message), severity), { source: 'Blast Radius', code });
}
