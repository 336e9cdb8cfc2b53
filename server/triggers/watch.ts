import { hash } from 'node:crypto';
import { isUntouched, type ListedFile, matchingFiles, messageOf } from '../../runtime/index.ts';
import { accessOf } from '../accounts/grants.ts';
import { userById } from '../accounts/users.ts';
import { raiseAlert } from '../alerts/raise.ts';
import { handledAmong } from '../datasets/files.ts';
import { memoryOf } from '../datasets/memory.ts';
import { deliverNext, insertAutomaticRun } from '../runs/enqueue.ts';
import type { Services } from '../services.ts';
import type { Store } from '../store/store.ts';
import { fromJson, type Row, type Seen, toJson } from '../store/tables.ts';
import { fromNow, MINUTE, now, SECOND } from '../time.ts';

/** A file starts a run once it has stayed the same for this long. */
const SETTLE_MS = 5 * SECOND;
const LOOK_MS = MINUTE;

type Watch = Row<'watches'>;

/** Looks at each watched pattern that is due, and queues a run where new files have settled. */
export async function lookForFiles(services: Services, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const watch = await takeWatch(services.store);
    if (!watch) return;
    const outcome = await look(services, watch, signal).catch(messageOf);
    if (signal.aborted) await update(services.store, watch, { nextAt: now() });
    else if (typeof outcome === 'string') await recordProblem(services.store, watch, outcome);
    else await recordLook(services, watch, outcome);
  }
}

/** With the grants of the data set's owner. */
export async function filesMatching(
  services: Services,
  datasetId: string,
  pattern: string,
  signal: AbortSignal,
): Promise<ListedFile[]> {
  const { ownerId } = await services.store
    .selectFrom('datasets')
    .select('ownerId')
    .where('id', '=', datasetId)
    .executeTakeFirstOrThrow();
  const access = await accessOf(services, await userById(services.store, ownerId));
  return matchingFiles(access, pattern, {
    memory: memoryOf(services, datasetId),
    signal: AbortSignal.any([signal, AbortSignal.timeout(LOOK_MS)]),
  });
}

/** Puts the watch off until this look must be over, which keeps others from it until then. */
function takeWatch(store: Store): Promise<Watch | undefined> {
  const instant = now();
  const longestDue = store.selectFrom('watches').select('datasetId').orderBy('nextAt').limit(1);
  return store
    .updateTable('watches')
    .set({ nextAt: fromNow(2 * LOOK_MS) })
    .where('datasetId', '=', longestDue)
    .where('nextAt', '<=', instant)
    .returningAll()
    .executeTakeFirst();
}

interface Look {
  seen: Seen;
  hasArrivals: boolean;
}

async function look(services: Services, watch: Watch, signal: AbortSignal): Promise<Look> {
  const before = fromJson(watch.seen);
  const [announced, settling] = [new Set(before.announced), new Set(before.settling)];
  const files = await filesMatching(services, watch.datasetId, watch.pattern, signal);
  const unknown = files.filter((file) => !announced.has(markOf(file)));
  const paths = unknown.map(({ path }) => path);
  const handled = await handledAmong(services.store, watch.datasetId, paths);
  const known = new Map(handled.map((file) => [file.path, file]));
  const isNew = (file: ListedFile): boolean =>
    !known.has(file.path) || !isUntouched(file, known.get(file.path)!);

  const fresh = new Set(unknown.filter(isNew).map(markOf));
  const unsettled = fresh.difference(settling);
  return {
    seen: {
      announced: files.map(markOf).filter((mark) => !unsettled.has(mark)),
      settling: [...unsettled],
    },
    hasArrivals: fresh.size > unsettled.size,
  };
}

function markOf({ path, size, modifiedAt, version = '' }: ListedFile): string {
  return hash('sha256', `${size}:${modifiedAt}:${path}${version}`, 'base64').slice(0, 16);
}

async function recordLook(services: Services, watch: Watch, found: Look): Promise<void> {
  const { datasetId } = watch;
  const seen = toJson(found.seen);
  const nextAt = fromNow(found.seen.settling.length ? SETTLE_MS : watch.everySeconds * SECOND);
  await services.store.transaction().execute(async (store) => {
    const changes = {
      nextAt,
      checkedAt: now(),
      problem: null,
      ...(seen !== watch.seen && { seen }),
    };
    if (!(await update(store, watch, changes))) return;
    if (watch.problem)
      await raiseAlert(store, datasetId, 'recovered', `${watch.pattern} can be watched again.`);
    if (found.hasArrivals && !(await hasQueuedRun(store, datasetId))) {
      await insertAutomaticRun(store, datasetId, 'files', now());
    }
  });
  if (found.hasArrivals) await deliverNext(services, [datasetId]);
}

/** Such a run will find the new files too. */
async function hasQueuedRun(store: Store, datasetId: string): Promise<boolean> {
  const run = await store
    .selectFrom('runs')
    .select('id')
    .where('status', '=', 'queued')
    .where('datasetId', '=', datasetId)
    .where('trigger', '=', 'files')
    .where('attempt', '=', 1)
    .executeTakeFirst();
  return run !== undefined;
}

function recordProblem(store: Store, watch: Watch, problem: string): Promise<void> {
  return store.transaction().execute(async (transaction) => {
    const nextAt = fromNow(Math.max(watch.everySeconds * SECOND, SETTLE_MS));
    const isOurs = await update(transaction, watch, { nextAt, checkedAt: now(), problem });
    if (!isOurs || watch.problem) return;
    const message = `${watch.pattern} can't be watched for new files. ${problem}`;
    await raiseAlert(transaction, watch.datasetId, 'failed', message);
  });
}

/** False if the watch was changed, or taken by another, during the look. */
async function update(store: Store, watch: Watch, changes: Partial<Watch>): Promise<boolean> {
  const updated = await store
    .updateTable('watches')
    .set(changes)
    .where('datasetId', '=', watch.datasetId)
    .where('nextAt', '=', watch.nextAt)
    .returning('datasetId')
    .executeTakeFirst();
  return updated !== undefined;
}
