import { spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';

export async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Starts a program and waits until it prints `ready`. `stop` ends it with its children, as this process's exit does. */
export async function startProgram(program, args, { env, ready }) {
  const ownGroup = process.platform !== 'win32';
  const child = spawn(program, args, { env, detached: ownGroup, stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'exit');
  const kill = () => {
    try {
      process.kill(ownGroup ? -child.pid : child.pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  };
  process.prependOnceListener('exit', kill);

  let output = '';
  const match = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        output = (output + text).slice(-10_000);
        const found = ready.exec(output);
        if (found) resolve(found);
      });
    }
    exited.then(() => reject(new Error(`${program} ended before it was ready:\n${output}`)), reject);
  });
  return {
    match,
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
    },
  };
}
