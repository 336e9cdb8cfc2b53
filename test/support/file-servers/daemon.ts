import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { until } from '../programs.ts';

/** Starts a server and waits for its loopback port. Gives the function that stops it. */
export async function startDaemon(program: string, args: string[], port: number) {
  const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  let said = '';
  child.stderr.on('data', (text) => (said = (said + text).slice(-2000)));
  const stop = () => {
    process.off('exit', stop);
    child.kill('SIGKILL');
  };
  process.on('exit', stop);
  await until(`${program} to listen`, async () => {
    if (child.exitCode !== null) return true;
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect');
    return socket.destroy();
  });
  if (child.exitCode !== null) throw new Error(`${program} ended: ${said}`);
  return stop;
}
