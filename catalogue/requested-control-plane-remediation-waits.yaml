format: 1
title: A control-plane Machine that is to be remediated by request waits its turn
summary: The remediate-machine annotation does not put a Machine ahead of other unhealthy ones.
category: bug
tickets: [kubernetes-sigs/cluster-api#11495]
components: [Cluster API]
about: |
  Both are marked before the controller looks.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      nth() { oc get machine -l cluster.x-k8s.io/control-plane --sort-by=.metadata.creationTimestamp -o name | sed -n "$1p" | cut -d/ -f2; }
      sim new controlplane wren --replicas 5 --version v1.30.4 | oc create -f -
      sim new healthcheck wren --timeout 1m | oc create -f -
      sim settle
  - say: One Machine stops, and a user asks for another to be replaced.
    run: |
      sim hold capi-kubeadm-controlplane
      sim instance stop $(nth 2)
      ASKED=$(nth 3); oc annotate machine $ASKED cluster.x-k8s.io/remediate-machine=yes
      sleep 3m; sim resume capi-kubeadm-controlplane; sleep 10
  - name: the requested Machine goes first
    expect: |-
      oc get machine $ASKED -o jsonpath='{.status.phase}'
    equals: 'Deleting'
variants:
  before:
    title: Cluster API 1.9
    versions: { capi: '1.9' }
    breaks: [the requested Machine goes first]
  after:
    title: Cluster API 1.10
    versions: { capi: '1.10' }
