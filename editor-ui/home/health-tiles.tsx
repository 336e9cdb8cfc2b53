import { UnstyledButton } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import type { CSSProperties, ReactNode } from 'react';
import type { Health } from '../../server/api-types.ts';
import { useApi } from '../api/hooks.ts';
import { healthLooks, healths } from '../dataset/health.tsx';
import { formatCount } from '../wording/quantities.ts';
import classes from './home.module.css';

interface HealthTilesProps {
  chosen?: Health;
  onChoose(health: Health | null): void;
  /** When the list below was read, which the counts keep in step with. */
  asOf: number;
}

/** How many data sets have each health. A tile narrows the list to its own. */
export function HealthTiles({ chosen, onChoose, asOf }: HealthTilesProps): ReactNode {
  const { data: counts, refetch } = useApi('GET /dataset-counts', {});
  useDidUpdate(() => void refetch({ cancelRefetch: false }), [asOf]);
  if (!counts || healths.every((health) => counts[health] === 0)) return null;

  return (
    <div role="group" aria-label="Health" className={classes.tiles}>
      {healths.map((health) => {
        const { label, tone } = healthLooks[health];
        return (
          <UnstyledButton
            key={health}
            aria-pressed={health === chosen}
            className={classes.tile}
            style={{ '--tone': `var(--${counts[health] ? tone : 'quiet'})` } as CSSProperties}
            onClick={() => onChoose(health === chosen ? null : health)}
          >
            <strong>{formatCount(counts[health])}</strong> {label}
          </UnstyledButton>
        );
      })}
    </div>
  );
}
