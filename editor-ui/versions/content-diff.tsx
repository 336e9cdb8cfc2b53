import { Stack, Tabs, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { DiffView } from '../monaco/diff-view.tsx';
import { declarationsText, type Content } from '../sources/content.ts';

interface Side {
  label: string;
  content: Content;
}

const parts = {
  Script: (content: Content) => content.script,
  'Variables and description': declarationsText,
};
type Part = keyof typeof parts;

/** Two versions side by side, opening on the part that differs. It fills its parent's height. */
export function ContentDiff({ before, after }: { before: Side; after: Side }): ReactNode {
  const [chosen, setChosen] = useState<Part | null>(null);
  const all = Object.keys(parts) as Part[];
  const changed = all.filter((part) => parts[part](before.content) !== parts[part](after.content));
  const open = chosen ?? changed[0] ?? 'Script';

  return (
    <Tabs value={open} onChange={(part) => setChosen(part as Part)} h="100%">
      <Stack gap={0} h="100%">
        <Tabs.List bg="var(--chrome)">
          {all.map((part) => (
            <Tabs.Tab key={part} value={part}>
              {part}{' '}
              <Text span size="xs" c={changed.includes(part) ? 'var(--warn)' : 'dimmed'} ml={4}>
                {changed.includes(part) ? 'changed' : 'same'}
              </Text>
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel
          value={open}
          flex={1}
          mih={0}
          display="flex"
          style={{ flexDirection: 'column' }}
        >
          <DiffView
            before={{ label: before.label, text: parts[open](before.content) }}
            after={{ label: after.label, text: parts[open](after.content) }}
          />
        </Tabs.Panel>
      </Stack>
    </Tabs>
  );
}
