// The command line. Each command's code is loaded only when it is used.
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { packageFile } from '../../runtime/index.ts';
import { addExampleCommand } from './example.ts';
import { UsageError } from './options.ts';
import { addRunCommand } from './run/command.ts';

const USAGE_EXIT_CODE = 2;

// The launcher's channel closes when the launcher is killed.
process.on('disconnect', () => process.kill(process.pid, 'SIGTERM'));
process.channel?.unref();

const { version } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as {
  version: string;
};

const program = new Command('millrace')
  .description('Turn daily file drops into database tables with a script.')
  .version(version)
  .exitOverride();

addRunCommand(program);
addExampleCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof UsageError) console.error(`error: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : USAGE_EXIT_CODE;
}
