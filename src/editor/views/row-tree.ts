import { setTimeout as pause } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { Place, SymbolId } from '../../graph/model';
import { Debounced, Owner } from '../lifetime';
import type { Root } from '../workspace/root';

// VS Code asks for the children of open siblings in one batch, and hands them out with a timer for each. If the answer
// comes before the last timer has run, as it does in a busy window, those rows are drawn open and empty.
const BATCH_PAUSE_MS = 120;
const SAME_BATCH_MS = 3;
// A view's first drawing can leave open rows empty although VS Code has fetched their children, which would hide the
// gaps. So the tree is drawn once more, when no children have been asked for during this time.
const FIRST_DRAWING_MS = 1000;

/** A line of a tree view, as plain data. */
export interface Row {
  /** Unique among its siblings, and the same after a refresh, so that what was open stays open. */
  key: string;
  label: string;
  description?: string;
  tooltip?: string;
  icon?: vscode.ThemeIcon;
  /** Where a click goes. */
  place?: Place;
  /** What the commands of its menu are about. */
  symbol?: SymbolId;
  children?: Row[];
  expanded?: boolean;
}

/** A row in its tree. Commands get one as their argument from the row's menu. */
export class TreeNode {
  constructor(
    readonly id: string,
    readonly root: Root,
    readonly row: Row,
  ) {}
}

export interface TreeContent {
  /** Identifies the question. A new key discards which rows were open and closed. */
  key: string;
  description?: string;
  message?: string;
  sections: { root: Root; rows: Row[] }[];
}

export class RowTree extends Owner implements vscode.TreeDataProvider<TreeNode> {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<TreeNode>;
  private content: TreeContent | undefined;
  private lastAnswer = 0;
  private isFirstDrawing = true;
  private readonly redrawOnce = this.own(
    new Debounced(FIRST_DRAWING_MS, () => {
      this.isFirstDrawing = false;
      this.changed.fire();
    }),
  );

  constructor(private readonly viewId: string) {
    super();
    this.view = this.own(vscode.window.createTreeView(viewId, { treeDataProvider: this }));
  }

  /** With no content, the view shows its welcome text. */
  show(content: TreeContent | undefined): void {
    // While the tree is redrawn its old rows are still shown, but their actions get no row. So skip needless redraws.
    if (isDeepStrictEqual(content, this.content)) return;
    this.content = content;
    this.view.description = content?.description;
    this.view.message = content?.message;
    this.changed.fire();
  }

  async reveal(preserveFocus: boolean): Promise<void> {
    await vscode.commands.executeCommand(`${this.viewId}.focus`, { preserveFocus });
  }

  async getChildren(parent?: TreeNode): Promise<TreeNode[]> {
    if (parent) {
      if (this.isFirstDrawing) this.redrawOnce.schedule();
      if (performance.now() - this.lastAnswer > SAME_BATCH_MS) await pause(BATCH_PAUSE_MS);
      this.lastAnswer = performance.now();
      return nodesOf(parent.id, parent.root, parent.row.children ?? []);
    }
    const { key = '', sections = [] } = this.content ?? {};
    return sections.flatMap(({ root, rows }) => nodesOf(key + root.key, root, rows));
  }

  getTreeItem({ id, root, row }: TreeNode): vscode.TreeItem {
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    const { label, description, tooltip, icon, place, symbol, children, expanded } = row;
    return {
      id,
      label,
      description,
      tooltip: tooltip ?? [label, description].filter(Boolean).join('\n'),
      iconPath: icon,
      // The file icon theme picks an icon by this.
      resourceUri:
        icon === vscode.ThemeIcon.File && place ? vscode.Uri.joinPath(root.folder.uri, place.file) : undefined,
      collapsibleState: !children?.length ? None : expanded ? Expanded : Collapsed,
      contextValue: symbol === undefined ? undefined : 'symbol',
      command: place && { title: 'Open', command: 'blastRadius.openPlace', arguments: [root.key, place] },
    };
  }
}

function nodesOf(parentId: string, root: Root, rows: Row[]): TreeNode[] {
  // The editor refuses a tree in which two items have one id.
  const seen = new Map<string, number>();
  return rows.map((row) => {
    const repeat = seen.get(row.key) ?? 0;
    seen.set(row.key, repeat + 1);
    return new TreeNode(`${parentId}\n${row.key}\n${repeat}`, root, row);
  });
}
