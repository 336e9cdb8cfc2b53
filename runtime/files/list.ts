import { ScriptError } from '../errors.ts';
import { noSuchFolder } from '../locations/fault.ts';
import { isWithin } from '../locations/keys.ts';
import type { Run } from '../run/run.ts';
import { type Pattern, hasWildcard, matchesPath, splitPattern, stepsOf } from './pattern.ts';
import { type Sites, sitesOf } from './sites.ts';
import { type Found, walk } from './walk.ts';

export interface FindOptions extends Millrace.ListOptions {
  /** A missing path with no wildcard is a file yet to come, even if it has no extension. */
  awaited?: boolean;
  /** Folders whose files are left out, unless the pattern starts in one. */
  apart?: readonly string[];
}

export const infoOf = ({ place, entry }: Found): Millrace.FileInfo => place.info(entry);

/** The files that match a pattern, in order. */
export async function listFiles(
  run: Run,
  pattern: string,
  options: FindOptions = {},
): Promise<Millrace.FileInfo[]> {
  return (await findFiles(run, pattern, options)).slice(0, options.limit).map(infoOf);
}

/** A list's paths, or those that `pick` keeps of a pattern's files. */
export async function pathsOf(
  run: Run,
  patternOrPaths: string | string[],
  pick = async (_: Run, found: Found[]): Promise<Found[]> => found,
): Promise<string[]> {
  if (Array.isArray(patternOrPaths)) return [...new Set(patternOrPaths)];
  const found = await pick(run, await findFiles(run, patternOrPaths, {}));
  return found.map(({ place }) => place.path);
}

/** Heeds every option but `limit`. */
export function findFiles(run: Run, text: string, options: FindOptions): Promise<Found[]> {
  return findAmong(sitesOf(run), text, options);
}

export async function findAmong(
  sites: Sites,
  text: string,
  options: FindOptions,
): Promise<Found[]> {
  const { folder, steps } = hasWildcard(text)
    ? splitPattern(text)
    : await plainPattern(sites, text, options);
  if (steps.includes('..')) {
    throw new ScriptError('BAD_PATTERN', `"${text}" has ".." after a wildcard. Leave it out.`);
  }
  if (options.recursive) steps.splice(-1, 0, '**');
  const top = await sites.resolve(folder);
  const found = await walk(top, steps, exclusion([folder, top.path], options.exclude));

  const named = await Promise.all((options.apart ?? []).map((path) => sites.resolve(path)));
  const apart = named.filter((one) => one.location === top.location && !isWithin(one.key, top.key));
  const after = options.modifiedAfter?.getTime() ?? -Infinity;
  const before = options.modifiedBefore?.getTime() ?? Infinity;
  return found
    .filter(({ entry }) => entry.modifiedAt >= after && entry.modifiedAt < before)
    .filter(({ place }) => !apart.some(({ key }) => isWithin(key, place.key)))
    .sort(ordering(options.orderBy));
}

/** A path with no wildcard stands for a folder's files, or for the one file. */
async function plainPattern(sites: Sites, text: string, options: FindOptions): Promise<Pattern> {
  const place = await sites.resolve(text);
  const entry = await place.stat();
  if (entry?.kind === 'folder' || text.endsWith('/')) return { folder: text, steps: ['*'] };
  // A name such as 2025.03.17 is a day's folder.
  const hasEnding = place.name.includes('.') && /\p{L}/u.test(place.name);
  const mayBeFile = options.awaited || hasEnding || place.location.traits.objects;
  if (!entry && !mayBeFile) throw place.failure('list', noSuchFolder());
  return { folder: place.folder.path, steps: [place.name] };
}

/** An exclusion matches the end of a path below the pattern's folder, or the whole path. */
function exclusion(
  folders: string[],
  exclude: string | string[] = [],
): (names: readonly string[]) => boolean {
  const patterns = [exclude].flat().map(stepsOf);
  const starts = folders.map(stepsOf);
  return (names) =>
    patterns.some(
      (steps) =>
        matchesPath(['**', ...steps], names) ||
        starts.some((start) => matchesPath(steps, [...start, ...names])),
    );
}

function ordering(orderBy = 'name'): (a: Found, b: Found) => number {
  const field = orderBy.replace('-', '') as 'name' | 'modifiedAt' | 'size';
  const sign = orderBy.startsWith('-') ? -1 : 1;
  return (a, b) =>
    sign *
    (compare(a.entry[field], b.entry[field]) ||
      compare(a.entry.name, b.entry.name) ||
      compare(a.place.path, b.place.path));
}

export function compare<T extends string | number>(a: T, b: T): number {
  return a < b ? -1 : Number(a > b);
}
