import { SimpleGrid, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useDataset } from '../dataset/use-dataset.ts';
import { RetriesSection } from './retries-section.tsx';
import { ScheduleSection } from './schedule-section.tsx';
import { SkipsSection } from './skips-section.tsx';
import { TriggersSection } from './triggers-section.tsx';

export default function ScheduleTab(): ReactNode {
  const dataset = useDataset();
  return (
    <Stack gap="lg">
      <SimpleGrid cols={{ base: 1, lg: 2 }} spacing="sm">
        <ScheduleSection dataset={dataset} />
        <Stack gap="sm">
          <TriggersSection dataset={dataset} />
          <RetriesSection dataset={dataset} />
        </Stack>
      </SimpleGrid>
      <SkipsSection dataset={dataset} />
    </Stack>
  );
}
