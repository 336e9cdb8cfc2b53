import { Stack, type MantineSize } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Variable } from '../../server/api-types.ts';
import { textOfValue, ValueInput } from './value-input.tsx';

export type Values = Record<string, unknown>;

interface ValuesFormProps {
  variables: Variable[];
  /** A field that is left at its variable's default has no entry. */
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

/** Optional text may be empty. Any other empty field stands for the default. */
function meaningOfEmpty({ type, required, default: fallback }: Variable): string {
  const isText = type === 'string' || type === 'path' || type === 'connection';
  return isText && !required ? '' : textOfValue(fallback);
}

/** A field for each of a source's variables. */
export function ValuesForm(props: ValuesFormProps): ReactNode {
  const { variables, values, onChange, storedSecrets = [], error = '', disabled, size } = props;
  const named = new Set(error.match(/[\w$]+/g));
  // The server names only the first value that is missing.
  const isRefused = variables.some(({ name }) => named.has(name));

  function set({ name, default: fallback }: Variable, text = ''): void {
    const next = { ...values, [name]: text };
    if (text === textOfValue(fallback)) delete next[name];
    onChange(next);
  }

  return (
    <Stack gap={size === 'xs' ? 'xs' : 'sm'}>
      {variables.map((variable) => {
        const { name, description, required } = variable;
        const placeholder = storedSecrets.includes(name)
          ? 'Stored; type to replace'
          : meaningOfEmpty(variable);
        const isNeeded = required && !placeholder;
        return (
          <ValueInput
            key={name}
            variable={variable}
            label={name}
            description={description}
            placeholder={placeholder || undefined}
            withAsterisk={isNeeded}
            error={named.has(name) || (isRefused && isNeeded && values[name] === undefined)}
            disabled={disabled}
            size={size}
            value={values[name] ?? variable.default}
            onChange={(text) => set(variable, text)}
          />
        );
      })}
    </Stack>
  );
}
