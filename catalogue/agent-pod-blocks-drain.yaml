format: 1
title: A pod that should stay on its Node blocks the drain
summary: The label that asks a drain to skip the pod is ignored, so its budget holds the Machine.
category: bug
tickets: [kubernetes-sigs/cluster-api#11353]
components: [Cluster API]
about: |
  A drain evicted every pod but those of DaemonSets. A label or a MachineDrainRule can now exempt one.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
      oc run agent --image agent --labels cluster.x-k8s.io/drain=skip
      sleep 30s
      oc create pdb agent --selector cluster.x-k8s.io/drain=skip --min-available 1
  - run: oc scale machinedeployment web --replicas 0
  - name: the machine goes
    expect: oc get $MACHINE --ignore-not-found -o name
    equals: ""
    within: 2m
variants:
  before:
    title: Cluster API 1.8
    versions: { capi: "1.8" }
    breaks: [the machine goes]
  after:
    title: Cluster API 1.9
    versions: { capi: "1.9" }
