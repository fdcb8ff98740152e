format: 1
title: A NodePool accepts a taint that no Node can have
summary: A taint value with a space is stored, and machines are made for it.
category: bug
tickets: [OCPBUGS-10423, openshift/hypershift#3141]
components: [HyperShift]
about: |
  The pattern for a taint's value was not anchored, so it refused nothing.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - say: A pool with such a taint is created.
    run: |
      sim new nodepool web | yq '.spec.taints = [{"key": "team", "value": "a b", "effect": "NoSchedule"}]' | oc create -f - || true
      sleep 5s
  - name: no machine is made
    expect: oc get machine -n clusters-demo -o name | wc -l
    equals: '0'
variants:
  before:
    versions: { openshift: '4.14.0' }
    breaks: [no machine is made]
  after:
    versions: { openshift: '4.14' }
