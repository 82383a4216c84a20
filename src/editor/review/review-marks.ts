import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { ChangeReview, ChangeSource } from '../../analysis/changes/model';
import type { Radius } from '../../analysis/impact/model';
import { filesReached } from '../../analysis/wording';
import { UNCHECKED_HEADING } from '../../prompts/caveats';
import { isReview } from '../../view/items';
import { namedTier } from '../../view/words';
import { describeFailure, isCancellation } from '../failures';
import { Latest, Owner } from '../lifetime';
import type { Session } from '../session/session';
import { setContext } from '../settings';
import { setProblems, type Problem } from '../views/problems';
import type { Root } from '../workspace/root';
import type { Roots } from '../workspace/roots';
import { afterEdit, findingsOf, type Findings } from './findings';
import { reviewedUri } from './navigation';

const { Error: ERROR, Warning, Information } = vscode.DiagnosticSeverity;

/** Raise the number when `Reviewed` changes its shape, so that older ones are not read. */
const storageKey = (root: Root): string => `review 2 ${root.key}`;

interface Reviewed {
  change: ChangeSource;
  findings: Findings;
  /** Why the last check failed, if it did. The findings are then those of the check before it. */
  failure?: string;
}

/**
 * The last review: its broken uses in Problems, and its tiers as badges on the changed files. They stay
 * when the panel moves on, since fixing a use often starts with looking at other symbols.
 */
export class ReviewMarks extends Owner implements vscode.FileDecorationProvider {
  private readonly changed = this.own(new vscode.EventEmitter<undefined>());
  readonly onDidChangeFileDecorations = this.changed.event;
  private readonly problems = this.own(vscode.languages.createDiagnosticCollection('blastRadius.broken'));
  private readonly checking = this.own(new Latest());
  private last: { root: Root; reviewed: Reviewed } | undefined;
  private badges = new Map<string, vscode.FileDecoration>();

  constructor(
    private readonly roots: Roots,
    private readonly session: Session,
    private readonly state: vscode.Memento,
  ) {
    super();
    this.own(vscode.window.registerFileDecorationProvider(this));
    this.own(session.onDidChange(() => this.followSession()));
    this.own(roots.onDidRemove((root) => root === this.last?.root && this.clear()));
    this.own(roots.onDidChange((root) => void this.check(root)));
    this.own(vscode.workspace.onDidChangeTextDocument((event) => this.followEdit(event)));
    if (vscode.workspace.isTrusted) this.restore();
  }

  provideFileDecoration(uri: vscode.Uri): vscode.FileDecoration | undefined {
    return this.badges.get(uri.toString());
  }

  clear(): void {
    this.checking.cancel();
    if (this.last) void this.state.update(storageKey(this.last.root), undefined);
    this.last = undefined;
    this.draw();
  }

  /** Shows the problems of the last window at once, and then checks them. */
  private restore(): void {
    const root = this.roots.whole;
    const reviewed = root && this.state.get<Reviewed>(storageKey(root));
    this.last = reviewed && { root, reviewed };
    if (root) void this.check(root);
    this.draw();
  }

  private reviewOf(root: Root): Reviewed | undefined {
    return this.last?.root === root ? this.last.reviewed : undefined;
  }

  private followSession(): void {
    const { inquiry, result, problem } = this.session.shown ?? {};
    if (!inquiry || !('change' in inquiry.subject)) return;
    const { root, subject } = inquiry;
    if (problem !== undefined) return this.noteFailure(root, subject.change, problem);
    this.checking.cancel();
    if (result && isReview(result.impact)) this.noteReview(root, subject.change, result.impact);
  }

  /** Keeps the uses' lines current, for the case that the next check cannot find them again. */
  private followEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const { root, reviewed } = this.last ?? {};
    const file = root?.pathOf(document.uri);
    if (
      !root ||
      !reviewed ||
      !file ||
      reviewedUri(root, reviewed.findings.versions, file).scheme !== document.uri.scheme
    )
      return;
    for (const { range, text } of contentChanges) {
      const added = text.split('\n').length - 1 - (range.end.line - range.start.line);
      const end = { file, line: range.end.line + 1, column: range.end.character + 1 };
      if (added !== 0) reviewed.findings = afterEdit(reviewed.findings, end, added);
    }
  }

  private async check(root: Root): Promise<void> {
    const change = this.reviewOf(root)?.change;
    const asked = this.session.asked;
    // While the panel shows this review, the session keeps it current.
    const isShown =
      asked?.root === root && 'change' in asked.subject && isDeepStrictEqual(asked.subject.change, change);
    if (!change || isShown) return;
    const signal = this.checking.start();
    try {
      const review = await root.askQuietly('diff', { change, depth: 1 }, signal);
      if (!signal.aborted) this.noteReview(root, change, review);
    } catch (error) {
      if (!signal.aborted && !isCancellation(error)) this.noteFailure(root, change, describeFailure(error));
    }
  }

  private previous(root: Root, change: ChangeSource): Reviewed | undefined {
    const reviewed = this.reviewOf(root);
    return isDeepStrictEqual(reviewed?.change, change) ? reviewed : undefined;
  }

  private noteReview(root: Root, change: ChangeSource, review: ChangeReview): void {
    this.keep(root, { change, findings: findingsOf(review, this.previous(root, change)?.findings) });
  }

  /** An empty list would look like the result of a check, so the problems stay and say that they are old. */
  private noteFailure(root: Root, change: ChangeSource, failure: string): void {
    const previous = this.previous(root, change);
    if (previous) this.keep(root, { ...previous, failure });
  }

  private keep(root: Root, reviewed: Reviewed): void {
    if (root !== this.last?.root) this.clear();
    this.last = { root, reviewed };
    // A review without problems is not stored, so that the next window does not start to index for nothing.
    const { broken, unchecked } = reviewed.findings;
    const stored = broken.length + unchecked.length > 0 ? reviewed : undefined;
    void this.state.update(storageKey(root), stored);
    this.draw();
  }

  private draw(): void {
    const { last } = this;
    setProblems(this.problems, last ? problemsOf(last.root, last.reviewed) : []);
    this.badges = new Map(last && badgesOf(last.root, last.reviewed.findings));
    void setContext('hasReview', last !== undefined);
    this.changed.fire(undefined);
  }
}

function badgesOf(root: Root, { files, versions }: Findings): [uri: string, badge: vscode.FileDecoration][] {
  return files
    .filter(({ file }) => root.holds(file))
    .map(({ file, radius }) => {
      // The badges of a past commit go on that commit's files.
      const uri = versions?.commit ? reviewedUri(root, versions, file) : root.uriOf(file);
      return [uri.toString(), badgeOf(radius)];
    });
}

function problemsOf(root: Root, { change, findings, failure }: Reviewed): Problem[] {
  const { description, versions } = findings;
  // A stored review may be of a window that had more folders.
  const broken = findings.broken.filter(({ file }) => root.holds(file));
  const unchecked = findings.unchecked.filter(({ file }) => root.holds(file));
  // What a past commit broke may have been mended long since, so it is not shown as an error of today's code.
  const [ofBroken, ofUnchecked] = change.kind === 'commit' ? [Warning, Information] : [ERROR, Warning];
  const where = change.kind === 'commit' || change.kind === 'staged' ? ` (in ${description})` : '';
  const note = where + (failure === undefined ? '' : `. It could not be checked again: ${failure}`);
  return [
    ...broken.map(({ file, line, column, reason, hiddenBy }) => ({
      uri: reviewedUri(root, versions, file),
      line,
      column,
      message: reason + (hiddenBy === undefined ? '' : ` (found before the syntax error in ${hiddenBy})`) + note,
      code: 'broken-use',
      severity: ofBroken,
    })),
    ...unchecked.map(({ file, line = 1, reason }) => ({
      uri: reviewedUri(root, versions, file),
      line,
      message: `${UNCHECKED_HEADING}: ${reason}${note}`,
      code: 'unchecked-use',
      severity: ofUnchecked,
    })),
  ];
}

/** A badge has two characters at most, so "tier 1 or higher" is `1+`. */
function badgeOf(radius: Radius): vscode.FileDecoration {
  const badge = radius.open && radius.tier < 3 ? `${radius.tier}+` : `T${radius.tier}`;
  return { badge, tooltip: `${namedTier(radius)}: reaches ${filesReached(radius)}` };
}
