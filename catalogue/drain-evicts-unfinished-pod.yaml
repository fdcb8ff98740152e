format: 1
title: A drain evicts a pod that it was asked to wait for
summary: The label value wait-completed is ignored, and the pod's work is lost.
category: bug
tickets: [kubernetes-sigs/cluster-api#11545]
components: [Cluster API]
about: |
  A drain could evict a pod or skip it. It can now wait for the pod to finish.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      oc run batch --image batch --labels cluster.x-k8s.io/drain=wait-completed
      sleep 30s
  - run: |
      oc scale machinedeployment web --replicas 0
      sleep 1m
  - name: the pod still runs
    expect: oc get pod batch --ignore-not-found -o jsonpath='{.status.phase}'
    equals: "Running"
variants:
  before:
    title: Cluster API 1.9.4
    versions: { capi: "1.9.4" }
    breaks: [the pod still runs]
  after:
    title: Cluster API 1.9.5
    versions: { capi: "1.9.5" }
