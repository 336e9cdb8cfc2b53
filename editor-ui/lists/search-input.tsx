import { TextInput } from '@mantine/core';
import { useDebouncedCallback, useHotkeys } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';

interface SearchInputProps {
  label: string;
  value: string;
  /** Called once typing pauses. */
  onChange(text: string): void;
}

/** A list's search field, which the `/` key leads to. */
export function SearchInput({ label, value, onChange }: SearchInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(value);
  const report = useDebouncedCallback(onChange, 200);
  useHotkeys([['/', () => input.current?.focus()]]);
  useEffect(() => {
    if (document.activeElement !== input.current) setTyped(value);
  }, [value]);

  return (
    <TextInput
      ref={input}
      type="search"
      size="xs"
      w={220}
      aria-label={label}
      aria-keyshortcuts="/"
      placeholder={label}
      maxLength={1000}
      leftSection={<IconSearch size={14} />}
      value={typed}
      onChange={(event) => {
        setTyped(event.target.value);
        report(event.target.value.trim());
      }}
    />
  );
}
