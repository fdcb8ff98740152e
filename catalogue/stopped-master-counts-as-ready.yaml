format: 1
title: A master that is down counts as ready
summary: Its Node is not Ready, and the ControlPlaneMachineSet still reports three ready replicas.
category: bug
tickets: [OCPBUGS-7989]
components: [Machine API]
about: |
  The set looked only at a Machine's phase, which stays Running when its instance stops.
cluster: openshift
settle: 1s
steps:
  - say: A master stops, and stays down.
    run: |
      sim instance stop demo-master-1
      sleep 35m
  - name: two masters are ready
    expect: oc get controlplanemachineset cluster -o jsonpath='{.status.readyReplicas}'
    equals: "2"
variants:
  before:
    title: The 4.14 nightly of 2023-03-05
    versions: { openshift: 4.14.0-0.nightly-2023-03-05 }
    breaks: [two masters are ready]
  after:
    title: The 4.14 nightly of 2023-03-08
    versions: { openshift: 4.14.0-0.nightly-2023-03-08 }
