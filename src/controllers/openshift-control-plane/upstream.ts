import type { Source } from '../../engine/rule';

export const SET_OPERATOR = 'openshift/cluster-control-plane-machine-set-operator';
export const ETCD_OPERATOR = 'openshift/cluster-etcd-operator';

/** A place under pkg/controllers in the ControlPlaneMachineSet's operator. */
export function setSource(file: string, symbol: string): Source {
  return { repo: SET_OPERATOR, version: '85f92f79', file: `pkg/controllers/${file}`, symbol };
}

/** A place in one of the etcd operator's controllers, each of which has a folder and a file of its name. */
export function etcdSource(controller: string, symbol: string): Source {
  return { repo: ETCD_OPERATOR, version: 'b4786ae33', file: `pkg/operator/${controller}/${controller}.go`, symbol };
}
