// The daily job, from the command line, beside each database's own loader and beside pandas.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { sqlite, startMariadb, startPostgres, type TestDatabase } from '../support/databases.ts';
import { addFiles } from '../support/folders.ts';
import { compare, pandas, runCommand, seconds } from './measure.ts';

const ROWS = Number(process.env.ROWS ?? 2_000_000);
const DAYS = [1, 2, 3, 4, 5];
const PRODUCTS = [
  'Rye bread',
  'Butter',
  'Green tea',
  '"Apples, red"',
  'Oat milk',
  'Honey',
  'Mineral water',
];

function dayFile(day: number, rows: number, firstId: number) {
  const two = (n: number) => String(n).padStart(2, '0');
  const lines = Array.from({ length: rows }, (_, n) => {
    const time = `2024-05-${two(day)} ${two(n % 24)}:${two((n * 7) % 60)}:${two((n * 13) % 60)}`;
    return `${firstId + n},${PRODUCTS[(n * 31) % PRODUCTS.length]},${time},${((n * 7919) % 40_000) / 100}\n`;
  });
  return `id,product,sold_at,amount\n${lines.join('')}`;
}

const perDay = ROWS / DAYS.length;
const week = Object.fromEntries(
  DAYS.map((day) => [`in/${day}.csv`, dayFile(day, perDay, (day - 1) * perDay)]),
);
const paths = Object.keys(week);

const job = (options = {}) => `
  const files = FileUtils.listFiles("in/*.csv");
  const schema = [["id", "INT"], ["product", "STRING"], ["sold_at", "TIMESTAMP"], ["amount", "DOUBLE"]];
  DatasetUtil.readFiles(files, { schema }).writeTo("db", "sales", ${JSON.stringify(options)});
  for (const file of files) FileUtils.moveFile(file, "done");`;

/** Times one load into a new database, and makes sure that all the rows arrived. */
function load(create: () => Promise<TestDatabase>, how: (db: TestDatabase) => unknown) {
  return async () => {
    const db = await create();
    addFiles(db.root, { ...week, 'done/': '' });
    const time = await seconds(() => how(db));
    const [[count]] = (await db.sql('select count(*) from sales')) as [[string]];
    if (Number(count) !== ROWS) throw new Error(`${count} of ${ROWS} rows arrived`);
    await db.sql('drop table sales');
    rmSync(db.root, { recursive: true });
    return time;
  };
}

const ours = (script: string) => (db: TestDatabase) =>
  runCommand(script, db.root, ['--connection', `db=${db.url}`]);

const toSql = (url: (db: TestDatabase) => string) => (db: TestDatabase) =>
  pandas(
    `import glob, sqlalchemy
engine = sqlalchemy.create_engine('${url(db)}')
for path in sorted(glob.glob('in/*.csv')):
    pd.read_csv(path, parse_dates=['sold_at']).to_sql('sales', engine, if_exists='append', index=False, chunksize=20000)`,
    db.root,
  );

const sales = (time: string, key = '') =>
  `create table sales (id bigint ${key}, product varchar(100), sold_at ${time}, amount double precision);`;

{
  const server = await startMariadb(['--innodb-buffer-pool-size=2G', '--innodb-log-file-size=1G']);
  const client = (sql: string) => (db: TestDatabase) =>
    execFileSync(
      'mariadb',
      [
        '--no-defaults',
        '--local-infile',
        '-h127.0.0.1',
        `-P${db.port}`,
        `-u${db.user}`,
        `-p${db.password}`,
        '-e',
        sql,
        db.name,
      ],
      { cwd: db.root },
    );
  const loadData = (table: string) =>
    paths
      .map(
        (path) =>
          `load data local infile '${path}' into table ${table} fields terminated by ',' optionally enclosed by '"' ignore 1 lines;`,
      )
      .join('');
  const empty = () => server.database(sales('datetime'));
  const halfFull = () =>
    server.database(
      `${sales('datetime', 'primary key')} insert into sales select seq * 2, 'old', now(), 0 from seq_0_to_${ROWS / 2 - 1}`,
    );
  const mysqlUrl = (db: TestDatabase) => db.url.replace('mysql', 'mysql+mysqldb');
  const merge = `create temporary table stage like sales; begin; ${loadData('stage')}
    insert into sales select * from stage on duplicate key update
    product = stage.product, sold_at = stage.sold_at, amount = stage.amount; commit`;

  const name = 'Daily job into MariaDB';
  await compare({
    name,
    ours: load(empty, ours(job())),
    peer: 'LOAD DATA',
    theirs: load(empty, client(`begin; ${loadData('sales')} commit`)),
    target: 1.2,
  });
  await compare({
    name,
    ours: load(empty, ours(job())),
    peer: 'pandas to_sql',
    theirs: load(empty, toSql(mysqlUrl)),
    target: 0.5,
    rounds: 1,
  });
  await compare({
    name: 'Upsert into MariaDB',
    ours: load(halfFull, ours(job({ mode: 'upsert', keys: ['id'] }))),
    peer: 'staging table and merge',
    theirs: load(halfFull, client(merge)),
    target: 1.2,
  });
  await server.stop();
}

{
  const server = await startPostgres(['shared_buffers=1GB', 'max_wal_size=4GB']);
  const psql =
    (...lines: string[]) =>
    (db: TestDatabase) =>
      execFileSync(
        'psql',
        ['-q1', '-vON_ERROR_STOP=1', ...lines.flatMap((line) => ['-c', line]), db.url],
        { cwd: db.root },
      );
  const copy = (table: string) => paths.map((path) => `\\copy ${table} from '${path}' csv header`);
  const empty = () => server.database(sales('timestamp'));
  const halfFull = () =>
    server.database(
      `${sales('timestamp', 'primary key')} insert into sales select n * 2, 'old', now(), 0 from generate_series(0, ${ROWS / 2 - 1}) as n; analyze sales`,
    );
  const merge = `insert into sales select * from stage on conflict (id) do update
    set product = excluded.product, sold_at = excluded.sold_at, amount = excluded.amount`;

  await compare({
    name: 'Daily job into PostgreSQL',
    ours: load(empty, ours(job())),
    peer: 'psql \\copy',
    theirs: load(empty, psql(...copy('sales'))),
    target: 1.2,
  });
  await compare({
    name: 'Upsert into PostgreSQL',
    ours: load(halfFull, ours(job({ mode: 'upsert', keys: ['id'] }))),
    peer: 'staging table and merge',
    theirs: load(
      halfFull,
      psql('create temporary table stage (like sales)', ...copy('stage'), merge),
    ),
    target: 1.2,
  });
  await server.stop();
}

const emptyFile = () => sqlite(sales('timestamp'));
await compare({
  name: 'Daily job into SQLite',
  ours: load(emptyFile, ours(job())),
  peer: 'pandas to_sql',
  theirs: load(
    emptyFile,
    toSql((db) => `sqlite:///${db.name}`),
  ),
  target: 0.5,
  rounds: 1,
});
