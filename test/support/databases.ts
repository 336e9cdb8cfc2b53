// Private database servers on loopback. Each starts on first use and ends with its process.
import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, mkdtempSync, readdirSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import Sqlite from 'better-sqlite3';
import mysql from 'mysql2/promise';
import pg from 'pg';
import { folder } from './folders.ts';
import { available, freePort, locate, until } from './programs.ts';

type Rows = (string | null)[][];

export interface Client {
  /** One or more statements. Gives the last one's rows, each cell as text. */
  sql(query: string): Promise<Rows>;
  close(): Promise<void>;
}

export interface TestDatabase {
  url: string;
  name: string;
  port: number;
  user: string;
  password: string;
  /** A folder for a test's files. An SQLite file lies in it, so it has to be a root. */
  root: string;
  sql: Client['sql'];
  /** A connection that stays open, to hold a transaction. */
  connect(): Promise<Client>;
}

const account = { user: 'loader', password: 'test-pw-51c9e' };
const run = promisify(execFile);

/** The shell ends the server when its input closes, which it does however this process ends. */
function serve(command: string, args: string[], signal: string, options = {}): ChildProcess {
  const script = `"$@" & server=$!; read _; kill -${signal} $server; wait`;
  const child = spawn('sh', ['-c', script, 'sh', command, ...args], {
    stdio: ['pipe', 'ignore', 'ignore'],
    ...options,
  });
  child.unref();
  (child.stdin as unknown as { unref(): void }).unref();
  return child;
}

function newHome() {
  return mkdtempSync(path.join(tmpdir(), 'db-'));
}

async function stop(server: ChildProcess) {
  server.ref();
  server.stdin!.end();
  await once(server, 'exit');
}

function asText(rows: unknown[][]): Rows {
  return rows.map((row) => row.map((cell) => (cell === null ? null : String(cell))));
}

async function ask(connect: () => Promise<Client>, query: string) {
  const client = await connect();
  return client.sql(query).finally(() => client.close());
}

async function newDatabase(
  scheme: string,
  port: number,
  connect: (name?: string) => Promise<Client>,
  setUp?: string,
): Promise<TestDatabase> {
  const name = `test_${randomBytes(6).toString('hex')}`;
  await ask(connect, `create database ${name}`);
  const sql = (query: string) => ask(() => connect(name), query);
  if (setUp) await sql(setUp);
  const url = `${scheme}://${account.user}:${account.password}@127.0.0.1:${port}/${name}`;
  return { ...account, url, name, port, root: folder(), sql, connect: () => connect(name) };
}

/** A MariaDB of its own, with these server options. Most tests share one through `mariadb`. */
export async function startMariadb(options: string[] = []) {
  const home = newHome();
  const common = [
    '--no-defaults',
    `--datadir=${home}/data`,
    `--user=${userInfo().username}`,
    '--innodb-log-file-size=16M',
  ];
  await run('mariadb-install-db', [
    ...common,
    '--auth-root-authentication-method=normal',
    '--skip-test-db',
  ]);
  const port = await freePort();
  const listening = [
    `--port=${port}`,
    '--bind-address=127.0.0.1',
    `--socket=${home}/socket`,
    '--skip-name-resolve',
  ];
  const server = serve(
    locate('mariadbd')!,
    [...common, ...listening, '--character-set-server=utf8mb4', ...options],
    'KILL',
  );

  async function connect(database?: string): Promise<Client> {
    const connection = await mysql.createConnection({
      socketPath: `${home}/socket`,
      user: 'root',
      database,
      multipleStatements: true,
      rowsAsArray: true,
      typeCast: (field) => field.string('utf8'),
    });
    connection.on('error', () => {});
    return {
      async sql(query) {
        const [results, fields] = (await connection.query(query)) as [
          unknown[],
          unknown[] | undefined,
        ];
        const several = fields?.some((field) => field === undefined || Array.isArray(field));
        const last = several ? results.at(-1) : results;
        return Array.isArray(last) ? (last as Rows) : [];
      },
      close: () => connection.end(),
    };
  }

  await until('MariaDB', () => ask(connect, 'select 1'));
  await ask(
    connect,
    `create user ${account.user} identified by '${account.password}'; grant all on *.* to ${account.user}`,
  );
  return {
    database: (setUp?: string) => newDatabase('mysql', port, connect, setUp),
    stop: () => stop(server),
  };
}

/** A PostgreSQL of its own, with these settings. Most tests share one through `postgres`. */
export async function startPostgres(settings: string[] = ['fsync=off']) {
  const home = newHome();
  const version = readdirSync('/usr/lib/postgresql')
    .sort((a, b) => Number(a) - Number(b))
    .at(-1);
  const programs = `/usr/lib/postgresql/${version}/bin`;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }));
  const owner = process.getuid!() === 0 ? { uid: id('-u'), gid: id('-g') } : undefined;
  if (owner) chownSync(home, owner.uid, owner.gid);
  const asOwner = { cwd: home, ...owner };
  const init = [
    `-D${home}/data`,
    `-U${account.user}`,
    '-EUTF8',
    '--no-locale',
    '--no-sync',
    '--auth-local=trust',
    '--auth-host=scram-sha-256',
  ];
  await run(`${programs}/initdb`, init, asOwner);
  const port = await freePort();
  const listening = [`-D${home}/data`, `-p${port}`, '-h127.0.0.1', `-k${home}`];
  const server = serve(
    `${programs}/postgres`,
    [...listening, ...settings.map((setting) => `-c${setting}`)],
    'QUIT',
    asOwner,
  );

  async function connect(database = 'postgres'): Promise<Client> {
    const types = { getTypeParser: () => (text: string) => text } as pg.CustomTypesConfig;
    const client = new pg.Client({ host: home, port, user: account.user, database, types });
    client.on('error', () => {});
    await client.connect();
    return {
      sql: async (text) => [await client.query({ text, rowMode: 'array' })].flat().at(-1)!.rows,
      close: () => client.end(),
    };
  }

  await until('PostgreSQL', () => ask(connect, 'select 1'));
  await ask(connect, `alter user ${account.user} password '${account.password}'`);
  return {
    database: (setUp?: string) => newDatabase('postgres', port, connect, setUp),
    stop: () => stop(server),
  };
}

let sharedMariadb: ReturnType<typeof startMariadb> | undefined;
let sharedPostgres: ReturnType<typeof startPostgres> | undefined;

/** A new, empty database, after `setUp` has run in it. */
export async function mariadb(setUp?: string) {
  return (await (sharedMariadb ??= startMariadb(['--innodb-flush-log-at-trx-commit=0']))).database(
    setUp,
  );
}

export async function postgres(setUp?: string) {
  return (await (sharedPostgres ??= startPostgres())).database(setUp);
}

export async function sqlite(setUp?: string): Promise<TestDatabase> {
  const root = folder();
  const name = path.join(root, 'test.db');
  async function connect(): Promise<Client> {
    const database = new Sqlite(name).defaultSafeIntegers();
    return {
      async sql(query) {
        if (/^\s*select/i.test(query))
          return asText(database.prepare(query).raw().all() as unknown[][]);
        database.exec(query);
        return [];
      },
      close: async () => void database.close(),
    };
  }
  const sql = (query: string) => ask(connect, query);
  if (setUp) await sql(setUp);
  return { url: `sqlite:${name}`, name, port: 0, user: '', password: '', root, sql, connect };
}

/** For `describe.each`: the kinds of database that this machine can run. */
export const databases = [
  ...(available('mariadb') ? [{ kind: 'mariadb', create: mariadb } as const] : []),
  ...(available('postgres') ? [{ kind: 'postgres', create: postgres } as const] : []),
  { kind: 'sqlite', create: sqlite } as const,
];
