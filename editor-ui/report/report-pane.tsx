import { Button, Tabs } from '@mantine/core';
import { useUncontrolled } from '@mantine/hooks';
import { IconTableOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { ScriptError } from '../../server/api-types.ts';
import { Empty } from '../states/empty.tsx';
import { Loading } from '../states/loading.tsx';
import { Notice } from '../states/notice.tsx';
import { toneStyle, type Tone } from '../states/tone.ts';
import { formatCount } from '../wording/quantities.ts';
import { FilesTab } from './files-tab.tsx';
import { isUnderWay, type LiveReport } from './live-report.ts';
import { LogTab } from './log-tab.tsx';
import { PlanTab } from './plan-tab.tsx';
import { ReportStatus } from './report-status.tsx';
import classes from './report.module.css';
import { ResultGrid } from './result-grid.tsx';

interface ReportPaneProps {
  report: LiveReport;
  /** `result`, `plan`, `files` or `log`, for a page that keeps the open tab in its address. */
  tab?: string;
  onTabChange?(tab: string): void;
  /** For a script of ours that only reads, whose plan and lines are of no interest. */
  readsOnly?: boolean;
  /** Makes a button of the error's line. */
  onShowLine?(error: ScriptError): void;
}

function Count({ of, tone }: { of: number | undefined; tone: Tone | false }): ReactNode {
  if (!of) return null;
  return (
    <span className={classes.count} style={toneStyle(tone || 'quiet')}>
      {formatCount(of)}
    </span>
  );
}

function ResultTab({ report }: { report: LiveReport }): ReactNode {
  if (report.result) return <ResultGrid key={report.id} report={report} result={report.result} />;
  const hasEndedWell = report.status === 'succeeded' || report.status === 'degraded';
  if (hasEndedWell) {
    return (
      <Empty icon={IconTableOff} title="No result">
        The result is the script’s last expression, if that is a table or an array of objects.
        {report.log.length > 0 && ' The log may say why there was none.'}
      </Empty>
    );
  }
  // Until there are rows, or where none will come, the log is what there is to read.
  if (report.log.length > 0) return <LogTab log={report.log} live />;
  if (isUnderWay(report)) return <Loading />;
  return <Empty icon={IconTableOff} title="No result" />;
}

/** A run's or a preview's result, effects, files and log. It fills its parent's height. */
export function ReportPane({
  report,
  tab,
  onTabChange,
  readsOnly,
  onShowLine,
}: ReportPaneProps): ReactNode {
  const [open, setOpen] = useUncontrolled({
    value: tab,
    defaultValue: 'result',
    onChange: onTabChange,
  });
  const { error, effects, files, log } = report;
  const lineButton = error?.line && onShowLine && (
    <Button variant="default" size="compact-sm" onClick={() => onShowLine(error)}>
      Line {error.line}
    </Button>
  );

  return (
    <Tabs
      value={open}
      onChange={(next) => setOpen(next!)}
      keepMounted={false}
      className={classes.pane}
    >
      <div className={classes.bar}>
        <Tabs.List flex="1 0 auto" style={{ flexWrap: 'nowrap' }}>
          <Tabs.Tab value="result">
            Result
            <Count of={report.result?.rowCount} tone="quiet" />
          </Tabs.Tab>
          {!readsOnly && (
            <Tabs.Tab value="plan">
              {report.preview ? 'Plan' : 'Effects'}
              <Count of={effects.length} tone={effects.some((effect) => effect.error) && 'bad'} />
            </Tabs.Tab>
          )}
          <Tabs.Tab value="files">
            Files
            <Count
              of={files.length}
              tone={files.some((file) => file.status === 'rejected' || file.rejectedRows) && 'warn'}
            />
          </Tabs.Tab>
          <Tabs.Tab value="log">
            Log
            <Count of={log.length} tone={log.some((line) => line.level !== 'info') && 'warn'} />
          </Tabs.Tab>
        </Tabs.List>
        <ReportStatus report={report} />
      </div>
      {error && (
        <div className={classes.error}>
          <Notice tone="bad" flush action={lineButton}>
            {error.message} <code>{error.code}</code>
            {error.line && !onShowLine && !readsOnly && ` at line ${error.line}`}
          </Notice>
        </div>
      )}
      <Tabs.Panel value={open} className={classes.panel}>
        {open === 'result' && <ResultTab report={report} />}
        {open === 'plan' && <PlanTab {...report} />}
        {open === 'files' && <FilesTab report={report} />}
        {open === 'log' && <LogTab log={log} live={isUnderWay(report)} />}
      </Tabs.Panel>
    </Tabs>
  );
}
