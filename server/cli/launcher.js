#!/usr/bin/env node
// Starts the command line on the Node that this package pins, from any Node since 20: no release of
// isolated-vm that runs on older ones is safe. Plain JavaScript, since it runs before that switch.
import { spawn } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const require = createRequire(import.meta.url);
const manifest = require.resolve('node/package.json');
const pinned = path.join(path.dirname(manifest), require(manifest).bin.node);
const cli = new URL('../../dist/node/cli.js', import.meta.url);

if (realpathSync(pinned) === process.execPath) {
  await import(cli);
} else {
  // The channel closes if this process is killed, which tells the command line to stop too.
  const child = spawn(pinned, [fileURLToPath(cli), ...process.argv.slice(2)], {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => child.kill(signal));
  }
  child.on('exit', (code) => process.exit(code ?? 1));
}
