import { Kbd, Table } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { modals } from '@mantine/modals';

const isMac = /Mac|iPad/.test(navigator.userAgent);
export const modifier = isMac ? '⌘' : 'Ctrl';

const shortcuts = {
  Preview: `${modifier} Enter`,
  Save: `${modifier} S`,
  Complete: 'Ctrl Space',
  'Find and replace': `${modifier} F`,
  'Comment lines in or out': `${modifier} /`,
  'Go to the next problem': 'F8',
  'All commands': 'F1',
  'Let Tab leave the editor': isMac ? 'Ctrl Shift M' : 'Ctrl M',
};

/** Ctrl or Cmd with a key, wherever the focus is. It comes before Monaco's own meaning. */
export function useShortcuts(actions: Record<string, () => void>): void {
  function onKeyDown(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    const isInDialog = (event.target as Element).closest('[aria-modal=true]');
    if (!event.repeat && !isInDialog) action();
  }
  useWindowEvent('keydown', onKeyDown, { capture: true });
}

export function showShortcuts(): void {
  const rows = Object.entries(shortcuts).map(([action, keys]) => (
    <Table.Tr key={action}>
      <Table.Td>{action}</Table.Td>
      <Table.Td ta="right">
        {keys.split(' ').map((key) => (
          <Kbd key={key} ml={4} size="sm">
            {key}
          </Kbd>
        ))}
      </Table.Td>
    </Table.Tr>
  ));
  modals.open({
    title: 'Keyboard shortcuts',
    children: (
      <Table horizontalSpacing={0}>
        <Table.Tbody>{rows}</Table.Tbody>
      </Table>
    ),
  });
}
