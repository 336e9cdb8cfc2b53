import { SimpleGrid, Stack, Text, Title, UnstyledButton } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Example } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { Loaded } from '../states/loaded.tsx';
import { contentOf } from './content.ts';
import classes from './sources.module.css';
import { useStartSource } from './use-start-source.ts';

export function Examples(): ReactNode {
  const start = useStartSource();
  const query = useApi('GET /examples', {});
  const open = useAction(
    ({ name }: Example) => api('POST /examples/:name/inputs', { params: { name } }),
    {
      onSuccess: ({ values }, example) =>
        start({ name: example.name, content: contentOf(example), values }),
    },
  );

  if (query.data?.items.length === 0) return null;
  return (
    <Stack component="section" gap="xs" mt="md" aria-labelledby="examples">
      <div>
        <Title order={2} id="examples">
          Start from an example
        </Title>
        <Text c="dimmed">Each comes with its input files, so it can be previewed at once.</Text>
      </div>
      <Loaded query={query}>
        {({ items }) => (
          <SimpleGrid cols={{ base: 1, sm: 2, md: 3 }} spacing="xs">
            {items.map((example) => (
              <UnstyledButton
                key={example.name}
                className={classes.example}
                disabled={open.isPending}
                onClick={() => open.mutate(example)}
              >
                <Text span fw={500}>
                  {example.name}
                </Text>
                <Text span c="dimmed" size="xs" lineClamp={3}>
                  {example.description}
                </Text>
              </UnstyledButton>
            ))}
          </SimpleGrid>
        )}
      </Loaded>
    </Stack>
  );
}
