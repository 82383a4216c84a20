// Fits pieces of source into a number of tokens. It knows nothing of what they are for.
import { groupBy, remember } from '../common/collections';
import { UserError } from '../common/errors';
import { perSnapshot } from '../analysis/memo';
import type { Snapshot } from '../indexing/snapshot';
import { fenced, quoted } from './fence';
import { maskedLines, type MaskedLines } from './source-lines';
import type { CountTokens } from './tokens';

/** Lines of one file. Pieces of a file are merged, so no line is paid for twice. */
export interface Piece {
  file: string;
  /** Counted from 1. */
  lines: readonly number[];
  /** One line of Markdown, shown above the file's source. */
  note?: string;
}

const lineCosts = perSnapshot(() => new Map<string, number>());

/** The fewest tokens that a line can cost: its number, the colon and the line break. */
const LEAST_LINE_COST = 2;

export function lineRange(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
}

export class Packer<P extends Piece = Piece> {
  /** The accepted pieces, in the order in which they were offered. */
  readonly pieces: P[] = [];
  private readonly taken = new Map<string, Set<number | string>>();
  private readonly withheld = new Map<string, Set<number>>();

  /** @param room The tokens that are left for pieces. */
  constructor(
    private readonly snapshot: Snapshot,
    private readonly count: CountTokens,
    public room: number,
  ) {}

  source(file: string): MaskedLines | undefined {
    return maskedLines(this.snapshot, file);
  }

  /** Keeps these lines out of every piece that is offered later. */
  withhold(file: string, lines: readonly number[]): void {
    const withheld = remember(this.withheld, file, () => new Set<number>());
    for (const line of lines) withheld.add(line);
  }

  withholds(file: string, line: number): boolean {
    return this.withheld.get(file)?.has(line) ?? false;
  }

  has(file: string, line: number): boolean {
    return this.taken.get(file)?.has(line) ?? false;
  }

  /** Takes all of these if they fit in `limit`, and otherwise none. */
  offerAll(pieces: readonly P[], limit = this.room): boolean {
    const [room, count] = [this.room, this.pieces.length];
    for (const piece of pieces) {
      if (!this.linesOf(piece).length || this.offer(piece, limit - (room - this.room))) continue;
      this.keepFirst(count);
      this.room = room;
      return false;
    }
    return true;
  }

  /** Takes the piece if it fits in `limit`. */
  offer(piece: P, limit = this.room): boolean {
    const { file, note } = piece;
    const most = Math.min(limit, this.room);
    const taken = this.taken.get(file);
    let cost = taken ? 0 : this.costOf(`## ${quoted(file)}\n\`\`\`ts\n\`\`\`\n\n`);
    if (note && !taken?.has(note) && cost <= most) cost += this.costOf(`- ${note}\n`);
    if (cost > most) return false;
    const lines = this.linesOf(piece);
    const added = lines.filter((line) => !taken?.has(line));
    if (!lines.length || cost + added.length * LEAST_LINE_COST > most) return false;
    for (const line of added) if ((cost += this.costOf(`${this.numbered(file, line)}\n`)) > most) return false;
    this.room -= cost;
    this.take({ ...piece, lines });
    return true;
  }

  /** Takes as many of the piece's first lines as fit in `limit`. */
  offerStart(piece: P, limit = this.room): void {
    const floor = this.room - limit;
    for (const line of this.linesOf(piece)) {
      if (!this.has(piece.file, line) && !this.offer({ ...piece, lines: [line] }, this.room - floor)) return;
    }
  }

  /**
   * Builds and counts the final text, since the costs of pieces are estimates. Drops the last pieces until it fits.
   * @param frame Puts the source in its place. It is called again after pieces were dropped.
   */
  finish(budget: number, frame: (source: string) => string): { text: string; tokens: number } {
    for (;;) {
      const text = frame(this.render());
      const tokens = this.count(text);
      if (tokens <= budget) return { text, tokens };
      if (!this.pieces.length) {
        throw new UserError(
          `A budget of ${budget} tokens is too small: without any source the prompt takes ${tokens}.`,
        );
      }
      this.keepFirst(Math.max(0, this.pieces.length - Math.ceil((tokens - budget) / 20)));
    }
  }

  costOf(text: string): number {
    return remember(lineCosts(this.snapshot), text, () => this.count(text));
  }

  private linesOf({ file, lines }: Piece): number[] {
    const length = this.source(file)?.length ?? 0;
    return [...new Set(lines)].filter((line) => line >= 1 && line <= length && !this.withholds(file, line));
  }

  private take(piece: P): void {
    const taken = remember(this.taken, piece.file, () => new Set<number | string>());
    for (const line of piece.lines) taken.add(line);
    if (piece.note) taken.add(piece.note);
    this.pieces.push(piece);
  }

  private keepFirst(count: number): void {
    const kept = this.pieces.splice(0).slice(0, count);
    this.taken.clear();
    for (const piece of kept) this.take(piece);
  }

  private numbered(file: string, line: number): string {
    return `${line}: ${this.source(file)!.line(line)}`.trimEnd();
  }

  private render(): string {
    const sections = Array.from(
      groupBy(this.pieces, ({ file }) => file),
      ([file, pieces]) => {
        const notes = new Set(pieces.flatMap(({ note }) => (note ? [`- ${note}`] : [])));
        const lines = [...new Set(pieces.flatMap((piece) => piece.lines))].sort((a, b) => a - b);
        const source = lines.map((line) => this.numbered(file, line)).join('\n');
        return [`## ${quoted(file)}`, ...notes, fenced(source, /\.(\w{1,10})$/.exec(file)?.[1])].join('\n');
      },
    );
    return sections.join('\n\n');
  }
}
