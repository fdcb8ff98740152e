format: 1
title: An early 4.16 operator holds the pools of 4.13
summary: ValidReleaseImage is False with "the minimum version supported", and no machine comes.
category: bug
tickets: [HOSTEDCP-1420, openshift/hypershift#3525]
components: [HyperShift]
about: |
  The oldest supported release was two before the newest, and so moved with it.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - say: A pool of 4.13 is created.
    run: |
      sim new nodepool web | yq '.spec.release.image = "quay.io/openshift-release-dev/ocp-release:4.13.0-multi"' | oc create -f -
  - name: a machine comes
    expect: oc get machine -n clusters-demo -o name | wc -l
    equals: '1'
    within: 30s
variants:
  before:
    versions: { openshift: '4.16.0-0.nightly-2024-01-15' }
    breaks: [a machine comes]
  after:
    versions: { openshift: '4.16' }
