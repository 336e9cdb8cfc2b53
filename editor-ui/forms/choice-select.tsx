import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import type { ReactNode } from 'react';

type ChoiceSelectProps<Value extends string> = Omit<NativeSelectProps, 'value' | 'onChange'> & {
  /** Labels by value. */
  choices: Record<Value, string>;
  value: Value;
  onChange(value: Value): void;
};

/** One of a few fixed choices. */
export function ChoiceSelect<Value extends string>(props: ChoiceSelectProps<Value>): ReactNode {
  const { choices, onChange, ...select } = props;
  return (
    <NativeSelect
      {...select}
      data={Object.entries<string>(choices).map(([value, label]) => ({ value, label }))}
      onChange={(event) => onChange(event.target.value as Value)}
    />
  );
}
