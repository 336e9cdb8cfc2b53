import { posix } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Run } from '../run/run.ts';
import { withoutAliases } from './aliases.ts';
import { sameEntry } from './fetch.ts';
import { unhandled } from './handled.ts';
import { type FindOptions, findFiles, infoOf, listFiles } from './list.ts';
import { ignoring } from './place.ts';
import { several } from './several.ts';
import { holdAsComplete } from './snapshot.ts';
import type { Found } from './walk.ts';

const SETTLE_SECONDS = 5;
const WAIT_SECONDS = 60;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5000;

/** Uploads under way, Office's lock files, and the reasons that stand beside rejected files. */
const NO_DATA = /^~\$|\.(?:part|filepart|partial|crdownload|tmp|reason\.txt)$/i;

/** A file, and how long it must yet stay unchanged to count as complete. */
interface Arrival extends Found {
  waitMs: number;
}

export async function newFiles(
  run: Run,
  pattern: string,
  options: Millrace.NewFilesOptions & FindOptions = {},
): Promise<Millrace.FileInfo[]> {
  const { marker, settleSeconds = SETTLE_SECONDS, limit } = options;
  const matching = await withoutAliases(run, await findFiles(run, pattern, options));
  const found = await unhandled(run, matching);
  const fresh = found.filter(({ place }) => {
    const [sign = ''] = NO_DATA.exec(place.name) ?? [];
    if (pattern.includes(sign)) return true;
    run.log.info(`Passed over ${place.path}. To take such files, put "${sign}" in the pattern.`);
    return false;
  });
  const arrivals = fresh.map((each) => ({
    ...each,
    waitMs: timeToSettle(each, settleSeconds * 1000),
  }));
  const complete = await settled(run, marker ? await marked(arrivals, marker) : arrivals);
  const given = complete.slice(0, limit);
  for (const { place, entry } of given) holdAsComplete(run, place, entry);
  return given.map(infoOf);
}

function timeToSettle({ place, entry }: Found, settleMs: number): number {
  const { objects, ownClock } = place.location.traits;
  if (objects) return 0;
  // A server whose clock is behind makes a file that is still growing look old.
  const age = ownClock ? Math.max(0, Date.now() - entry.modifiedAt) : 0;
  return Math.max(0, settleMs - age);
}

/** Those with a marker: `a.csv.done` or `a.done` for `a.csv`. */
async function marked(arrivals: Arrival[], marker: string): Promise<Arrival[]> {
  const files = arrivals.filter(({ place }) => !place.name.endsWith(marker));
  const checked = await several(files, async (arrival) => {
    const { name, folder } = arrival.place;
    for (const stem of [name, posix.parse(name).name]) {
      const sign = await (await folder.child(stem + marker)).stat();
      if (!sign) continue;
      // A marker older than its file may be left over from the last file of that name.
      return sign.modifiedAt < arrival.entry.modifiedAt ? arrival : { ...arrival, waitMs: 0 };
    }
    return null;
  });
  return checked.filter((arrival) => arrival !== null);
}

async function settled(run: Run, arrivals: Arrival[]): Promise<Found[]> {
  const waitMs = arrivals.reduce((longest, arrival) => Math.max(longest, arrival.waitMs), 0);
  if (waitMs === 0) return arrivals;
  run.progress({ task: 'Waiting for new files to stop changing' });
  await pause(run, waitMs);
  const now = await several(arrivals, ({ place }) => place.stat());
  return arrivals.filter(({ place, entry }, index) => {
    if (sameEntry(entry, now[index]!)) return true;
    if (now[index]) run.log.info(`${place.path} is still changing, so it is left for a later run.`);
    return false;
  });
}

export async function waitForFiles(
  run: Run,
  pattern: string,
  { timeoutSeconds = WAIT_SECONDS }: Millrace.WaitOptions = {},
): Promise<Millrace.FileInfo[]> {
  const deadline = performance.now() + timeoutSeconds * 1000;
  const look = (): Promise<Millrace.FileInfo[]> => listFiles(run, pattern, { awaited: true });
  for (let ms = FIRST_PAUSE_MS; performance.now() < deadline; ms *= 1.5) {
    // Today's folder may arrive with its files. If it never does, the last look says so.
    const files = await look().catch(ignoring('FOLDER_NOT_FOUND'));
    if (files?.length) return files;
    run.progress({ task: `Waiting for ${pattern}` });
    await pause(run, Math.min(ms, LONGEST_PAUSE_MS, Math.max(0, deadline - performance.now())));
  }
  return look();
}

async function pause({ signal }: Run, ms: number): Promise<void> {
  await sleep(ms, null, { signal }).catch(() => signal.throwIfAborted());
}
