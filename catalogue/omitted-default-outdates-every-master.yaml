format: 1
title: A template that omits a default makes every master out of date
summary: No master is ever counted as updated, and a RollingUpdate would replace them without end.
category: bug
tickets: [OCPBUGS-2960]
components: [Machine API]
about: |
  The Machine API's webhook fills in defaults on each Machine. The set compared its masters with the template as written, so none could ever match.
cluster: openshift
settle: 1s
steps:
  - say: Under OnDelete, the template loses its `credentialsSecret`, which had the default value.
    run: |
      oc patch controlplanemachineset cluster --type merge -p '{"spec":{"strategy":{"type":"OnDelete"}}}'
      oc patch controlplanemachineset cluster --type json -p '[{"op":"remove","path":"/spec/template/machines_v1beta1_machine_openshift_io/spec/providerSpec/value/credentialsSecret"}]'
      sleep 1m
  - name: three masters are up to date
    expect: oc get controlplanemachineset cluster -o jsonpath='{.status.updatedReplicas}'
    equals: "3"
variants:
  before:
    title: The 4.14 nightly of 2023-04-03
    versions: { openshift: 4.14.0-0.nightly-2023-04-03 }
    breaks: [three masters are up to date]
  after:
    title: The 4.14 nightly of 2023-04-06
    versions: { openshift: 4.14.0-0.nightly-2023-04-06 }
