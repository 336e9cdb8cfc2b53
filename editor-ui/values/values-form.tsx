import { Stack, type MantineSize } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Variable } from '../../server/api-types.ts';
import { textOfValue, ValueInput } from './value-input.tsx';

export type Values = Record<string, unknown>;

interface ValuesFormProps {
  variables: Variable[];
  /** An empty field has no entry, so that the variable's default applies. */
  values: Values;
  onChange(values: Values): void;
  /** The secret variables that have a stored value, which an empty field keeps. */
  storedSecrets?: string[];
  /** The server's objection. The fields that it names are marked. */
  error?: string;
  disabled?: boolean;
  size?: MantineSize;
}

/** Leaves out the values of variables that are no longer declared, which the server refuses. */
export function declaredValues(variables: Variable[], values: Values): Values {
  const names = new Set(variables.map(({ name }) => name));
  return Object.fromEntries(Object.entries(values).filter(([name]) => names.has(name)));
}

/** A field for each of a source's variables. */
export function ValuesForm(props: ValuesFormProps): ReactNode {
  const { variables, values, onChange, storedSecrets = [], error = '', disabled, size } = props;
  const named = new Set(error.match(/[\w$]+/g));
  // The server names only the first value that is missing.
  const isRefused = variables.some(({ name }) => named.has(name));

  function set(name: string, text: string | undefined): void {
    const next = { ...values, [name]: text };
    if (text === undefined) delete next[name];
    onChange(next);
  }

  return (
    <Stack gap={size === 'xs' ? 'xs' : 'sm'}>
      {variables.map((variable) => {
        const { name, description, required } = variable;
        const fallback = storedSecrets.includes(name)
          ? 'Stored; type to replace'
          : textOfValue(variable.default);
        const isNeeded = required && !fallback;
        return (
          <ValueInput
            key={name}
            variable={variable}
            label={name}
            description={description}
            placeholder={fallback || undefined}
            withAsterisk={isNeeded}
            error={named.has(name) || (isRefused && isNeeded && values[name] === undefined)}
            disabled={disabled}
            size={size}
            value={values[name]}
            onChange={(text) => set(name, text)}
          />
        );
      })}
    </Stack>
  );
}
