import { familyOf, type ColumnType, type TypeFamily } from '../../tables/column-type.ts';
import { columnLetters } from '../excel/address.ts';

/** The positions of the cell formats in the workbook's styles. */
const styles = { DATE: 1, TIMESTAMP: 2 };

/** Excel keeps this many digits of a number. */
const MAX_DIGITS = 15;

/** An inline string is never a formula, whatever it starts with. */
function text(value: string): string {
  const markup = `replace(replace(replace(${value}, '&', '&amp;'), '<', '&lt;'), '>', '&gt;')`;
  // Characters that XML can't carry are spelled _x0007_, so that spelling is itself escaped.
  const literal = String.raw`regexp_replace(${markup}, '_(x[0-9A-Fa-f]{4})', '_x005F_\1', 'g')`;
  const unfit = String.raw`'[\x00-\x08\x0B-\x1F\x{FFFE}\x{FFFF}]'`;
  const spelled = `array_to_string(list_transform(string_split(${literal}, ''), lambda letter:
    if(regexp_matches(letter, ${unfit}), printf('_x%04X_', ord(letter)), letter)), '')`;
  return `'" t="inlineStr"><is><t xml:space="preserve">' || CASE
    WHEN NOT regexp_matches(${value}, '[&<>]|_x|' || ${unfit}) THEN ${value}
    WHEN regexp_matches(${value}, ${unfit}) THEN ${spelled}
    ELSE ${literal} END || '</t></is></c>'`;
}

/** A number where Excel can hold the value, and else its text. */
function numberIf(fits: string, value: string, number = value, style = 0): string {
  return `CASE WHEN ${fits} THEN '" s="${style}"><v>' || (${number})::VARCHAR || '</v></c>'
    ELSE '" t="inlineStr"><is><t>' || ${value}::VARCHAR || '</t></is></c>' END`;
}

function moment(value: string, style: number): string {
  // Excel counts a 29 February 1900, and keeps no more than milliseconds.
  const fits = `${value} >= DATE '1900-03-01' AND year(${value}) < 10000
    AND epoch_us(${value}) % 1000 = 0`;
  return numberIf(fits, value, `(epoch_ms(${value}) + 25569 * 86400000::BIGINT) / 86400000`, style);
}

const cells = {
  STRING: text,
  INT: (value) => numberIf(`abs(${value}::DOUBLE) < 1e${MAX_DIGITS}`, value),
  DOUBLE: (value) => numberIf(`isfinite(${value})`, value),
  DECIMAL: (value) =>
    numberIf(`length(trim(replace(${value}::VARCHAR, '.', ''), '-0')) <= ${MAX_DIGITS}`, value),
  BOOLEAN: (value) => `'" t="b"><v>' || ${value}::INTEGER || '</v></c>'`,
  DATE: (value) => moment(value, styles.DATE),
  TIMESTAMP: (value) => moment(value, styles.TIMESTAMP),
  BINARY: (value) => text(`to_base64(${value})`),
} satisfies Record<TypeFamily, (value: string) => string>;

/** SQL for one `<row>` of a sheet, from the columns `c0`, `c1`, … and the text `place`. */
export function rowMarkup(types: readonly ColumnType[]): string {
  const parts = types.map(
    (type, index) =>
      `'<c r="${columnLetters(index)}' || place || ${cells[familyOf(type)](`c${index}`)}`,
  );
  return `concat('<row r="', place, '">', ${parts.join(', ')}, '</row>')`;
}
