// Reads git's objects. A partial clone lacks some. Git would download those one by one as they are read, which the
// runner forbids. Here they are fetched together where that is allowed, and are otherwise an error that says what to do.
import { UserError } from '../../../common/errors';
import type { Git } from '../../../common/git';
import { NEXT_STEPS } from '../../../common/next-steps';
import { abbreviate } from './entries';

/** Far above the size of any file that is indexed or shown. */
const MAX_BLOB_BYTES = 16 << 20;

export class Objects {
  /** The remotes that have promised to supply the objects which a partial clone lacks. */
  private readonly promisors: string[];

  constructor(
    private readonly git: Git,
    settings: ReadonlyMap<string, string>,
    private readonly mayFetch: boolean,
  ) {
    const remotes = [...settings].flatMap(([key, value]) => {
      if (key === 'extensions.partialclone') return value;
      return /^remote\.(.+)\.(?:promisor|partialclonefilter)$/.exec(key)?.[1] ?? [];
    });
    this.promisors = [...new Set(remotes)];
  }

  get isPartial(): boolean {
    return this.promisors.length > 0;
  }

  /** Makes sure that these blobs or trees are here. A tree that is fetched comes with the trees below it. */
  async obtain(oids: readonly string[]): Promise<void> {
    let missing = this.isPartial ? await this.missingAmong(oids) : [];
    if (!missing.length) return;
    const lack = 'This partial clone lacks old versions that the comparison needs';
    if (!this.mayFetch) {
      throw new UserError(`${lack}, and ${NEXT_STEPS.downloadVersions.commandLine}`);
    }
    let complaint = '';
    for (const remote of this.promisors) {
      ({ complaint } = await this.git.fetch(remote, missing));
      missing = await this.missingAmong(missing);
      if (!missing.length) return;
    }
    throw new UserError(
      `${lack}, and they could not be fetched: ${complaint || 'the remote did not send them.'}\n` +
        "No SSH command or credential helper of the repository's own configuration is run. " +
        'If the remote needs one, run `git diff --stat` on the same change first, which downloads them.',
    );
  }

  /**
   * The contents of blobs. A blob that is too large is returned as a single NUL, so that it counts as a binary file.
   */
  async read(oids: Iterable<string>): Promise<Map<string, Buffer>> {
    const contents = new Map<string, Buffer>();
    const wanted = [...new Set(oids)];
    if (!wanted.length) return contents;
    await this.obtain(wanted);
    const sizes = new Map<string, number>();
    for (const line of (await this.git.text(['cat-file', '--batch-check'], wanted.join('\n'))).trim().split('\n')) {
      const [oid = '', type, size] = line.split(' ');
      if (type !== 'blob') throw new UserError(`git's object ${abbreviate(oid)} is missing. Try \`git fsck\`.`);
      if (Number(size) > MAX_BLOB_BYTES) contents.set(oid, Buffer.alloc(1));
      else sizes.set(oid, Number(size));
    }
    const output = await this.git.bytes(['cat-file', '--batch'], [...sizes.keys()].join('\n'));
    let offset = 0;
    for (const [oid, size] of sizes) {
      const start = output.indexOf('\n', offset) + 1;
      contents.set(oid, output.subarray(start, start + size));
      offset = start + size + 1;
    }
    return contents;
  }

  /** `cat-file` would stop at the first promised object. With `--missing`, `rev-list` does not try to fetch one. */
  private async missingAmong(oids: readonly string[]): Promise<string[]> {
    if (!oids.length) return [];
    const options = ['--objects', '--no-object-names', '--ignore-missing', '--missing=allow-any', '--stdin'];
    const present = new Set((await this.git.text(['rev-list', ...options], `${oids.join('\n')}\n`)).split('\n'));
    return [...new Set(oids)].filter((oid) => !present.has(oid));
  }
}
