// The build inlines these files as text, so a built service needs nothing beside its bundle.
declare module '*.sql' {
  const text: string;
  export default text;
}
declare module '*.eta' {
  const text: string;
  export default text;
}
declare module '*.css' {
  const text: string;
  export default text;
}
declare module '*.svg' {
  const text: string;
  export default text;
}
declare module '*.browser.js' {
  const text: string;
  export default text;
}
