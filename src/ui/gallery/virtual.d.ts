declare module 'virtual:gallery' {
  // A module declaration cannot import by a relative path in any other way.
  // eslint-disable-next-line @typescript-eslint/consistent-type-imports
  const entries: import('./entry').GalleryEntry[];
  export default entries;
}
