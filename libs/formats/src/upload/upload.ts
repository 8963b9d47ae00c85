import { createReadStream, createWriteStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ImportError, type InputFile } from '../format.js';
import { isZip, Zips, type Member } from './zip.js';

const HEAD_BYTES = 64 * 1024;
/** Each holds a file descriptor until the import ends. */
const MAX_INNER_ZIPS = 200;

/** A file on disk, seen as the files in it: itself, or the members of a zip and of the zips directly inside that. */
export class Upload {
  isZip = false;
  private readonly zips = new Zips();
  private scratch: string | null = null;
  private innerZips = 0;

  constructor(
    private readonly path: string,
    private readonly name: string,
  ) {}

  async *files(): AsyncGenerator<InputFile> {
    const { size } = await stat(this.path);
    if (size === 0) throw new ImportError(`${this.name}: the file is empty.`);
    const whole = await withHead({ name: this.name, size, open: () => Promise.resolve(createReadStream(this.path)) });
    this.isZip = isZip(whole.head);
    if (!this.isZip) return yield whole;

    for (const member of await this.zips.list(this.path, this.name)) {
      const file = await withHead(member);
      if (!isZip(file.head)) yield file;
      else for (const inner of await this.listInner(file)) yield await withHead(inner);
    }
  }

  async close(): Promise<void> {
    this.zips.close();
    if (this.scratch) await rm(this.scratch, { recursive: true, force: true });
  }

  /** Garmin's export keeps its FIT files in zips inside the zip. A zip is read from its end, so it goes to disk first. */
  private async listInner(file: InputFile): Promise<Member[]> {
    if (++this.innerZips > MAX_INNER_ZIPS) {
      throw new ImportError(
        `${this.name}: the zip holds more than the limit of ${MAX_INNER_ZIPS} other zips. Import it in parts.`,
      );
    }
    this.scratch ??= await mkdtemp(join(tmpdir(), 'keely-import-'));
    const path = join(this.scratch, `${this.innerZips}.zip`);
    await pipeline(await file.open(), createWriteStream(path));
    return this.zips.list(path, file.name, `${file.name}/`);
  }
}

async function withHead(member: Member): Promise<InputFile> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of (await member.open()) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= HEAD_BYTES) break;
  }
  return { ...member, head: Buffer.concat(chunks, Math.min(length, HEAD_BYTES)) };
}
