import type { CacheLocation, StoredIndex } from './cache-file';
import { CacheWriter } from './cache-writer';

export async function saveIndex(location: CacheLocation, { files, manifest }: StoredIndex): Promise<void> {
  const writer = await CacheWriter.open(location);
  try {
    const revisions = writer.revisions();
    for (const file of files) if (revisions.get(file.path) !== file.revision) writer.put(file);
    writer.commit(
      files.map((file) => file.path),
      manifest,
    );
  } finally {
    writer.close();
  }
}
