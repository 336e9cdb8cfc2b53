import { useQuery } from '@tanstack/react-query';
import { memo, useState, type ReactNode } from 'react';
import type { RowPage } from '../../server/api-types.ts';
import { api, apiUrl } from '../api/client.ts';
import type { Sort } from '../grid/column-heading.tsx';
import { DownloadMenu } from '../grid/download-menu.tsx';
import { Grid } from '../grid/grid.tsx';
import { homeOf, type LiveReport } from './live-report.ts';

/** All rows of a run's or a preview's result, with their profile. */
export const ResultGrid = memo(function ResultGrid({
  report,
  result,
}: {
  report: LiveReport;
  result: RowPage;
}): ReactNode {
  const [sort, setSort] = useState<Sort | null>(null);
  const home = homeOf(report);
  const params = { id: report.id };
  const order = { sort: sort?.column, order: sort?.order };
  const profile = useQuery({
    queryKey: ['profile', report.id],
    queryFn: ({ signal }) => api(`GET /${home}/:id/profile`, { params, signal }),
    staleTime: Infinity,
  });

  return (
    <Grid
      label="Result"
      columns={result.columns}
      rowCount={result.rowCount}
      rows={sort ? [] : result.rows}
      pages={{
        key: [report.id, sort],
        async fetch(offset, limit, signal) {
          const query = { ...order, offset, limit };
          return (await api(`GET /${home}/:id/rows`, { params, query, signal })).rows;
        },
      }}
      profile={profile.isPending ? null : profile.data}
      sort={sort}
      onSort={setSort}
      actions={
        <DownloadMenu
          urlOf={(format) =>
            apiUrl(`GET /${home}/:id/download`, { params, query: { ...order, format } })
          }
        />
      }
    />
  );
});
