import { SECRET_NAME } from '../../runtime/api/secret-names.ts';
import type { Variable } from '../../server/api-types.ts';

/** The first that matches wins. A name's last word says most: `DATE_FORMAT` is no date. */
const signs: [RegExp, Variable['type']][] = [
  [SECRET_NAME, 'secret'],
  [/^(IS|HAS|USE|ALLOW|ENABLE|SHOULD)_|(^|_)(ENABLED|FLAG|DRY_RUN|DEBUG|VERBOSE)$/i, 'boolean'],
  [/(^|_)(FORMAT|PATTERN|NAME|PREFIX|SUFFIX|COLUMN|TABLE|ID|CODE)$/i, 'string'],
  [/(^|_)(PATH|DIR|DIRECTORY|FOLDER|ROOT|FILE)$/i, 'path'],
  [/(^|_)(CONNECTION|CONN)$/i, 'connection'],
  [/(^|_)(DATE|SINCE|UNTIL)$|^DATE_(FROM|TO)$/i, 'date'],
  [
    /(^|_)(PORT|COUNT|LIMIT|SIZE|DAYS|HOURS|MINUTES|SECONDS|ROWS|YEAR|RATE|THRESHOLD)$|^(MAX|MIN|NUM|DAYS)_/i,
    'number',
  ],
  [/(^|_)(JSON|MAP|MAPPING|OPTIONS)$/i, 'json'],
];

export function likelyType(name: string): Variable['type'] {
  return signs.find(([sign]) => sign.test(name))?.[1] ?? 'string';
}
