import Mocha from 'mocha';
import { PATIENCE } from '../harness/workbench.mjs';
import { connect, openImpactView, reset, saveScreenshot } from './support';

/** Each loader defines one file's tests. They come from one bundle, so they share the modules that they import. */
export async function runMocha(loaders: (() => void)[]) {
  const mocha = new Mocha({ timeout: 3 * PATIENCE, slow: PATIENCE, grep: process.env.TEST_PATTERN || undefined });
  mocha.suite.emit('pre-require', globalThis, __filename, mocha);
  before(connect);
  beforeEach(openImpactView);
  afterEach(async function () {
    if (this.currentTest?.state === 'failed') await saveScreenshot(this.currentTest.fullTitle());
    await reset();
  });
  for (const load of loaders) load();
  const failures = await new Promise<number>((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} of the editor tests failed.`);
}
