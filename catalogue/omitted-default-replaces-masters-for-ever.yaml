format: 1
title: A template that omits a default replaces masters for ever
summary: Each new master is out of date as soon as it is made.
category: bug
tickets: [OCPBUGS-2960]
components: [Machine API]
about: |
  The Machine API's webhook fills in defaults on each Machine. The set compared its masters with the template as written, so none could ever match.
cluster: openshift
settle: 1s
steps:
  - say: The template loses its `credentialsSecret`, which had the default value.
    run: |
      oc patch controlplanemachineset cluster --type json -p '[{"op":"remove","path":"/spec/template/machines_v1beta1_machine_openshift_io/spec/providerSpec/value/credentialsSecret"}]'
      sleep 1m
  - name: no master is added
    expect: oc get machine.m -l machine.openshift.io/cluster-api-machine-role=master -o name | wc -l
    equals: "3"
variants:
  before:
    title: The 4.14 nightly of 2023-04-03
    versions: { openshift: 4.14.0-0.nightly-2023-04-03 }
    breaks: [no master is added]
  after:
    title: The 4.14 nightly of 2023-04-06
    versions: { openshift: 4.14.0-0.nightly-2023-04-06 }
