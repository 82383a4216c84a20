// A tree view that is drawn from plain rows.
//
// VS Code (as of 1.114) fetches the children of open siblings in one batch, and hands them out with a timer for each
// sibling. If one of those children is open too, its fetch starts a new batch while the later timers may still be waiting.
// They then read their rows from the wrong batch, and their groups are drawn empty or with another group's rows. A busy
// window makes that likely, and VS Code's cache of children makes it certain.
//
// So when a tree is drawn, a nested row is open only under the last of its parent's siblings, whose timer is the last to
// run. Any other nested row that the user has opened gets a new id at the next drawing, which closes it. If the user is
// working in it, it is opened again afterwards, on its own.
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { ShownVersions } from '../../analysis/changes/model';
import type { Place, SymbolId } from '../../graph/model';
import { logFailure } from '../failures';
import { Owner } from '../lifetime';
import { destinationOf, type Destination } from '../review/navigation';
import type { Root } from '../workspace/root';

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
  /** Where a click goes instead, such as a diff. */
  destination?: Destination;
  /** What the commands of its menu are about. */
  symbol?: SymbolId;
  /** Whether it offers "Run Affected Tests". */
  runsTests?: boolean;
  /** Gives it a check box. */
  tick?: { digest: string; isSet: boolean };
  children?: Row[];
  /** Whether it starts open. For a nested row, see above. */
  expanded?: boolean;
}

/** A row in its tree. Commands get one as their argument from the row's menu. */
export class TreeNode {
  children: TreeNode[] = [];

  constructor(
    /** The keys from the top down. */
    readonly path: string,
    readonly root: Root,
    readonly row: Row,
    readonly parent: TreeNode | undefined,
    /** Whether it can be open while the tree is drawn. */
    readonly mayBeOpen: boolean,
  ) {}
}

export interface TreeContent {
  /** Identifies the question. A new key discards which rows were open and closed. */
  key: string;
  description?: string;
  message?: string;
  /** For a review, the versions that the rows' places refer to. */
  versions?: ShownVersions;
  /** Undefined where there is only a message. */
  root?: Root;
  rows: Row[];
}

export class RowTree extends Owner implements vscode.TreeDataProvider<TreeNode> {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<TreeNode>;
  private content: TreeContent | undefined;
  private top: TreeNode[] = [];
  private wasFetched = false;
  /** The paths of the rows that are open now, and must be closed for the next drawing. */
  private readonly toClose = new Set<string>();
  /** How often each such row has been given a new id. */
  private readonly closings = new Map<string, number>();

  constructor(private readonly viewId: string) {
    super();
    this.view = this.own(vscode.window.createTreeView(viewId, { treeDataProvider: this }));
    this.own(this.view.onDidExpandElement(({ element }) => element.mayBeOpen || this.toClose.add(element.path)));
    this.own(this.view.onDidCollapseElement(({ element }) => this.toClose.delete(element.path)));
  }

  /** With no content, the view shows its welcome text. */
  show(content: TreeContent | undefined): void {
    // While the tree is redrawn its old rows are still shown, but their actions get no row. So skip needless redraws.
    if (isDeepStrictEqual(content, this.content)) return;
    const selected = this.view.selection[0];
    const inUse = [selected, selected?.parent].find((node) => node && this.toClose.has(node.path));
    if (content?.key !== this.content?.key) this.closings.clear();
    for (const path of this.toClose) this.closings.set(path, (this.closings.get(path) ?? 0) + 1);
    this.toClose.clear();

    this.content = content;
    this.top = content?.root
      ? nodesOf(content.key + content.root.key, content.root, content.rows, undefined, true)
      : [];
    // A view that was never drawn asks by itself. The rows come before the message, since VS Code passes on the first
    // of several changes at once and delays the others.
    if (this.wasFetched) this.changed.fire();
    this.view.description = content?.description;
    this.view.message = content?.message;
    if (inUse && this.view.visible) this.reopen(inUse);
  }

  async reveal(preserveFocus: boolean): Promise<void> {
    await vscode.commands.executeCommand(`${this.viewId}.focus`, { preserveFocus });
  }

  getChildren(parent?: TreeNode): TreeNode[] {
    this.wasFetched = true;
    return parent ? parent.children : this.top;
  }

  getParent({ parent }: TreeNode): TreeNode | undefined {
    return parent;
  }

  getTreeItem({ path, root, row, mayBeOpen }: TreeNode): vscode.TreeItem {
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    const { Checked, Unchecked } = vscode.TreeItemCheckboxState;
    const { label, description, tooltip, icon, place, symbol, runsTests, tick, children, expanded } = row;
    const canOpen = place && root.holds(place.file);
    const destination = row.destination ?? (canOpen ? destinationOf(root, this.content?.versions, place) : undefined);
    return {
      id: `${path}\n${this.closings.get(path) ?? 0}`,
      label,
      description,
      tooltip: tooltip ?? [label, description].filter(Boolean).join('\n'),
      iconPath: icon,
      // The file icon theme picks an icon by this.
      resourceUri:
        icon === vscode.ThemeIcon.File && place ? vscode.Uri.joinPath(root.folder.uri, place.file) : undefined,
      collapsibleState: !children?.length ? None : expanded && mayBeOpen ? Expanded : Collapsed,
      checkboxState: tick && { state: tick.isSet ? Checked : Unchecked, tooltip: 'Read, until it changes again' },
      contextValue: runsTests ? 'tests' : symbol === undefined ? undefined : 'symbol',
      command: destination && { title: 'Open', command: 'blastRadius.openPlace', arguments: [destination] },
    };
  }

  /** VS Code waits for the drawing before it reveals a row. */
  private reopen({ path }: TreeNode): void {
    const node = this.top.flatMap(({ children }) => children).find((each) => each.path === path);
    if (node?.children.length) this.view.reveal(node, { expand: true, select: true }).then(undefined, logFailure);
  }
}

/** @param endsBatch Whether no other row of this level follows these in VS Code's batch. */
function nodesOf(
  parentPath: string,
  root: Root,
  rows: Row[],
  parent: TreeNode | undefined,
  endsBatch: boolean,
): TreeNode[] {
  // The editor refuses a tree in which two items have one id.
  const seen = new Map<string, number>();
  return rows.map((row, index) => {
    const repeat = seen.get(row.key) ?? 0;
    seen.set(row.key, repeat + 1);
    const node = new TreeNode(`${parentPath}\n${row.key}\n${repeat}`, root, row, parent, !parent || endsBatch);
    const isLast = endsBatch && index === rows.length - 1;
    node.children = nodesOf(node.path, root, row.children ?? [], node, isLast);
    return node;
  });
}
