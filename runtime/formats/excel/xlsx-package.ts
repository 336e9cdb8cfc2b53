import path from 'node:path';
import { ScriptError } from '../../errors.ts';
import type { Content } from '../../reading/format.ts';
import { Allowance } from '../../unpacking/allowance.ts';
import type { ZipMember } from '../../unpacking/zip.ts';
import { type Attributes, scanXml, type XmlVisitor } from '../xml/scan.ts';

export interface Relationship {
  id: string;
  /** The last word of its type, such as `worksheet`. */
  type: string;
  part: string;
}

/** Some writers give every element a prefix. */
export function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** The XML parts inside an `.xlsx`. */
export class XlsxPackage {
  readonly label: string;
  readonly #members: Map<string, ZipMember>;

  constructor(content: Content, packedBytes: number, members: readonly ZipMember[]) {
    this.label = content.label;
    this.#members = new Map(members.map((member) => [member.path.toLowerCase(), member]));
    const allowance = new Allowance(content.label, packedBytes);
    for (const { size } of members) allowance.spend(size);
  }

  has(part: string): boolean {
    return this.#members.has(part.toLowerCase());
  }

  /** Parses a part, to its end or until `isDone`. */
  async scan(part: string, visitor: XmlVisitor, isDone = (): boolean => false): Promise<void> {
    const member = this.#members.get(part.toLowerCase());
    if (!member) throw this.damaged(`it has no ${part}`);
    const { label } = this;
    const done = new Error('Done');

    async function* chunks(): AsyncIterable<string> {
      const decoder = new TextDecoder('utf-8', { fatal: true });
      for await (const bytes of member!.bytes()) {
        yield decoder.decode(bytes, { stream: true });
        if (isDone()) throw done;
      }
    }

    try {
      await scanXml(chunks(), `${label} is damaged in ${part}`, visitor);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA') {
        throw this.damaged(`${part} is not UTF-8`);
      }
      if (error !== done) throw error;
    }
  }

  /** Visits each element of a small part, with the name of its parent. */
  eachElement(
    part: string,
    visit: (name: string, attributes: Attributes, parent?: string) => void,
  ): Promise<void> {
    const open: string[] = [];
    return this.scan(part, {
      open(name, attributes) {
        visit(localName(name), attributes, open.at(-1));
        open.push(localName(name));
      },
      text() {},
      close: () => void open.pop(),
    });
  }

  /** What a part refers to. The package itself is the part with no name. */
  async relationships(part: string): Promise<Relationship[]> {
    const { dir, base } = path.posix.parse(part);
    const listing = path.posix.join(dir, '_rels', `${base}.rels`);
    const found: Relationship[] = [];
    if (!this.has(listing)) return found;
    await this.eachElement(listing, (name, { Id = '', Type = '', Target = '' }) => {
      if (name !== 'Relationship') return;
      const target = path.posix.resolve('/', dir, Target.replaceAll('\\', '/')).slice(1);
      found.push({ id: Id, type: path.posix.basename(Type), part: target });
    });
    return found;
  }

  damaged(reason: string): ScriptError {
    return new ScriptError(
      'BAD_FILE',
      `${this.label} is damaged or not a workbook: ${reason}. Save it again as .xlsx.`,
    );
  }
}
