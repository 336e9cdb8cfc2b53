import { PasswordInput, Select, Textarea, TextInput, type MantineSize } from '@mantine/core';
import type { ComponentType, ReactNode } from 'react';
import type { Variable } from '../../server/api-types.ts';
import { useApi } from '../api/hooks.ts';
import { DateTextInput } from './date-text-input.tsx';
import { PathInput } from './path-input.tsx';

interface Frame {
  label: string;
  description?: string;
  placeholder?: string;
  withAsterisk?: boolean;
  error?: ReactNode;
  disabled?: boolean;
  size?: MantineSize;
}

interface FieldProps {
  frame: Frame;
  choices: string[];
  text: string;
  onChange(text: string): void;
}

/** A value as it is typed. The server reads each type from its text, as on the command line. */
export function textOfValue(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function TextField({ frame, text, onChange }: FieldProps): ReactNode {
  return (
    <TextInput
      {...frame}
      spellCheck={false}
      autoComplete="off"
      value={text}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

function ChoiceField({ frame, choices, text, onChange }: FieldProps): ReactNode {
  return (
    <Select
      {...frame}
      clearable
      clearButtonProps={{ 'aria-label': 'Clear' }}
      nothingFoundMessage="There is none to choose"
      data={[...new Set([...choices, text])].filter(Boolean)}
      value={text || null}
      onChange={(choice) => onChange(choice ?? '')}
    />
  );
}

function ConnectionField(props: FieldProps): ReactNode {
  const { data } = useApi('GET /connections', {}, { enabled: !props.frame.disabled });
  return <ChoiceField {...props} choices={data?.items.map(({ name }) => name) ?? []} />;
}

const fields = {
  string: TextField,
  number: TextField,
  choice: ChoiceField,
  connection: ConnectionField,
  boolean: (props) => <ChoiceField {...props} choices={['true', 'false']} />,
  date: ({ frame, text, onChange }) => (
    <DateTextInput {...frame} value={text} onChange={onChange} />
  ),
  path: ({ frame, text, onChange }) => <PathInput {...frame} value={text} onChange={onChange} />,
  json: ({ frame, text, onChange }) => (
    <Textarea
      {...frame}
      autosize
      minRows={2}
      maxRows={10}
      spellCheck={false}
      classNames={{ input: 'mono' }}
      value={text}
      onChange={(event) => onChange(event.target.value)}
    />
  ),
  secret: ({ frame, text, onChange }) => (
    <PasswordInput
      {...frame}
      aria-invalid={Boolean(frame.error)}
      autoComplete="new-password"
      value={text}
      onChange={(event) => onChange(event.target.value)}
    />
  ),
} satisfies Record<Variable['type'], ComponentType<FieldProps>>;

export const variableTypes = Object.keys(fields) as Variable['type'][];

interface ValueInputProps extends Frame {
  variable: Pick<Variable, 'type' | 'choices'>;
  value: unknown;
  /** `undefined` for an emptied field. */
  onChange(text: string | undefined): void;
}

/** The field that suits a variable's type. */
export function ValueInput({ variable, value, onChange, ...frame }: ValueInputProps): ReactNode {
  const Field = fields[variable.type];
  return (
    <Field
      frame={frame}
      choices={variable.choices ?? []}
      text={textOfValue(value)}
      onChange={(text) => onChange(text || undefined)}
    />
  );
}
