format: 1
title: A NodePool replaces its machines and reports no update
summary: After a change of instance type, no Updating condition of the pool is True.
category: bug
tickets: [HOSTEDCP-1133, openshift/hypershift#2973]
components: [HyperShift]
about: |
  A pool had conditions for a new version and a new config, and none for a new machine template.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - setup: true
    run: |
      sim new nodepool web | oc create -f -
      sleep 1m
  - say: The pool gets a larger instance type.
    run: |
      oc patch nodepool web --type merge -p '{"spec":{"platform":{"aws":{"instanceType":"m5.2xlarge"}}}}'
      sleep 10s
  - name: the pool says that it is updating
    expect: oc get nodepool web -o jsonpath='{.status.conditions[?(@.type=="UpdatingPlatformMachineTemplate")].status}'
    equals: 'True'
variants:
  before:
    versions: { openshift: '4.14.0-0.nightly-2023-09-04' }
    breaks: [the pool says that it is updating]
  after:
    versions: { openshift: '4.14.0' }
