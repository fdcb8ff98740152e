format: 1
title: A master that reboots during a rollout is deleted out of turn
summary: It is deleted with no successor, while another index is still being replaced.
category: bug
tickets: [OCPBUGS-29249]
components: [Machine API]
about: |
  The set deletes a successor that is out of date and not ready, since it is of no use. It did the same to the only master of an index.
cluster: openshift
settle: 1s
steps:
  - say: The masters are resized. While index 0 is replaced, the last master reboots.
    run: |
      oc patch controlplanemachineset cluster --type json -p '[{"op":"replace","path":"/spec/template/machines_v1beta1_machine_openshift_io/spec/providerSpec/value/instanceType","value":"m6i.2xlarge"}]'
      sim instance stop demo-master-2 --for 2m
      sleep 90s
  - name: the rebooting master is kept
    expect: oc get machine.m demo-master-2 -o jsonpath='{.status.phase}'
    equals: "Running"
variants:
  before:
    title: The 4.16 nightly of 2024-02-08
    versions: { openshift: 4.16.0-0.nightly-2024-02-08 }
    breaks: [the rebooting master is kept]
  after:
    title: The 4.16 nightly of 2024-02-11
    versions: { openshift: 4.16.0-0.nightly-2024-02-11 }
