import { LRUCache } from 'lru-cache';

const MAX_CHARACTERS = 16 * 2 ** 20;

/** The texts that questions have read. They are kept because every walk searches the same unindexed files for gaps. */
export class TextCache {
  /** An entry without text stands for a file that could not be read as text. */
  private readonly entries: LRUCache<string, { text: string | undefined }>;

  constructor(maxCharacters = MAX_CHARACTERS) {
    this.entries = new LRUCache({ maxSize: maxCharacters, sizeCalculation: ({ text }) => text?.length || 1 });
  }

  get(path: string, read: () => string | undefined): string | undefined {
    let entry = this.entries.get(path);
    if (!entry) this.entries.set(path, (entry = { text: read() }));
    return entry.text;
  }

  forget(path: string): void {
    this.entries.delete(path);
  }

  clear(): void {
    this.entries.clear();
  }
}
