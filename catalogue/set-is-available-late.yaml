format: 1
title: A MachineSet reports its Machines available late
summary: Long after minReadySeconds have passed, availableReplicas is still short.
category: bug
tickets: [openshift/machine-api-operator#1474]
components: [Machine API]
about: |
  While its Machines were ready but not yet available, a set looked again at doubling intervals, not after `minReadySeconds`.
cluster: openshift
settle: 1s
steps:
  - run: |
      sim new machineset web --replicas 1 | yq '.spec.minReadySeconds = 90' | oc create -f -
      oc wait machineset web --for jsonpath='{.status.readyReplicas}'=1 --timeout 10m
      sleep 95s
  - name: the Machine is available
    expect: oc get machineset web -o jsonpath='{.status.availableReplicas}'
    equals: "1"
variants:
  before:
    title: OpenShift 4.21
    versions: { openshift: "4.21" }
    breaks: [the Machine is available]
  after:
    title: OpenShift 4.22
    versions: { openshift: "4.22" }
