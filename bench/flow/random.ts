// Verdicts against runs of random programs: npx tsx bench/flow/random.ts [programs per language] [language...]
import { canRun, compareWithRuns, DIALECTS } from '../../test/analysis/flow/generated/compare';

async function main(count: number, names: string[]): Promise<void> {
  const seeds = Array.from({ length: count }, (_, index) => index + 1);
  for (const dialect of names.length ? names : Object.keys(DIALECTS)) {
    if (!canRun(DIALECTS[dialect])) throw new Error(`${DIALECTS[dialect].toolchain[0]} is needed to run the programs.`);
    const outcomes = await compareWithRuns(seeds, DIALECTS[dialect]);
    for (const arrives of [true, false]) {
      const counts = ['FOUND', 'UNKNOWN', 'NO_FLOW'].map(
        (verdict) =>
          `${verdict} ${outcomes.filter((each) => each.arrives === arrives && each.verdict === verdict).length}`,
      );
      console.log(`${dialect}, ${arrives ? 'arrives' : 'not seen to arrive'}: ${counts.join(', ')}`);
    }
    for (const { seed, source, sink, verdict, arrives } of outcomes) {
      if (!arrives || verdict !== 'NO_FLOW') continue;
      console.log(`  missed: seed ${seed}, ${source} to ${sink}`);
      process.exitCode = 1;
    }
  }
}

void main(Number(process.argv[2] ?? 500), process.argv.slice(3));
