format: 1
title: A Machine is Available before minReadySeconds have passed
summary: The v1beta2 counters call a Machine available as soon as it is ready.
category: bug
tickets: [kubernetes-sigs/cluster-api#12153]
components: [Cluster API]
about: |
  Machines had no `minReadySeconds` of their own, so their Available condition could not wait for it.
cluster: cluster-api
steps:
  - run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 1s
      oc patch machinedeployments.v1beta1.cluster.x-k8s.io web --type merge -p '{"spec":{"minReadySeconds":300}}'
      sleep 4m
  - name: it is not available yet
    expect: oc get machinedeployments.v1beta1.cluster.x-k8s.io web -o jsonpath='{.status.v1beta2.availableReplicas}'
    equals: "0"
variants:
  before:
    title: Cluster API 1.10
    versions: { capi: "1.10" }
    breaks: [it is not available yet]
  after:
    title: Cluster API 1.11
    versions: { capi: "1.11" }
