import { spawn, type SpawnOptions } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { packageFile } from '../../runtime/package-file.ts';

export const launcher = packageFile('server/cli/launcher.js');

/** Starts `millrace` in a process group of its own. `done` gives how it ended. */
export function startMillrace(args: string[], options: SpawnOptions = {}) {
  const child = spawn(process.execPath, [launcher, ...args], {
    detached: true,
    ...options,
    stdio: 'pipe',
  });
  const exit = new Promise<number | null>((resolve) => child.on('close', resolve));
  const done = Promise.all([exit, text(child.stdout!), text(child.stderr!)]).then(
    ([exitCode, stdout, stderr]) => ({ exitCode, stdout, stderr }),
  );
  return { child, done };
}

export function millrace(args: string[], options: SpawnOptions = {}) {
  return startMillrace(args, options).done;
}
