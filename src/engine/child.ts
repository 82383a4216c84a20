// One run of the engine's process, from its start to its exit. client.ts decides when another is needed.
import { fork, type ChildProcess } from 'node:child_process';
import path from 'node:path';
import { cachesFolder } from '../store/cache-folder';
import type { FromEngine, ToEngine } from './messages';

/** How much of the process's standard error is kept, to name the cause of a crash. */
const KEPT_ERROR_OUTPUT = 16_384;

export interface ChildEvents {
  onMessage(message: FromEngine): void;
  /** Comes once, after the last message. `failure` is undefined if the process ended with status 0. */
  onExit(failure: string | undefined): void;
}

function environment(): NodeJS.ProcessEnv {
  // In a desktop editor `process.execPath` is the editor itself, which these variables turn into plain Node.
  const asNode = process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1', ELECTRON_NO_ASAR: '1' } : {};
  return {
    // Node 22 and later keep compiled code there. It is never under `--cache`, a folder that others may write to.
    NODE_COMPILE_CACHE: path.join(cachesFolder(), 'compiled'),
    ...process.env,
    ...asNode,
    // The engine opens no connection, and Node 20 reads these certificates before it runs any script.
    NODE_EXTRA_CA_CERTS: undefined,
  };
}

function describeCrash(status: number | null, signal: string | null, errorOutput: string): string {
  if (/\bout of memory\b/i.test(errorOutput)) return 'it ran out of memory';
  const ending = signal ? `signal ${signal}` : `exit code ${status}`;
  const uncaught = /^\w*Error\b.*/m.exec(errorOutput)?.[0];
  return uncaught ? `${ending}, ${uncaught}` : ending;
}

export class EngineChild {
  private readonly process: ChildProcess;

  constructor(assetsFolder: string, v8Options: readonly string[], events: ChildEvents) {
    this.process = fork(path.join(assetsFolder, 'engine.js'), [], {
      // Never the parent's own, which may hold a debugger's port.
      execArgv: [...v8Options],
      env: environment(),
      serialization: 'advanced',
      // The parent's standard input and output may be an MCP connection.
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let errorOutput = '';
    let startFailure: string | undefined;
    this.process.stderr?.setEncoding('utf8').on('data', (text: string) => {
      errorOutput = (errorOutput + text).slice(-KEPT_ERROR_OUTPUT);
    });
    this.process.on('message', (message: FromEngine) => events.onMessage(message));
    this.process.on('error', (error) => (startFailure = error.message));
    this.process.on('close', (status, signal) => {
      events.onExit(status === 0 ? undefined : (startFailure ?? describeCrash(status, signal, errorOutput)));
    });
  }

  /** Undefined if the system could not start the process. */
  get pid(): number | undefined {
    return this.process.pid;
  }

  /** A message to a process that has ended is dropped, and `onExit` follows. */
  send(message: ToEngine): void {
    if (this.process.connected) this.process.send(message, () => undefined);
  }

  kill(): void {
    this.process.kill('SIGKILL');
  }
}
