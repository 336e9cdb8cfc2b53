// The command line. Each command's code is loaded only when it is used.
import { Command, CommanderError } from 'commander';
import { ScriptError } from '../../runtime/index.ts';
import { Refusal } from '../refusal.ts';
import { version } from '../system/version.ts';
import { addExampleCommand } from './example.ts';
import { UsageError } from './options.ts';
import { addRunCommand } from './run/command.ts';
import { addServerCommands } from './serve/commands.ts';
import { addSyncCommands } from './sync/commands.ts';

const USAGE_EXIT_CODE = 2;

// The launcher's channel closes when the launcher is killed.
process.on('disconnect', () => process.kill(process.pid, 'SIGTERM'));
process.channel?.unref();

const program = new Command('millrace')
  .description('Turn daily file drops into database tables with a script.')
  .version(version)
  .exitOverride();

addRunCommand(program);
addExampleCommand(program);
addServerCommands(program);
addSyncCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode && USAGE_EXIT_CODE;
  } else if (
    error instanceof UsageError ||
    error instanceof Refusal ||
    error instanceof ScriptError
  ) {
    console.error(`error: ${error.message}`);
    const isUsage = !(error instanceof Refusal) || error.code === 'BAD_REQUEST';
    process.exitCode = isUsage ? USAGE_EXIT_CODE : 1;
  } else {
    throw error;
  }
}
