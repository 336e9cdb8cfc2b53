import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { describe, expect, test } from 'vitest';
import { settingsOf } from '../../../runtime/databases/settings.ts';
import { parseConnection, testDatabase } from '../../../runtime/index.ts';
import {
  databases,
  sqlite,
  startMariadb,
  startPostgres,
  type TestDatabase,
} from '../../support/databases.ts';
import { folder } from '../../support/folders.ts';
import { available, freePort } from '../../support/programs.ts';
import { csvOf, rowsOf, runOn, STOCK, stockIn } from './stock.ts';

const access = { roots: [], connections: {}, dataFolder: '/nowhere', anyDatabaseHost: false };
const logIn = (url: string) => testDatabase(parseConnection('db', url), access);

function inline(db: TestDatabase, type: string, rest = 'null, "1"') {
  const settings = [type, '127.0.0.1', String(db.port), db.name, db.user, db.password, 'stock'];
  return `${rowsOf('K1=1')}.writeToDatabase(${settings.map((one) => JSON.stringify(one))}, ${rest})`;
}

/** A certificate for 127.0.0.1 that is its own authority, where a server's user can read it. */
function certificate(owner?: string) {
  const home = folder();
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync(
    'openssl',
    [...request.split(' '), '-keyout', `${home}/key`, '-out', `${home}/cert`],
    { stdio: 'ignore' },
  );
  chmodSync(home, 0o755);
  if (owner && process.getuid!() === 0) execFileSync('chown', [owner, `${home}/key`]);
  return { key: `${home}/key`, cert: `${home}/cert` };
}

describe.each(databases.filter(({ kind }) => kind !== 'sqlite'))('$kind', ({ kind, create }) => {
  const type = kind === 'mariadb' ? 'MySQL' : 'PostgreSQL';

  test('writeToDatabase maps columns, overwrites in mode 0 and masks its password', async () => {
    const db = await create(
      "create table stock (sku text, amount int); insert into stock values ('old', 0)",
    );
    const script = `console.log(${inline(db, type, '{ qty: "amount" }, 0')}, ${JSON.stringify(db.password)})`;
    const report = await runOn(db, script, { connections: {} });
    expect([
      report.log[0]?.message.startsWith('true'),
      await db.sql('select * from stock'),
    ]).toEqual([true, [['K1', '1']]]);
    expect(JSON.stringify(report)).not.toContain(db.password);
  });

  test('on a server, writeToDatabase reaches only the host and port of a granted connection', async () => {
    const db = await create(STOCK);
    const elsewhere = { other: db.url.replace(`:${db.port}`, `:${await freePort()}`) };
    const refused = await runOn(db, inline(db, type), {
      connections: elsewhere,
      access: { anyDatabaseHost: false },
    });
    expect([refused.error?.code, await stockIn(db)]).toEqual(['NOT_GRANTED', []]);
    expect(
      (await runOn(db, inline(db, type), { access: { anyDatabaseHost: false } })).error,
    ).toBeNull();
  });

  test('a wrong password, a wrong database and a closed port are told apart', async () => {
    const db = await create();
    await logIn(db.url);
    await expect(logIn(db.url.replace(db.password, 'wrong'))).rejects.toMatchObject({
      code: 'LOGIN_FAILED',
      kind: 'environment',
    });
    await expect(logIn(`${db.url}_not`)).rejects.toMatchObject({ code: 'LOGIN_FAILED' });
    await expect(
      logIn(db.url.replace(`:${db.port}`, `:${await freePort()}`)),
    ).rejects.toMatchObject({ code: 'CONNECTION_FAILED' });
  });

  test('a server that never answers is given up on', async () => {
    const silent = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
    await once(silent, 'listening');
    const url = `${kind}://a:b@127.0.0.1:${(silent.address() as AddressInfo).port}/c?connect_timeout=1`;
    await expect(logIn(url)).rejects.toMatchObject({ code: 'CONNECTION_FAILED' });
    silent.close();
  });

  test.skipIf(!available('openssl'))(
    'TLS checks the certificate and its host, and never falls back',
    async () => {
      await expect(logIn(`${(await create()).url}?sslmode=require`)).rejects.toThrow(/no TLS/);
      const { key, cert } = certificate(kind === 'postgres' ? 'postgres' : undefined);
      const server = await (kind === 'mariadb'
        ? startMariadb([`--ssl-key=${key}`, `--ssl-cert=${cert}`])
        : startPostgres(['ssl=on', `ssl_key_file=${key}`, `ssl_cert_file=${cert}`]));
      const db = await server.database();
      const trusting = `${db.url}?sslrootcert=${cert}`;
      const misnamed = trusting.replace('127.0.0.1', 'localhost');
      await expect(logIn(`${db.url}?sslmode=require`)).rejects.toThrow(/no TLS.*self-signed/);
      await expect(logIn(misnamed)).rejects.toThrow(/no TLS/);
      await logIn(`${misnamed}&sslmode=verify-ca`);
      await logIn(`${db.url}?sslmode=no-verify`);
      const many = 'DatasetUtil.sql("select i from range(200000) as r (i)").writeTo("db", "many")';
      expect((await runOn(db, many, { connections: { db: trusting } })).error).toBeNull();
      await server.stop();
    },
  );

  test("an account that can't create the receipts table is given its DDL, which works", async () => {
    const db = await create(STOCK);
    const user = `${db.name}_user`;
    await db.sql(`create user ${user} ${kind === 'mariadb' ? 'identified by' : 'password'} '${db.password}';
      ${kind === 'postgres' ? 'revoke create on schema public from public;' : ''} grant select, insert, delete on stock to ${user}`);
    const options = {
      files: { 'a.csv': csvOf('K1=1') },
      connections: { db: db.url.replace(db.user, user) },
    };
    const write = (mode: string) =>
      runOn(
        db,
        `DatasetUtil.readFile("a.csv").writeTo("db", "stock", { mode: "${mode}" })`,
        options,
      );
    const { error } = await write('append');
    expect([error?.code, await stockIn(db)]).toEqual(['DATABASE_DENIED', []]);
    expect((await write('overwrite')).error).toBeNull();
    await db.sql(
      `${/CREATE TABLE.*;/.exec(error!.message)![0]} grant select, insert, update, delete on millrace_receipts to ${user}; delete from stock`,
    );
    for (let round = 0; round < 2; round++) expect((await write('append')).error).toBeNull();
    expect(await stockIn(db)).toEqual(['K1=1']);
  });
});

test('a database on another machine needs verified TLS unless its URL says otherwise', () => {
  const tlsOf = (url: string) => settingsOf(parseConnection('db', url)).tls;
  expect(tlsOf('mysql://a@db.example.com/c')).toMatchObject({
    verifyChain: true,
    verifyHost: true,
  });
  expect(tlsOf('mysql://a@127.0.0.1.example.com/c')).not.toBeNull();
  expect([
    tlsOf('mysql://a@db.example.com/c?sslmode=disable'),
    tlsOf('postgres://a@localhost/c'),
  ]).toEqual([null, null]);
  expect(() => tlsOf('mysql://a@localhost/c?ssl=true')).toThrow(/no setting "ssl".*sslmode/);
});

describe('SQLite', () => {
  test('a file outside the roots is refused, however it is named', async () => {
    const [db, outside] = [await sqlite(STOCK), folder()];
    symlinkSync(outside, `${db.root}/link`);
    symlinkSync(`${outside}/x.db`, `${db.root}/dangling.db`);
    for (const name of [`${outside}/x.db`, 'link/x.db', 'dangling.db', 'dangling.db ']) {
      const named = await runOn(db, `${rowsOf('K1=1')}.writeTo("db", "stock")`, {
        connections: { db: `sqlite:${name}` },
      });
      const given = await runOn(db, inline({ ...db, name }, 'sqlite'));
      expect([named.status, given.status], name).toEqual(['failed', 'failed']);
    }
    for (const sql of [
      `attach '${outside}/x.db' as x`,
      `; /**/ VACUUM INTO '${outside}/x.db'`,
      `pragma temp_store_directory = '${outside}'`,
    ]) {
      for (const call of ['execute', 'query']) {
        expect(
          (await runOn(db, `DatasetUtil.${call}("db", ${JSON.stringify(sql)})`)).error?.code,
          sql,
        ).toBe('BAD_SQL');
      }
    }
    expect(readdirSync(outside)).toEqual([]);
  });

  test("a table's own ON CONFLICT IGNORE drops no row unseen", async () => {
    const db = await sqlite('create table stock (sku text unique on conflict ignore, qty int)');
    expect((await runOn(db, `${rowsOf('K1=1', 'K1=2')}.writeTo("db", "stock")`)).error?.code).toBe(
      'DUPLICATE_KEY',
    );
  });
});
