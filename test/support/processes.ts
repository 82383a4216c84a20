import { spawnSync } from 'node:child_process';

export const ps = (...args: string[]) => spawnSync('ps', args, { encoding: 'utf8' }).stdout.trim();

/** A process whose parent was killed can stay a zombie, where nothing reaps orphans. */
export const isRunning = (pid: number) => /^[^Z]/.test(ps('-o', 'stat=', '-p', String(pid)));
