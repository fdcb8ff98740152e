/** `crypto.randomUUID` is missing on a host without TLS. */
export function randomId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join('');
}
