import { useEffect } from 'react';
import { useBlocker } from 'react-router';
import { confirm } from '../states/confirm.tsx';

/** Asks before a link leads away from a form with changes that are not saved. */
export function useLeaveQuestion(isChanged: boolean): void {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) =>
      isChanged && currentLocation.pathname !== nextLocation.pathname,
  );
  useEffect(() => {
    if (blocker.state !== 'blocked') return;
    confirm({
      title: 'Leave without saving?',
      message: 'Your changes to this form are lost.',
      action: 'Leave',
      onConfirm: blocker.proceed,
    });
  }, [blocker]);
}
