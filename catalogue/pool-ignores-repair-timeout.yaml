format: 1
title: A NodePool's health check ignores the timeout annotation
summary: A NotReady node is replaced after 8 minutes, whatever machine-health-check-timeout says.
category: bug
tickets: [OCPBUGS-33977, openshift/hypershift#4075]
components: [HyperShift]
about: |
  The timeout and maxUnhealthy were fixed.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - setup: true
    run: |
      sim new nodepool web | yq '.spec.management.autoRepair = true' | oc create -f -
      sleep 1m
      OLD=$(oc get machine -n clusters-demo -o name)
  - say: The timeout is set to one minute, and the node fails.
    run: |
      oc annotate nodepool web hypershift.openshift.io/machine-health-check-timeout=1m
      sim node $(oc --context hosted get node -o jsonpath='{.items[0].metadata.name}') not-ready --context hosted
  - name: the machine is replaced
    expect: oc get $OLD -n clusters-demo --ignore-not-found -o name
    equals: ''
    within: 4m
variants:
  before:
    versions: { openshift: '4.16' }
    breaks: [the machine is replaced]
  after:
    versions: { openshift: '4.17' }
