import { useMemo, useState } from 'react';
import type { Column, Variable } from '../../server/api-types.ts';
import { useApi } from '../api/hooks.ts';
import type { Scope } from '../monaco/declarations.ts';
import type { LiveReport } from '../report/live-report.ts';

/** What the editor completes. The columns outlast a preview that fails. */
export function useScope(
  variables: Variable[],
  report: LiveReport | null,
  isAuthor: boolean,
): Scope {
  const [columns, setColumns] = useState<Column[]>([]);
  if (report?.result && report.result.columns !== columns) setColumns(report.result.columns);

  const { data } = useApi('GET /connections', {}, { enabled: isAuthor });
  const connections = useMemo(() => data?.items.map(({ name }) => name) ?? [], [data]);
  return { variables, columns, connections };
}
