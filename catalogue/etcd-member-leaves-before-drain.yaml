format: 1
title: A control-plane Machine loses its etcd member before its drain
summary: The member is gone while the Node is still to be drained, so from Kubernetes 1.31 the drain cannot end.
category: bug
tickets: [kubernetes-sigs/cluster-api#11138, kubernetes-sigs/cluster-api#11137]
components: [Cluster API]
about: |
  From Kubernetes 1.31 a control-plane kubelet talks to the API server on its own Node, which fails without its member. A pre-drain hook holds the Machine here, so that the order can be seen.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      nth() { oc get machine -l cluster.x-k8s.io/control-plane --sort-by=.metadata.creationTimestamp -o name | sed -n "$1p" | cut -d/ -f2; }
      sim new controlplane wren --replicas 3 --version v1.30.4 | oc create -f -
      sim settle
  - say: The control plane shrinks, and the Machine that goes waits for its drain.
    run: |
      oc annotate machine $(nth 3) cluster.x-k8s.io/delete-machine=yes pre-drain.delete.hook.machine.cluster.x-k8s.io/wait=yes
      oc scale kcp wren --replicas 1
      sleep 2m
  - name: its member stays until the drain is over
    expect: |-
      sim etcd --no-headers | wc -l
    equals: '3'
variants:
  before:
    title: Cluster API 1.8.1
    versions: { capi: '1.8.1' }
    breaks: [its member stays until the drain is over]
  after:
    title: Cluster API 1.8.2
    versions: { capi: '1.8.2' }
