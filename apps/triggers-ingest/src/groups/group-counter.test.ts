import { GroupCounter } from './group-counter.js';

test.each([0, 7])('counting %i ahead allows exactly the limit, first come first served', async (ahead) => {
  let used = 0;
  async function consume(_key, uses) {
    const granted = Math.max(0, Math.min(uses, 100 - used));
    used += uses;
    return { granted, resetSeconds: 60 };
  }
  const counter = new GroupCounter({ consume }, { items: 1000, flushMs: 60_000 }, ahead);
  const counts = [];
  for (let size = 1; size <= 15; size++) {
    counts.push(...(await Promise.all(Array.from({ length: size }, () => counter.add('key')))));
  }
  expect(counts.map(({ allowed }) => allowed)).toEqual([...Array(100).fill(true), ...Array(20).fill(false)]);
});
