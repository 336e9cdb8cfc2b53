import { ScriptError } from '../errors.ts';
import { type ColumnType, engineType, familyOf, MAX_PRECISION } from '../tables/column-type.ts';
import type { Engine } from '../tables/engine.ts';
import type { Table } from '../tables/table.ts';
import type { Lanes, OutputColumn, ValueKind } from './lanes.ts';
import { NO_TEXTS } from './staging.ts';

type Cells = Record<keyof Lanes, string>;

/** A type that a column may get: if no row is `unless`, its cells are `value`. */
export interface Candidate {
  type: ColumnType;
  value: string;
  unless?: string;
}

const isWhole = (number: string): string =>
  `(${number} = trunc(${number}) AND abs(${number}) <= ${Number.MAX_SAFE_INTEGER})`;

function wholeNumbers({ numbers, texts }: Cells, type: ColumnType): Candidate {
  const big = `TRY_CAST(${texts} AS ${engineType(type)})`;
  return {
    type,
    value: `coalesce(${big}, ${numbers}::BIGINT)`,
    unless: texts === NO_TEXTS ? undefined : `${texts} IS NOT NULL AND ${big} IS NULL`,
  };
}

function numberCandidates(cells: Cells, like: ColumnType | null, whole: boolean): Candidate[] {
  const { numbers, texts } = cells;
  const doubles: Candidate = {
    type: 'DOUBLE',
    value: `coalesce(${numbers}, ${texts}::DOUBLE)`,
    unless:
      texts === NO_TEXTS
        ? undefined
        : `${texts} <> 'NaN' AND TRY_CAST(${texts}::DOUBLE AS HUGEINT)::VARCHAR IS DISTINCT FROM ${texts}`,
  };
  const candidates = whole
    ? [wholeNumbers(cells, 'INT'), doubles, wholeNumbers(cells, `DECIMAL(${MAX_PRECISION},0)`)]
    : [doubles];
  if (like === 'DOUBLE') candidates.unshift(doubles);
  if (like && familyOf(like) === 'DECIMAL') {
    const value = `TRY_CAST(${numbers}::VARCHAR AS ${like})`;
    const unless = `${value}::VARCHAR::DOUBLE IS DISTINCT FROM ${numbers} OR ${texts} IS NOT NULL`;
    candidates.unshift({ type: like, value, unless });
  }
  return candidates;
}

const moment = ({ numbers }: Cells): string => `epoch_ms(${numbers}::BIGINT)`;

function timeCandidates(cells: Cells, like: ColumnType | null): Candidate[] {
  const value = `coalesce(${cells.texts}::TIMESTAMP, ${moment(cells)})`;
  const days: Candidate = {
    type: 'DATE',
    value: `${value}::DATE`,
    unless: `${value} <> ${value}::DATE`,
  };
  return [...(like === 'DATE' ? [days] : []), { type: 'TIMESTAMP', value }];
}

interface KindRules {
  candidates(cells: Cells, like: ColumnType | null, whole: boolean): Candidate[];
  /** Its number lane as text, for a column of mixed kinds. */
  spelled(cells: Cells): string;
}

const kinds = {
  number: {
    candidates: numberCandidates,
    spelled: ({ numbers }) =>
      `if(${isWhole(numbers)}, ${numbers}::BIGINT::VARCHAR, ${numbers}::VARCHAR)`,
  },
  boolean: {
    candidates: ({ numbers }) => [{ type: 'BOOLEAN', value: `${numbers} <> 0` }],
    spelled: ({ numbers }) => `(${numbers} <> 0)::VARCHAR`,
  },
  day: {
    candidates: (cells) => timeCandidates(cells, 'DATE'),
    spelled: (cells) => `replace(${moment(cells)}::VARCHAR, ' 00:00:00', '')`,
  },
  time: { candidates: timeCandidates, spelled: (cells) => `${moment(cells)}::VARCHAR` },
  bytes: {
    candidates: ({ texts }) => [{ type: 'BINARY', value: `unhex(${texts})` }],
    spelled: () => 'NULL',
  },
  text: { candidates: ({ texts }) => [{ type: 'STRING', value: texts }], spelled: () => 'NULL' },
} satisfies Record<ValueKind, KindRules>;

/** The types that could hold what a script put in a column, the likeliest first. */
export function candidatesFor(
  { kind, mixed, whole }: OutputColumn,
  cells: Cells,
  like: ColumnType | null,
): Candidate[] {
  if (!kind) return [{ type: like ?? 'STRING', value: `NULL::${engineType(like ?? 'STRING')}` }];
  const rules: KindRules = kinds[kind];
  if (mixed)
    return [{ type: 'STRING', value: `coalesce(${cells.texts}, ${rules.spelled(cells)})` }];
  return rules.candidates(cells, like, whole);
}

/** Each column's first candidate that fits the rows of `from`. All columns are tried in one scan. */
export async function chooseTypes(
  engine: Engine,
  from: string,
  choices: { name: string; candidates: Candidate[] }[],
): Promise<Candidate[]> {
  const inDoubt = ({ candidates }: (typeof choices)[number]): boolean => !!candidates[0]!.unless;
  for (let open = choices.filter(inDoubt); from && open.length > 0; open = open.filter(inDoubt)) {
    const tests = open.map(({ candidates }) => `bool_or(${candidates[0]!.unless})`);
    const [misfits] = await engine.rows(`SELECT ${tests.join()} FROM ${from}`);
    open = open.filter((_, index) => misfits![index]);
    for (const { name, candidates } of open) {
      candidates.shift();
      if (candidates.length === 0) throw noTypeFits(name);
    }
  }
  return choices.map(({ candidates }) => candidates[0]!);
}

function noTypeFits(name: string): ScriptError {
  return new ScriptError(
    'BAD_VALUE',
    `No number type holds every value of "${name}": it has bigints of over ${MAX_PRECISION} ` +
      'digits, or beside fractions. Give them as text.',
  );
}

/** JavaScript lists keys such as "2024" first. Each goes back behind the column that it followed. */
export function inInputOrder(made: Table, input: Table | undefined): Table {
  const places = made.columns.map(({ name }) => input?.find(name) ?? -1);
  const isMoved = (index: number): boolean =>
    places[index]! >= 0 && /^(0|[1-9]\d*)$/.test(made.columns[index]!.name);
  const order = [...places.keys()].filter((index) => !isMoved(index));
  for (const index of [...places.keys()].filter(isMoved)) {
    const before = order.findLastIndex(
      (other) => places[other]! >= 0 && places[other]! < places[index]!,
    );
    order.splice(before + 1, 0, index);
  }
  return made.pick(order);
}
