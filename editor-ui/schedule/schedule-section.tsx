import { Button } from '@mantine/core';
import { IconPlayerPause, IconPlayerPlay } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Dataset, Schedule } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { Facts } from '../layout/facts.tsx';
import { Section } from '../layout/section.tsx';
import { ToneBadge } from '../states/status-badge.tsx';
import { NextTimes } from './next-times.tsx';
import { missedLabels, overlapLabels, ScheduleForm } from './schedule-form.tsx';

const states = {
  off: { label: 'Off', tone: 'quiet', means: 'No schedule starts it yet.' },
  on: {
    label: 'On',
    tone: 'good',
    means: 'Each time gets one run, with that time as its run date.',
  },
  paused: { label: 'Paused', tone: 'warn', means: 'Its times are skipped until it is resumed.' },
} as const;

function PauseButton({ name, paused }: { name: string; paused: boolean }): ReactNode {
  const toggle = useAction(() =>
    api(`POST /datasets/:name/schedule/${paused ? 'resume' : 'pause'}`, { params: { name } }),
  );
  return (
    <Button
      variant={paused ? 'filled' : 'default'}
      leftSection={paused ? <IconPlayerPlay size={14} /> : <IconPlayerPause size={14} />}
      loading={toggle.isPending}
      onClick={() => toggle.mutate()}
    >
      {paused ? 'Resume' : 'Pause'}
    </Button>
  );
}

function Summary({ schedule, timezone }: { schedule: Schedule; timezone: string }): ReactNode {
  return (
    <>
      <NextTimes cron={schedule.cron} timezone={timezone} />
      <Facts
        facts={{
          'Cron rule': <code>{schedule.cron}</code>,
          'After downtime': missedLabels[schedule.missed],
          'If the last is still running': overlapLabels[schedule.overlap],
        }}
      />
    </>
  );
}

export function ScheduleSection({ dataset }: { dataset: Dataset }): ReactNode {
  const { name, schedule, timezone, canEdit } = dataset;
  const { label, tone, means } = states[schedule ? (schedule.paused ? 'paused' : 'on') : 'off'];
  return (
    <Section
      boxed
      title="Schedule"
      badge={<ToneBadge tone={tone}>{label}</ToneBadge>}
      description={means}
      actions={canEdit && schedule && <PauseButton name={name} paused={schedule.paused} />}
    >
      {canEdit ? (
        <ScheduleForm dataset={dataset} />
      ) : (
        schedule && <Summary schedule={schedule} timezone={timezone} />
      )}
    </Section>
  );
}
