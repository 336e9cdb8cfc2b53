import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks.ts';
import { Page } from '../app/page.tsx';
import { Loaded } from '../states/loaded.tsx';

export default function SourcesPage(): ReactNode {
  const query = useApi('GET /sources', {});
  return (
    <Page title="Sources">
      <Loaded query={query}>
        {({ items }) => items.map((source) => <Text key={source.name}>{source.name}</Text>)}
      </Loaded>
    </Page>
  );
}
