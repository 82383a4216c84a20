import { counted } from '../analysis/wording';
import path from 'node:path';
import { abortError, untilAborted } from '../common/abort';
import { messageOf } from '../common/errors';
import { sweepIrCache } from '../analysis/flow/program/ir-cache';
import { Indexer } from '../indexing/indexer';
import type { ProjectSnapshot } from '../indexing/project-snapshot';
import { maskAnswer, maskError } from '../secrets/answers';
import { tidyCaches } from '../store/cache-folder';
import { CacheSaver, type Saver } from '../store/saver';
import type { Answer, Engine, EngineEvents, EngineOptions, IndexReport, Progress, QueryName, Request } from './api';
import type { QueryContext } from './context';
import type { JobRunner } from './jobs';
import { ParserPool } from './parser-pool';
import { queries } from './queries';
import { partial } from './queries/partial';

const SAVE_DELAY_MS = 3000;
/** How long a long-lived engine waits for another question before it works in advance. */
const IDLE_MS = 1000;
const PROGRESS_INTERVAL_MS = 100;

/** The questions that wait for the whole index. */
type WholeQueryName = Exclude<QueryName, 'partial'>;

export type ToolQuery = (context: QueryContext, request: Request<'tool'>) => Promise<Answer<'tool'>>;

/** What an engine is assembled from. Tests replace the jobs, to run them from the sources in their own thread. */
export interface EngineParts {
  /** The tools for assistants are a layer above the engine, but run inside it so that an answer is of one moment. */
  answerTool: ToolQuery;
  jobs: JobRunner;
  saver: Saver;
}

function reportOn(snapshot: ProjectSnapshot, parsed: number): IndexReport {
  const files = snapshot.summaries();
  return {
    files: files.length,
    parsed,
    symbols: files.reduce((sum, file) => sum + file.symbols, 0),
    edges: files.reduce((sum, file) => sum + file.edges, 0),
    skipped: [...snapshot.skipped],
    problems: [...snapshot.problems],
    tooLarge: snapshot.unsolvedParts().map(({ file, files }) => ({
      file,
      reason: `it is one of ${counted(files, 'file')} that use each other, whose calls on untyped values stay gaps`,
    })),
    partlyParsed: files.flatMap(({ file, errorLine }) => (errorLine === undefined ? [] : { file, line: errorLine })),
  };
}

class LocalEngine implements Engine {
  private readonly indexer: Indexer;
  private readonly saver: Saver;
  /** One object for the engine's life, since queries keep their caches by it. */
  private readonly queryOptions: EngineOptions;
  private readonly disposal = new AbortController();
  /** Questions take turns, so that no update changes the snapshot under one. */
  private lastTurn: Promise<unknown> = Promise.resolve();
  /** The index parses no further file while a partial answer is made, whose files would otherwise wait in line. */
  private lastPartial: Promise<unknown> = Promise.resolve();
  private lastSave = Promise.resolve();
  private saveTimer: NodeJS.Timeout | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  private idleWork = new AbortController();
  private lastProgress = { phase: '', time: 0 };

  constructor(
    private readonly options: EngineOptions,
    private readonly events: EngineEvents,
    private readonly jobs: JobRunner,
    saver: Saver | undefined,
    private readonly answerTool: ToolQuery,
  ) {
    this.indexer = new Indexer({
      ...options,
      extract: (path, text) => this.lastPartial.then(() => jobs.run('extract', path, text)),
      onProgress: (phase, done, total) => this.report({ phase, done, total }),
      onColdStart: () => jobs.warmUp?.(),
      onStartedFrom: (cacheFolder) => this.saver.startFrom?.(cacheFolder),
      onLinked: (file, factsBytes) => this.saver.prepare(file, factsBytes),
      onLog: (message) => events.onLog?.(message),
    });
    this.queryOptions = { ...options, ...this.indexer.cache };
    this.saver = saver ?? new CacheSaver(this.queryOptions);
  }

  ask<Name extends QueryName>(name: Name, request: Request<Name>, signal?: AbortSignal): Promise<Answer<Name>> {
    if (name === 'partial') return this.answerPartly(request as Request<'partial'>, signal) as Promise<Answer<Name>>;
    const turn = this.lastTurn.then(() => this.answer(name as WholeQueryName, request, signal));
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
    this.stopIdleWork();
    clearTimeout(this.saveTimer);
    await this.lastTurn;
    await Promise.all([this.jobs.dispose(), this.save()]);
  }

  private async answer(name: WholeQueryName, request: unknown, asker: AbortSignal | undefined): Promise<unknown> {
    const turn = new AbortController();
    const abort = (): void => turn.abort(abortError());
    const causes = asker ? [asker, this.disposal.signal] : [this.disposal.signal];
    if (causes.some((cause) => cause.aborted)) throw abortError();
    for (const cause of causes) cause.addEventListener('abort', abort);
    clearTimeout(this.saveTimer);
    this.stopIdleWork();
    // A review parses the old side's files. Its thread can start while the cache is loaded.
    if (name === 'diff') this.jobs.warmUp?.();
    try {
      if (name === 'index' && (request as Request<'index'>).rebuild) this.indexer.reset();
      return maskAnswer(await this.query(name, request, turn.signal));
    } catch (error) {
      throw maskError(error, this.options.root);
    } finally {
      for (const cause of causes) cause.removeEventListener('abort', abort);
      this.indexer.endQuestion();
      this.saveSoon();
      this.startIdleWorkSoon();
    }
  }

  /** It takes no turn, as it shares nothing with the other questions but the parser threads. */
  private async answerPartly(request: Request<'partial'>, asker: AbortSignal | undefined): Promise<Answer<'partial'>> {
    const signal = AbortSignal.any([this.disposal.signal, ...(asker ? [asker] : [])]);
    const index = this.indexer.partialIndex((path, text) => this.jobs.run('extract', path, text), signal);
    if (!index) return undefined;
    const answer = partial(index, request);
    this.lastPartial = answer.catch(() => undefined);
    return answer.catch((error: unknown) => Promise.reject(maskError(error, this.options.root) as Error));
  }

  private async query(name: WholeQueryName, request: unknown, signal: AbortSignal): Promise<unknown> {
    const snapshot = await this.indexer.refresh(signal);
    if (name === 'index') return reportOn(snapshot, this.indexer.parsed);
    const runJob: QueryContext['runJob'] = (job, path, text) => this.jobs.run(job, path, text);
    const query = name === 'tool' ? this.answerTool : queries[name];
    return query({ snapshot, options: this.queryOptions, signal, runJob }, request as never);
  }

  private startIdleWorkSoon(): void {
    if (!this.options.isLongLived || this.disposal.signal.aborted) return;
    const { signal } = (this.idleWork = new AbortController());
    // A failure is left to the question that needs the same work.
    const start = (): void => void this.indexer.prepareForEdits(signal).catch(() => undefined);
    this.idleTimer = setTimeout(start, IDLE_MS).unref();
  }

  private stopIdleWork(): void {
    clearTimeout(this.idleTimer);
    this.idleWork.abort();
  }

  /** Every save writes the whole cache, so it waits for a pause, and for a small change until the engine ends. */
  private saveSoon(): void {
    if (this.disposal.signal.aborted || !this.indexer.isWorthSaving) return;
    this.saveTimer = setTimeout(() => void this.save(), SAVE_DELAY_MS).unref();
  }

  /** Never fails: without a cache the next start is slower, and no answer differs. */
  private save(): Promise<void> {
    const { cacheFolder } = this.indexer.cache;
    return (this.lastSave = this.lastSave.then(async () => {
      try {
        const index = this.indexer.takeUnstored();
        if (!index) return await this.saver.dispose();
        await this.saver.save(index);
        tidyCaches(this.options.root, this.options.cacheFolder);
        sweepIrCache(cacheFolder, index.files);
        await this.indexer.share(index);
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

/** An engine in the calling thread, which it blocks while it links and answers. Front ends use client.ts instead. */
export function createEngine(
  options: EngineOptions,
  events: EngineEvents,
  parts: Pick<EngineParts, 'answerTool'> & Partial<EngineParts>,
): Engine {
  const absolute = { ...options, root: path.resolve(options.root), cacheFolder: path.resolve(options.cacheFolder) };
  const jobs = parts.jobs ?? new ParserPool({ assetsFolder: options.assetsFolder });
  return new LocalEngine(absolute, events, jobs, parts.saver, parts.answerTool);
}
