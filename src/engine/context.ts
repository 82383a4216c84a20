import type { Snapshot } from '../indexing/snapshot';
import type { EngineOptions } from './api';
import type { JobName, JobResult } from './jobs';

/** What a query may use. */
export interface QueryContext {
  snapshot: Snapshot;
  options: EngineOptions;
  signal: AbortSignal | undefined;
  /** Runs a job on one file's text in a parser thread. Rejects with an `UnparsableError` if the file is past a limit. */
  runJob<Name extends JobName>(name: Name, path: string, text: string): Promise<JobResult<Name>>;
}
