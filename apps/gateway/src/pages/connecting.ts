/** The addresses of the pages on which a person connects an app. */
export const CONNECTING = /^\/(consent|connect)\//;
