/** What a form offers as time zones. The runtime's own list leaves UTC out. */
export const ZONES = ['UTC', ...Intl.supportedValuesOf('timeZone')];
