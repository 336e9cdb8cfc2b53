import { Group, Paper, Stack, Text, Title, type PaperProps } from '@mantine/core';
import { useId, type ReactNode } from 'react';
import classes from './layout.module.css';

interface SectionProps {
  title: string;
  badge?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** Draws a border round it, for content that has none of its own. */
  boxed?: boolean;
  children?: ReactNode;
}

/** A titled part of a page. */
export function Section(props: SectionProps): ReactNode {
  const { title, badge, description, actions, boxed, children } = props;
  const id = useId();
  return (
    <Paper component="section" aria-labelledby={id} withBorder={boxed} p={boxed ? 'md' : 0}>
      <Stack gap="sm">
        <Group justify="space-between" align="flex-start" wrap="nowrap">
          <div>
            <Group gap="xs">
              <Title order={2} id={id}>
                {title}
              </Title>
              {badge}
            </Group>
            {description && <Text c="dimmed">{description}</Text>}
          </div>
          <Group gap="xs" flex="none">
            {actions}
          </Group>
        </Group>
        {children}
      </Stack>
    </Paper>
  );
}

/** A bordered column that takes the room left, for a grid or a report that scrolls by itself. */
export function Pane(props: PaperProps & { children: ReactNode }): ReactNode {
  return <Paper withBorder className={classes.pane} {...props} />;
}
