import { describeFailure, isCancellation } from '../failures';
import { Latest, Owner } from '../lifetime';
import { setContext } from '../settings';
import { withProgress } from '../workspace/progress';
import type { Root } from '../workspace/root';
import type { Roots } from '../workspace/roots';
import { RowTree, type Row } from './row-tree';

export interface Listing {
  message: string;
  rows: Row[];
}

interface Search {
  root: Root;
  /** What it is about, if that is not the whole workspace. */
  targets?: readonly string[];
  title: string;
  run(signal: AbortSignal): Promise<Listing>;
}

/** The answer to the last Find command, kept current until it is closed. It leaves the graph as it is. */
export class ResultsView extends Owner {
  private readonly tree = this.own(new RowTree('blastRadius.results'));
  private readonly running = this.own(new Latest());
  private search: Search | undefined;

  constructor(roots: Roots) {
    super();
    this.own(roots.onDidRemove((root) => root === this.search?.root && this.close()));
    this.own(roots.onDidLoseFolder((root) => this.search?.targets?.some((each) => !root.holds(each)) && this.close()));
    this.own(roots.onDidChange((root) => root === this.search?.root && void this.refresh()));
    this.own(this.tree.view.onDidChangeVisibility(() => void this.refresh()));
  }

  async open(search: Search): Promise<void> {
    const listing = await withProgress(search.root, search.run);
    this.running.cancel();
    this.search = search;
    this.show(search, listing);
    await setContext('hasResults', true);
    await this.tree.reveal(false);
  }

  close(): void {
    this.running.cancel();
    this.search = undefined;
    this.tree.show(undefined);
    void setContext('hasResults', false);
  }

  private async refresh(): Promise<void> {
    const { search } = this;
    if (!search || search.root.isStopped || !this.tree.view.visible) return;
    try {
      this.show(search, await search.run(this.running.start()));
    } catch (error) {
      if (!isCancellation(error)) this.show(search, { message: describeFailure(error), rows: [] });
    }
  }

  private show({ root, title }: Search, { message, rows }: Listing): void {
    this.tree.show({ key: title, description: title, message, root, rows });
  }
}
