import type { SourceParser } from '../languages/syntax/parser';

type Job = (parser: SourceParser, path: string, text: string) => Promise<unknown>;

/** The work that needs a syntax tree, and so runs in the parser threads. Results are plain data. */
export const jobs = {} satisfies Record<string, Job>;

export type JobName = keyof typeof jobs;
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;
