import type { Platform } from '../platforms';
import type { Profile } from '../versions/profile';

/** What kind of cluster this is. It says nothing of the scenario. */
export interface Installation {
  platform: Platform;
  profile: Profile;
  /** For the controllers that serve a hosted cluster. */
  hostedProfile: Profile;
  techPreview: boolean;
  /** Its own Nodes are kubeadm's, and not OpenShift's. */
  kubeadm?: boolean;
  /** Whether webhooks and admission policies run. */
  admission: boolean;
  /** Whether the Machine API and Cluster API mirror each other. */
  migration: boolean;
}
