import { cpSync, readdirSync, utimesSync } from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import { packageFile } from '../../runtime/index.ts';

const FOLDER = 'millrace-example';
const RUN = 'run daily-files.js --connection warehouse=sqlite:warehouse.db --data .millrace';

/** Drops the example's files again each time, so that a second run shows them being skipped. */
function dropFiles(): void {
  const example = packageFile('scripts-examples/daily-files');
  cpSync(path.join(example, 'files'), FOLDER, { recursive: true });
  for (const name of ['daily-files.js', 'daily-files.source.json']) {
    cpSync(path.join(example, name), path.join(FOLDER, name), { force: false });
  }
  // Otherwise `newFiles` would wait to see whether they are still being written.
  const settled = new Date(Date.now() - 60_000);
  const drop = path.join(FOLDER, 'in');
  for (const name of readdirSync(drop)) utimesSync(path.join(drop, name), settled, settled);
}

export function addExampleCommand(program: Command): void {
  program
    .command('example')
    .description(`load three daily files into SQLite, all in ./${FOLDER}`)
    .action(async () => {
      dropFiles();
      process.chdir(FOLDER);
      console.error(`In ${FOLDER}: millrace ${RUN}\n`);
      await program.parseAsync(RUN.split(' '), { from: 'user' });
    });
}
