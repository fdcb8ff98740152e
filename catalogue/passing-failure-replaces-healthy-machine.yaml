format: 1
title: A provider's failure message has a healthy Machine replaced
summary: The Node is Ready, but the Machine is Failed for good, and its health check remediates it.
category: bug
tickets: [kubernetes-sigs/cluster-api#12148]
components: [Cluster API]
about: |
  A failure reason or message was final. It is now only reported.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
      sim new healthcheck web | oc create -f -
  - run: |
      oc patch $(oc get awsmachine -o name) --subresource status --type merge -p '{"status":{"failureMessage":"request timed out"}}'
      sleep 30s
  - name: the machine stays Running
    expect: oc get $MACHINE --ignore-not-found -o jsonpath='{.status.phase}'
    equals: "Running"
variants:
  before:
    title: Cluster API 1.10
    versions: { capi: "1.10" }
    breaks: [the machine stays Running]
  after:
    title: Cluster API 1.11
    versions: { capi: "1.11" }
