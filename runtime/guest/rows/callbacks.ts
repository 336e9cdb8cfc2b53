// The calls in which rows are JavaScript objects.
import { batchRows, type InputBatch } from '../../batches/lanes.ts';
import { ScriptError } from '../../errors.ts';
import { call } from '../data-table.ts';
import { ask, expectFunction } from '../host.ts';
import { RowReader } from './reader.ts';
import { usedColumns } from './used-columns.ts';
import { RowWriter } from './writer.ts';

type Table = Millrace.DataTable;
type Callback<T> = (row: Millrace.Row, index: number) => T;

/** One walk over a table's rows, or over none, with the columns that it makes. */
class Pass {
  readonly id: number;
  readonly columns: Millrace.Column[];
  readonly output: RowWriter;

  constructor(table: Table | null, callback?: unknown, batchSize?: number) {
    const all = table ? call<Millrace.Column[]>('DataTable.columns', table) : [];
    const used = usedColumns(callback, all);
    this.columns = used.map((index) => all[index]!);
    this.id = call('pass.open', table, used);
    this.output = new RowWriter(this.columns, batchSize ?? batchRows(used.length));
  }

  /** `visit` gets each row, its index in the table, and its index in the batch. */
  walk(visit: (row: Millrace.Row, index: number, at: number) => void): void {
    const reader = new RowReader(this.columns);
    let index = 0;
    for (let batch; (batch = ask<InputBatch | null>('pass.read', this.id));) {
      const { order, columns } = batch;
      reader.load(columns, order.length);
      try {
        for (let at = 0; at < order.length; at++, index++)
          visit(reader.row(at, order[at]!), index, at);
      } catch (error) {
        throw this.atRow(error, index);
      }
      this.flush(order.length);
    }
  }

  flush(count: number): void {
    ask(
      'pass.write',
      this.id,
      count,
      this.output.columns.map((column) => column.take(count)),
    );
  }

  built(keep: boolean): Table {
    return call(
      'pass.built',
      this.id,
      this.output.columns.map((column) => column.describe()),
      keep,
    );
  }

  atRow(thrown: unknown, index: number): Error {
    const error = thrown instanceof Error ? thrown : new Error(String(thrown));
    error.message += ` (at ${ask<string>('pass.locate', this.id, index)})`;
    return error;
  }
}

function within<T>(pass: Pass, work: (pass: Pass) => T): T {
  try {
    return work(pass);
  } finally {
    ask('pass.close', pass.id);
  }
}

export function fromRows(objects: readonly object[], schema?: Millrace.Schema): Table {
  if (!Array.isArray(objects)) {
    throw new ScriptError('BAD_ARGUMENT', 'DatasetUtil.fromRows takes an array of objects.');
  }
  const size = Math.min(objects.length, batchRows(Object.keys(objects[0] ?? {}).length));
  const table = within(new Pass(null, null, size), (pass) => {
    for (let index = 0; index < objects.length; index++) {
      try {
        pass.output.put(index % size, objects[index]);
      } catch (error) {
        throw pass.atRow(error, index);
      }
      if ((index + 1) % size === 0 || index + 1 === objects.length) pass.flush((index % size) + 1);
    }
    return pass.built(false);
  });
  return schema ? call('DatasetUtil.fromRows', table, schema) : table;
}

export const rowMethods = {
  toRows(this: Table): Millrace.Row[] {
    const rows: Millrace.Row[] = [];
    within(new Pass(this), (pass) => pass.walk((row) => rows.push(row)));
    return rows;
  },

  forEach(this: Table, visit: Callback<void>): void {
    expectFunction('forEach', visit);
    within(new Pass(this, visit), (pass) => pass.walk((row, index) => visit(row, index)));
  },

  filter(this: Table, keep: Callback<unknown>): Table {
    expectFunction('filter', keep);
    return within(new Pass(this, keep), (pass) => {
      const kept = pass.output.column('kept');
      pass.walk((row, index, at) => kept.put(at, Boolean(keep(row, index))));
      return call('pass.filtered', pass.id);
    });
  },

  map(this: Table, change: Callback<object>): Table {
    expectFunction('map', change);
    return within(new Pass(this, change), (pass) => {
      pass.walk((row, index, at) => pass.output.put(at, change(row, index), row));
      return pass.built(false);
    });
  },

  addColumn(this: Table, name: string, value: unknown, type?: Millrace.TypeName): Table {
    if (typeof name !== 'string' || name.trim() === '') {
      throw new ScriptError(
        'BAD_ARGUMENT',
        'addColumn takes a name, then a function or a value: addColumn("total", (row) => row.qty * 2).',
      );
    }
    if (typeof value !== 'function') {
      return call(
        'columns.addConstant',
        this,
        fromRows([{ [name]: value }], type && [[name, type]]),
      );
    }
    expectFunction('addColumn', value);
    const table = within(new Pass(this, value), (pass) => {
      const column = pass.output.column(name);
      pass.walk((row, index, at) => column.put(at, value(row, index), row));
      return pass.built(true);
    });
    return type ? table.cast({ [name]: type }) : table;
  },
} satisfies Partial<Table>;
