import type { FieldDef, QueryArrayResult } from 'pg';
import { MAX_PRECISION } from '../../tables/column-type.ts';
import type { SelectedType, Selection } from '../dialect.ts';

type Result = QueryArrayResult<(string | null)[]>;

const BATCH_ROWS = 10_000;

/** By the built-in types' fixed ids. */
const [BYTEA, TIMESTAMPTZ, NUMERIC] = [17, 1184, 1700];
const types: Record<number, SelectedType> = {
  16: 'BOOLEAN',
  [BYTEA]: 'BINARY',
  20: 'INT',
  21: 'INT',
  23: 'INT',
  700: 'DOUBLE',
  701: 'DOUBLE',
  1082: 'DATE',
  1114: 'TIMESTAMP',
  [TIMESTAMPTZ]: 'TIMESTAMP',
  [NUMERIC]: 'NUMBER',
};

/** Reads through a cursor, so that only a batch is in memory. It ends with its transaction. */
export function select(
  sql: string,
  declare: (sql: string) => Promise<unknown>,
  fetch: (sql: string) => Promise<Result>,
): Selection {
  let fields: FieldDef[] = [];

  async function* batches(): AsyncGenerator<(string | null)[][]> {
    await declare(`DECLARE millrace NO SCROLL CURSOR FOR ${sql}`);
    for (let more = true; more;) {
      const result = await fetch(`FETCH ${BATCH_ROWS} FROM millrace`);
      ({ fields } = result);
      for (const [index, { dataTypeID }] of fields.entries()) {
        // The session's zone is the run's, so without its offset a time is the run's wall clock.
        const extra =
          dataTypeID === BYTEA
            ? /^\\x/
            : dataTypeID === TIMESTAMPTZ
              ? /(?<=:\d\d(\.\d+)?)[+-][\d:]+$/
              : null;
        if (extra) for (const row of result.rows) row[index] &&= row[index].replace(extra, '');
      }
      yield result.rows;
      more = result.rows.length === BATCH_ROWS;
    }
  }

  return {
    batches: batches(),
    columns: () => fields.map((field) => ({ name: field.name, type: typeOf(field) })),
  };
}

function typeOf({ dataTypeID, dataTypeModifier }: FieldDef): SelectedType {
  // A numeric's modifier is 4 more than its precision and scale, in 16 bits each.
  const [precision, scale] = [(dataTypeModifier - 4) >> 16, (dataTypeModifier - 4) & 0xffff];
  const sized = dataTypeID === NUMERIC && precision <= MAX_PRECISION && scale <= precision;
  return sized ? `DECIMAL(${precision},${scale})` : (types[dataTypeID] ?? 'STRING');
}
