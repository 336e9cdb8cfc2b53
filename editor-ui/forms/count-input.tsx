import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';

/** A whole number, which the browser holds to `min` and `max` when the form is submitted. */
export function CountInput(props: TextInputProps & { min: number; max: number }): ReactNode {
  return <TextInput type="number" step={1} required withAsterisk={false} {...props} />;
}
