import { Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Variable } from '../../server/api-types.ts';
import { Notice } from '../states/notice.tsx';
import { plural } from '../wording/quantities.ts';
import { likelyType } from './likely-type.ts';

interface UndeclaredNoticeProps {
  names: string[];
  onDeclare(variables: Variable[]): void;
}

export function UndeclaredNotice({ names, onDeclare }: UndeclaredNoticeProps): ReactNode {
  if (names.length === 0) return null;
  const declare = (): void =>
    onDeclare(names.map((name) => ({ name, type: likelyType(name), required: true })));
  const button = (
    <Button size="compact-sm" flex="none" onClick={declare}>
      Declare {plural(names.length, 'variable')}
    </Button>
  );
  return (
    <Notice tone="accent" flush action={button}>
      <Text truncate>
        Not declared: <code>{names.join(', ')}</code>
      </Text>
    </Notice>
  );
}
