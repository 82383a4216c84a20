// The options of V8 that the engine's process is started with.
//
// Indexing runs a great deal of code for a few seconds, in several threads that each compile their own copy of it.
// Left alone, V8's optimising compiler takes up to half of the CPU time, most of it for inlining.
//
// V8 promises nothing about its options, and Node refuses to start with one that V8 does not know. The editor's
// Electron has a newer V8 than the Node that it contains, so the choice is made by V8's own version. Should a later V8
// drop one of these, the client starts the process again without any.

const FOR_EVERY_VERSION = [
  // Optimise less, and skip the interpreter instead.
  '--no-turbo-inlining',
  '--always-sparkplug',
  '--no-lazy-feedback-allocation',
  // The parser threads keep every core busy already.
  '--no-parallel-scavenge',
  // An index needs this much anyway, and each collection on the way there would also drop code that is needed again.
  '--initial-old-space-size=256',
  '--no-flush-bytecode',
  // Optimise only WebAssembly that has run for long, as the parser does. Optimising SQLite takes longer than loading
  // the cache does, and was a quarter of a warm command's CPU time.
  '--wasm-tiering-budget=500000000',
];

/** Node 20. */
const FOR_V8_11 = [
  // Optimise later.
  '--interrupt-budget=300000',
  // Most facts are dropped once their file is linked, and V8 would allocate them among the long-lived objects.
  '--no-allocation-site-pretenuring',
];

/** Node 22 and later, and every Electron that the extension supports. It too means "optimise later". */
const FROM_V8_12 = ['--invocation-count-for-turbofan=10000'];

/** `v8Version` is as in `process.versions.v8`, such as `11.3.244.8-node.33` or `14.2.231.22-electron.0`. */
export function v8OptionsForIndexing(v8Version: string): string[] {
  return [...FOR_EVERY_VERSION, ...(Number.parseInt(v8Version) < 12 ? FOR_V8_11 : FROM_V8_12)];
}
