format: 1
title: An arm64 MachineSet is not scaled from zero
summary: A pod that needs arm64 stays Pending, though an autoscaled set of that architecture exists.
category: bug
tickets: [openshift/machine-api-provider-aws#76]
components: [Machine API]
about: |
  The capacity annotations did not tell the autoscaler a set's architecture, so it took an empty set's Nodes for amd64.
cluster: openshift
settle: 1s
steps:
  - setup: true
    run: |
      sim new machineset web --replicas 0 --instance-type m6g.xlarge | oc create -f -
      sim new autoscaler web --min 0 --max 1 | oc create -f -
  - run: |
      sim new workload app --replicas 1 | yq '.spec.template.spec.nodeSelector = {"kubernetes.io/arch": "arm64"}' | oc create -f -
      sleep 1m
  - name: the set grows
    expect: oc get machineset web -o jsonpath='{.spec.replicas}'
    equals: "1"
variants:
  before:
    title: A 4.14 nightly of 2023-06-01
    versions: { openshift: "4.14.0-0.nightly-2023-06-01-120000" }
    breaks: [the set grows]
  after:
    title: OpenShift 4.14
    versions: { openshift: "4.14" }
