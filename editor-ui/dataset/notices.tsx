import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useMatch } from 'react-router';
import type { Dataset } from '../../server/api-types.ts';
import { LinkButton } from '../layout/link-button.tsx';
import { isUnderWay } from '../report/live-report.ts';
import { ConflictButtons } from '../run/conflict.tsx';
import { troubleOf } from '../runs/run-words.ts';
import { Notice } from '../states/notice.tsx';
import { RelativeTime } from '../wording/time.tsx';
import { lastVerdict } from './health.tsx';

/** The run that is going on, or else what went wrong in the last one. */
export function RunNotice({ dataset }: { dataset: Dataset }): ReactNode {
  const current = dataset.recentRuns.findLast(isUnderWay);
  if (current) {
    return (
      <Notice tone="accent" action={<LinkButton to={`/runs/${current.id}`}>Watch</LinkButton>}>
        {current.retryAt ? (
          <>
            A run went wrong, and is tried again <RelativeTime at={current.retryAt} />.
          </>
        ) : (
          `A run is ${current.status === 'running' ? 'under way' : 'waiting to start'}.`
        )}
      </Notice>
    );
  }
  const last = lastVerdict(dataset);
  const trouble = last && troubleOf(last);
  if (!trouble) return null;
  const actions = (
    <>
      {dataset.canEdit && last.error?.code === 'LOAD_CONFLICT' && (
        <ConflictButtons runId={last.id} />
      )}
      <LinkButton to={`/runs/${last.id}`}>Open the run</LinkButton>
    </>
  );
  return (
    <Notice tone={trouble.tone} action={actions}>
      <Text lineClamp={2}>
        The last run {last.status === 'failed' ? 'failed' : 'was degraded'}{' '}
        <RelativeTime at={last.finishedAt!} />: {trouble.text}
      </Text>
    </Notice>
  );
}

export function OverdueNotice({ dataset: { name, overdue } }: { dataset: Dataset }): ReactNode {
  if (!overdue) return null;
  const calendar = <LinkButton to={`/datasets/${name}/calendar`}>See the calendar</LinkButton>;
  return (
    <Notice tone="warn" action={calendar}>
      No file has been loaded within the expected time.
    </Notice>
  );
}

export function NewerVersionNotice({ dataset }: { dataset: Dataset }): ReactNode {
  const { name, source, version, latestVersion, canEdit } = dataset;
  const isOnSettings = useMatch('/datasets/:name/settings');
  if (latestVersion === version || isOnSettings) return null;
  const actions = (
    <>
      <LinkButton to={`/sources/${source}/versions?version=${version}&against=newest`}>
        See the changes
      </LinkButton>
      {canEdit && (
        <LinkButton to={`/datasets/${name}/settings?version=${latestVersion}`}>
          Try version {latestVersion}
        </LinkButton>
      )}
    </>
  );
  return (
    <Notice tone="quiet" action={actions}>
      The source has a newer version, {latestVersion}. This data set stays on version {version}{' '}
      until it is moved.
    </Notice>
  );
}
