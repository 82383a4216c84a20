// Projects for tests. Call these inside `it` or `before`; all that they make is cleared away when the run ends.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Database } from 'sql.js';
import type { Engine, EngineEvents, EngineOptions } from '../../src/engine/api';
import type { QueryContext } from '../../src/engine/context';
import { createEngine, type ToolQuery } from '../../src/engine/engine';
import { performJob, type JobOutcome, type JobRunner } from '../../src/engine/jobs';
import { Indexer, type IndexerOptions } from '../../src/indexing/indexer';
import type { Snapshot } from '../../src/indexing/snapshot';
import { SourceParser, UnparsableError } from '../../src/syntax/parser';
import { openDatabase as openSqlite } from '../../src/store/sqlite';

export const ASSETS = path.resolve(__dirname, '../../dist');

/** A string of `-- path --` sections, or contents by path. */
export type Files = string | Record<string, string | Uint8Array>;

/** Each section runs from its `-- path --` line to the next, less the indentation of that line. */
export function parseFiles(files: Files): Record<string, string | Uint8Array> {
  if (typeof files !== 'string') return files;
  const [, ...parts] = files.replace(/\n +$/, '\n').split(/^( *)-- (.+) --(?:\n|$)/m);
  const parsed: Record<string, string> = {};
  for (let i = 0; i < parts.length; i += 3) {
    parsed[parts[i + 1]] = parts[i + 2].replace(new RegExp(`^ {0,${parts[i].length}}`, 'gm'), '');
  }
  return parsed;
}

let scratch: string | undefined;

export function temporaryFolder(): string {
  if (!scratch) {
    scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'blast-radius-test-')));
    process.on('exit', () => fs.rmSync(scratch!, { recursive: true, force: true }));
  }
  return fs.mkdtempSync(scratch + path.sep);
}

export function writeFiles(root: string, files: Files): string[] {
  return Object.entries(parseFiles(files)).map(([file, content]) => {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), content);
    return file;
  });
}

let parser: Promise<SourceParser> | undefined;

export function sharedParser(): Promise<SourceParser> {
  return (parser ??= SourceParser.create(ASSETS));
}

/** Most of the text that a small project has parsed is its language's prelude. */
const preludes = new Map<string, JobOutcome>();

/** Runs jobs in this thread and from the sources, which is quick and can be debugged. */
export const inProcessJobs: JobRunner = {
  async run(name, path, text) {
    const outcome = preludes.get(`${name} ${path}`) ?? (await performJob(await sharedParser(), { name, path, text }));
    if (path.startsWith('<')) preludes.set(`${name} ${path}`, outcome);
    if (outcome.kind === 'done') return outcome.result as never;
    throw outcome.kind === 'unparsable' ? new UnparsableError(outcome.message) : new Error(outcome.message);
  },
  async dispose() {},
};

const answerTool: ToolQuery = async (...args) => (await import('../../src/tools/answer')).tool(...args);

export async function openDatabase(bytes?: Uint8Array): Promise<Database> {
  return openSqlite(ASSETS, bytes);
}

let emptyRepository: string | undefined;

/**
 * Makes a repository on the branch `main`, by copying one, which is quicker than starting git. It has no template, whose
 * sample hooks would be most of the files that the tests write and remove.
 */
export function initRepository(root: string): void {
  if (!emptyRepository) {
    emptyRepository = temporaryFolder();
    execFileSync('git', ['init', '-q', '-b', 'main', '--template='], { cwd: emptyRepository });
  }
  fs.cpSync(emptyRepository, root, { recursive: true });
}

const GIT_CONFIG = [
  'user.name=test',
  'user.email=test@example.com',
  'commit.gpgsign=false',
  'core.autocrlf=false',
  // Each commit would start another git, to look for housekeeping.
  'maintenance.auto=false',
];

export class TestProject {
  readonly root = temporaryFolder();
  readonly options: EngineOptions;
  /** What its engines have logged. */
  readonly log: string[] = [];
  /** Hears of every change made through this object. */
  readonly engine: Engine;

  /** With `git`, the files are committed on the branch `main`. */
  constructor(files: Files, { git = false } = {}) {
    this.options = { root: this.root, cacheFolder: temporaryFolder(), assetsFolder: ASSETS, useGit: git };
    this.engine = this.newEngine();
    writeFiles(this.root, files);
    if (!git) return;
    initRepository(this.root);
    this.commit();
  }

  newEngine(options: Partial<EngineOptions> = {}, events: EngineEvents = {}): Engine {
    const onLog = (message: string) => void this.log.push(message);
    const merged = { ...this.options, ...options };
    return createEngine(merged, { onLog, ...events }, { answerTool, jobs: inProcessJobs });
  }

  newIndexer(options: Partial<EngineOptions & IndexerOptions> = {}): Indexer {
    return new Indexer({
      ...this.options,
      extract: (path, text) => inProcessJobs.run('extract', path, text),
      ...options,
      onProgress() {},
      onLog: (message) => this.log.push(message),
    });
  }

  /** From a cold index of the files as they are now. */
  snapshot(): Promise<Snapshot> {
    const indexer = this.newIndexer();
    indexer.reset();
    return indexer.refresh();
  }

  async context(): Promise<QueryContext> {
    return { snapshot: await this.snapshot(), options: this.options, signal: undefined, runJob: inProcessJobs.run };
  }

  write(files: Files): void {
    this.engine.invalidate(writeFiles(this.root, files));
  }

  remove(...paths: string[]): void {
    for (const file of paths) fs.rmSync(path.join(this.root, file), { recursive: true });
    this.engine.invalidate(paths);
  }

  git(...args: string[]): string {
    this.engine.invalidate();
    return execFileSync('git', [...GIT_CONFIG.flatMap((entry) => ['-c', entry]), ...args], {
      cwd: this.root,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  commit(message = 'Commit'): void {
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', message);
  }
}

export function snapshotOf(files: Files): Promise<Snapshot> {
  return new TestProject(files).snapshot();
}
