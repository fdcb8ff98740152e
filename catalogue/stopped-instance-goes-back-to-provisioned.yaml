format: 1
title: A Running Machine goes back to Provisioned
summary: When its instance stops, a Machine reads as if it were still waiting for its first Node.
category: bug
tickets: [kubernetes-sigs/cluster-api#11252]
components: [Cluster API]
about: |
  `status.infrastructureReady` followed the provider. It now records that provisioning has finished, and stays true.
cluster: cluster-api
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
  - run: |
      sim instance stop ${MACHINE#*/}
      sleep 2m
  - name: the machine stays Running
    expect: oc get $MACHINE -o jsonpath='{.status.phase}'
    equals: "Running"
variants:
  before:
    title: Cluster API 1.8
    versions: { capi: "1.8" }
    breaks: [the machine stays Running]
  after:
    title: Cluster API 1.9
    versions: { capi: "1.9" }
