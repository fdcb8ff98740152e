format: 1
title: A Machine is remediated while its Cluster's infrastructure is not ready
summary: Its Node is gone, and the health check does not wait for the Cluster as it does for other faults.
category: bug
tickets: [kubernetes-sigs/cluster-api#12827]
components: [Cluster API]
about: |
  The test for a missing Node came before the tests of the Cluster.
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 1m
      MACHINE=$(oc get machine -o name)
      sim new healthcheck web | oc create -f -
  - say: The Cluster's infrastructure is not ready, and the Node is deleted.
    run: |
      sim hold capi-cluster
      oc patch cluster demo --subresource status --type merge -p '{"status":{"conditions":[{"type":"InfrastructureReady","status":"False","reason":"NotReady","message":"","lastTransitionTime":"2026-01-01T00:01:00Z"}]}}'
      sim hold kubelet
      oc delete node $(oc get $MACHINE -o jsonpath='{.status.nodeRef.name}')
      sleep 20s
  - name: the Machine is left alone
    expect: oc get $MACHINE -o jsonpath='{.metadata.deletionTimestamp}'
    equals: ''
variants:
  before:
    versions: { capi: '1.11' }
    breaks: [the Machine is left alone]
  after:
    versions: { capi: '1.12' }
