format: 1
title: A spot NodePool keeps a machine whose node is lost
summary: Without autoRepair, nothing replaces the machine.
category: bug
tickets: [CNTRLPLANE-1388, openshift/hypershift#7567]
components: [HyperShift]
about: |
  Only autoRepair gave a pool a health check. A spot pool now has one of its own.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - setup: true
    run: |
      sim new nodepool web | yq '.metadata.annotations["hypershift.openshift.io/enable-spot"] = "true"' | oc create -f -
      sleep 1m
      OLD=$(oc get machine -n clusters-demo -o name)
  - say: The node stops answering.
    run: |
      sim node $(oc --context hosted get node -o jsonpath='{.items[0].metadata.name}') not-ready --context hosted
  - name: the machine is replaced
    expect: oc get $OLD -n clusters-demo --ignore-not-found -o name
    equals: ''
    within: 11m
variants:
  before:
    versions: { openshift: '4.21' }
    breaks: [the machine is replaced]
  after:
    versions: { openshift: '4.22' }
