format: 1
title: Of two unhealthy control-plane Machines, the one that still works goes first
summary: The oldest is remediated, though another's etcd member is down.
category: bug
tickets: [kubernetes-sigs/cluster-api#11716]
components: [Cluster API]
about: |
  Both are marked before the controller looks. Taking the dead one first keeps more working members.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      nth() { oc get machine -l cluster.x-k8s.io/control-plane --sort-by=.metadata.creationTimestamp -o name | sed -n "$1p" | cut -d/ -f2; }
      sim new controlplane wren --replicas 5 --version v1.30.4 | oc create -f -
      sim new healthcheck wren --timeout 1m | yq '.spec.unhealthyConditions += [{"type": "DiskPressure", "status": "True", "timeout": "1m"}]' | oc create -f -
      sim settle
  - say: An old Machine runs short of disk, and a newer one stops.
    run: |
      sim hold capi-kubeadm-controlplane
      sim node $(nth 1) disk-pressure
      DEAD=$(nth 3); sim instance stop $DEAD
      sleep 3m; sim resume capi-kubeadm-controlplane; sleep 10
  - name: the dead Machine goes first
    expect: |-
      oc get machine $DEAD -o jsonpath='{.status.phase}'
    equals: 'Deleting'
variants:
  before:
    title: Cluster API 1.9.4
    versions: { capi: '1.9.4' }
    breaks: [the dead Machine goes first]
  after:
    title: Cluster API 1.9.5
    versions: { capi: '1.9.5' }
