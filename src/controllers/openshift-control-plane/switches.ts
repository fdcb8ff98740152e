import type { Switch } from '../../versions/switch';
import { ETCD_OPERATOR, SET_OPERATOR } from './upstream';

/** It was merged for 4.17, and backported to every branch down to 4.14. */
export const TOLERATES_UNREADY_MASTER: Switch<boolean> = {
  name: 'toleratesUnreadyMaster',
  component: 'machine-api',
  positions: [
    {
      value: false,
      means: 'A ControlPlaneMachineSet counts a master as unavailable as soon as its Node is not Ready.',
    },
    { value: true, means: 'A running master counts as ready for the first 20 minutes in which its Node is not Ready.' },
  ],
  changes: [{ to: true, repo: SET_OPERATOR, commit: 'ab6616f8', openshift: '4.14' }],
};

/** The wait came back in 4.22, and was backported down to 4.19. */
export const ETCD_REMOVES_DURING_REVISION: Switch<boolean> = {
  name: 'etcdRemovesDuringRevision',
  component: 'machine-api',
  positions: [
    { value: false, means: 'The etcd operator removes no member while a revision of its static pods rolls out.' },
    { value: true, means: 'The etcd operator removes a member without waiting for a revision to roll out.' },
  ],
  changes: [
    { to: true, repo: ETCD_OPERATOR, commit: '8ffe9611d', openshift: '4.18' },
    { to: false, repo: ETCD_OPERATOR, commit: '016873387', openshift: '4.19' },
  ],
};

/** It was merged for 4.22, and backported down to 4.18. */
export const ETCD_REMOVES_REPLACED_FIRST: Switch<boolean> = {
  name: 'etcdRemovesReplacedFirst',
  component: 'machine-api',
  positions: [
    { value: false, means: 'Of several deleting masters, any may lose its etcd member first.' },
    { value: true, means: 'Of several deleting masters, one whose index has another voter loses its member first.' },
  ],
  changes: [{ to: true, repo: ETCD_OPERATOR, commit: '50ee4decd', openshift: '4.18' }],
};
