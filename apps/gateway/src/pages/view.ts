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
    },
  ) {}
}

/** A 303, which is what should follow a form that worked. */
export class Redirect {
  constructor(readonly to: string) {}
}

/** Thrown to send a visitor who is not signed in to do so. */
export class SignInNeeded extends Error {}
