import { Accordion, Button, Group, Text } from '@mantine/core';
import { IconPlus, IconVariable } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import type { Variable } from '../../server/api-types.ts';
import { isIdentifier } from '../monaco/declarations.ts';
import { confirm } from '../states/confirm.tsx';
import { Empty } from '../states/empty.tsx';
import { VariableFields } from './variable-fields.tsx';

interface VariablesPanelProps {
  variables: Variable[];
  readOnly: boolean;
  onChange(variables: Variable[]): void;
}

function nameProblem(variable: Variable, all: Variable[]): string | null {
  if (!isIdentifier(variable.name)) return 'Use letters, digits and _, with no digit first.';
  const isTaken = all.some((other) => other !== variable && other.name === variable.name);
  return isTaken ? 'Another variable has this name.' : null;
}

export function VariablesPanel({ variables, readOnly, onChange }: VariablesPanelProps): ReactNode {
  const [open, setOpen] = useState<string | null>(null);

  function add(): void {
    onChange([...variables, { name: '', type: 'string', required: true }]);
    setOpen(String(variables.length));
  }

  function remove(index: number): void {
    const { name } = variables[index]!;
    const onConfirm = (): void => {
      setOpen(null);
      onChange(variables.toSpliced(index, 1));
    };
    if (!name) return onConfirm();
    confirm({
      title: `Remove ${name}?`,
      message: 'Its description and default go with it.',
      action: 'Remove',
      onConfirm,
    });
  }

  const addButton = !readOnly && (
    <Button variant="default" leftSection={<IconPlus size={14} />} onClick={add}>
      Add a variable
    </Button>
  );
  if (variables.length === 0) {
    return (
      <Empty icon={IconVariable} title="No variables" action={addButton}>
        A variable is a global in the script, which each data set gives its own value.
      </Empty>
    );
  }
  return (
    <div>
      <Accordion value={open} onChange={setOpen} transitionDuration={0} chevronIconSize={14}>
        {variables.map((variable, index) => {
          const problem = nameProblem(variable, variables);
          return (
            <Accordion.Item
              key={index}
              value={String(index)}
              style={{ borderColor: 'var(--line)' }}
            >
              <Accordion.Control h={34} px="sm" styles={{ label: { padding: 0 } }}>
                <Group component="span" gap="xs" wrap="nowrap" pr="xs">
                  <Text
                    span
                    size="xs"
                    ff="monospace"
                    truncate
                    flex={1}
                    c={problem ? 'var(--bad)' : undefined}
                  >
                    {variable.name || 'Unnamed'}
                  </Text>
                  <Text span size="xs" c="dimmed">
                    {variable.type}
                  </Text>
                </Group>
              </Accordion.Control>
              <Accordion.Panel styles={{ content: { padding: '2px 12px 12px' } }}>
                {open === String(index) && (
                  <VariableFields
                    variable={variable}
                    nameProblem={problem}
                    disabled={readOnly}
                    onChange={(changed) => onChange(variables.with(index, changed))}
                    onRemove={() => remove(index)}
                  />
                )}
              </Accordion.Panel>
            </Accordion.Item>
          );
        })}
      </Accordion>
      <Group p="sm">{addButton}</Group>
    </div>
  );
}
