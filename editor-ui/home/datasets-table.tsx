import { Anchor, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { DatasetSummary, Page } from '../../server/api-types.ts';
import { HealthBadge, lastVerdict } from '../dataset/health.tsx';
import { Aside, Dimmed, NameLink } from '../lists/cells.tsx';
import { ListTable, type ListColumn } from '../lists/list-table.tsx';
import { Pager } from '../lists/paging.tsx';
import { isUnderWay } from '../report/live-report.ts';
import { RunStrip } from '../runs/run-strip.tsx';
import { troubleOf } from '../runs/run-words.ts';
import { formatCount, formatDuration } from '../wording/quantities.ts';
import { RelativeTime } from '../wording/time.tsx';
import { capitalized } from '../wording/words.ts';

function Identity({ dataset }: { dataset: DatasetSummary }): ReactNode {
  const verdict = lastVerdict(dataset);
  const trouble = verdict && troubleOf(verdict);
  return (
    <>
      <NameLink to={`/datasets/${dataset.name}`}>{dataset.name}</NameLink>
      <Aside {...(trouble ?? { text: dataset.description || `From ${dataset.source}` })} />
    </>
  );
}

function LastRun({ dataset }: { dataset: DatasetSummary }): ReactNode {
  const { recentRuns } = dataset;
  const run = recentRuns.find(({ status }) => status === 'running') ?? recentRuns[0];
  if (!run) return <Dimmed>Never</Dimmed>;
  return (
    <>
      <Anchor component={Link} to={`/runs/${run.id}`} c="inherit">
        {isUnderWay(run) ? (
          capitalized(run.status)
        ) : (
          <RelativeTime at={run.finishedAt ?? run.queuedAt} />
        )}
      </Anchor>
      <Aside text={run.durationMs === null ? null : `took ${formatDuration(run.durationMs)}`} />
    </>
  );
}

function NextRun({ schedule }: Pick<DatasetSummary, 'schedule'>): ReactNode {
  if (!schedule) return <Dimmed>No schedule</Dimmed>;
  const [next] = schedule.next;
  return (
    <>
      {schedule.paused && <Text c="var(--warn)">Paused</Text>}
      {next && <RelativeTime at={next} />}
      <Aside text={schedule.words} />
    </>
  );
}

const columns: ListColumn<DatasetSummary>[] = [
  { title: 'Data set', cell: (dataset) => <Identity dataset={dataset} /> },
  { title: 'Health', width: 120, cell: (dataset) => <HealthBadge dataset={dataset} /> },
  { title: 'Recent runs', width: 190, cell: ({ recentRuns }) => <RunStrip runs={recentRuns} /> },
  { title: 'Last run', width: 130, cell: (dataset) => <LastRun dataset={dataset} /> },
  { title: 'Next run', width: 190, cell: ({ schedule }) => <NextRun schedule={schedule} /> },
  {
    title: 'Rows',
    width: 110,
    kind: 'number',
    cell: ({ rowCount }) => (rowCount === null ? <Dimmed /> : formatCount(rowCount)),
  },
];

interface DatasetsTableProps {
  page: Page<DatasetSummary>;
  empty: ReactNode;
}

export function DatasetsTable({ page, empty }: DatasetsTableProps): ReactNode {
  return (
    <ListTable
      label="Data sets"
      columns={columns}
      items={page.items}
      keyOf={({ name }) => name}
      empty={empty}
      footer={<Pager total={page.total} />}
    />
  );
}
