import { Button, Menu } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ReactNode } from 'react';

export function DownloadMenu({ urlOf }: { urlOf(format: 'csv' | 'parquet'): string }): ReactNode {
  return (
    <Menu>
      <Menu.Target>
        <Button variant="subtle" size="compact-xs" fz="xs" leftSection={<IconDownload size={14} />}>
          Download
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item component="a" href={urlOf('csv')} download>
          CSV
        </Menu.Item>
        <Menu.Item component="a" href={urlOf('parquet')} download>
          Parquet
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
