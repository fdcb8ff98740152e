format: 1
title: A new instance type replaces no machine of a NodePool
summary: The instance type of a NodePool changes, and its machines stay as they are.
category: bug
tickets: [OCPBUGS-18127, openshift/hypershift#2956]
components: [HyperShift]
about: |
  The machine template had the pool's name, and was written over. The MachineDeployment still named the same template,
  so Cluster API saw nothing to roll out.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sleep 5m
  - say: The pool gets a larger instance type.
    run: |
      oc patch nodepool web --type merge -p '{"spec":{"platform":{"aws":{"instanceType":"m5.2xlarge"}}}}'
      sleep 30s
  - name: a rollout starts
    expect: oc get machineset -n clusters-demo -o name | wc -l
    equals: '2'
settle: 10s
variants:
  before:
    versions: { openshift: '4.14.0-0.nightly-2023-08-25' }
    breaks: [a rollout starts]
  after:
    versions: { openshift: '4.14.0' }
