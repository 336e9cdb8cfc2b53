import { Button, Code, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconAdjustmentsHorizontal } from '@tabler/icons-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { FolderEntry } from '../../server/api-types.ts';
import { ReportPane } from '../report/report-pane.tsx';
import { usePreview } from '../report/use-preview.ts';
import { readCall, worthKeeping } from './read-call.ts';
import { parseOptions, ReadOptions, type OptionTexts } from './read-options.tsx';
import { ReadWarnings, warningsOf } from './read-warnings.tsx';

interface SampleViewProps {
  file: FolderEntry;
  timezone: string;
  onInsert(code: string): void;
}

/** A file's table as `readFile` gives it, with the options that were worked out. */
export function SampleView({ file, timezone, onInsert }: SampleViewProps): ReactNode {
  const { report, start } = usePreview();
  const [texts, setTexts] = useState<OptionTexts>({});
  const [wantsOptions, setWantsOptions] = useState(false);
  const [settled] = useDebouncedValue(texts, 400);
  const options = parseOptions(settled);
  const script = readCall(file.path, options);

  useEffect(() => {
    void start({ script, timezone }).then((ended) => {
      // A failure's or a warning's message names the option that settles it.
      if (ended.error || warningsOf(ended).length > 0) setWantsOptions(true);
    });
  }, [script, timezone]);

  const detected: Millrace.ReadOptions = report?.files[0]?.detected ?? {};
  const findings = Object.entries(detected).filter(([name]) => !(name in options));

  function insert(): void {
    onInsert(
      readCall(file.path, { ...worthKeeping(detected), ...options }, report!.result!.columns),
    );
  }

  return (
    <Stack gap="xs" flex={1} miw={0}>
      <Group gap="xs" wrap="nowrap">
        <Title order={3} flex={1} lineClamp={1}>
          {file.name}
        </Title>
        <Button
          variant="default"
          aria-expanded={wantsOptions}
          leftSection={<IconAdjustmentsHorizontal size={16} />}
          onClick={() => setWantsOptions(!wantsOptions)}
        >
          Options
        </Button>
        <Button disabled={!report?.result || texts !== settled} onClick={insert}>
          Insert the readFile call
        </Button>
      </Group>
      {wantsOptions && <ReadOptions file={file} texts={texts} onChange={setTexts} />}
      <Group gap={6} mih={22} role="group" aria-label="Detected">
        {findings.length > 0 && (
          <Text size="xs" c="dimmed">
            Detected
          </Text>
        )}
        {findings.map(([name, value]) => (
          <Code key={name}>{`${name}: ${JSON.stringify(value)}`}</Code>
        ))}
      </Group>
      {report?.result && <ReadWarnings warnings={warningsOf(report)} />}
      <Paper withBorder flex={1} mih={0} style={{ overflow: 'hidden' }}>
        {report && <ReportPane report={report} readsOnly />}
      </Paper>
    </Stack>
  );
}
