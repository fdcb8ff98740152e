declare module 'virtual:gallery' {
  const entries: unknown;
  export default entries;
}
