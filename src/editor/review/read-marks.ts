import * as vscode from 'vscode';
import { Owner } from '../lifetime';
import type { Root } from '../workspace/root';

/** Beyond this many for one workspace, the oldest ticks are forgotten. */
const MOST_TICKS = 2000;

/**
 * The changes that the user has ticked off as read. A tick is kept under the digest of the symbol's old and new code, so
 * it lasts through staging, committing and a reload, and lapses when the symbol changes again.
 */
export class ReadMarks extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;

  constructor(private readonly state: vscode.Memento) {
    super();
  }

  of(root: Root): ReadonlySet<string> {
    return new Set(this.state.get<string[]>(keyOf(root), []));
  }

  set(root: Root, digest: string, isRead: boolean): void {
    const others = [...this.of(root)].filter((each) => each !== digest);
    void this.state.update(keyOf(root), [...others, ...(isRead ? [digest] : [])].slice(-MOST_TICKS));
    this.changed.fire();
  }
}

const keyOf = (root: Root): string => `read ${root.key}`;
