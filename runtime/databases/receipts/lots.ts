import { hash } from 'node:crypto';
import type { Origin, Table } from '../../tables/table.ts';
import type { Survey } from '../writing/survey.ts';
import { digestOf } from './digest.ts';

/** Rows that are written or skipped together: units that share an origin, with all their origins. */
export interface Lot {
  units: number[];
  origins: Origin[];
}

export function fileKeyOf({ snapshot, part }: Origin): string {
  return hash('sha256', JSON.stringify([snapshot.file.path, part]));
}

export function originKeyOf(origin: Origin): string {
  return `${fileKeyOf(origin)} ${origin.snapshot.sha256}`;
}

export function lotsOf({ units }: Table): Lot[] {
  const byOrigin = new Map<string, Lot>();
  for (const { id, origins } of units) {
    const joined = [
      ...new Set(origins.flatMap((origin) => byOrigin.get(originKeyOf(origin)) ?? [])),
    ];
    const all = [...joined.flatMap((lot) => lot.origins), ...origins];
    const distinct = new Map(all.map((origin) => [originKeyOf(origin), origin]));
    const lot = {
      units: [...new Set([...joined.flatMap((one) => one.units), id])],
      origins: [...distinct.values()],
    };
    for (const key of distinct.keys()) byOrigin.set(key, lot);
  }
  return [...new Set(byOrigin.values())];
}

export function contentOf({ units }: Lot, survey: Survey): { rows: number; digest: string } {
  const found = units.flatMap((unit) => survey.get(unit) ?? []);
  return {
    rows: found.reduce((sum, { rows }) => sum + rows, 0),
    digest: digestOf(found.reduce((sum, { hashes }) => sum + hashes, 0n)),
  };
}

export function labelOf({ snapshot, part }: Origin): string {
  return part ? `${snapshot.file.name} (${part})` : snapshot.file.name;
}
