import { Popover, UnstyledButton, VisuallyHidden } from '@mantine/core';
import { memo, type ReactNode } from 'react';
import type { Cell, ColumnProfile } from '../../server/api-types.ts';
import { formatCount } from '../wording/quantities.ts';
import { CellValue } from './cell-value.tsx';
import classes from './column-summary.module.css';

interface SummaryProps {
  profile: ColumnProfile;
  rowCount: number;
}

/** Never 0% for some rows, nor 100% for less than all. */
function share(count: number, total: number): string {
  const percent = (count / total) * 100;
  if (percent > 0 && percent < 1) return '<1%';
  return percent > 99 && percent < 100 ? '>99%' : `${Math.round(percent)}%`;
}

/** Short enough for the end of a small axis. */
function brief(value: Cell): string {
  if (typeof value !== 'number') return String(value).replace(/ \d\d:\d\d:.*/, '');
  const notation = Math.abs(value) >= 100_000 ? 'compact' : 'standard';
  return value.toLocaleString('en-US', {
    notation,
    maximumSignificantDigits: 5,
    useGrouping: false,
  });
}

function Histogram({ profile, height }: { profile: ColumnProfile; height: number }): ReactNode {
  const tallest = Math.max(...profile.histogram.map((bin) => bin.count));
  return (
    <div className={classes.histogram} style={{ height }}>
      {profile.histogram.map(({ from, to, count }, index) => (
        <div
          key={index}
          title={`${from} to ${to}: ${formatCount(count)}`}
          style={{ height: count === 0 ? 0 : Math.max((count / tallest) * height, 2) }}
        />
      ))}
    </div>
  );
}

function TopValues({ profile, rowCount, limit }: SummaryProps & { limit?: number }): ReactNode {
  return profile.top.slice(0, limit).map(({ value, count }, index) => (
    <div
      key={index}
      className={classes.topValue}
      style={{ backgroundSize: `${(count / rowCount) * 100}% 100%` }}
    >
      <span>
        <CellValue value={value} />
      </span>
      <span>{limit ? share(count, rowCount) : formatCount(count)}</span>
    </div>
  ));
}

function Figures({ profile, rowCount }: SummaryProps): ReactNode {
  const { nulls, distinct, min, max } = profile;
  return (
    <dl className={classes.figures}>
      <dt>Null</dt>
      <dd>{`${formatCount(nulls)} (${share(nulls, rowCount)})`}</dd>
      <dt>Distinct</dt>
      <dd>{`${distinct > 10_000 ? 'about ' : ''}${formatCount(distinct)}`}</dd>
      <dt>Least</dt>
      <dd>
        <CellValue value={min} />
      </dd>
      <dt>Greatest</dt>
      <dd>
        <CellValue value={max} />
      </dd>
    </dl>
  );
}

/** A column's histogram or commonest values, which opens to its figures. */
export const ColumnSummary = memo(function ColumnSummary(props: SummaryProps): ReactNode {
  const { profile, rowCount } = props;
  const hasHistogram = profile.histogram.length > 0;
  return (
    <Popover width={300} shadow="md" position="bottom-start">
      <Popover.Target>
        <UnstyledButton className={classes.summary}>
          <VisuallyHidden>Profile of {profile.name}</VisuallyHidden>
          {hasHistogram ? (
            <>
              <Histogram profile={profile} height={17} />
              <div className={classes.axis}>
                <span>{brief(profile.min)}</span>
                <span>{brief(profile.max)}</span>
              </div>
            </>
          ) : (
            <TopValues {...props} limit={2} />
          )}
          {profile.nulls > 0 && (
            <div
              className={classes.nulls}
              title={`${share(profile.nulls, rowCount)} null`}
              style={{ backgroundSize: `max(${(profile.nulls / rowCount) * 100}%, 3px) 100%` }}
            />
          )}
        </UnstyledButton>
      </Popover.Target>
      <Popover.Dropdown className={classes.details}>
        {hasHistogram ? <Histogram profile={profile} height={64} /> : <TopValues {...props} />}
        <Figures {...props} />
      </Popover.Dropdown>
    </Popover>
  );
});
