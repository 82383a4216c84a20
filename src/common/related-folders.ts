// Which folders of a workspace are parts of one program. Between folders that know nothing of each other, a shared name
// is a coincidence.
import type { LinkedFile } from '../graph/model';
import { remember } from './collections';
import { isAtOrBelow } from './folders';
import { isOutsideRoot } from './paths';

/** A folder with those that its files in one language see or use. */
interface Program {
  language: string;
  tops: Set<string>;
}

export class RelatedFolders {
  private table: { tops: string[]; programs: Program[] } | undefined;

  /** @param files Is called only if a question is about another folder than the root. */
  constructor(private readonly files: () => readonly Pick<LinkedFile, 'folders' | 'language'>[]) {}

  /**
   * Whether two files may run in one program, by the dependencies of one language or of any. Values also pass from a
   * program to its libraries and between them, so it is enough that some folder depends on both. A folder with no
   * indexed file declares nothing, and may belong to any other.
   */
  has(first: string, second: string, language?: string): boolean {
    if (!isOutsideRoot(first) && !isOutsideRoot(second)) return true;
    const { tops, programs } = (this.table ??= this.read());
    const [a, b] = [first, second].map((path) => tops.find((top) => isAtOrBelow(path, top)));
    if (a === undefined || b === undefined || a === b) return true;
    return programs.some(
      (each) => (language ?? each.language) === each.language && each.tops.has(a) && each.tops.has(b),
    );
  }

  private read(): { tops: string[]; programs: Program[] } {
    const tops = new Set(['']);
    const programs = new Map<string, Program>();
    for (const { folders, language } of this.files()) {
      if (!folders) continue;
      tops.add(folders[0]!);
      const program = remember(programs, `${language} ${folders[0]}`, () => ({ language, tops: new Set<string>() }));
      for (const top of folders) program.tops.add(top);
    }
    return { tops: [...tops], programs: [...programs.values()] };
  }
}
