const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');
const MAX_ITEM_BYTES = 2 ** 20;
const MAX_DEPTH = 32;

/**
 * Streams the items of a JSON list that is the whole document, or a value of its outer object. It only finds where
 * items end and leaves the parsing to `JSON.parse`, which is many times faster than a parser that streams.
 * Throws SyntaxError.
 */
export class ListSplitter {
  private depth = 0;
  /** The depth of the items, while inside a list. */
  private listDepth: number | null = null;
  private inString = false;
  private escaped = false;
  /** The start of an item that an earlier chunk left unfinished. */
  private pending: Buffer = Buffer.alloc(0);

  push(chunk: Buffer): unknown[] {
    const lists: unknown[][] = [];
    let from = 0;
    let lastComma = -1;
    const take = (to: number): void => {
      lists.push(JSON.parse(`[${Buffer.concat([this.pending, chunk.subarray(from, to)]).toString()}]`) as unknown[]);
      this.pending = Buffer.alloc(0);
      from = to + 1;
    };

    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index];
      if (this.escaped) this.escaped = false;
      else if (this.inString) {
        this.escaped = byte === BACKSLASH;
        this.inString = byte !== QUOTE;
      } else if (byte === QUOTE) this.inString = true;
      else if (byte === COMMA && this.depth === this.listDepth) lastComma = index;
      else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
        if (++this.depth > MAX_DEPTH) throw new SyntaxError(`it is nested deeper than the limit of ${MAX_DEPTH}`);
        if (byte === OPEN_LIST && this.listDepth === null && this.depth <= 2) {
          this.listDepth = this.depth;
          from = index + 1;
        }
      } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
        if (this.depth-- === this.listDepth) {
          take(index);
          this.listDepth = null;
        }
      }
    }

    if (this.listDepth !== null) {
      if (lastComma >= from) take(lastComma);
      this.pending = Buffer.concat([this.pending, chunk.subarray(from)]);
      if (this.pending.length > MAX_ITEM_BYTES) throw new SyntaxError('an item is over the limit of 1 MiB');
    }
    return lists.flat();
  }

  end(): void {
    if (this.depth !== 0 || this.inString) throw new SyntaxError('the file is cut short');
  }
}
