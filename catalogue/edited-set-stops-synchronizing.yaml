format: 1
title: A MachineSet stops synchronizing once its providerSpec is edited
summary: Synchronized is False with FailedToUpdateCAPIInfraMachineTemplate, so the set cannot migrate.
category: bug
tickets: [OCPBUGS-54705]
components: [Migration]
about: |
  The sync tried to update the set's one AWSMachineTemplate, which is immutable. It now makes a new one for each spec.
cluster: openshift-tech-preview
settle: 1s
steps:
  - run: |
      oc patch machineset.m demo-worker-us-east-2a --type merge -p '{"spec":{"template":{"spec":{"providerSpec":{"value":{"instanceType":"m6i.2xlarge"}}}}}}'
      sleep 5s
      oc patch machineset.m demo-worker-us-east-2a --type merge -p '{"spec":{"authoritativeAPI":"ClusterAPI"}}'
      sleep 10s
  - name: the set migrates
    expect: oc get machineset.m demo-worker-us-east-2a -o jsonpath='{.status.authoritativeAPI}'
    equals: ClusterAPI
variants:
  before:
    title: OpenShift 4.19.2
    versions: { openshift: "4.19.2" }
    breaks: [the set migrates]
  after:
    title: OpenShift 4.20
    versions: { openshift: "4.20" }
