import { Button, FileButton, Group, Modal, Paper, Stack } from '@mantine/core';
import { IconFileSearch, IconUpload } from '@tabler/icons-react';
import { useRef, useState, type DragEvent, type ReactNode } from 'react';
import type { FolderEntry } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { FolderBrowser } from '../folders/folder-browser.tsx';
import { Empty } from '../states/empty.tsx';
import { SampleView } from './sample-view.tsx';

interface SampleDialogProps {
  opened: boolean;
  timezone: string;
  onClose(): void;
  onInsert(code: string): void;
}

/** Browse to a file or upload one, see its table, and take the call that reads it. */
export function SampleDialog({
  opened,
  timezone,
  onClose,
  onInsert,
}: SampleDialogProps): ReactNode {
  const [trail, setTrail] = useState<FolderEntry[]>([]);
  const [file, setFile] = useState<FolderEntry | null>(null);
  const resetChoice = useRef<() => void>(null);
  const callToInsert = useRef<string>(null);
  const upload = useAction(
    (body: File) => api('POST /uploads', { query: { name: body.name }, body }),
    { onSuccess: setFile },
  );

  function take(chosen: File | null | undefined): void {
    if (chosen) upload.mutate(chosen);
    resetChoice.current?.();
  }

  function drop(event: DragEvent): void {
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  }

  // Until the dialog has gone it holds the focus, which belongs in the script.
  function insertOnceClosed(): void {
    if (callToInsert.current) onInsert(callToInsert.current);
    callToInsert.current = null;
  }

  return (
    <Modal
      opened={opened}
      onClose={onClose}
      onExitTransitionEnd={insertOnceClosed}
      title="Read a file"
      size="min(1400px, 92%)"
    >
      <Group
        h="76vh"
        align="stretch"
        wrap="nowrap"
        onDragOver={(event) => event.preventDefault()}
        onDrop={drop}
      >
        <Stack w={280} flex="none" gap="xs">
          <FolderBrowser
            trail={trail}
            onTrailChange={setTrail}
            selectedPath={file?.path}
            onSelectFile={setFile}
          />
          <FileButton resetRef={resetChoice} onChange={take}>
            {(button) => (
              <Button
                {...button}
                variant="default"
                loading={upload.isPending}
                leftSection={<IconUpload size={16} />}
              >
                Upload a sample
              </Button>
            )}
          </FileButton>
        </Stack>
        {file ? (
          <SampleView
            key={`${file.path} ${file.modifiedAt}`}
            file={file}
            timezone={timezone}
            onInsert={(code) => {
              callToInsert.current = code;
              onClose();
            }}
          />
        ) : (
          <Paper withBorder flex={1} display="flex">
            <Empty icon={IconFileSearch} title="Choose a file, or drop one here">
              CSV, fixed width, Excel, JSON, XML or Parquet, also inside .gz or .zip. You will see
              its table and can insert the call that reads it.
            </Empty>
          </Paper>
        )}
      </Group>
    </Modal>
  );
}
