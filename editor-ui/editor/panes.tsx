import { Splitter } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './editor.module.css';

interface PanesProps {
  script: ReactNode;
  /** Left out for someone who may not preview. */
  preview: ReactNode;
  side: ReactNode;
}

const line = { lineSize: 1, handleColor: 'var(--line)', withHandle: false };

/** The script above its preview, with the side panel next to both. Each edge can be dragged. */
export function Panes({ script, preview, side }: PanesProps): ReactNode {
  const scriptPane = <div className={classes.column}>{script}</div>;
  return (
    <Splitter
      {...line}
      flex={1}
      mih={0}
      getHandleProps={() => ({ 'aria-label': 'Width of the side panel' })}
    >
      <Splitter.Pane defaultSize={100} min={30}>
        {preview ? (
          <Splitter
            {...line}
            h="100%"
            orientation="vertical"
            getHandleProps={() => ({ 'aria-label': 'Height of the preview' })}
          >
            <Splitter.Pane defaultSize={55} min={12}>
              {scriptPane}
            </Splitter.Pane>
            <Splitter.Pane defaultSize={45} min={12}>
              <section aria-label="Preview" className={classes.column}>
                {preview}
              </section>
            </Splitter.Pane>
          </Splitter>
        ) : (
          scriptPane
        )}
      </Splitter.Pane>
      <Splitter.Pane defaultSize="330px" min="270px" max="720px">
        {side}
      </Splitter.Pane>
    </Splitter>
  );
}
