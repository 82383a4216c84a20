// Code scanning shows a result in a pull request only if its line was added or edited. The line that names a symbol
// often was not, and that of a broken use hardly ever is. This finds the lines of a change that stand for them.
import { diffArrays } from 'diff';
import type { GraphNode } from '../../graph/graph';
import { successorOf, type Comparison } from './compare/comparison';
import { MAX_EDITS } from './compare/line-map';
import type { Broken } from './model';

/** A run of lines that differ. Each side has its first line and the one after its last, so it may be empty. */
interface Edit {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

export class EditedLines {
  private readonly edits = new Map<string, Edit[]>();

  constructor(private readonly comparison: Comparison) {}

  /** The first added or edited line of a symbol of the new side. */
  firstIn({ symbol: { file, startLine, endLine } }: GraphNode): number | undefined {
    const edit = this.editsOf(file).find(
      ({ newStart, newEnd }) => newStart < newEnd && newStart <= endLine && startLine < newEnd,
    );
    return edit && Math.max(edit.newStart, startLine);
  }

  /** The line that has taken the place of a symbol of the old side. Undefined if its file is gone. */
  inPlaceOf({ symbol: { file, line } }: GraphNode): number | undefined {
    const edit = this.editsOf(file).find(({ oldStart, oldEnd }) => oldStart <= line && line < oldEnd);
    if (!edit) return undefined;
    if (edit.newStart === edit.newEnd) return Math.max(1, edit.newStart - 1);
    return Math.min(edit.newStart + line - edit.oldStart, edit.newEnd - 1);
  }

  /**
   * The edit to the declaration that broke a use. Undefined if the use's own line was edited, or no such edit is found.
   */
  causeOf({ file, line, id }: Broken): Broken['cause'] {
    if (this.editsOf(file).some(({ newStart, newEnd }) => newStart <= line && line < newEnd)) return undefined;
    const { before, after, oldPrints, newPrints } = this.comparison;
    const old = before.graph.node(id);
    const node = old ? successorOf(this.comparison, old) : after.graph.node(id);
    if (!node) {
      const editedLine = old && this.inPlaceOf(old);
      return editedLine ? { file: old.symbol.file, line: editedLine } : undefined;
    }
    const isInChangedFile = oldPrints.has(id) || newPrints.has(node.symbol.id);
    return isInChangedFile ? { file: node.symbol.file, line: this.firstIn(node) ?? node.symbol.line } : undefined;
  }

  private editsOf(path: string): Edit[] {
    let edits = this.edits.get(path);
    if (!edits) {
      const { before, after } = this.comparison.files.find((file) => file.path === path) ?? {};
      this.edits.set(path, (edits = after === undefined ? [] : editsBetween(before, after)));
    }
    return edits;
  }
}

function editsBetween(before: string | undefined, after: string): Edit[] {
  const [was, is] = [before?.split('\n') ?? [], after.split('\n')];
  const parts = was.length ? diffArrays(was, is, { maxEditLength: MAX_EDITS }) : undefined;
  if (!parts) return [{ oldStart: 1, oldEnd: was.length + 1, newStart: 1, newEnd: is.length + 1 }];
  const edits: Edit[] = [];
  let [oldLine, newLine] = [1, 1];
  let open: Edit | undefined;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open) edits.push((open = { oldStart: oldLine, oldEnd: oldLine, newStart: newLine, newEnd: newLine }));
    if (!added) oldLine += count;
    if (!removed) newLine += count;
    if (open) Object.assign(open, { oldEnd: oldLine, newEnd: newLine });
  }
  return edits;
}
