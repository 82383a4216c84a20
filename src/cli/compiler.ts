import v8 from 'node:v8';

/**
 * For a large update. It runs a great deal of code for a few seconds, in several threads that each compile their own,
 * and V8's optimiser would take nearly half of the CPU time, most of it for inlining. Flags hold for the whole process,
 * so only the command line sets them, and only on the V8 where they were measured.
 */
export function spareTheOptimiser(): void {
  if (!process.versions.v8.startsWith('11.3.')) return;
  v8.setFlagsFromString('--no-turbo-inlining');
  v8.setFlagsFromString('--interrupt-budget=300000');
}
