import type { Link, Screen } from '../frame/screen.js';

const TABS: Link[] = [
  ['Profile', '/settings'],
  ['Keys', '/settings/keys'],
  ['Account', '/settings/account'],
];

export const tab = (current: string): Screen => ({
  title: 'Settings',
  section: '/settings',
  tabs: { links: TABS, current },
});
