import { Button, Checkbox, Group, Select, Stack, TagsInput, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Variable } from '../../server/api-types.ts';
import { ValueInput, variableTypes } from '../values/value-input.tsx';

interface VariableFieldsProps {
  variable: Variable;
  nameProblem: string | null;
  disabled: boolean;
  onChange(variable: Variable): void;
  onRemove(): void;
}

export function VariableFields(props: VariableFieldsProps): ReactNode {
  const { variable, nameProblem, disabled, onChange, onRemove } = props;
  const field = { size: 'xs', disabled } as const;
  const change = (part: Partial<Variable>): void => onChange({ ...variable, ...part });

  return (
    <Stack gap="xs">
      <Group gap="xs" wrap="nowrap" align="flex-start">
        <TextInput
          {...field}
          label="Name"
          flex={1}
          autoFocus={variable.name === ''}
          spellCheck={false}
          error={variable.name !== '' && nameProblem}
          value={variable.name}
          onChange={(event) => change({ name: event.target.value })}
        />
        <Select
          {...field}
          label="Type"
          w={112}
          allowDeselect={false}
          maxDropdownHeight={300}
          data={variableTypes}
          value={variable.type}
          onChange={(type) => change({ type: type!, default: undefined, choices: undefined })}
        />
      </Group>
      <TextInput
        {...field}
        label="Description"
        value={variable.description ?? ''}
        onChange={(event) => change({ description: event.target.value || undefined })}
      />
      {variable.type === 'choice' && (
        <TagsInput
          {...field}
          label="Choices"
          placeholder="Type one, then Enter"
          value={variable.choices ?? []}
          onChange={(choices) => change({ choices })}
        />
      )}
      {/* Every author can read a source, so a secret has no default. */}
      {variable.type !== 'secret' && (
        <ValueInput
          {...field}
          label="Default"
          variable={variable}
          value={variable.default}
          onChange={(text) => change({ default: text })}
        />
      )}
      <Group justify="space-between">
        <Checkbox
          {...field}
          label="Required"
          checked={variable.required ?? false}
          onChange={(event) => change({ required: event.target.checked || undefined })}
        />
        <Button
          variant="subtle"
          color="red"
          size="compact-xs"
          fz="xs"
          disabled={disabled}
          onClick={onRemove}
        >
          Remove
        </Button>
      </Group>
    </Stack>
  );
}
