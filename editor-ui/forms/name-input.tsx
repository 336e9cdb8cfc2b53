import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';

type NameInputProps = Omit<TextInputProps, 'onChange'> & { onChange(name: string): void };

/** The name of something new, which goes into addresses and scripts. */
export function NameInput({ onChange, ...input }: NameInputProps): ReactNode {
  return (
    <TextInput
      label="Name"
      description="Letters, digits, dots, dashes and underscores."
      required
      maxLength={100}
      spellCheck={false}
      autoComplete="off"
      {...input}
      onChange={(event) => onChange(event.target.value.replaceAll(' ', '-'))}
    />
  );
}
