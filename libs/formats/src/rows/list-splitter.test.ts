import fc from 'fast-check';
import { ListSplitter } from './list-splitter.js';

function split(text: string, size: number) {
  const bytes = Buffer.from(text);
  const splitter = new ListSplitter();
  const items = [];
  for (let from = 0; from < bytes.length; from += size) items.push(...splitter.push(bytes.subarray(from, from + size)));
  splitter.end();
  return items;
}

test('the items are those of the whole document, wherever the chunks end', () => {
  const items = fc.array(fc.jsonValue({ maxDepth: 4, stringUnit: fc.constantFrom(...'"\\,[]{}é😀 ') }));
  fc.assert(
    fc.property(items, fc.integer({ min: 1, max: 40 }), fc.boolean(), (list, size, wrapped) => {
      const text = JSON.stringify(wrapped ? { note: '[,', data: list, next_token: null } : list, null, size % 3);
      expect(JSON.stringify(split(text, size))).toBe(JSON.stringify(list));
    }),
    { seed: 3 },
  );
});

test('pages saved one after another are all read', () => {
  expect(split('{"data":[1,2]}\n{"data":[3]}', 5)).toEqual([1, 2, 3]);
});

test.each([
  ['cut short', '[{"a":1},{"a"', /cut short/],
  ['nested too deep', '['.repeat(100), /limit of 32/],
  ['one endless item', `["${'a'.repeat(2 ** 21)}"]`, /limit of 1 MiB/],
])('a document that is %s is refused', (_, text, message) => {
  expect(() => split(text, 65_536)).toThrow(message);
});
