import * as vscode from 'vscode';
import type { ChangeSource } from '../../analysis/changes/model';
import { UserError } from '../../common/errors';
import { CARD_FILE, type CardCheck } from '../../card/model';
import { logFailure } from '../failures';
import { Latest, Owner } from '../lifetime';
import { setContext } from '../settings';
import { readCard } from '../workspace/card-file';
import type { Root } from '../workspace/root';
import type { Roots } from '../workspace/roots';
import { setProblems, type Problem } from './problems';

const { Error: ERROR, Warning, Information } = vscode.DiagnosticSeverity;

/**
 * The findings of the card's check in Problems, kept current as the card and the code are edited.
 * Only a command starts it, because only the user knows which change the card is for.
 */
export class CardFindings extends Owner {
  private readonly problems = this.own(vscode.languages.createDiagnosticCollection('blastRadius.card'));
  private readonly checking = this.own(new Latest());
  private watched: { root: Root; change: ChangeSource } | undefined;

  constructor(roots: Roots) {
    super();
    this.own(roots.onDidRemove((root) => root === this.watched?.root && this.clear()));
    this.own(roots.onDidChange((root) => root === this.watched?.root && !root.isStopped && this.refresh()));
  }

  /** The change that this root's card is being checked against. */
  changeFor(root: Root): ChangeSource | undefined {
    return this.watched?.root === root ? this.watched.change : undefined;
  }

  async watch(root: Root, change: ChangeSource, cancel?: AbortSignal): Promise<CardCheck> {
    const signal = this.checking.start();
    this.watched = { root, change };
    void setContext('hasCardCheck', true);
    return this.check(root, change, cancel ?? signal);
  }

  clear(): void {
    this.checking.cancel();
    this.watched = undefined;
    this.problems.clear();
    void setContext('hasCardCheck', false);
  }

  private refresh(): void {
    if (this.watched) this.check(this.watched.root, this.watched.change, this.checking.start()).catch(logFailure);
  }

  private async check(root: Root, change: ChangeSource, signal: AbortSignal): Promise<CardCheck> {
    const card = await readCard(root);
    const show = (problems: (Omit<Problem, 'uri'> & { file: string })[]): void => {
      if (signal.aborted || this.watched?.change !== change) return;
      // If the card is gone, clear the findings: a problem in a missing file cannot be opened.
      if (card.text === undefined) this.clear();
      else
        setProblems(
          this.problems,
          problems.map((problem) => ({ ...problem, uri: root.uriOf(problem.file) })),
        );
    };
    const onCard = { file: CARD_FILE, line: 1 };
    try {
      const check = await root.ask('cardCheck', { card, change }, signal);
      show([
        ...check.findings.map(({ rule, ...finding }) => ({ ...finding, code: rule, severity: Warning })),
        ...check.suggestions.map((message) => ({ ...onCard, message, code: 'suggestion', severity: Information })),
      ]);
      return check;
    } catch (error) {
      // Show the failure. Stale findings, or none, would look like the result of a check that did not happen.
      if (error instanceof UserError) {
        const line = Number(new RegExp(`^${CARD_FILE}:(\\d+)`).exec(error.message)?.[1] ?? 1);
        show([{ ...onCard, line, message: error.message, code: 'not-checked', severity: ERROR }]);
      }
      throw error;
    }
  }
}
