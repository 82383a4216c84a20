// What another running process uses, from Linux's /proc.
import fs from 'node:fs';

const MS_PER_TICK = 10;

/** The fields of a `stat` file by their numbers in proc(5). The second, the name, can hold spaces. */
function statOf(folder) {
  const text = fs.readFileSync(`${folder}/stat`, 'utf8');
  const fields = text.slice(text.lastIndexOf(')') + 2).split(' ');
  const field = (number) => Number(fields[number - 3]);
  return { ticks: field(14) + field(15), niceness: field(19) };
}

export function cpuMilliseconds(pid) {
  return statOf(`/proc/${pid}`).ticks * MS_PER_TICK;
}

export function residentMegabytes(pid) {
  return Number(/^VmRSS:\s*(\d+) kB/m.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}

/** They are the threads that have lowered their priority: see src/engine/parser-worker.ts. */
export function countParserThreads(pid) {
  const { niceness } = statOf(`/proc/${pid}`);
  return fs.readdirSync(`/proc/${pid}/task`).filter((id) => statOf(`/proc/${pid}/task/${id}`).niceness > niceness)
    .length;
}
