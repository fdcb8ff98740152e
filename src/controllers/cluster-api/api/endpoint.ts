import type { Endpoint } from './types';

/** Where the API server of a cluster is said to be, if no simulated provider says. */
export function standInEndpoint(cluster: string): Endpoint {
  return { host: `api.${cluster}.example.com`, port: 6443 };
}
