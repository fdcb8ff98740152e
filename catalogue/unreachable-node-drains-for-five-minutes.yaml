format: 1
title: The drain of an unreachable Node takes over five minutes
summary: A dead Machine is slow to go, because its drain waits for pods that no kubelet will stop.
category: bug
tickets: [kubernetes-sigs/cluster-api#10705, kubernetes-sigs/cluster-api#10706]
components: [Cluster API]
about: |
  The drain gave up on a pod only five minutes after its grace period. That delayed every remediation of a dead Node.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new workload app | oc create -f -
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
  - run: |
      sim instance stop ${MACHINE#*/}
      sleep 90s
      oc scale machinedeployment web --replicas 0
  - name: the machine goes soon
    expect: oc get $MACHINE --ignore-not-found -o name
    equals: ""
    within: 90s
variants:
  before:
    title: Cluster API 1.7.3
    versions: { capi: "1.7.3" }
    breaks: [the machine goes soon]
  after:
    title: Cluster API 1.7.4
    versions: { capi: "1.7.4" }
