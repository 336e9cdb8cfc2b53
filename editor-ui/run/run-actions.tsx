import { Button, Popover, Text } from '@mantine/core';
import { IconBraces, IconPlayerStopFilled, IconRefresh } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { Run } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { Facts } from '../layout/facts.tsx';
import { isUnderWay } from '../report/live-report.ts';
import { confirm } from '../states/confirm.tsx';
import { textOfValue } from '../values/value-input.tsx';
import { formatRunDate } from '../wording/zoned-time.ts';

export function RunValues({ values }: Pick<Run, 'values'>): ReactNode {
  const facts = Object.entries(values).map(([name, value]) => [
    name,
    <code key={name}>{textOfValue(value) || 'null'}</code>,
  ]);
  return (
    <Popover position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button variant="default" leftSection={<IconBraces size={16} />}>
          Values
        </Button>
      </Popover.Target>
      <Popover.Dropdown maw={560} mah="70dvh" style={{ overflow: 'auto' }}>
        {facts.length > 0 ? (
          <Facts facts={Object.fromEntries(facts)} />
        ) : (
          <Text c="dimmed">This run had no values.</Text>
        )}
      </Popover.Dropdown>
    </Popover>
  );
}

function CancelButton({ run }: { run: Run }): ReactNode {
  const cancel = useAction(() => api('POST /runs/:id/cancel', { params: { id: run.id } }));
  const ask = (): void =>
    confirm({
      title: 'Stop this run?',
      message: 'A write that is under way is rolled back. What it has already done stays done.',
      action: 'Stop the run',
      onConfirm: cancel.mutate,
    });
  return (
    <Button
      variant="default"
      leftSection={<IconPlayerStopFilled size={14} />}
      disabled={run.cancelRequested || cancel.isPending}
      onClick={ask}
    >
      {run.cancelRequested ? 'Stopping…' : 'Cancel run'}
    </Button>
  );
}

function RunAgainButton({ run }: { run: Run }): ReactNode {
  const navigate = useNavigate();
  const again = useAction(
    () =>
      api('POST /datasets/:name/runs', {
        params: { name: run.dataset },
        body: { runDate: run.runDate },
      }),
    { onSuccess: ({ id }) => navigate(`/runs/${id}`) },
  );
  return (
    <Button
      variant={run.status === 'failed' ? 'filled' : 'default'}
      title={`For the run date ${formatRunDate(run.runDate, run.timezone)}, with the data set as it is now`}
      leftSection={<IconRefresh size={16} />}
      loading={again.isPending}
      onClick={() => again.mutate()}
    >
      Run again
    </Button>
  );
}

export function RunControl({ run }: { run: Run }): ReactNode {
  return isUnderWay(run) ? <CancelButton run={run} /> : <RunAgainButton run={run} />;
}
