format: 1
title: A new boot image replaces every master
summary: Changing only the AMI of the ControlPlaneMachineSet starts a rollout.
category: bug
tickets: [MCO-1866]
components: [Machine API]
about: |
  A master updates itself to the release's image when it first boots, so the one that it booted from no longer matters. The set compared it all the same.
cluster: openshift
settle: 1s
steps:
  - say: The template's AMI changes.
    run: |
      oc patch controlplanemachineset cluster --type json -p '[{"op":"replace","path":"/spec/template/machines_v1beta1_machine_openshift_io/spec/providerSpec/value/ami/id","value":"ami-0fedcba9876543210"}]'
      sleep 1m
  - name: no master is added
    expect: oc get machine.m -l machine.openshift.io/cluster-api-machine-role=master -o name | wc -l
    equals: "3"
variants:
  before:
    title: OpenShift 4.20
    versions: { openshift: "4.20" }
    breaks: [no master is added]
  after:
    title: OpenShift 4.21
    versions: { openshift: "4.21" }
