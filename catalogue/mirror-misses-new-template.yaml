format: 1
title: A MachineSet's mirror keeps the old instance type
summary: The Cluster API set has a new AWSMachineTemplate, and the Machine API mirror does not show it.
category: bug
tickets: [OCPBUGS-56010]
components: [Migration]
about: |
  To see whether the mirror needed a write, the sync compared its `providerSpec` with itself. After a migration back, the set made Machines of the old type.
cluster: openshift-tech-preview
settle: 1s
steps:
  - setup: true
    run: sim new machineset web --api machine --replicas 0 | yq '.spec.authoritativeAPI = "ClusterAPI"' | oc create -f -; sleep 5s
  - run: |
      TEMPLATE=$(oc get machineset.c web -n openshift-cluster-api -o jsonpath='{.spec.template.spec.infrastructureRef.name}')
      oc get awsmachinetemplate $TEMPLATE -n openshift-cluster-api -o json |
        jq '{apiVersion, kind, metadata: {name: "large"}, spec} | .spec.template.spec.instanceType = "m6i.2xlarge"' |
        oc create -n openshift-cluster-api -f -
      oc patch machineset.c web -n openshift-cluster-api --type merge -p '{"spec":{"template":{"spec":{"infrastructureRef":{"name":"large"}}}}}'
      sleep 5s
  - name: the mirror shows the new type
    expect: oc get machineset.m web -o jsonpath='{.spec.template.spec.providerSpec.value.instanceType}'
    equals: m6i.2xlarge
variants:
  before:
    title: OpenShift 4.19
    versions: { openshift: "4.19" }
    breaks: [the mirror shows the new type]
  after:
    title: OpenShift 4.20
    versions: { openshift: "4.20" }
