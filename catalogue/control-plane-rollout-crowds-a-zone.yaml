format: 1
title: A control plane's rollout puts its new Machine in a zone that is full already
summary: Only up-to-date Machines are counted, so the first new one may go anywhere.
category: bug
tickets: [kubernetes-sigs/cluster-api#11598]
components: [Cluster API]
about: |
  Five Machines stand two, two and one. With three of six in one zone, the loss of that zone would cost etcd its quorum. Chance picks the zone.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      sim new controlplane wren --replicas 5 --version v1.30.4 | oc create -f -
      sim settle
  - say: A rollout adds its first Machine.
    run: |
      clusterctl alpha rollout restart kubeadmcontrolplane/wren; sleep 10
  - name: each zone has two Machines
    expect: |-
      oc get machine -l cluster.x-k8s.io/control-plane -o json | jq -r '[.items | group_by(.spec.failureDomain)[] | length] | join(" ")'
    equals: '2 2 2'
variants:
  before:
    title: Cluster API 1.9.1
    versions: { capi: '1.9.1' }
    breaks: [each zone has two Machines]
  after:
    title: Cluster API 1.9.2
    versions: { capi: '1.9.2' }
