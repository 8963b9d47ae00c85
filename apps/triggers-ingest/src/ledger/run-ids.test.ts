import { validate, version } from 'uuid';
import { runIds } from './run-ids.js';

test('run ids are version 7, distinct and in order, within a group of any size and across groups', () => {
  const ids = [1, 3, 10_000, 2, 4096, 1].flatMap((length) => Array.from({ length }, runIds()));
  expect(ids.every((id) => validate(id) && version(id) === 7)).toBe(true);
  expect([...new Set(ids)].sort()).toEqual(ids);
});
