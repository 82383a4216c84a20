import assert from 'node:assert/strict';
import path from 'node:path';
import { toWorkspacePath } from '../../src/common/paths';

describe('toWorkspacePath', () => {
  it('takes either separator and either case of the drive on Windows', () => {
    for (const file of ['c:\\Work\\src\\a.ts', 'C:/Work/src/a.ts', 'src\\a.ts', 'src/a.ts']) {
      assert.equal(toWorkspacePath('C:\\Work', file, path.win32), 'src/a.ts');
    }
    assert.equal(toWorkspacePath('C:\\Work', 'D:\\Work\\a.ts', path.win32), undefined);
  });

  it('tells what is outside the root from what only looks so', () => {
    const relative = (file: string) => toWorkspacePath('/work', file, path.posix);
    assert.deepEqual(['/work-2/a', '../a', '..a', 'a\\b', '/work'].map(relative), [
      undefined,
      undefined,
      '..a',
      'a\\b',
      '',
    ]);
  });
});
