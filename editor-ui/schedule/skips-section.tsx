import type { ReactNode } from 'react';
import type { Dataset, Skip } from '../../server/api-types.ts';
import { useApi } from '../api/hooks.ts';
import { LinkButton } from '../layout/link-button.tsx';
import { Section } from '../layout/section.tsx';
import { ListTable, type ListColumn } from '../lists/list-table.tsx';
import { Pager, usePaging } from '../lists/paging.tsx';
import { formatCount } from '../wording/quantities.ts';
import { dayIn, formatRunDate } from '../wording/zoned-time.ts';

const reasons = {
  missed: 'Missed during downtime',
  overlap: 'An earlier run had not ended',
  paused: 'The schedule was paused',
} satisfies Record<Skip['reason'], string>;

function columnsFor({ name, timezone, canEdit }: Dataset): (ListColumn<Skip> | false)[] {
  return [
    { title: 'First', width: 190, cell: ({ first }) => formatRunDate(first, timezone) },
    { title: 'Last', width: 190, cell: ({ last }) => formatRunDate(last, timezone) },
    { title: 'Why', cell: ({ reason }) => reasons[reason] },
    {
      title: 'Times',
      width: 100,
      kind: 'number',
      cell: ({ count }) => (count === null ? 'Very many' : formatCount(count)),
    },
    canEdit && {
      title: 'Actions',
      width: 120,
      kind: 'actions',
      cell: ({ first, last }) => (
        <LinkButton
          to={`/datasets/${name}/calendar?backfill=${dayIn(first, timezone)}..${dayIn(last, timezone)}`}
        >
          Backfill…
        </LinkButton>
      ),
    },
  ];
}

/** Shown once one of the schedule's times has got no run. */
export function SkipsSection({ dataset }: { dataset: Dataset }): ReactNode {
  const params = { name: dataset.name };
  const { data } = useApi('GET /datasets/:name/skips', { params, query: usePaging() });
  if (!data?.total) return null;
  return (
    <Section title="Skipped times" description="Times of the schedule that got no run.">
      <ListTable
        label="Skipped times"
        columns={columnsFor(dataset)}
        items={data.items}
        keyOf={({ id }) => id}
        empty={null}
        footer={<Pager total={data.total} />}
      />
    </Section>
  );
}
