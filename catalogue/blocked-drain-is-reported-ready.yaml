format: 1
title: A Machine whose drain is blocked is reported Ready
summary: MachinesReady stays True while a budget keeps a Machine from going.
category: bug
tickets: [kubernetes-sigs/cluster-api#9355]
components: [Cluster API]
about: |
  A Machine's Ready condition left out DrainingSucceeded, so nothing above the Machine showed the blocked drain.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new workload app | oc create -f -
      sim new budget app --min-available 1 | oc create -f -
      sim new machineset web --replicas 1 | oc create -f -
      sleep 4m
  - run: oc scale machineset web --replicas 0
  - name: the set reports it
    expect: oc get machineset web -o jsonpath='{.status.conditions[?(@.type=="MachinesReady")].status}'
    equals: "False"
    within: 1m
variants:
  before:
    title: Cluster API 1.6
    versions: { capi: "1.6" }
    breaks: [the set reports it]
  after:
    title: Cluster API 1.7
    versions: { capi: "1.7" }
