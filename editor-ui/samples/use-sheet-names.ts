import { useEffect } from 'react';
import { usePreview } from '../report/use-preview.ts';

/** The sheets of the workbook at a path. A fault gives none, as the sample's own read reports it. */
export function useSheetNames(path: string | null): string[] {
  const { report, start } = usePreview();

  useEffect(() => {
    if (path === null) return;
    const sheets = `DatasetUtil.listSheets(${JSON.stringify(path)})`;
    void start({ script: `${sheets}.map((name) => ({ name }))` });
  }, [path]);

  return [...new Set(report?.result?.rows.map(([name]) => String(name)))];
}
