import { Button, Group, Modal, Paper, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Source } from '../../server/api-types.ts';
import { Notice } from '../states/notice.tsx';
import { ContentDiff } from '../versions/content-diff.tsx';
import { confirmDiscard } from './source-menu.tsx';
import type { Editing } from './use-draft.ts';
import type { Saving } from './use-saving.ts';

interface StaleDraftProps {
  source: Source;
  editing: Editing;
  saving: Saving;
}

/** Where a newer version was saved after the draft began, shows both and lets the user choose. */
export function StaleDraft({ source, editing, saving }: StaleDraftProps): ReactNode {
  const { draft } = editing;
  if (!draft || draft.baseVersion === source.version) return null;

  const news = `${source.savedBy} saved version ${source.version} while you were editing version ${draft.baseVersion}.`;
  const close = (): void => saving.show(null);
  const compare = (
    <Button variant="default" size="compact-sm" onClick={() => saving.show('stale')}>
      Compare
    </Button>
  );
  return (
    <>
      <Notice tone="warn" flush action={compare}>
        {news}
      </Notice>
      <Modal
        opened={saving.dialog === 'stale'}
        onClose={close}
        title="A newer version was saved"
        size="90%"
      >
        <Stack gap="sm" h="72vh">
          <Text>{news} If you save yours, theirs stays in the list of versions.</Text>
          <Paper withBorder flex={1} mih={0} style={{ overflow: 'hidden' }}>
            <ContentDiff
              before={{ label: `Version ${source.version}`, content: source }}
              after={{ label: 'Your draft', content: draft.content }}
            />
          </Paper>
          <Group gap="xs">
            <Button
              variant="subtle"
              color="red"
              mr="auto"
              onClick={() => {
                close();
                confirmDiscard(editing);
              }}
            >
              Discard my draft
            </Button>
            <Button variant="default" onClick={close}>
              Keep editing
            </Button>
            <Button
              loading={saving.isPending}
              onClick={() => saving.save({ baseVersion: source.version })}
            >
              Save mine as version {source.version + 1}
            </Button>
          </Group>
        </Stack>
      </Modal>
    </>
  );
}
