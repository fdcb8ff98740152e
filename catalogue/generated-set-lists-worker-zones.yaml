format: 1
title: A generated ControlPlaneMachineSet lists a zone that has only workers
summary: Its failure domains include the zone of every MachineSet, though no master could run there.
category: bug
tickets: [OCPBUGS-52448]
components: [Machine API]
about: |
  The generator added the MachineSets' zones to the masters'. Such a zone may be at the edge, or lack the masters' instance type.
cluster: openshift
settle: 1s
steps:
  - say: A MachineSet is added in a fourth zone, and the set is deleted, to be generated anew.
    run: |
      sim new machineset edge --replicas 0 | sed s/us-east-2a/us-east-2d/g | oc create -f -
      oc delete controlplanemachineset cluster
      sleep 10s
  - name: it lists the masters' zones
    expect: oc get controlplanemachineset cluster -o jsonpath='{.spec.template.machines_v1beta1_machine_openshift_io.failureDomains.aws[*].placement.availabilityZone}'
    equals: "us-east-2a us-east-2b us-east-2c"
variants:
  before:
    title: OpenShift 4.19
    versions: { openshift: "4.19" }
    breaks: [it lists the masters' zones]
  after:
    title: OpenShift 4.20
    versions: { openshift: "4.20" }
