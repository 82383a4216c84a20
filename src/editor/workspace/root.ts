import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { untilAborted } from '../../common/abort';
import { UserError } from '../../common/errors';
import { mountFolders, type Folders } from '../../common/folders';
import { isOutsideRoot } from '../../common/paths';
import type { Answer, Engine, EngineOptions, Progress, QueryName, Request } from '../../engine/api';
import { startEngine } from '../../engine/client';
import { defaultSharedFolder } from '../../store/cache-folder';
import { log, logFailure } from '../failures';
import { Debounced, Owner } from '../lifetime';
import { onSettingChange, setting } from '../settings';
import { EditFeed } from './edit-feed';

const TYPING_PAUSE_MS = 300;
/**
 * These queries ask git what changed, and git reads the disk. An index that had missed a write would then show a new
 * signature without the uses that it breaks, so the engine first checks every file.
 */
const REVIEWS: ReadonlySet<QueryName> = new Set(['diff', 'card', 'cardCheck', 'cardReview']);

/** One graph: a root folder, the folders that are mounted with it, and their engine, which starts at the first question. */
export class Root extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  /** Fires when earlier answers may be out of date. */
  readonly onDidChange = this.changed.event;
  private readonly progressed = this.own(new vscode.EventEmitter<void>());
  readonly onDidProgress = this.progressed.event;

  /** The root first. */
  workspaceFolders: readonly vscode.WorkspaceFolder[];
  /** The same as the engine sees them. */
  folders: Folders;
  /** Set while questions wait for the index. */
  progress: Progress | undefined;
  /** The user stopped the indexing, so only the user starts it again. */
  isStopped = false;
  /** Rises at once with each change, whereas `onDidChange` waits for a pause. */
  revision = 0;

  private readonly announcement = this.own(new Debounced(TYPING_PAUSE_MS, () => this.changed.fire()));
  private readonly pending = new Set<AbortController>();
  private running: { engine: Engine; edits: EditFeed } | undefined;
  private ending: Promise<unknown> = Promise.resolve();

  constructor(
    /** Names this root in saved state and in the arguments of commands. */
    readonly key: string,
    readonly folder: vscode.WorkspaceFolder,
    private readonly locations: Pick<EngineOptions, 'cacheFolder' | 'assetsFolder'>,
  ) {
    super();
    this.workspaceFolders = [folder];
    this.folders = mountFolders(folder.uri.fsPath);
    this.own(onSettingChange(['exclude'], () => this.restart()));
    this.own(vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()));
  }

  get name(): string {
    return this.workspaceFolders.map(({ name }) => name).join(', ');
  }

  /** What its engine is started with. The MCP server gets the same. */
  get options(): Required<Pick<EngineOptions, 'root' | 'otherFolders' | 'exclude' | 'cacheFolder' | 'assetsFolder'>> {
    const otherFolders = this.workspaceFolders.slice(1).map(({ uri }) => uri.fsPath);
    const exclude = this.workspaceFolders.flatMap(({ uri }) => {
      const globs = setting('exclude', uri);
      const path = this.folders.pathOf(uri.fsPath);
      return otherFolders.length === 0 ? globs : path === undefined ? [] : globs.map((glob) => onlyIn(path, glob));
    });
    return { ...this.locations, root: this.folder.uri.fsPath, otherFolders, exclude };
  }

  /** Makes these the folders of the graph, beside the root. */
  mount(folders: readonly vscode.WorkspaceFolder[]): void {
    const keyOf = ({ uri }: vscode.WorkspaceFolder): string => uri.toString();
    const all = [this.folder, ...folders.filter((each) => keyOf(each) !== keyOf(this.folder))];
    if (isDeepStrictEqual(new Set(all.map(keyOf)), new Set(this.workspaceFolders.map(keyOf)))) return;
    this.workspaceFolders = all;
    this.folders = mountFolders(
      this.folder.uri.fsPath,
      this.workspaceFolders.map(({ uri }) => uri.fsPath),
    );
    this.restart();
  }

  /** The engine's path of a file or folder; `.` for the root, and undefined outside all folders. */
  pathOf(uri: vscode.Uri): string | undefined {
    if (uri.scheme !== this.folder.uri.scheme) return undefined;
    const path = this.folders.pathOf(uri.fsPath);
    return path === '' ? '.' : path;
  }

  /** Whether `uriOf` takes this path. An answer can also name a folder that could not be mounted. */
  holds(file: string): boolean {
    return this.pathOf(vscode.Uri.joinPath(this.folder.uri, file)) !== undefined;
  }

  uriOf(file: string): vscode.Uri {
    if (!this.holds(file)) throw new UserError(`${file} is outside ${this.name}.`);
    return vscode.Uri.joinPath(this.folder.uri, file);
  }

  /** Asks a question for the user. This resumes indexing if it was stopped. */
  ask<Name extends QueryName>(name: Name, request: Request<Name>, signal?: AbortSignal): Promise<Answer<Name>> {
    if (this.isStopped) {
      this.isStopped = false;
      this.progressed.fire();
      this.announceChange();
    }
    return this.askQuietly(name, request, signal);
  }

  /** Asks a question for something that is shown in the background. It is cancelled while indexing is stopped. */
  async askQuietly<Name extends QueryName>(
    name: Name,
    request: Request<Name>,
    signal?: AbortSignal,
  ): Promise<Answer<Name>> {
    if (this.isStopped || signal?.aborted) throw new vscode.CancellationError();
    const controller = new AbortController();
    // A moving cursor cancels its question many times a second. If that cancelled the indexing too, it might never end.
    const isIndexing = (): boolean => this.progress !== undefined && [...this.pending][0] === controller;
    const abort = (): void => void (isIndexing() || controller.abort());
    signal?.addEventListener('abort', abort);
    try {
      return await untilAborted(this.askEngine(name, request, controller), signal);
    } finally {
      signal?.removeEventListener('abort', abort);
    }
  }

  /** It neither starts an engine nor counts as a question that waits for the index. */
  async askForPartialAnswer(at: Request<'partial'>, signal: AbortSignal): Promise<Answer<'partial'>> {
    return this.running?.engine.ask('partial', at, signal);
  }

  /**
   * Has the engine check every file, for a caller that may have just written files which the watcher has not reported.
   */
  rescan(): void {
    this.running?.engine.invalidate();
  }

  announceChange(): void {
    this.revision++;
    this.announcement.schedule();
  }

  stopIndexing(): void {
    this.isStopped = true;
    this.abortPending();
    this.progress = undefined;
    this.progressed.fire();
  }

  /** Resolves when the cache is saved and the engine's process has ended. */
  async close(): Promise<void> {
    this.isStopped = true;
    this.dispose();
    this.endEngine();
    await this.ending;
  }

  private async askEngine<Name extends QueryName>(
    name: Name,
    request: Request<Name>,
    controller: AbortController,
  ): Promise<Answer<Name>> {
    const { engine, edits } = (this.running ??= this.start());
    edits.flush();
    if (REVIEWS.has(name)) engine.invalidate();
    const started = performance.now();
    this.pending.add(controller);
    try {
      // Any review in the editor must be able to open the files that it compared.
      const whole = name === 'diff' ? { ...request, withVersions: true } : request;
      const answer = await engine.ask(name, whole, controller.signal);
      const timing = `${this.name}: ${name} took ${Math.round(performance.now() - started)} ms`;
      if (this.progress) log.info(`${timing}, with an update of the index`);
      else log.debug(timing);
      this.setProgress(undefined);
      return answer;
    } finally {
      this.pending.delete(controller);
      if (this.pending.size === 0) this.setProgress(undefined);
    }
  }

  private start(): { engine: Engine; edits: EditFeed } {
    const { name } = this;
    const engine = startEngine(
      { ...this.options, sharedFolder: defaultSharedFolder(), useGit: vscode.workspace.isTrusted, isLongLived: true },
      {
        onStart: (pid) => log.info(`${name}: the engine runs as process ${pid}`),
        onLog: (message) => log.info(`${name}: ${message}`),
        // Ignore progress while no question is waiting, because nothing would clear it afterwards.
        onProgress: (progress) => this.pending.size > 0 && this.setProgress(progress),
      },
    );
    const edits = new EditFeed(engine, {
      folders: this.workspaceFolders,
      pathOf: (file) => this.pathOf(file),
      onEdit: () => this.announceChange(),
    });
    return { engine, edits };
  }

  private restart(): void {
    this.endEngine();
    this.announceChange();
  }

  private endEngine(): void {
    if (!this.running) return;
    this.abortPending();
    this.running.edits.dispose();
    this.ending = Promise.all([this.ending, this.running.engine.dispose().catch(logFailure)]);
    this.running = undefined;
  }

  private abortPending(): void {
    for (const controller of this.pending) controller.abort();
  }

  private setProgress(progress: Progress | undefined): void {
    if (progress === this.progress) return;
    this.progress = progress;
    this.progressed.fire();
  }
}

/** A folder's glob as a path from the root, so that it holds in that folder and no other. */
function onlyIn(folder: string, written: string): string {
  const sign = written.startsWith('!') ? '!' : '';
  const glob = written.slice(sign.length).replace(/\/+$/, '');
  if (glob === '') return '';
  const start = isOutsideRoot(folder) ? `${folder}/` : `./${folder && `${folder}/`}`;
  return sign + start + (glob.includes('/') ? glob.replace(/^\.?\//, '') : `**/${glob}`);
}
