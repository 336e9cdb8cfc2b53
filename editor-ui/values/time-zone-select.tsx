import { Select, type SelectProps } from '@mantine/core';
import type { ReactNode } from 'react';

export const browserTimeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

type TimeZoneSelectProps = Omit<SelectProps, 'value' | 'onChange'> & {
  value: string;
  onChange(zone: string): void;
};

export function TimeZoneSelect({ value, onChange, ...select }: TimeZoneSelectProps): ReactNode {
  const zones = new Set([value, browserTimeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')]);
  return (
    <Select
      label="Time zone"
      searchable
      allowDeselect={false}
      limit={50}
      nothingFoundMessage="No such zone"
      {...select}
      data={[...zones]}
      value={value}
      onChange={(zone) => onChange(zone!)}
    />
  );
}
