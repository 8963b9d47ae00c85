import { CONNECTING } from '../pages/connecting.js';
import { zonesWith } from '../pages/time-zones.js';
import { carry, type Unsent } from '../pages/unsent.js';
import { View } from '../pages/view.js';
import signInPage from './sign-in.eta';
import signUpPage from './sign-up.eta';

export interface Entrance {
  /** Where to go afterwards. */
  next: string;
  email?: string;
  /** Who may sign up, if that is known. */
  door?: string;
  problem?: string;
  status?: number;
}

export const withNext = (path: string, next: string): string =>
  next === '/' ? path : `${path}?next=${encodeURIComponent(next)}`;

export function signInView({ unsent, ...entrance }: Entrance & { unsent?: Unsent }): View {
  const { next, status } = entrance;
  return new View(signInPage, {
    title: 'Sign in',
    layout: 'focus',
    status,
    data: {
      email: '',
      ...entrance,
      connecting: CONNECTING.test(next),
      author: unsent?.author,
      carried: unsent && carry(unsent),
      signUpUrl: withNext('/sign-up', next),
    },
  });
}

export function signUpView(entrance: Entrance & { invite: string; zone: string }): View {
  const { next, status, zone } = entrance;
  return new View(signUpPage, {
    title: 'Make your account',
    layout: 'focus',
    status,
    scripts: ['sign-up.js'],
    data: {
      ...entrance,
      connecting: CONNECTING.test(next),
      signInUrl: withNext('/sign-in', next),
      zones: zonesWith(zone),
    },
  });
}
