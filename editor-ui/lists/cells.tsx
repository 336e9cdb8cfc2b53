import { Anchor, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Tone } from '../states/tone.ts';

export function Name({ children }: { children: string }): ReactNode {
  return (
    <Text fw={500} truncate>
      {children}
    </Text>
  );
}

export function Names({ names }: { names: string[] }): ReactNode {
  if (names.length === 0) return <Dimmed>None</Dimmed>;
  return (
    <Text truncate title={names.join('\n')}>
      {names.join(', ')}
    </Text>
  );
}

export function NameLink({ to, children }: { to: string; children: ReactNode }): ReactNode {
  return (
    <Anchor component={Link} to={to} fw={500} truncate display="block" w="fit-content" maw="100%">
      {children}
    </Anchor>
  );
}

/** A small second line, cut to fit. The whole of it shows on hover. */
export function Aside({ text, tone }: { text?: string | null; tone?: Tone }): ReactNode {
  if (!text) return null;
  return (
    <Text size="xs" c={tone ? `var(--${tone})` : 'dimmed'} truncate title={text}>
      {text}
    </Text>
  );
}

export function Dimmed({ children = '–' }: { children?: ReactNode }): ReactNode {
  return (
    <Text span c="dimmed" inherit>
      {children}
    </Text>
  );
}
