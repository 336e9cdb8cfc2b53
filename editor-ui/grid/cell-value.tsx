import type { ReactNode } from 'react';
import type { Cell } from '../../server/api-types.ts';
import classes from './grid.module.css';

const longestShown = 2000;

/** A value as text. Null, empty text and outer spaces would all look alike, so each is marked. */
export function CellValue({ value }: { value: Cell }): ReactNode {
  if (value === null) return <span className={classes.null}>null</span>;
  if (value === '') return <span className={classes.empty}>empty</span>;
  if (typeof value !== 'string') return String(value);

  const text = value.length > longestShown ? `${value.slice(0, longestShown)}…` : value;
  const body = text.trim();
  const before = text.slice(0, text.length - text.trimStart().length);
  const after = text.slice(before.length + body.length);
  const marked = (spaces: string): ReactNode =>
    spaces && <span className={classes.spaces}>{spaces.replace(/\s/g, '·')}</span>;
  return (
    <>
      {marked(before)}
      {body.replace(/\r\n|[\r\n]/g, '↵')}
      {marked(after)}
    </>
  );
}
