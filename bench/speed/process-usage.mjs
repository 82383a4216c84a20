// What a running process uses, from Linux's /proc.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';

const MS_PER_TICK = 10;

/** User and system time are fields 14 and 15 of proc(5)'s `stat`. The second field, the name, can hold spaces. */
export function cpuMilliseconds(pid) {
  const stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
  const fromThird = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return (Number(fromThird[11]) + Number(fromThird[12])) * MS_PER_TICK;
}

export function residentMegabytes(pid) {
  return Number(/^VmRSS:\s*(\d+) kB/m.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}

/**
 * Returns a function that ends the watch, and gives the most CPU milliseconds that this thread has used between two turns of
 * its event loop. Unlike a delay by the clock, that does not count the time in which other processes had the cores.
 */
export function watchOwnThread() {
  const used = () => Number.parseInt(fs.readFileSync('/proc/thread-self/schedstat', 'utf8')) / 1e6;
  let [last, longest] = [used(), 0];
  const timer = setInterval(() => {
    const now = used();
    [last, longest] = [now, Math.max(longest, now - last)];
  }, 5).unref();
  return () => {
    clearInterval(timer);
    return longest;
  };
}

function countEventLoops(pid) {
  const folder = `/proc/${pid}/fd`;
  return fs.readdirSync(folder).filter((fd) => fs.readlinkSync(`${folder}/${fd}`).includes('eventpoll')).length;
}

/** Each worker thread has an event loop, beyond those that any process of Node has. */
export async function countWorkerThreads(pid) {
  const bare = spawn(process.execPath, ['-e', 'console.log(); process.stdin.resume()']);
  await once(bare.stdout, 'data');
  const count = countEventLoops(pid) - countEventLoops(bare.pid);
  bare.stdin.end();
  return count;
}
