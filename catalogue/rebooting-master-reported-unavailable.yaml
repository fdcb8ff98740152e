format: 1
title: A master that reboots makes its operator unavailable
summary: The ClusterOperator control-plane-machine-set reports UnavailableReplicas during every update.
category: bug
tickets: [OCPBUGS-20061]
components: [Machine API]
about: |
  An update reboots each master in turn. The set counted one as unavailable as soon as its Node was not Ready. It now allows 20 minutes.
cluster: openshift
settle: 1s
steps:
  - say: A master is down for five minutes.
    run: |
      sim instance stop demo-master-1 --for 5m
      sleep 2m
  - name: the set stays available
    expect: oc get controlplanemachineset cluster -o jsonpath='{.status.conditions[?(@.type=="Available")].status}'
    equals: "True"
variants:
  before:
    title: The 4.17 nightly of 2024-06-04
    versions: { openshift: 4.17.0-0.nightly-2024-06-04 }
    breaks: [the set stays available]
  after:
    title: The 4.17 nightly of 2024-06-07
    versions: { openshift: 4.17.0-0.nightly-2024-06-07 }
