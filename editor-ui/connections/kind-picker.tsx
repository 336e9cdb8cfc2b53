import { Radio, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import classes from './connections.module.css';
import type { Entries } from './fields.ts';
import { kindNames, kinds, type Kind } from './kinds.ts';
import { entriesOfUrl } from './url.ts';

interface KindPickerProps {
  kind: Kind;
  /** With entries where a URL was pasted. */
  onChange(kind: Kind, entries?: Entries): void;
}

export function KindPicker({ kind, onChange }: KindPickerProps): ReactNode {
  const [isUnreadable, setUnreadable] = useState(false);
  return (
    <>
      <Radio.Group name="kind" aria-label="Kind" value={kind} onChange={(next) => onChange(next)}>
        <div className={classes.kinds}>
          {kindNames.map((name) => {
            const { icon: Glyph, label } = kinds[name];
            return (
              <Radio.Card key={name} value={name} className={classes.kind}>
                <Glyph size={16} />
                {label}
              </Radio.Card>
            );
          })}
        </div>
      </Radio.Group>
      <TextInput
        size="xs"
        variant="filled"
        aria-label="Paste a URL"
        placeholder="Or paste a URL here to fill in the form"
        error={isUnreadable && 'Paste a whole URL, such as postgres://user:password@host/database.'}
        // It stays empty, so that a password is never left in view.
        value=""
        onBlur={() => setUnreadable(false)}
        onChange={(event) => {
          const read = entriesOfUrl(event.target.value.trim());
          setUnreadable(!read);
          if (read) onChange(read.kind, read.entries);
        }}
      />
    </>
  );
}
