import { open } from 'node:fs/promises';
import { familyOf, type TypeFamily } from '../../tables/column-type.ts';
import { quoteText } from '../../tables/engine.ts';
import { copyTo, type ExportJob, VERBATIM, type Writer } from './writer.ts';

const bare = (cell: string): string => `${cell}::VARCHAR`;
const quoted = (cell: string): string => `'"' || ${cell}::VARCHAR || '"'`;

/** DuckDB's own JSON writer passes decimals through doubles and writes a bare NaN. */
const spellings = {
  STRING: (cell) => `to_json(${cell})::VARCHAR`,
  INT: bare,
  DOUBLE: (cell) => `CASE WHEN isfinite(${cell}) THEN ${bare(cell)} ELSE ${quoted(cell)} END`,
  // DuckDB drops the leading zero where a type has no whole digits.
  DECIMAL: (cell) => String.raw`regexp_replace(${bare(cell)}, '^(-?)\.', '\10.')`,
  BOOLEAN: bare,
  DATE: quoted,
  TIMESTAMP: quoted,
  BINARY: (cell) => quoted(`to_base64(${cell})`),
} satisfies Record<TypeFamily, (cell: string) => string>;

function selectObjects({ columns, from }: ExportJob, suffix: string): string {
  const members = columns.map(({ name, type }, index) => {
    const key = quoteText(`${index ? ',' : '{'}${JSON.stringify(name)}:`);
    return `${key}, coalesce(${spellings[familyOf(type)](`c${index}`)}, 'null')`;
  });
  return `SELECT concat(${members.join(', ')}, '}${suffix}') FROM ${from}`;
}

export const writeJsonLines: Writer = async (job) => {
  await copyTo(job, selectObjects(job, ''), VERBATIM);
};

export const writeJson: Writer = async (job) => {
  const rows = await copyTo(job, `SELECT '[' UNION ALL ${selectObjects(job, ',')}`, VERBATIM);
  await using file = await open(job.target, 'r+');
  const { size } = await file.stat();
  const lastComma = size - ',\n'.length;
  await file.write(rows > 1 ? '\n]\n' : ']\n', rows > 1 ? lastComma : size);
};
