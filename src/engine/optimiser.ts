import { isMainThread } from 'node:worker_threads';

const SHARED = [
  // Optimise less, and skip the interpreter instead.
  '--no-turbo-inlining',
  '--always-sparkplug',
  '--no-lazy-feedback-allocation',
  // Every core is busy already.
  '--no-parallel-scavenge',
];

/** By the versions of V8 that they were measured on: those of Node 20, 22 and 24. Each also optimises later. */
const FLAGS: Record<string, readonly string[]> = {
  // Most facts go once their file is linked, and V8 would put them with those that stay.
  '11.3': [...SHARED, '--interrupt-budget=300000', '--no-allocation-site-pretenuring'],
  '12.4': [...SHARED, '--invocation-count-for-turbofan=10000'],
  '13.6': [...SHARED, '--invocation-count-for-turbofan=10000'],
};

/**
 * For a large update. It runs a great deal of code for a few seconds, in several threads that each compile their own,
 * and V8's optimiser would take up to half of the CPU time, most of it for inlining. Flags hold for the whole process,
 * so they are left alone in the editor, where the engine is not the main thread.
 */
export async function spareTheOptimiser(): Promise<void> {
  const flags = FLAGS[process.versions.v8.split('.', 2).join('.')];
  if (!isMainThread || !flags) return;
  const { setFlagsFromString } = await import('node:v8');
  for (const flag of flags) setFlagsFromString(flag);
}
