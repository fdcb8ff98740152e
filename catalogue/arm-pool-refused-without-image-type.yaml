format: 1
title: An arm64 NodePool on AWS cannot be created
summary: 'It is refused with "no such key: imageType".'
category: bug
tickets: [OCPBUGS-64792, openshift/hypershift#7205]
components: [HyperShift]
about: |
  The rule that Windows needs amd64 read an optional field without testing for it.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - say: An arm64 pool is created.
    run: |
      sim new nodepool web --instance-type m6g.xlarge | yq '.spec.arch = "arm64"' | oc create -f - || true
  - name: a machine comes
    expect: oc get machine -n clusters-demo -o name | wc -l
    equals: '1'
    within: 30s
variants:
  before:
    versions: { openshift: '4.21.0-0.nightly-2025-11-10' }
    breaks: [a machine comes]
  after:
    versions: { openshift: '4.21' }
