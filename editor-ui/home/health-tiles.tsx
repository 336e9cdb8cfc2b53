import { UnstyledButton } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import type { CSSProperties, ReactNode } from 'react';
import type { Standing } from '../../server/api-types.ts';
import { useApi } from '../api/hooks.ts';
import { standingLooks, standings } from '../dataset/health.tsx';
import { formatCount } from '../wording/quantities.ts';
import classes from './home.module.css';

interface HealthTilesProps {
  chosen?: Standing;
  onChoose(standing: Standing | null): void;
  /** When the list below was read, which the counts keep in step with. */
  asOf: number;
}

/** How many data sets have each health. A tile narrows the list to its own. */
export function HealthTiles({ chosen, onChoose, asOf }: HealthTilesProps): ReactNode {
  const { data: counts, refetch } = useApi('GET /dataset-counts', {});
  useDidUpdate(() => void refetch({ cancelRefetch: false }), [asOf]);
  if (!counts || standings.every((standing) => counts[standing] === 0)) return null;

  return (
    <div role="group" aria-label="Health" className={classes.tiles}>
      {standings.map((standing) => {
        const { label, tone } = standingLooks[standing];
        return (
          <UnstyledButton
            key={standing}
            aria-pressed={standing === chosen}
            className={classes.tile}
            style={{ '--tone': `var(--${counts[standing] ? tone : 'quiet'})` } as CSSProperties}
            onClick={() => onChoose(standing === chosen ? null : standing)}
          >
            <strong>{formatCount(counts[standing])}</strong> {label}
          </UnstyledButton>
        );
      })}
    </div>
  );
}
