import { Anchor, Button, Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Backfill, Dataset } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { LinkButton } from '../layout/link-button.tsx';
import { confirm } from '../states/confirm.tsx';
import { Notice } from '../states/notice.tsx';
import { formatCount, plural } from '../wording/quantities.ts';

export function daysOf({ from, to }: Backfill): string {
  return from === to ? from : `${from} to ${to}`;
}

export function useRunningBackfills(name: string): Backfill[] {
  const runningOf = (all: Backfill[] = []): Backfill[] =>
    all.filter(({ status }) => status === 'running');
  const { data } = useApi(
    'GET /datasets/:name/backfills',
    { params: { name }, query: { limit: 10 } },
    { refetchInterval: ({ state }) => runningOf(state.data?.items).length > 0 && 1000 },
  );
  return runningOf(data?.items);
}

export function BackfillProgress({ backfill }: { backfill: Backfill }): ReactNode {
  const { dataset, done, failed, total } = backfill;
  return (
    <Group gap="sm" wrap="nowrap">
      <Progress aria-label="Progress" w={160} flex="none" value={(done / total) * 100} />
      <Text truncate>
        {formatCount(done)} of {plural(total, 'run')}
      </Text>
      {failed > 0 && (
        <Anchor component={Link} to={`/datasets/${dataset}/runs?status=failed`} c="var(--bad)">
          {formatCount(failed)} failed
        </Anchor>
      )}
    </Group>
  );
}

export function BackfillNotice(props: { dataset: Dataset; backfill: Backfill }): ReactNode {
  const { dataset, backfill } = props;
  const params = { id: backfill.id };
  const cancel = useAction(() => api('POST /backfills/:id/cancel', { params }));
  const ask = (): void =>
    confirm({
      title: 'Stop the backfill?',
      message: 'Its current run is cancelled. What the earlier ones loaded stays.',
      action: 'Stop the backfill',
      onConfirm: cancel.mutate,
    });
  const actions = (
    <>
      {backfill.current && <LinkButton to={`/runs/${backfill.current.runId}`}>Watch</LinkButton>}
      {dataset.canEdit && (
        <Button variant="default" size="compact-sm" loading={cancel.isPending} onClick={ask}>
          Stop
        </Button>
      )}
    </>
  );
  return (
    <Notice tone="accent" action={actions}>
      <Group gap="md" wrap="nowrap">
        Backfilling {daysOf(backfill)}
        <BackfillProgress backfill={backfill} />
      </Group>
    </Notice>
  );
}
