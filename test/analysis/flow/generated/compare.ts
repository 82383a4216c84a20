import { spawnSync } from 'node:child_process';
import { TestProject } from '../../../support/project';
import { c, cpp } from './c';
import { csharp } from './csharp';
import { generate, range, SINKS, SOURCES, type Dialect } from './generate';
import { go } from './go';
import { java } from './java';
import { kotlin } from './kotlin';
import { php } from './php';
import { ruby } from './ruby';
import { rust } from './rust';
import { js, py } from './scripts';

export const DIALECTS: Record<string, Dialect> = { js, py, go, java, kotlin, csharp, ruby, rust, c, cpp, php };

export const canRun = ({ toolchain: [program, ...args] }: Dialect): boolean => spawnSync(program, args).status === 0;

export interface Outcome {
  seed: number;
  source: string;
  sink: string;
  verdict: string;
  arrives: boolean;
}

/** Every source against every sink of each program: what we say, and what running it shows. */
export async function compareWithRuns(seeds: number[], dialect: Dialect): Promise<Outcome[]> {
  const programs = seeds.map((seed) => generate(seed, dialect));
  const runs = dialect.run(programs);
  const project = new TestProject({});
  const outcomes: Outcome[] = [];
  for (const [index, seed] of seeds.entries()) {
    project.write({ [dialect.file]: programs[index] });
    for (const from of range(SOURCES)) {
      for (const to of range(SINKS)) {
        const [source, sink] = [`source${from}`, `sink${to}`];
        const { verdict } = await project.engine.ask('flow', { source, sink });
        outcomes.push({ seed, source, sink, verdict, arrives: runs[index].includes(`${from} ${to}`) });
      }
    }
  }
  await project.engine.dispose();
  return outcomes;
}
