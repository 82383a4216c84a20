import { folderOf } from '../../../linker/tracking/project';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { directivesIn } from './parse';

const PATTERN = /"((?:\\.|[^"\\])*)"|`([^`]*)`|\S+/g;

/** The `//go:embed` lines of a file, which name the files that the variable below them holds. */
export class Embeds {
  private pending: { text: string; start: number }[] | undefined;

  constructor(private readonly x: Extractor) {}

  /** Reports the patterns that stand before a variable as its strings. Variables come in source order. */
  mentionBefore(variable: SyntaxNode): void {
    const { facts } = this.x;
    const pending = (this.pending ??= directivesIn(facts.text).filter(({ text }) => text.startsWith('//go:embed')));
    while (pending[0] && pending[0].start < variable.start) {
      const { text, start } = pending.shift()!;
      for (const { 0: word, 1: quoted, 2: raw, index } of [...text.matchAll(PATTERN)].slice(1)) {
        const pattern = (quoted ?? raw ?? word).replace(/^all:/, '').replaceAll('?', '*');
        // A pattern that is too short to pass for a path, such as `*`, is written from the root.
        const isPlain = /\p{L}/u.test(pattern) && pattern.length > 1;
        facts.mention(isPlain ? pattern : `${folderOf(facts.file.path) || '.'}/${pattern}`, start + index);
      }
    }
  }
}
