import { sharedKeely } from '@keely/testing';

const anyone = sharedKeely().client();

test.each(['/healthz', '/readyz'])('%s answers without a credential', async (path) => {
  expect((await anyone.get(path)).status).toBe(200);
});
