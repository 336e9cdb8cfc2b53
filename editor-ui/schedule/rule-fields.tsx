import { Group, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { ChoiceSelect } from '../forms/choice-select.tsx';
import {
  cronOf,
  partsOf,
  presets,
  steps,
  timePattern,
  type Part,
  type Preset,
  type Rule,
} from './presets.ts';

const weekdays = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

function numbered(from: number, to: number, label: (each: number) => string): [number, string][] {
  return Array.from({ length: to - from + 1 }, (_, index) => [from + index, label(from + index)]);
}

const selects = {
  step: { label: 'Every', choices: steps.map((step) => [step, `${step} minutes`]) },
  minute: { label: 'At', choices: numbered(0, 59, (each) => `:${String(each).padStart(2, '0')}`) },
  weekday: { label: 'On', choices: [...weekdays.entries()] },
  // Later days would pass over the months that lack them.
  day: {
    label: 'On',
    choices: [...numbered(1, 28, (each) => `Day ${each}`), ['L', 'The last day']],
  },
} satisfies Record<Exclude<Part, 'time'>, object>;

const presetLabels = Object.fromEntries(
  Object.entries(presets).map(([preset, { label }]) => [preset, label]),
) as Record<Preset, string>;

export function RuleFields(props: { rule: Rule; onChange(rule: Rule): void }): ReactNode {
  const { rule } = props;
  const change = (changes: Partial<Rule>): void => props.onChange({ ...rule, ...changes });
  const fieldOf = (part: Part): ReactNode =>
    part === 'time' ? (
      <TextInput
        key={part}
        label="At"
        w={76}
        placeholder="HH:MM"
        required
        withAsterisk={false}
        pattern={timePattern}
        title="Hours and minutes, such as 06:30 or 23:55"
        value={rule.time}
        onChange={(event) => change({ time: event.target.value })}
      />
    ) : (
      <ChoiceSelect
        key={part}
        w={128}
        label={selects[part].label}
        choices={Object.fromEntries(selects[part].choices)}
        value={rule[part]}
        onChange={(value) => change({ [part]: value })}
      />
    );

  return (
    <Group gap="sm" wrap="nowrap" align="flex-start">
      <ChoiceSelect
        label="Repeat"
        w={165}
        choices={presetLabels}
        value={rule.preset}
        onChange={(preset) => change({ preset, cron: cronOf(rule) })}
      />
      {partsOf(rule.preset).toReversed().map(fieldOf)}
      <TextInput
        label="Cron rule"
        flex={1}
        miw={110}
        placeholder="minute hour day month weekday"
        required
        withAsterisk={false}
        spellCheck={false}
        classNames={{ input: 'mono' }}
        value={cronOf(rule)}
        onChange={(event) => change({ preset: 'custom', cron: event.target.value })}
      />
    </Group>
  );
}
