format: 1
title: A new AWS tag replaces every machine of a NodePool
summary: Adding a resource tag to a NodePool starts a rollout.
category: bug
tickets: [CNTRLPLANE-995, openshift/hypershift#6285]
components: [HyperShift]
about: |
  Tags were part of the spec whose hash names the machine template.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sleep 5m
  - say: The pool gets a tag.
    run: |
      oc patch nodepool web --type merge -p '{"spec":{"platform":{"aws":{"resourceTags":[{"key":"team","value":"web"}]}}}}'
      sleep 30s
  - name: no rollout starts
    expect: oc get machineset -n clusters-demo -o name | wc -l
    equals: '1'
settle: 10s
variants:
  before:
    versions: { openshift: '4.19' }
    breaks: [no rollout starts]
  after:
    versions: { openshift: '4.20' }
