import { Checkbox, Group, Modal, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { BackfillOrder, Dataset } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { ChoiceSelect } from '../forms/choice-select.tsx';
import { Form } from '../forms/form.tsx';
import { useFields } from '../forms/use-fields.ts';
import { Notice } from '../states/notice.tsx';
import { DateTextInput } from '../values/date-text-input.tsx';

const conflictLabels = {
  fail: 'Fail that run',
  skip: 'Skip the file',
  reload: 'Add its rows again',
} satisfies Record<BackfillOrder['onConflict'], string>;

interface BackfillDialogProps {
  dataset: Dataset;
  /** `2025-03-01..2025-03-07`, which the form starts with. Empty while it is closed. */
  range: string;
  onClose(): void;
}

function BackfillForm({ dataset, range, onClose }: BackfillDialogProps): ReactNode {
  const { name, schedule, timezone, once } = dataset;
  const [from = '', to = ''] = range.split('..');
  const { fields, change } = useFields<BackfillOrder>({
    from,
    to,
    each: 'occurrence',
    onConflict: 'fail',
    stopOnFailure: false,
  });
  const start = useAction(
    () => api('POST /datasets/:name/backfills', { params: { name }, body: fields }),
    { inlineError: true, onSuccess: onClose },
  );
  const day = { required: true, withAsterisk: false, pattern: '\\d{4}-\\d\\d-\\d\\d' };

  return (
    <Form submission={start} action="Start the backfill" onCancel={onClose}>
      <Text c="dimmed">Runs each date for real, oldest first, in {timezone}.</Text>
      <Group grow gap="sm">
        <DateTextInput
          {...day}
          label="First day"
          data-autofocus
          value={fields.from}
          onChange={(next) => change({ from: next })}
        />
        <DateTextInput
          {...day}
          label="Last day"
          value={fields.to}
          onChange={(next) => change({ to: next })}
        />
      </Group>
      {schedule && (
        <ChoiceSelect
          label="Run"
          choices={{ occurrence: schedule.words, day: 'Once for each day, at midnight' }}
          value={fields.each}
          onChange={(each) => change({ each })}
        />
      )}
      {once ? (
        <ChoiceSelect
          label="If a file has changed since it was loaded"
          choices={conflictLabels}
          value={fields.onConflict}
          onChange={(onConflict) => change({ onConflict })}
        />
      ) : (
        <Notice tone="warn">
          “Load each file once” is off, so dates that were loaded before add their rows again.
        </Notice>
      )}
      <Checkbox
        label="Stop at the first failure"
        checked={fields.stopOnFailure}
        onChange={(event) => change({ stopOnFailure: event.target.checked })}
      />
    </Form>
  );
}

export function BackfillDialog(props: BackfillDialogProps): ReactNode {
  const opened = props.range !== '';
  return (
    <Modal
      opened={opened}
      onClose={props.onClose}
      title="Backfill"
      transitionProps={{ exitDuration: 0 }}
    >
      {opened && <BackfillForm {...props} />}
    </Modal>
  );
}
