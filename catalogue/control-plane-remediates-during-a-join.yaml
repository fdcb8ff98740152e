format: 1
title: A control plane remediates one Machine while another is still joining
summary: A member is taken out of etcd while another is on its way in.
category: bug
tickets: [kubernetes-sigs/cluster-api#9398, kubernetes-sigs/cluster-api#9734]
components: [Cluster API]
about: |
  With two changes to etcd under way, a failure of the new Machine leaves the control plane unable to go on.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      nth() { oc get machine -l cluster.x-k8s.io/control-plane --sort-by=.metadata.creationTimestamp -o name | sed -n "$1p" | cut -d/ -f2; }
      sim new controlplane wren --replicas 3 --version v1.30.4 | oc create -f -
      sim new healthcheck wren --timeout 1m | oc create -f -
      sim settle
  - say: A rollout's new Machine is slow to join, and an old one fails.
    run: |
      sim fail join --for 9m
      clusterctl alpha rollout restart kubeadmcontrolplane/wren
      sleep 30; SICK=$(nth 2); sim instance stop $SICK; sleep 2m
  - name: the unhealthy Machine waits for the new one
    expect: |-
      oc get machine $SICK -o jsonpath='{.metadata.name}{.metadata.deletionTimestamp}' | grep -c "^$SICK$"
    equals: '1'
    throughout: 4m
variants:
  before:
    title: Cluster API 1.6
    versions: { capi: '1.6' }
    breaks: [the unhealthy Machine waits for the new one]
  after:
    title: Cluster API 1.7
    versions: { capi: '1.7' }
