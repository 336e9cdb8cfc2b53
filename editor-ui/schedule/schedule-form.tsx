import { Button, Group } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Dataset, Schedule } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { ChoiceSelect } from '../forms/choice-select.tsx';
import { CountInput } from '../forms/count-input.tsx';
import { Form } from '../forms/form.tsx';
import { useFields } from '../forms/use-fields.ts';
import { confirm } from '../states/confirm.tsx';
import { NextTimes } from './next-times.tsx';
import { cronOf, firstRule, ruleOf } from './presets.ts';
import { PreviewOffer } from './preview-offer.tsx';
import { RuleFields } from './rule-fields.tsx';

export const missedLabels = {
  all: 'Run all that were missed',
  latest: 'Run only the latest',
  none: 'Skip what was missed',
} satisfies Record<Schedule['missed'], string>;

export const overlapLabels = {
  wait: 'Wait for it',
  skip: 'Skip this time',
} satisfies Record<Schedule['overlap'], string>;

function RemoveButton({ name }: { name: string }): ReactNode {
  const remove = useAction(() => api('DELETE /datasets/:name/schedule', { params: { name } }));
  const ask = (): void =>
    confirm({
      title: 'Remove the schedule?',
      message: `${name} then runs only by hand or by a trigger. To stop it for a while, pause it.`,
      action: 'Remove',
      onConfirm: remove.mutate,
    });
  return (
    <Button variant="default" c="var(--bad)" loading={remove.isPending} onClick={ask}>
      Remove…
    </Button>
  );
}

export function ScheduleForm({ dataset }: { dataset: Dataset }): ReactNode {
  const { name, timezone, schedule } = dataset;
  const [isOffering, offer] = useDisclosure();
  const { fields, change, text } = useFields({
    rule: schedule ? ruleOf(schedule.cron) : firstRule,
    missed: schedule?.missed ?? 'all',
    overlap: schedule?.overlap ?? 'wait',
    maxWaiting: String(schedule?.maxWaiting ?? 100),
  });
  const { rule, missed, overlap } = fields;
  const body = { cron: cronOf(rule), missed, overlap, maxWaiting: Number(fields.maxWaiting) };
  const save = useAction(
    () => api('PUT /datasets/:name/schedule', { params: { name }, body }).finally(offer.close),
    { done: schedule ? 'Saved the schedule' : 'The schedule is on', inlineError: true },
  );
  const isSaved = (Object.keys(body) as (keyof typeof body)[]).every(
    (setting) => schedule?.[setting] === body[setting],
  );

  return (
    <>
      <Form
        submission={schedule ? save : { ...save, mutate: offer.open }}
        action={schedule ? 'Save' : 'Turn on…'}
        disabled={isSaved}
        aside={schedule && <RemoveButton name={name} />}
      >
        <RuleFields rule={rule} onChange={(next) => change({ rule: next })} />
        <NextTimes cron={body.cron} timezone={timezone} />
        <Group gap="sm" wrap="nowrap" align="flex-end">
          <ChoiceSelect
            flex={5}
            label="After downtime"
            choices={missedLabels}
            value={missed}
            onChange={(next) => change({ missed: next })}
          />
          <ChoiceSelect
            flex={4}
            label="If the last is still running"
            choices={overlapLabels}
            value={overlap}
            onChange={(next) => change({ overlap: next })}
          />
          <CountInput
            flex={3}
            label="Most runs waiting"
            min={1}
            max={1000}
            {...text('maxWaiting')}
          />
        </Group>
      </Form>
      {isOffering && <PreviewOffer dataset={dataset} turnOn={save} onClose={offer.close} />}
    </>
  );
}
