format: 1
title: A NodePool's upgrade from 4.22 to 5.0 is refused
summary: ValidReleaseImage is False with "y-stream downgrade … is not supported".
category: bug
tickets: [OCPBUGS-83389, openshift/hypershift#8225]
components: [HyperShift]
about: |
  Only the minor numbers were compared, and 22 is more than 0.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - setup: true
    run: |
      sim new nodepool web | yq '.spec.release.image = "quay.io/openshift-release-dev/ocp-release:4.22.0-multi"' | oc create -f -
      sleep 1m
  - say: The pool follows its control plane to 5.0.
    run: |
      oc patch nodepool web --type merge -p '{"spec":{"release":{"image":"quay.io/openshift-release-dev/ocp-release:5.0.0-multi"}}}'
      sleep 10s
  - name: a rollout starts
    expect: oc get machineset -n clusters-demo -o name | wc -l
    equals: '2'
variants:
  before:
    versions: { openshift: '5.0.0-0.nightly-2026-04-12' }
    breaks: [a rollout starts]
  after:
    versions: { openshift: '5.0' }
