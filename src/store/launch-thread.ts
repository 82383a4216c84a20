// The script of every thread. A thread is ended without warning, so it keeps its compiled code as it goes.
import { LONGEST_RUN_MS, runCompiled } from './compiled-code';

const FIRST_KEPT_MS = 250;

const keepCode = runCompiled(__filename, 'thread');
for (let time = FIRST_KEPT_MS; time < LONGEST_RUN_MS; time *= 2) setTimeout(keepCode, time).unref();
