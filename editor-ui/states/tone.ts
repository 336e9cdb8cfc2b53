import type { CSSProperties } from 'react';

export type Tone = 'accent' | 'good' | 'warn' | 'bad' | 'quiet';

export function toneStyle(tone: Tone): CSSProperties {
  return { color: `var(--${tone})`, background: `var(--${tone}-soft)` };
}
