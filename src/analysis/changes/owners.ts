// Who owns the files that a change edits or reaches, by GitHub's rules for CODEOWNERS.
//
// The patterns are those of .gitignore, so the `ignore` package matches them. GitHub differs from git in four ways: the
// last matching line wins even over a line for a parent folder, `docs/*` leaves out nested files, letter case always
// matters, and a line with `!` or `[ ]` in its pattern is invalid. An invalid line is skipped.
import ignore, { type Ignore } from 'ignore';
import { append } from '../../common/collections';
import { UserError } from '../../common/errors';
import { below, innermostOf } from '../../common/folders';
import { compareText } from '../../common/order';
import { decodeText } from '../../common/text';
import type { Repositories } from './git/repositories';
import type { Repository } from './git/repository';
import type { Owner } from './model';

/** Relative to the repository's top. The first that exists is used. */
const LOCATIONS = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'];
/** GitHub does not load a file of this size. */
const MAX_MEGABYTES = 3;
/** A user, a team or an email address. */
const OWNER = /^(@[\w.-]+(\/[\w.-]+)*|[\w.%+'-]+@[\w.-]+)$/;

export class CodeOwners {
  /** Last line first. */
  private readonly rules: Rule[];

  constructor(
    text: string,
    /** The mounted folder's path below the repository's top, with a final `/`. */
    private readonly prefix = '',
    /** Why the file could not be read. */
    readonly problem?: string,
  ) {
    this.rules = text.split('\n').flatMap(parseLine).reverse();
  }

  /** Reads the file of a commit. Owners are an extra to a review, so one that cannot be read does not stop it. */
  static async read(repository: Repository, commit: string | undefined): Promise<CodeOwners> {
    const unread = (cause: string): CodeOwners => new CodeOwners('', '', `CODEOWNERS was not read. ${cause}`);
    try {
      const bytes = commit && (await repository.readFirstOf(commit, LOCATIONS));
      if (!bytes) return new CodeOwners('');
      const text = decodeText(bytes);
      if (text === undefined || text.includes('\0') || bytes.length >= MAX_MEGABYTES * 2 ** 20)
        return unread(`It must be text, and under ${MAX_MEGABYTES} MB.`);
      return new CodeOwners(text, repository.prefix);
    } catch (error) {
      if (error instanceof UserError) return unread(error.message);
      throw error;
    }
  }

  /** The file's path is relative to its mounted folder. */
  ownersOf(file: string): readonly string[] {
    const path = this.prefix + file;
    return this.rules.find((rule) => rule.matches(path))?.owners ?? [];
  }
}

/** The owners of all mounted folders. A file's owners are those of its own repository. */
export class WorkspaceOwners {
  constructor(private readonly byTop: ReadonlyMap<string, CodeOwners> = new Map()) {}

  /** @param targets For each folder, the commit that its change would be merged into. For any other, HEAD is read. */
  static async read(
    { byTop }: Repositories,
    targets: ReadonlyMap<string, string | undefined>,
  ): Promise<WorkspaceOwners> {
    const owners = new Map<string, CodeOwners>();
    for (const [top, repository] of byTop)
      owners.set(top, await CodeOwners.read(repository, targets.has(top) ? targets.get(top) : repository.head));
    return new WorkspaceOwners(owners);
  }

  /** Why some CODEOWNERS could not be read. Empty if all could. */
  get problem(): string {
    return [...this.byTop]
      .flatMap(([top, { problem }]) => (problem ? `${top && `In ${top}: `}${problem}` : []))
      .join(' ');
  }

  private ownersOf(file: string): readonly string[] {
    const top = innermostOf(this.byTop.keys(), file);
    return top === undefined ? [] : this.byTop.get(top)!.ownersOf(below(top, file));
  }

  /** Those who own the most changed files come first, and then those who own the most files. */
  list(changed: readonly string[], reached: Iterable<string>): Owner[] {
    const filesByOwner = new Map<string, string[]>();
    for (const file of [...new Set([...changed, ...reached])].sort(compareText))
      for (const owner of this.ownersOf(file)) append(filesByOwner, owner, file);
    const isChanged = new Set(changed);
    return Array.from(filesByOwner, ([owner, files]) => ({
      owner,
      files,
      changed: files.filter((file) => isChanged.has(file)).length,
    })).sort((a, b) => b.changed - a.changed || b.files.length - a.files.length || compareText(a.owner, b.owner));
  }
}

function parseLine(line: string): Rule[] {
  const words = line.match(/(\\.|\S)+/g) ?? [];
  const comment = words.findIndex((word) => word.startsWith('#'));
  const [pattern, ...owners] = comment < 0 ? words : words.slice(0, comment);
  if (!pattern || /^(!|\\#)|(?<!\\)[[\]]/.test(pattern) || !owners.every((owner) => OWNER.test(owner))) return [];
  return [new Rule(pattern, [...new Set(owners)])];
}

class Rule {
  /** The longest plain part of the pattern. A file may have thousands of rules, and this spares compiling most. */
  private readonly literal: string;
  private matcher: Ignore | undefined;

  constructor(
    private readonly pattern: string,
    /** Empty for a line that takes the owners away. */
    readonly owners: readonly string[],
  ) {
    this.literal = pattern.split(/[/*?\\]/).reduce((longest, part) => (part.length > longest.length ? part : longest));
  }

  matches(path: string): boolean {
    const { pattern } = this;
    if (!path.includes(this.literal)) return false;
    this.matcher ??= ignore({ ignorecase: false, allowRelativePaths: true }).add(
      pattern.endsWith('/*') ? [pattern, `!${pattern}/`] : [pattern],
    );
    return this.matcher.ignores(path);
  }
}
