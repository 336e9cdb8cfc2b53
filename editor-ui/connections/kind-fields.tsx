import { Anchor, NativeSelect, PasswordInput, Textarea, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import classes from './connections.module.css';
import type { Entries, Field } from './fields.ts';
import type { Kind } from './kinds.ts';
import { shownFields } from './url.ts';

interface KindFieldsProps {
  kind: Kind;
  entries: Entries;
  onChange(changes: Entries): void;
  /** The secrets that are stored, which an empty field keeps. */
  stored: string[];
  onForget(secret: string): void;
}

function FieldInput({ field, ...form }: KindFieldsProps & { field: Field }): ReactNode {
  const { name, label, description, required, choices, secret, multiline } = field;
  const isStored = form.stored.includes(name);
  const input = {
    label,
    description,
    required,
    spellCheck: false,
    placeholder: isStored ? 'Stored; type to replace' : field.placeholder,
    inputWrapperOrder: ['label', 'input', 'description'] as ('label' | 'input' | 'description')[],
    value: form.entries[name] ?? '',
    onChange: (event: { target: { value: string } }) =>
      form.onChange({ [name]: event.target.value }),
  };
  if (choices) {
    // A URL may have been given another spelling of a choice.
    const all = { ...choices, [input.value]: choices[input.value] ?? input.value };
    const data = Object.entries(all).map(([value, text]) => ({ value, label: text }));
    return <NativeSelect {...input} data={data} />;
  }
  return (
    <>
      {multiline ? (
        <Textarea {...input} rows={3} classNames={{ input: 'mono' }} />
      ) : secret ? (
        <PasswordInput {...input} autoComplete="new-password" />
      ) : (
        <TextInput {...input} autoComplete="off" />
      )}
      {isStored && (
        <Anchor
          component="button"
          type="button"
          size="xs"
          className={classes.forget}
          aria-label={`Remove the stored ${label.toLowerCase()}`}
          onClick={() => form.onForget(name)}
        >
          Remove
        </Anchor>
      )}
    </>
  );
}

/** The fields of one kind of connection, with those that few need folded away. */
export function KindFields(props: KindFieldsProps): ReactNode {
  const fields = shownFields(props.kind, props.entries);
  const rare = fields.filter((field) => field.rare);
  const [usesRare] = useState(
    rare.some(({ name }) => props.entries[name] || props.stored.includes(name)),
  );
  const grid = (shown: Field[]): ReactNode => (
    <div className={classes.fields}>
      {shown.map((field) => (
        <div key={field.name} style={{ gridColumn: `span ${field.span ?? 6}` }}>
          <FieldInput {...props} field={field} />
        </div>
      ))}
    </div>
  );
  return (
    <>
      {grid(fields.filter((field) => !field.rare))}
      {rare.length > 0 && (
        <details open={usesRare} className={classes.more}>
          <summary>More settings</summary>
          {grid(rare)}
        </details>
      )}
    </>
  );
}
