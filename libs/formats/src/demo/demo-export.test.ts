import { distinct, imported } from '../upload/upload.fixture.js';
import { generateDemoExport } from './demo-export.js';

const demo = async (seed: number) => imported(await generateDemoExport({ days: 120, endDate: '2026-05-04', seed }));
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

test('the seed alone decides the person', async () => {
  const first = distinct(await demo(1));
  expect(distinct(await demo(1))).toEqual(first);
  expect(distinct(await demo(2))).not.toEqual(first);
});

test.each([1, 2, 3])('person %i imports cleanly, and has a lower HRV after alcohol', async (seed) => {
  const result = await demo(seed);
  const hrv = new Map(result.of('morning').map(({ date, hrvMs }) => [Date.parse(date) - 86_400_000, hrvMs!]));
  const after = (present: boolean) =>
    mean(
      result
        .of('tag')
        .filter((tag) => tag.name === 'alcohol' && tag.present === present)
        .map(({ date }) => hrv.get(Date.parse(date))!),
    );
  expect(result).toMatchObject({ source: 'whoop', skipped: [] });
  expect(hrv.size).toBe(117);
  expect(result.of('sleep')[0]?.date).toBe('2026-05-04');
  expect(result.of('sleep').some(({ main }) => !main)).toBe(true);
  expect(result.of('workout').length).toBeGreaterThan(60);
  expect(after(true)).toBeLessThan(0.9 * after(false));
});
