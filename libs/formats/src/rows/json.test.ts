import { Readable } from 'node:stream';
import fc from 'fast-check';
import { jsonItems } from './json.js';

async function itemsOf(text: string, chunkSize = 65_536) {
  const head = Buffer.from(text);
  const chunks = [];
  for (let from = 0; from < head.length; from += chunkSize) chunks.push(head.subarray(from, from + chunkSize));
  const items = [];
  for await (const some of jsonItems({ name: 'f', size: head.length, head, open: async () => Readable.from(chunks) })) {
    items.push(...some.map(({ item }) => item));
  }
  return items;
}

test('the items are those of the whole document, wherever the chunks end', async () => {
  const value = fc.jsonValue({ maxDepth: 3, stringUnit: fc.constantFrom(...'"\\,[]{}é😀 ') });
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ value })),
      fc.integer({ min: 1, max: 40 }),
      fc.boolean(),
      async (list, size, wrapped) => {
        const text = JSON.stringify(wrapped ? { about: { note: '[,' }, data: list, next: null } : list, null, size % 3);
        expect(JSON.stringify(await itemsOf(text, size))).toBe(JSON.stringify(list));
      },
    ),
    { seed: 3 },
  );
});

test('pages saved one after another are all read, after a byte-order mark', async () => {
  expect(await itemsOf('\uFEFF{"data":[{"a":1},{"a":2}]}\n{"data":[{"a":3}]}\n')).toEqual([
    { a: 1 },
    { a: 2 },
    { a: 3 },
  ]);
});

test.each([
  ['cut short', '[{"a":1},{"a"', 'f, item 2: the file is cut short.'],
  ['broken', '[{"a":1},{"a" 61.5}]', 'f, item 2: broken JSON.'],
  ['a list of numbers', '[{"a":1},2]', 'f, item 2: it is not a JSON object.'],
  ['nested without end', '['.repeat(2 ** 21), 'f, item 1: it is over the limit of 256 KiB.'],
  ['one endless item', `["${'a'.repeat(2 ** 21)}"]`, 'f, item 1: it is over the limit of 256 KiB.'],
])('a document that is %s is refused', async (_, text, message) => {
  await expect(itemsOf(text)).rejects.toThrow(message);
});
