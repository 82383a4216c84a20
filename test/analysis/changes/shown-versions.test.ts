import assert from 'node:assert/strict';
import path from 'node:path';
import { describeCommit, otherBranches, recentCommits } from '../../../src/analysis/changes/git/history';
import { Repository } from '../../../src/analysis/changes/git/repository';
import type { ChangeSource } from '../../../src/analysis/changes/model';
import { withEditorSteps } from '../../../src/common/next-steps';
import { afterEdit, findingsOf } from '../../../src/editor/review/findings';
import { TestProject } from '../../support/project';

const TAX = 'export function withTax(net: number) {\n  return net * 1.2;\n}\n';
const CART = "import { withTax } from './tax';\nexport function total() {\n  return withTax(1);\n}\n";
const WITH_RATE = TAX.replace('net: number', 'net: number, rate: number');

const shop = () => new TestProject({ 'tax.ts': TAX, 'cart.ts': CART }, { git: true });
const review = (project: TestProject, change: ChangeSource = { kind: 'workTree' }) =>
  project.engine.ask('diff', { change, withVersions: true });

describe('The versions that a review shows', () => {
  it('are given only to a caller that asks', async () => {
    assert.ok(!('versions' in (await shop().engine.ask('diff', { change: { kind: 'workTree' } }))));
  });

  it("name a past commit, its old files and each symbol's old place, and give that commit's lines", async () => {
    const project = shop();
    project.write({ 'tax.ts': `\n\n${WITH_RATE}` });
    project.commit();
    project.write({ 'cart.ts': `// Later\n// edits\n${CART}` });
    const change = { kind: 'commit', rev: 'HEAD' } as const;
    const { commit, oldFiles, symbols } = (await review(project, change)).versions!;
    assert.equal(commit, project.git('rev-parse', 'HEAD').trim());
    assert.deepEqual(oldFiles, [{ file: 'tax.ts', blob: project.git('rev-parse', 'HEAD~:tax.ts').trim() }]);
    assert.deepEqual(symbols[0].was, { file: 'tax.ts', line: 1, column: 17 });
    const [line] = await project.engine.ask('changeLines', { change, places: [{ file: 'cart.ts', line: 3 }] });
    assert.match(line, /return withTax\(1\)/);
  });

  it('name the staged text of a file that was edited again, and the files that are gone', async () => {
    const project = shop();
    project.write({ 'tax.ts': WITH_RATE });
    project.remove('cart.ts');
    project.git('add', '--all');
    project.write({ 'tax.ts': `// Unstaged\n${WITH_RATE}` });
    const { stagedFiles, removedFiles } = (await review(project, { kind: 'staged' })).versions!;
    assert.deepEqual(stagedFiles, [{ file: 'tax.ts', blob: project.git('rev-parse', ':tax.ts').trim() }]);
    assert.deepEqual(removedFiles, ['cart.ts']);
  });

  it("keep a change's digest until its code, or that inside a new class, changes again", async () => {
    const project = shop();
    const digests = async (tax: string, member: string) => {
      project.write({ 'tax.ts': `${tax}export class Rate {\n  of() { return ${member}; }\n}\n` });
      const { symbols } = (await review(project)).versions!;
      return ['tax.ts#withTax', 'tax.ts#Rate'].map((id) => symbols.find((each) => each.id === id)!.digest);
    };
    const first = await digests(WITH_RATE, '1');
    assert.deepEqual(await digests(`// Moved down\n${WITH_RATE}`, '1'), first);
    const same = (now: string[]) => now.map((digest, index) => digest === first[index]);
    assert.deepEqual(same(await digests(WITH_RATE.replace('1.2', 'rate'), '1')), [false, true]);
    assert.deepEqual(same(await digests(WITH_RATE, '2')), [true, false]);
  });
});

describe("A review's findings in the editor", () => {
  it('keep a broken use while a syntax error hides it, and drop it once it is mended', async () => {
    const project = shop();
    project.write({ 'tax.ts': WITH_RATE });
    let findings = findingsOf(await review(project), undefined);
    const after = async (files: Record<string, string>) => {
      project.write(files);
      findings = findingsOf(await review(project), findings);
      return findings.broken.map(({ file, line, hiddenBy }) => [file, line, hiddenBy]);
    };
    const halfTyped = { 'tax.ts': WITH_RATE.replace('rate: number', 'rate: number, (') };
    assert.deepEqual(await after(halfTyped), [['cart.ts', 3, 'tax.ts']]);
    assert.deepEqual(await after({ 'tax.ts': WITH_RATE }), [['cart.ts', 3, undefined]]);
    findings = afterEdit(findings, { file: 'cart.ts', line: 3, column: 1 }, 1);
    assert.deepEqual(await after({ 'cart.ts': CART.replace('  return', '  const half = (\n  return') }), [
      ['cart.ts', 4, 'cart.ts'],
    ]);
    assert.deepEqual(await after({ 'cart.ts': CART.replace('(1)', '(1, 2)') }), []);
  });

  it("advise the editor's commands and not the command line's", async () => {
    const project = shop();
    project.write({ 'tax.ts': WITH_RATE });
    const { findings } = await project.engine.ask('cardCheck', { card: { file: 'BLAST_RADIUS.md', text: undefined } });
    assert.match(withEditorSteps(findings[0].message), /Make one with "Create Blast-Radius Card"\.$/);
  });
});

describe('The history that a user picks from', () => {
  it("lists, below the repository's top, the commits that change the folder, and reads their files", async () => {
    const project = new TestProject({ 'app/tax.ts': TAX }, { git: true });
    project.write({ 'app/tax.ts': WITH_RATE });
    project.commit('Take a rate: 100% $(x)\n\nThe body.');
    project.write({ 'other.ts': '' });
    project.commit('Elsewhere');
    project.git('branch', 'release/1');
    const folder = path.join(project.root, 'app');
    const commits = await recentCommits(folder, 10);
    assert.deepEqual(
      commits.map(({ subject }) => subject),
      ['Take a rate: 100% $(x)', 'Commit'],
    );
    assert.equal((await recentCommits(project.root, 10))[0].subject, 'Elsewhere');
    assert.deepEqual(await describeCommit(folder, commits[0].oid), commits[0]);
    assert.deepEqual(await otherBranches(folder), ['release/1']);
    const repository = await Repository.open(folder, {});
    assert.equal(
      await repository.blobIn(commits[1].oid, 'tax.ts'),
      project.git('rev-parse', 'HEAD~2:app/tax.ts').trim(),
    );
    assert.equal(await repository.blobIn(commits[1].oid, 'none.ts'), undefined);
  });
});
