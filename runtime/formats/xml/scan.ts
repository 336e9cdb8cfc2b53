import { SaxesParser } from 'saxes';
import { assertRecordLength, DocumentFault, placeFault } from '../documents/fault.ts';

export type Attributes = Record<string, string>;

export interface XmlVisitor {
  open(name: string, attributes: Attributes, line: number): void;
  text(text: string, isCdata?: boolean): void;
  close(): void;
  /** True while it gathers something whole, whose length is therefore limited. */
  readonly gathering?: boolean;
}

/** What exports put before the declaration, though XML allows nothing there. */
const PREAMBLE = /^[\s\uFEFF]*/;

/** Parses XML strictly. No entity is expanded but XML's own five, and nothing is fetched. */
export async function scanXml(
  chunks: AsyncIterable<string>,
  label: string,
  visitor: XmlVisitor,
): Promise<void> {
  const parser = new SaxesParser();
  const openEntity = watchEntities(parser);
  let started = false;
  let linesBefore = 0;
  let gatheredFrom = 0;
  let written = 0;
  parser.on('opentag', ({ name, attributes }) => {
    visitor.open(name, attributes, parser.line + linesBefore);
  });
  parser.on('text', (text) => visitor.text(text));
  parser.on('cdata', (text) => visitor.text(text, true));
  parser.on('closetag', () => {
    visitor.close();
    if (!visitor.gathering) gatheredFrom = written;
  });
  parser.on('error', (error) => {
    throw new DocumentFault(explain(error));
  });

  try {
    for await (let chunk of chunks) {
      if (!started) {
        const [preamble] = PREAMBLE.exec(chunk)!;
        linesBefore += preamble.split('\n').length - 1;
        chunk = chunk.slice(preamble.length);
        started = chunk !== '';
      }
      written += chunk.length;
      parser.write(chunk);
      assertRecordLength(written - gatheredFrom);
    }
    if (started) parser.close();
  } catch (error) {
    const line = parser.line + linesBefore;
    const entity = openEntity();
    if (!(error instanceof DocumentFault) || /^[\w#.:-]*$/.test(entity)) {
      throw placeFault(error, `${label}, line ${line}, column ${parser.column}`);
    }
    const fault = new DocumentFault('this XML has a bare &, which must be written &amp;');
    throw placeFault(fault, `${label}, line ${line - entity.split('\n').length + 1}`);
  }
}

/**
 * After a bare &, saxes takes all up to the next semicolon for an entity's name, and fails only
 * there. Gives a way to get that text, which it keeps private.
 */
function watchEntities(parser: SaxesParser): () => string {
  const parseEntity = parser['parseEntity'] as (name: string) => string;
  let failed = '';
  parser['parseEntity'] = (name: string): string => {
    failed = name;
    const text = parseEntity.call(parser, name);
    failed = '';
    return text;
  };
  return () => failed || (parser['entity'] as string);
}

function explain({ message }: Error): string {
  const reason = message.replace(/^\d+:\d+: |\.$/g, '');
  if (reason.startsWith('unclosed tag')) return `the XML is cut off, or has an ${reason}`;
  if (!reason.includes('entity')) return `this is not well-formed XML: ${reason}`;
  return (
    `this XML has an entity that is not expanded (${reason}). Only &amp;, &lt;, ` +
    '&gt;, &quot;, &apos; and numbered characters are'
  );
}
