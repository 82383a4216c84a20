import * as vscode from 'vscode';
import type { ChangeReview, ChangeSource } from '../../analysis/changes/model';
import type { Radius } from '../../analysis/impact/model';
import { filesReached } from '../../analysis/wording';
import { UNCHECKED_HEADING } from '../../prompts/caveats';
import { isReview } from '../../view/items';
import { namedTier } from '../../view/words';
import { logFailure } from '../failures';
import { Latest, Owner } from '../lifetime';
import type { Session } from '../session/session';
import { keyOf, type Subject } from '../session/subject';
import type { Root } from '../workspace/root';
import type { Roots } from '../workspace/roots';
import { setProblems } from './problems';

interface Reviewed {
  root: Root;
  subject: Extract<Subject, { change: ChangeSource }>;
}

/**
 * The last review's broken uses in Problems, and its tiers as badges on the changed files. They stay when the panel
 * moves on, since fixing a use often starts with looking at other symbols.
 */
export class ReviewMarks extends Owner implements vscode.FileDecorationProvider {
  private readonly changed = this.own(new vscode.EventEmitter<undefined>());
  readonly onDidChangeFileDecorations = this.changed.event;
  private readonly problems = this.own(vscode.languages.createDiagnosticCollection('blastRadius.broken'));
  private readonly refreshing = this.own(new Latest());
  private badges = new Map<string, vscode.FileDecoration>();
  private reviewed: Reviewed | undefined;

  constructor(
    roots: Roots,
    private readonly session: Session,
  ) {
    super();
    this.own(vscode.window.registerFileDecorationProvider(this));
    this.own(session.onDidChange(() => this.followSession()));
    this.own(roots.onDidRemove((root) => root === this.reviewed?.root && this.clear()));
    this.own(roots.onDidChange((root) => root === this.reviewed?.root && void this.refresh().catch(logFailure)));
  }

  provideFileDecoration(uri: vscode.Uri): vscode.FileDecoration | undefined {
    return this.badges.get(uri.toString());
  }

  clear(): void {
    this.refreshing.cancel();
    this.reviewed = undefined;
    this.erase();
  }

  private followSession(): void {
    const { inquiry, result } = this.session.shown ?? {};
    if (!inquiry || !('change' in inquiry.subject)) return;
    this.refreshing.cancel();
    this.reviewed = { root: inquiry.root, subject: inquiry.subject };
    if (result && isReview(result.impact)) this.mark(this.reviewed, result.impact);
    else this.erase();
  }

  private async refresh(): Promise<void> {
    const { reviewed, session } = this;
    if (!reviewed || (session.asked && keyOf(session.asked) === keyOf(reviewed))) return;
    const signal = this.refreshing.start();
    try {
      this.mark(
        reviewed,
        await reviewed.root.askQuietly('diff', { change: reviewed.subject.change, depth: 1 }, signal),
      );
    } catch (error) {
      if (!signal.aborted) this.erase();
      throw error;
    }
  }

  private mark({ root, subject: { change } }: Reviewed, { broken, unchecked, files, description }: ChangeReview): void {
    // The positions are those of the compared version, and the open file may have changed since.
    const note = change.kind === 'commit' || change.kind === 'staged' ? ` (in ${description})` : '';
    const problems = broken.map(({ file, line, column, reason }) => ({
      file,
      line,
      column,
      message: reason + note,
      code: 'broken-use',
      severity: vscode.DiagnosticSeverity.Error,
    }));
    const warnings = unchecked.map(({ file, line = 1, reason }) => ({
      file,
      line,
      message: `${UNCHECKED_HEADING}: ${reason}${note}`,
      code: 'unchecked-use',
      severity: vscode.DiagnosticSeverity.Warning,
    }));
    setProblems(this.problems, root, [...problems, ...warnings]);
    this.badges = new Map(files.map(({ file, radius }) => [root.uriOf(file).toString(), badgeOf(radius)]));
    this.changed.fire(undefined);
  }

  private erase(): void {
    this.problems.clear();
    this.badges.clear();
    this.changed.fire(undefined);
  }
}

/** A badge has two characters at most, so "tier 1 or higher" is `1+`. */
function badgeOf(radius: Radius): vscode.FileDecoration {
  const badge = radius.open && radius.tier < 3 ? `${radius.tier}+` : `T${radius.tier}`;
  return { badge, tooltip: `${namedTier(radius)}: reaches ${filesReached(radius)}` };
}
