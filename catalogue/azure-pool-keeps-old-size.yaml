format: 1
title: A new VM size replaces no machine of an Azure NodePool
summary: The VM size of an Azure NodePool changes, and its machines stay as they are.
category: bug
tickets: [OCPBUGS-38921, openshift/hypershift#4606]
components: [HyperShift]
about: |
  The template's name holds a hash of its spec, but on Azure the spec was still empty when it was hashed. Every change
  was written over one template.
cluster: hypershift
platform: azure
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sleep 5m
  - say: The pool gets a larger VM size.
    run: |
      oc patch nodepool web --type merge -p '{"spec":{"platform":{"azure":{"vmSize":"Standard_D8s_v3"}}}}'
      sleep 30s
  - name: a rollout starts
    expect: oc get machineset -n clusters-demo -o name | wc -l
    equals: '2'
settle: 10s
variants:
  before:
    versions: { openshift: '4.16' }
    breaks: [a rollout starts]
  after:
    versions: { openshift: '4.17' }
