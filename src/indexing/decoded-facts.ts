import { expandedLength } from '../common/compression';
import { StoredFacts } from '../facts/codec/decoder';
import type { ExtractedFile } from './file-links';

/** In encoded bytes, before compression; decoded facts take some ten times as much. */
const GENERATION_BYTES = 4 * 2 ** 20;

/**
 * Facts as objects, decoded on first use. What goes unused for a generation is let go, so memory follows the files that
 * are being looked at and not the size of the workspace. An LRU cache would not do: it evicts at any moment, and a linker needs
 * the same objects for as long as it runs.
 */
export class DecodedFacts {
  private current = new Map<ExtractedFile, StoredFacts>();
  private previous = new Map<ExtractedFile, StoredFacts>();
  private newBytes = 0;

  /** A fork ages on its own, as a linker may still be using the original. */
  fork(): DecodedFacts {
    const fork = new DecodedFacts();
    fork.previous = new Map([...this.previous, ...this.current]);
    return fork;
  }

  of(file: ExtractedFile): StoredFacts {
    let facts = this.current.get(file);
    if (facts) return facts;
    facts = this.previous.get(file);
    if (!facts) this.newBytes += expandedLength(file.facts);
    this.current.set(file, (facts ??= new StoredFacts(file.facts)));
    return facts;
  }

  forget(file: ExtractedFile): void {
    if (this.current.delete(file)) this.newBytes = Math.max(0, this.newBytes - expandedLength(file.facts));
    this.previous.delete(file);
  }

  /**
   * Returns whether a generation ended. A linker must then be replaced, as it compares facts by identity and a file that
   * was released would be decoded into new objects.
   */
  ageIfDue(generationBytes = GENERATION_BYTES): boolean {
    if (this.newBytes < generationBytes) return false;
    this.previous = this.current;
    this.current = new Map();
    this.newBytes = 0;
    return true;
  }
}
