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
    throw placeFault(error, `${label}, line ${parser.line + linesBefore}, column ${parser.column}`);
  }
}

function explain({ message }: Error): string {
  const reason = message.replace(/^\d+:\d+: |\.$/g, '');
  if (reason.startsWith('unclosed tag')) return `the XML is cut off, or has an ${reason}`;
  if (!reason.includes('entity')) return `this is not well-formed XML: ${reason}`;
  return (
    `this XML has a bare & or an entity that is not expanded (${reason}). Only &amp;, &lt;, ` +
    '&gt;, &quot;, &apos; and numbered characters are'
  );
}
