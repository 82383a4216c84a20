import { isMainThread } from 'node:worker_threads';

const FLAGS = [
  // Optimise less and later, and skip the interpreter instead.
  '--no-turbo-inlining',
  '--interrupt-budget=300000',
  '--always-sparkplug',
  '--no-lazy-feedback-allocation',
  // Most of what is allocated stays, so a small nursery only copies it more often.
  '--semi-space-growth-factor=16',
  // Every core is busy already.
  '--no-parallel-scavenge',
];

/**
 * For a large update. It runs a great deal of code for a few seconds, in several threads that each compile their own,
 * and V8's optimiser would take nearly half of the CPU time, most of it for inlining. Flags hold for the whole process,
 * so they are left alone in the editor, where the engine is not the main thread, and on a V8 they were not measured on.
 */
export async function spareTheOptimiser(): Promise<void> {
  if (!isMainThread || !process.versions.v8.startsWith('11.3.')) return;
  const { setFlagsFromString } = await import('node:v8');
  for (const flag of FLAGS) setFlagsFromString(flag);
}
