import type { ReactNode } from 'react';
import classes from './layout.module.css';

interface FactsProps {
  /** By label. One with nothing to say is left out. */
  facts: Record<string, ReactNode>;
  /** Side by side with their labels above, and not one below the other. */
  across?: boolean;
}

export function Facts({ facts, across }: FactsProps): ReactNode {
  return (
    <dl className={across ? classes.factsAcross : classes.factsDown}>
      {Object.entries(facts)
        .filter(([, fact]) => fact)
        .map(([label, fact]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{fact}</dd>
          </div>
        ))}
    </dl>
  );
}
