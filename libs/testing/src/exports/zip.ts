import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';

/** Contents by path. */
export type Files = Record<string, string | Buffer>;

/** The same files always give the same bytes. */
export function zipOf(files: Files, { compress = true }: { compress?: boolean } = {}): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [name, content] of Object.entries(files)) {
    zip.addBuffer(Buffer.from(content), name, { compress, mtime: new Date(2026, 0, 1) });
  }
  zip.end();
  return buffer(zip.outputStream);
}
