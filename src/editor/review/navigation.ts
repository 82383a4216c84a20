// Where the places of an answer lead. A review's places are those of the version that it compared, which for a past
// commit or for staged files is not what the work tree holds.
import * as vscode from 'vscode';
import type { Change, ChangeReview, ShownVersions } from '../../analysis/changes/model';
import type { Impact } from '../../analysis/impact/model';
import { innermostOf } from '../../common/folders';
import { fileNameOf } from '../../common/strings';
import type { Place } from '../../graph/model';
import { isReview } from '../../view/items';
import { columnForCode, positionOf, showPlace } from '../workspace/places';
import type { Root } from '../workspace/root';
import { commitUri, storedUri } from './stored-files';

export const versionsOf = (impact: Impact | undefined): ShownVersions | undefined =>
  impact && isReview(impact) ? impact.versions : undefined;

function oldUri(root: Root, { oldFiles }: ShownVersions, file: string): vscode.Uri {
  return storedUri(root, file, { label: 'before', blob: oldFiles.find((each) => each.file === file)?.blob });
}

/** The document that a review's places in this file refer to. That of a removed file is its old text. */
export function reviewedUri(root: Root, versions: ShownVersions | undefined, file: string): vscode.Uri {
  if (versions?.removedFiles.includes(file)) return oldUri(root, versions, file);
  const inCommit = versions?.commitFolders ?? {};
  const folder = innermostOf(Object.keys(inCommit), file);
  if (versions?.commit && folder !== undefined && inCommit[folder]) return commitUri(root, file, versions.commit);
  const staged = versions?.stagedFiles.find((each) => each.file === file);
  return staged ? storedUri(root, file, { label: 'staged', blob: staged.blob }) : root.uriOf(file);
}

/** What a click opens. It is plain data, since it is a command's argument. */
export interface Destination {
  /** The place in the document `uri`. */
  place: Place;
  uri: string;
  /** For a diff: its old side, and its tab's title. */
  diff?: { before: string; title: string };
}

export function destinationOf(root: Root, versions: ShownVersions | undefined, place: Place): Destination {
  return { place, uri: reviewedUri(root, versions, place.file).toString() };
}

export function versionsOfChange(
  versions: ShownVersions | undefined,
  { id, change }: Change,
): ShownVersions['symbols'][number] | undefined {
  return versions?.symbols.find((each) => each.id === id && each.change === change);
}

/** A change leads to its diff, at its first edited line. A removed symbol leads to its old text. */
export function destinationOfChange(root: Root, versions: ShownVersions | undefined, change: Change): Destination {
  const { file, line, editedLine } = change;
  if (!versions) return destinationOf(root, versions, { file, line });
  const was = versionsOfChange(versions, change)?.was;
  if (change.change === 'removed')
    return { place: was ?? { file, line }, uri: oldUri(root, versions, file).toString() };
  return diffDestination(root, versions, { file, line: editedLine ?? line }, was?.file);
}

/** The diff of a changed file. `oldFile` differs from the place's file for code that has moved. */
export function diffDestination(root: Root, versions: ShownVersions, place: Place, oldFile = place.file): Destination {
  const destination = destinationOf(root, versions, place);
  if (versions.removedFiles.includes(place.file)) return destination;
  const names = [...new Set([oldFile, place.file])].map(fileNameOf).join(' → ');
  const title = `${names} (${versions.commit ? `in ${versions.commit.slice(0, 8)}` : 'changes'})`;
  return { ...destination, diff: { before: oldUri(root, versions, oldFile).toString(), title } };
}

/** The panel names only a place. If a changed symbol is declared there, that change is meant. */
export function destinationInPanel(root: Root, impact: Impact | undefined, place: Place): Destination {
  const versions = versionsOf(impact);
  const change = impact && isReview(impact) ? changeAt(impact, place) : undefined;
  return change ? destinationOfChange(root, versions, change) : destinationOf(root, versions, place);
}

function changeAt({ changes, origins }: ChangeReview, { file, line, column }: Place): Change | undefined {
  const isAtColumn = ({ id }: Change): boolean =>
    column === undefined || origins.some((origin) => origin.id === id && origin.column === column);
  const there = changes.filter((change) => change.file === file && change.line === line && isAtColumn(change));
  // After a rename, the old symbol and the new one share a place. The diff shows both.
  return there.find(({ change }) => change !== 'removed') ?? there[0];
}

export async function openDestination({ place, uri, diff }: Destination, preserveFocus: boolean): Promise<void> {
  const target = vscode.Uri.parse(uri);
  if (!diff) return showPlace(target, place, preserveFocus);
  const position = positionOf(place);
  const options: vscode.TextDocumentShowOptions = {
    viewColumn: columnForCode(),
    selection: new vscode.Range(position, position),
    preview: true,
    preserveFocus,
  };
  await vscode.commands.executeCommand('vscode.diff', vscode.Uri.parse(diff.before), target, diff.title, options);
}
