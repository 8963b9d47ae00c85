import fc from 'fast-check';
import { deduplicate } from './deduplicate.js';

const keys = fc.record({
  id: fc.constantFrom('a', 'b', 'c', 'd'),
  strings: fc.uniqueArray(fc.constantFrom('1', '2', '3', '4', '5'), { maxLength: 2 }),
});

function settle(groups) {
  const seen = new Map();
  let runs = 0;
  const results = groups.map((group) => deduplicate(group, seen, () => `run ${runs++}`));
  return { outcomes: results.flatMap(({ outcomes }) => outcomes), stored: results.flatMap((each) => each.newStrings) };
}

test('a group is settled as its entries would be one by one', () => {
  fc.assert(
    fc.property(fc.array(keys), (group) => {
      expect(settle([group])).toEqual(settle(group.map((entry) => [entry])));
    }),
    { seed: 4 },
  );
});

test('no id starts two runs, and no run starts on a string that came before', () => {
  fc.assert(
    fc.property(fc.array(keys), (group) => {
      const { outcomes } = settle([group]);
      const started = group.filter((_, index) => !outcomes[index].duplicate);
      expect(new Set(started.map(({ id }) => id)).size).toBe(started.length);
      for (const entry of started) {
        expect(group.slice(0, group.indexOf(entry)).flatMap(({ strings }) => strings)).not.toContain(entry.strings[0]);
      }
    }),
    { seed: 4 },
  );
});
