import { Readable } from 'node:stream';
import type { InputFile } from '../format.js';

/** Reports the share of the files' bytes read so far, in whole percents. Reading a file twice counts once. */
export function trackProgress(files: InputFile[], report: (fraction: number) => void): void {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  let reported = 0;

  for (const file of files) {
    const open = file.open.bind(file);
    let furthest = 0;
    const counted = async function* (): AsyncGenerator<Buffer> {
      let position = 0;
      for await (const chunk of (await open()) as AsyncIterable<Buffer>) {
        position += chunk.length;
        done += Math.max(0, position - furthest);
        furthest = Math.max(furthest, position);
        const percent = Math.min(99, Math.floor((100 * done) / total));
        if (percent > reported) report((reported = percent) / 100);
        yield chunk;
      }
    };
    file.open = () => Promise.resolve(Readable.from(counted(), { objectMode: false }));
  }
}
