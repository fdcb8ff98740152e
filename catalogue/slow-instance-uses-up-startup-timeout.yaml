format: 1
title: A slow instance is remediated before its Node can join
summary: The wait for the instance counts against nodeStartupTimeout, so the Machine is replaced again and again.
category: bug
tickets: [kubernetes-sigs/cluster-api#10718]
components: [Cluster API]
about: |
  The timeout ran from the Machine's creation. It now begins again when the infrastructure is ready.
cluster: cluster-api
timing: { launch: 2m }
settle: 1s
steps:
  - say: The instance takes two minutes, and its Node three more. The timeout is four.
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 1s
      MACHINE=$(oc get machine -o name | head -1)
      sim new healthcheck web --startup-timeout 4m | oc create -f -
  - name: the machine gets its Node
    expect: oc get $MACHINE -o jsonpath='{.status.phase}'
    equals: "Running"
    within: 6m
variants:
  before:
    title: Cluster API 1.7.3
    versions: { capi: "1.7.3" }
    breaks: [the machine gets its Node]
  after:
    title: Cluster API 1.7.4
    versions: { capi: "1.7.4" }
