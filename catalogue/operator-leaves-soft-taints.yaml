format: 1
title: Unneeded OpenShift nodes get a DeletionCandidate taint
summary: Pods avoid those nodes, and the taint can outlast the scale-down.
category: bug
tickets: [OCPBUGS-42132, openshift/cluster-autoscaler-operator#334]
components: [Autoscaler, Machine API]
about: |
  The operator now passes `--max-bulk-soft-taint-count=0`.
cluster: openshift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - say: A set has a node that is not needed.
    run: |
      sim new machineset web --replicas 1 --instance-type m6i.4xlarge | oc create -f -
      sleep 5s
      sim new autoscaler web --min 0 --max 2 | oc apply -f -
      sleep 1m
  - name: no node is tainted
    expect: oc get node -o jsonpath='{.items[*].spec.taints[?(@.effect=="PreferNoSchedule")].key}'
    equals: ''
variants:
  before:
    versions: { openshift: '4.15' }
    breaks: [no node is tainted]
  after:
    versions: { openshift: '4.16' }
