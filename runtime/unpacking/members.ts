import path from 'node:path';
import { ScriptError } from '../errors.ts';
import type { ReadOptions } from '../reading/format.ts';
import type { ZipMember } from './zip.ts';

/** What macOS, Windows, Office and Spark leave in a folder that is then zipped. */
const LITTER =
  /(^|\/)(__MACOSX\/|\._|~\$|(\.DS_Store|Thumbs\.db|desktop\.ini|_SUCCESS|\.[^/]+\.crc)$)/i;
/** Spark writes one for each partition, also for those with no rows. */
const SPARK_PART = /(^|\/)part-\d{5}[^/]*$/;
const NAMES_SHOWN = 20;

/** The members of a zip that a read takes, in order of their paths. */
export async function pickMembers(
  all: readonly ZipMember[],
  label: string,
  { member, format }: Pick<ReadOptions, 'member' | 'format'>,
): Promise<ZipMember[]> {
  const files = all
    .filter((file) => !LITTER.test(file.path) && (file.size || !SPARK_PART.test(file.path)))
    .sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
  if (!files.length) throw new ScriptError('EMPTY_FILE', `${label} holds no files.`);

  if (member) {
    const picked = await matching(files, member);
    if (picked.length) return picked;
    throw new ScriptError('BAD_FILE', `${label} has no member "${member}". ${listing(files)}`);
  }

  const kinds = new Set(files.map((file) => path.extname(file.path).toLowerCase()));
  if (kinds.size === 1 || format === 'text' || format === 'bytes') return files;
  throw new ScriptError(
    'AMBIGUOUS',
    `${label} holds files of several kinds. Pick with the option member, a name or a pattern ` +
      `such as "*.csv". ${listing(files)}`,
  );
}

async function matching(files: readonly ZipMember[], pattern: string): Promise<ZipMember[]> {
  const exact = files.filter((file) => file.path === pattern);
  if (exact.length) return exact;
  const { default: picomatch } = await import('picomatch');
  const matches = picomatch(pattern, { dot: true });
  return files.filter((file) => {
    const name = path.posix.basename(file.path);
    return name === pattern || matches(file.path) || matches(name);
  });
}

function listing(files: readonly ZipMember[]): string {
  const names = files.slice(0, NAMES_SHOWN).map((file) => file.path);
  return `It has: ${names.join(', ')}${files.length > NAMES_SHOWN ? ', …' : '.'}`;
}
