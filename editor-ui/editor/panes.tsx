import { Splitter, type SplitterProps } from '@mantine/core';
import { useLocalStorage, type SplitterPaneSize } from '@mantine/hooks';
import type { ReactNode } from 'react';
import classes from './editor.module.css';

interface PanesProps {
  script: ReactNode;
  /** Left out for someone who may not preview. */
  preview: ReactNode;
  side: ReactNode;
}

/** A thin edge that stays where it was dragged to. */
function useEdge(label: string, defaultValue: SplitterPaneSize[]): SplitterProps {
  const [sizes, onSizeChange] = useLocalStorage({
    key: `millrace:edge:${label}`,
    defaultValue,
    getInitialValueInEffect: false,
  });
  return {
    sizes,
    onSizeChange,
    lineSize: 1,
    handleColor: 'var(--line)',
    withHandle: false,
    getHandleProps: () => ({ 'aria-label': label }),
  };
}

/** The script above its preview, with the side panel next to both. Each edge can be dragged. */
export function Panes({ script, preview, side }: PanesProps): ReactNode {
  const sideEdge = useEdge('Width of the side panel', [100, '330px']);
  const previewEdge = useEdge('Height of the preview', [55, 45]);
  const scriptPane = <div className={classes.column}>{script}</div>;
  return (
    <Splitter {...sideEdge} flex={1} mih={0}>
      <Splitter.Pane defaultSize={100} min={30}>
        {preview ? (
          <Splitter {...previewEdge} h="100%" orientation="vertical">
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
