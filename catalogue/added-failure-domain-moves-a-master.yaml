format: 1
title: Listing a spare failure domain replaces a master
summary: The masters are in three of the listed domains, and one is moved all the same.
category: bug
tickets: [OCPBUGS-7921]
components: [Machine API]
about: |
  The set dealt the failure domains round the indexes in order of name. With more domains than masters, one that was in use could miss its turn.
cluster: openshift
settle: 1s
steps:
  - say: A fourth failure domain is listed, which sorts before two of those in use.
    run: |
      oc patch controlplanemachineset cluster --type json -p '[{"op":"add","path":"/spec/template/machines_v1beta1_machine_openshift_io/failureDomains/aws/-","value":{"placement":{"availabilityZone":"us-east-2a"},"subnet":{"type":"ID","id":"subnet-0123456789abcdef0"}}}]'
      sleep 1m
  - name: no master is added
    expect: oc get machine.m -l machine.openshift.io/cluster-api-machine-role=master -o name | wc -l
    equals: "3"
variants:
  before:
    title: The 4.14 nightly of 2023-04-17
    versions: { openshift: 4.14.0-0.nightly-2023-04-17 }
    breaks: [no master is added]
  after:
    title: The 4.14 nightly of 2023-04-19
    versions: { openshift: 4.14.0-0.nightly-2023-04-19 }
