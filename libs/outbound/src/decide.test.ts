import { decide } from './decide.js';

const resolvingTo =
  (...addresses) =>
  async () =>
    addresses;
const neverAsked = async () => {
  throw new Error('An IP address needs no look-up.');
};

test.each([
  '127.0.0.1',
  '0.0.0.0',
  '10.1.2.3',
  '172.16.0.1',
  '192.168.1.1',
  '169.254.1.1',
  '100.64.0.1',
  '198.18.0.1',
  '224.0.0.1',
  '255.255.255.255',
  '::1',
  '::',
  'fe80::1',
  'fd00::1',
  '::ffff:10.0.0.1',
  '::a00:1',
  '64:ff9b::a00:1',
  '2002:a00:1::',
])('a name that resolves to %s is refused, even beside a public address', async (address) => {
  const decision = await decide('https://hooks.example/in', [], resolvingTo('93.184.215.14', address));
  expect(decision).toMatchObject({ ok: false, reason: 'private' });
});

test.each([
  'http://2130706433/',
  'http://0x7f.1/',
  'http://0177.0.0.1/',
  'http://[::ffff:7f00:1]/',
  'http://10.0.0.1./',
])('a private address spelt as %s is refused', async (url) =>
  expect(await decide(url, [], neverAsked)).toMatchObject({ ok: false, reason: 'private' }),
);

test.each(['file:///notes.txt', 'ftp://hooks.example/', 'https://me:pw@hooks.example/', 'hooks.example', ''])(
  '"%s" is not an address to call',
  async (url) => expect(await decide(url, [], neverAsked)).toMatchObject({ ok: false, reason: 'malformed' }),
);

test('a public name is allowed, with the addresses that were checked', async () => {
  const addresses = ['93.184.215.14', '2606:2800:21f::1'];
  expect(await decide('https://hooks.example/in', [], resolvingTo(...addresses))).toEqual({ ok: true, addresses });
});

test('the operator allows a host by its whole name', async () => {
  const allows = async (url) => (await decide(url, ['Home.lan'], resolvingTo('192.168.1.5'))).ok;
  expect(await allows('http://HOME.lan.:8123/')).toBe(true);
  expect(await allows('http://not.home.lan/')).toBe(false);
  expect(await allows('http://192.168.1.5/')).toBe(false);
});

test('a name with no address is told apart from a refusal', async () => {
  expect(await decide('https://nowhere.example/', [], neverAsked)).toMatchObject({ reason: 'unresolved' });
});
