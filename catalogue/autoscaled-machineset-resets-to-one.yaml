format: 1
title: An autoscaled MachineSet falls back to one replica
summary: A manifest without replicas resets the set to 1, below the autoscaler's minimum.
category: bug
tickets: [kubernetes-sigs/cluster-api#9649]
components: [Cluster API]
about: |
  The schema defaulted `spec.replicas` to 1. The webhook now keeps the present size, within the autoscaler's bounds.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machineset web --replicas 2 | oc create -f -
      sleep 1m
      oc annotate machineset web cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size=2 \
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size=5
  - run: oc patch machineset web --type merge -p '{"spec":{"replicas":null}}'
  - name: the set keeps its size
    expect: oc get machineset web -o jsonpath='{.spec.replicas}'
    equals: "2"
variants:
  before:
    title: Cluster API 1.6
    versions: { capi: "1.6" }
    breaks: [the set keeps its size]
  after:
    title: Cluster API 1.7
    versions: { capi: "1.7" }
