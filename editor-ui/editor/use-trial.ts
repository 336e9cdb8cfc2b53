import { useCallback, useEffect, useMemo, useState } from 'react';
import type { Source, Variable } from '../../server/api-types.ts';
import { useApi } from '../api/hooks.ts';
import type { Shelf, Trial } from '../sources/drafts.ts';
import { browserTimeZone } from '../values/time-zone-select.tsx';

/** The values, date and zone to preview with. They start as those of the source's first data set. */
export function useTrial(
  source: Source | null,
  variables: Variable[],
  shelf: Shelf,
): [Trial, (change: Partial<Trial>) => void] {
  const [chosen, setChosen] = useState(shelf.readTrial);
  const name = source?.datasets[0] ?? '';
  const dataset = useApi(
    'GET /datasets/:name',
    { params: { name } },
    { enabled: name !== '' },
  ).data;

  useEffect(() => shelf.keepTrial(chosen, variables), [chosen, variables, shelf]);

  const trial = useMemo(
    () => ({
      values: chosen.values ?? dataset?.values ?? {},
      runDate: chosen.runDate ?? '',
      timezone: chosen.timezone ?? dataset?.timezone ?? browserTimeZone,
    }),
    [chosen, dataset],
  );
  const change = useCallback(
    (part: Partial<Trial>) => setChosen((before) => ({ ...before, ...part })),
    [],
  );
  return [trial, change];
}
