const MOST_UNITS = 16 * 2 ** 20;

/** Texts that questions have read. Every walk searches the same unindexed files for gaps. */
export class TextCache {
  private readonly texts = new Map<string, string | undefined>();
  private units = 0;

  get(path: string, read: () => string | undefined): string | undefined {
    if (this.texts.has(path)) return this.texts.get(path);
    const text = read();
    if (this.units > MOST_UNITS) this.clear();
    this.units += text?.length ?? 0;
    this.texts.set(path, text);
    return text;
  }

  forget(path: string): void {
    this.units -= this.texts.get(path)?.length ?? 0;
    this.texts.delete(path);
  }

  clear(): void {
    this.texts.clear();
    this.units = 0;
  }
}
