import { Autocomplete, SimpleGrid, type OptionsFilter } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FolderEntry } from '../../server/api-types.ts';
import { useSheetNames } from './use-sheet-names.ts';

type OptionName = keyof Millrace.ReadOptions;

/** Read options as they are typed. */
export type OptionTexts = Partial<Record<OptionName, string>>;

interface Field {
  offers: string[];
  parse?(text: string): unknown;
  /** The formats that have it; all unless given. */
  formats?: string[];
}

const gridFormats = ['csv', 'fixed', 'excel'];
const count = (text: string): unknown => (/^\d+$/.test(text) ? Number(text) : text);

/** The options that a message about a file most often asks for. */
const fields: Partial<Record<OptionName, Field>> = {
  format: { offers: ['csv', 'fixed', 'excel', 'json', 'jsonl', 'xml', 'parquet', 'lines', 'text'] },
  encoding: { offers: ['UTF-8', 'windows-1252', 'ISO-8859-1', 'UTF-16LE', 'Shift_JIS'] },
  delimiter: {
    offers: [',', ';', '|', '\\t'],
    parse: (text) => text.replace('\\t', '\t'),
    formats: ['csv'],
  },
  sheet: { offers: [], formats: ['excel'] },
  documentPath: { offers: [], formats: ['json', 'xml'] },
  member: { offers: [], formats: ['zip'] },
  header: {
    offers: ['true', 'false'],
    parse: (text) => ({ true: true, false: false })[text] ?? text,
    formats: gridFormats,
  },
  skipRows: { offers: [], parse: count, formats: gridFormats },
  skipFooterRows: { offers: [], parse: count, formats: gridFormats },
  totalRows: { offers: ['skip', 'keep'], formats: gridFormats },
  commentTokens: { offers: ['#'], parse: (text) => [text], formats: gridFormats },
  dateFormat: { offers: ['dd/MM/yyyy', 'MM/dd/yyyy', 'dd-MM-yyyy', 'dd.MM.yyyy', 'yyyyMMdd'] },
  decimalSeparator: { offers: ['.', ','] },
  onBadRow: { offers: ['fail', 'reject'] },
};

export function parseOptions(texts: OptionTexts): Record<string, unknown> {
  const given = Object.entries(texts).filter(([, text]) => text);
  return Object.fromEntries(
    given.map(([name, text]) => [name, fields[name as OptionName]?.parse?.(text) ?? text]),
  );
}

function kindOf(fileName: string): string {
  const extension = /\.(\w+)(\.gz)?$/i.exec(fileName)?.[1]?.toLowerCase() ?? '';
  if (extension.startsWith('xls')) return 'excel';
  return ['json', 'jsonl', 'xml', 'parquet', 'zip'].includes(extension) ? extension : 'csv';
}

/** With one sheet chosen, the others must stay on offer. */
const everyOffer: OptionsFilter = ({ options }) => options;

interface ReadOptionsProps {
  file: FolderEntry;
  texts: OptionTexts;
  onChange(texts: OptionTexts): void;
}

export function ReadOptions({ file, texts, onChange }: ReadOptionsProps): ReactNode {
  const kind = kindOf(file.name);
  const sheets = useSheetNames((texts.format || kind) === 'excel' ? file.path : null);
  const shown = (Object.entries(fields) as [OptionName, Field][]).filter(
    ([name, { formats }]) =>
      !formats || kind === 'zip' || texts[name] || formats.includes(texts.format || kind),
  );
  return (
    <SimpleGrid cols={6} spacing="xs" verticalSpacing={4}>
      {shown.map(([name, { offers }]) => (
        <Autocomplete
          key={name}
          size="xs"
          label={name}
          placeholder="auto"
          data={name === 'sheet' ? sheets : offers}
          filter={name === 'sheet' ? everyOffer : undefined}
          value={texts[name] ?? ''}
          onChange={(text) => onChange({ ...texts, [name]: text })}
        />
      ))}
    </SimpleGrid>
  );
}
