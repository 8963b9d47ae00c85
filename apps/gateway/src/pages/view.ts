import type { Flash } from './flashes.js';

/** What a page's handler returns. */
export class View {
  constructor(
    /** An imported `.eta` file. It reads `data`, and `csrf` and `visitor`, from `it`. */
    readonly template: string,
    readonly options: {
      title: string;
      data?: object;
      status?: number;
      /** `focus` is one card with nothing around it. The default has the site's header. */
      layout?: 'site' | 'focus';
      /** Names from `assets.ts`. A page must work without them. */
      scripts?: string[];
      /** Browsers apply `form-action` to every redirect after a POST, and an app's callback may redirect anywhere. */
      formsLeaveSite?: boolean;
      /** The address of the navigation's link that this page lies under. */
      section?: string;
      /** Has the browser load the page again shortly, while something on it is still going on. */
      live?: boolean;
    },
  ) {}
}

/** A 303, which is what should follow a form that worked. */
export class Redirect {
  constructor(
    readonly to: string,
    readonly flash?: Flash,
  ) {}
}

/** Thrown to send a visitor who is not signed in to do so. */
export class SignInNeeded extends Error {}
