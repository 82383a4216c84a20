import * as vscode from 'vscode';
import type { RankedSymbol } from '../../analysis/impact/model';
import { filesReached, MAY_BE_USED_UNSEEN, usagePhrase, usageSentence } from '../../analysis/wording';
import { describeFailure, isCancellation } from '../failures';
import { Latest, Owner } from '../lifetime';
import type { Root } from '../workspace/root';
import type { Roots } from '../workspace/roots';
import { RowTree, type Row, type TreeContent } from './row-tree';
import { shortPlace, symbolRow } from './rows';

const VIEW_ID = 'blastRadius.hotSpots';
const LIMIT = 50;

/** The symbols with the widest radius. They are only ranked while the view is open. */
export class HotSpotsView extends Owner {
  private readonly tree = this.own(new RowTree(VIEW_ID));
  private readonly ranking = this.own(new Latest());

  constructor(private readonly roots: Roots) {
    super();
    this.own(roots.onDidChange(() => void this.refresh()));
    this.own(this.tree.view.onDidChangeVisibility(() => void this.refresh()));
    void this.refresh();
  }

  reveal(): Promise<void> {
    return this.tree.reveal(false);
  }

  private async refresh(): Promise<void> {
    const signal = this.ranking.start();
    if (!this.tree.view.visible) return;
    try {
      this.tree.show(await vscode.window.withProgress({ location: { viewId: VIEW_ID } }, () => this.rank(signal)));
    } catch (error) {
      if (signal.aborted) return;
      this.tree.show(isCancellation(error) ? undefined : { key: '', message: describeFailure(error), rows: [] });
    }
  }

  private async rank(signal: AbortSignal): Promise<TreeContent> {
    const root = this.roots.whole;
    const rows = root ? await hotSpotRows(root, signal) : [];
    return {
      key: '',
      message: rows.length === 0 ? 'No symbol is known to reach another file.' : undefined,
      root,
      rows,
    };
  }
}

async function hotSpotRows(root: Root, signal: AbortSignal): Promise<Row[]> {
  const { ranked } = await root.askQuietly('rank', { limit: LIMIT, allKinds: true }, signal);
  return ranked.filter(({ radius, open }) => radius > 0 || open).map(hotSpotRow);
}

function hotSpotRow(symbol: RankedSymbol): Row {
  const { radius: files, open } = symbol;
  const row = symbolRow(symbol, `${filesReached({ files, open })} · ${usagePhrase(symbol)} · ${shortPlace(symbol)}`);
  return {
    ...row,
    tooltip: [row.tooltip, usageSentence(symbol), open && MAY_BE_USED_UNSEEN].filter(Boolean).join('\n'),
  };
}
