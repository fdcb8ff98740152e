format: 1
title: A Machine without a MachineSet cannot migrate back
summary: Under Cluster API authority, Synchronized is False with "unsupported owner kind".
category: bug
tickets: [OCPBUGS-54703]
components: [Migration]
about: |
  Cluster API makes the Cluster the owner of a Machine that has none, and the sync could convert only a set.
cluster: openshift-tech-preview
settle: 1s
steps:
  - setup: true
    run: |
      oc get machineset.m demo-worker-us-east-2a -o json |
        jq '{apiVersion, kind: "Machine", metadata: {name: "lone"}, spec: .spec.template.spec}' | oc create -f -
      sleep 5m
  - run: |
      oc patch machine.m lone --type merge -p '{"spec":{"authoritativeAPI":"ClusterAPI"}}'
      sleep 10s
      oc patch machine.m lone --type merge -p '{"spec":{"authoritativeAPI":"MachineAPI"}}'
      sleep 10s
  - name: the Machine API takes it back
    expect: oc get machine.m lone -o jsonpath='{.status.authoritativeAPI}'
    equals: MachineAPI
variants:
  before:
    title: OpenShift 4.19
    versions: { openshift: "4.19" }
    breaks: [the Machine API takes it back]
  after:
    title: OpenShift 4.21
    versions: { openshift: "4.21" }
