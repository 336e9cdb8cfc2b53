import { Button, Stack, Text, TextInput, Title } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { memo, useState, type ReactNode } from 'react';
import {
  parseReference,
  type ReferenceEntry,
  type ReferenceSection,
} from '../../runtime/api/reference.ts';
import scriptApi from '../../runtime/api/script-api.d.ts?raw';
import { Empty } from '../states/empty.tsx';
import classes from './editor.module.css';

const sections = parseReference(scriptApi);

interface ReferencePanelProps {
  onInsert?(code: string): void;
}

/** The entries that have every word. Those with it in their name come before those that mention it. */
function matching(search: string): ReferenceSection[] {
  const words = search
    .toLowerCase()
    .split(/[\s.]+/)
    .filter(Boolean);
  const hasAll = (text: string): boolean =>
    words.every((word) => text.toLowerCase().includes(word));
  const rank = (entry?: ReferenceEntry): number => (entry && hasAll(entry.name) ? 0 : 1);
  return sections
    .map((section) => ({
      ...section,
      entries: section.entries
        .filter(({ signature, description }) =>
          hasAll(`${section.name} ${signature} ${description}`),
        )
        .toSorted((a, b) => rank(a) - rank(b)),
    }))
    .filter(({ entries }) => entries.length > 0)
    .toSorted((a, b) => rank(a.entries[0]) - rank(b.entries[0]));
}

function Prose({ text }: { text: string }): ReactNode {
  return (
    <Text size="xs">
      {text.split('`').map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </Text>
  );
}

function Entry({
  entry,
  open,
  onInsert,
}: ReferencePanelProps & { entry: ReferenceEntry; open: boolean }): ReactNode {
  const { name, signature, description, example } = entry;
  return (
    <details className={classes.entry} open={open}>
      <summary className="mono">
        {name}
        <Text span inherit c="dimmed">
          {signature.slice(name.length)}
        </Text>
      </summary>
      <Stack gap={6} px="sm" pb="xs">
        <Prose text={description} />
        {example && <pre>{example}</pre>}
        {example && onInsert && (
          <Button
            variant="default"
            size="compact-xs"
            fz="xs"
            mr="auto"
            onClick={() => onInsert(example)}
          >
            Insert the example
          </Button>
        )}
      </Stack>
    </details>
  );
}

export const ReferencePanel = memo(function ReferencePanel({
  onInsert,
}: ReferencePanelProps): ReactNode {
  const [search, setSearch] = useState('');
  const found = matching(search);
  const isFew = found.flatMap(({ entries }) => entries).length <= 4;
  return (
    <>
      <TextInput
        size="xs"
        m="sm"
        mb={4}
        aria-label="Search the script API"
        placeholder="Search the script API"
        leftSection={<IconSearch size={14} />}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <div className={classes.panel}>
        {found.length === 0 && <Empty icon={IconSearch} title="Nothing matches" />}
        {found.map(({ name, entries }) => (
          <section key={name}>
            <Title order={2} size="h3" className={classes.sectionTitle}>
              {name}
            </Title>
            {entries.map((entry) => (
              <Entry key={entry.name} entry={entry} open={isFew} onInsert={onInsert} />
            ))}
          </section>
        ))}
      </div>
    </>
  );
});
