// Servers and workers, each a real process, that share a store on PostgreSQL and a data folder.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { launcher } from './command-line.ts';
import { postgres, type TestDatabase } from './databases.ts';
import { folder } from './folders.ts';
import { until } from './programs.ts';
import { serveProcess } from './server.ts';

/** `await using` kills every process that it has started. */
export async function cluster(settings: Record<string, string> = {}, given?: TestDatabase) {
  const database = given ?? (await postgres());
  const [data, root] = [folder(), folder()];
  const env = {
    MILLRACE_STORE: database.url,
    MILLRACE_HEARTBEAT_TIMEOUT_SECONDS: '3',
    MILLRACE_RUNNERS: '2',
    MILLRACE_TIMEZONE: 'UTC',
    ...settings,
  };
  const kills: (() => Promise<void>)[] = [];

  async function server() {
    const started = await serveProcess({ data, root, env });
    kills.push(started.kill);
    return started;
  }

  async function worker() {
    const child = spawn(process.execPath, [launcher, 'worker', '--data', data, '--root', root], {
      detached: true,
      env: { ...process.env, ...env },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    let printed = '';
    child.stderr.on('data', (text) => (printed += text));
    const exit = once(child, 'close').then(([code]) => code as number | null);
    const isGone = () => child.exitCode !== null || child.signalCode !== null;
    async function kill() {
      if (!isGone()) process.kill(-child.pid!, 'SIGKILL');
      await exit;
    }
    kills.push(kill);
    await until('the worker', () => printed.includes('is ready') || isGone());
    if (isGone()) throw new Error(printed);
    return { child, exit, kill };
  }

  const count = async (query: string) =>
    Number((await database.sql(`select count(*) from millrace.${query}`))[0]![0]);
  const killAll = async () => void (await Promise.all(kills.map((kill) => kill())));
  return { database, data, root, server, worker, count, [Symbol.asyncDispose]: killAll };
}
