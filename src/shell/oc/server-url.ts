/** The address that messages give for a server. Nothing is ever sent to it. */
export function serverUrl(server: string): string {
  return `https://api.${server}.example:6443`;
}
