// Running programs that have to be compiled. All are built as one, since starting a compiler takes longer than a run.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { range } from './generate';

/** Runs the commands in a folder with these files. The last prints "program source sink" for each arrival. */
export function runCompiled(count: number, files: Record<string, string>, commands: string[][]): string[][] {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'flow-programs-'));
  try {
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
      fs.writeFileSync(path.join(cwd, name), text);
    }
    const outputs = commands.map(([program, ...args]) =>
      execFileSync(program, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 }),
    );
    const lines = [...new Set(outputs.at(-1)!.split(/\r?\n/))];
    return range(count).map((index) =>
      lines.filter((line) => line.startsWith(`${index} `)).map((line) => line.slice(`${index} `.length)),
    );
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}
