import path from 'node:path';
import { abortError, untilAborted } from '../common/abort';
import { messageOf } from '../common/errors';
import { Indexer } from '../indexing/indexer';
import type { Snapshot } from '../indexing/snapshot';
import { tidyCaches } from '../store/cache-folder';
import { saveIndex } from '../store/save';
import type { Answer, Engine, EngineEvents, EngineOptions, IndexReport, Progress, QueryName, Request } from './api';
import type { QueryContext } from './context';
import type { JobRunner } from './jobs';
import { ParserPool } from './parser-pool';
import { queries } from './queries';

const SAVE_DELAY_MS = 3000;
const PROGRESS_INTERVAL_MS = 100;

function reportOn(snapshot: Snapshot, parsed: number): IndexReport {
  const files = snapshot.files();
  return {
    files: files.length,
    parsed,
    symbols: files.reduce((sum, file) => sum + file.symbols.length, 0),
    edges: files.reduce((sum, file) => sum + file.edges.length, 0),
    skipped: [...snapshot.skipped],
    problems: [...snapshot.problems],
    partlyParsed: files.flatMap(({ path, blindSpots }) => {
      const error = blindSpots.find((spot) => spot.kind === 'syntaxError');
      return error ? [{ file: path, line: error.line }] : [];
    }),
  };
}

class LocalEngine implements Engine {
  private readonly indexer: Indexer;
  private readonly disposal = new AbortController();
  /** Questions take turns, so that no update changes the snapshot under one. */
  private lastTurn: Promise<unknown> = Promise.resolve();
  private lastSave = Promise.resolve();
  private saveTimer: NodeJS.Timeout | undefined;
  private lastProgress = { phase: '', time: 0 };

  constructor(
    private readonly options: EngineOptions,
    private readonly events: EngineEvents,
    private readonly jobs: JobRunner,
  ) {
    this.indexer = new Indexer({
      ...options,
      extract: (path, text) => jobs.run('extract', path, text),
      onProgress: (phase, done, total) => this.report({ phase, done, total }),
      onLog: (message) => events.onLog?.(message),
    });
  }

  ask<Name extends QueryName>(name: Name, request: Request<Name>, signal?: AbortSignal): Promise<Answer<Name>> {
    const turn = this.lastTurn.then(() => this.answer(name, request, signal));
    this.lastTurn = turn.catch(() => undefined);
    return untilAborted(turn as Promise<Answer<Name>>, signal);
  }

  invalidate(paths?: string[]): void {
    this.indexer.invalidate(paths);
  }

  setUnsaved(path: string, text: string | undefined): void {
    this.indexer.setUnsaved(path, text);
  }

  async dispose(): Promise<void> {
    this.disposal.abort();
    await this.lastTurn;
    clearTimeout(this.saveTimer);
    await Promise.all([this.jobs.dispose(), this.save()]);
  }

  private async answer(name: QueryName, request: unknown, asker: AbortSignal | undefined): Promise<unknown> {
    const turn = new AbortController();
    const abort = (): void => turn.abort(abortError());
    const causes = asker ? [asker, this.disposal.signal] : [this.disposal.signal];
    if (causes.some((cause) => cause.aborted)) throw abortError();
    for (const cause of causes) cause.addEventListener('abort', abort);
    try {
      if (name === 'index' && (request as Request<'index'>).rebuild) this.indexer.reset();
      const snapshot = await this.indexer.refresh(turn.signal);
      if (name === 'index') return reportOn(snapshot, this.indexer.parsed);
      const runJob: QueryContext['runJob'] = (job, path, text) => this.jobs.run(job, path, text);
      return await queries[name]({ snapshot, options: this.options, signal: turn.signal, runJob }, request as never);
    } finally {
      for (const cause of causes) cause.removeEventListener('abort', abort);
      this.saveSoon();
    }
  }

  /** Every save writes the whole cache, so it waits for a pause. */
  private saveSoon(): void {
    clearTimeout(this.saveTimer);
    if (this.indexer.needsSaving) this.saveTimer = setTimeout(() => void this.save(), SAVE_DELAY_MS).unref();
  }

  /** Never fails: without a cache the next start is slower, and no answer differs. */
  private save(): Promise<void> {
    const { root, cacheFolder } = this.options;
    return (this.lastSave = this.lastSave.then(async () => {
      try {
        const index = this.indexer.takeUnstored();
        if (!index) return;
        await saveIndex(this.options, index);
        tidyCaches(root, cacheFolder);
      } catch (error) {
        this.events.onLog?.(`The cache in ${cacheFolder} could not be saved: ${messageOf(error)}`);
      }
    }));
  }

  private report(progress: Progress): void {
    const time = performance.now();
    if (progress.phase === this.lastProgress.phase && time - this.lastProgress.time < PROGRESS_INTERVAL_MS) return;
    this.lastProgress = { phase: progress.phase, time };
    this.events.onProgress?.(progress);
  }
}

/** An engine in the calling thread, which it blocks while it links and answers. Parsing has threads of its own. */
export function createEngine(
  options: EngineOptions,
  events: EngineEvents = {},
  jobs: JobRunner = new ParserPool({ assetsFolder: options.assetsFolder }),
): Engine {
  const { root, cacheFolder } = options;
  return new LocalEngine(
    { ...options, root: path.resolve(root), cacheFolder: path.resolve(cacheFolder) },
    events,
    jobs,
  );
}
