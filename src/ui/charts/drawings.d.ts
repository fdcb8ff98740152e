declare module 'virtual:chart-drawings' {
  // A module declaration cannot import by a relative path in any other way.
  // eslint-disable-next-line @typescript-eslint/consistent-type-imports
  const drawings: import('./drawing').Drawing[];
  export default drawings;
}
