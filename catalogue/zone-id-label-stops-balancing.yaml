format: 1
title: The AWS zone-id label stops balancing
summary: With balanceSimilarNodeGroups, one MachineSet gets every new machine.
about: |
  Sets in different zones differ in `topology.k8s.aws/zone-id`, which the operator did not tell the autoscaler to
  ignore. The templates carry the label here.
category: bug
components: [Autoscaler, Machine API]
tickets: [OCPBUGS-35952, openshift/cluster-autoscaler-operator#328]
cluster: openshift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - run: |
      sim new machineset one --replicas 0 --instance-type m6i.4xlarge | yq '.spec.template.spec.metadata.labels["topology.k8s.aws/zone-id"] = "use2-az1"' | oc create -f -
      sleep 5s
      sim new autoscaler one --min 0 --max 2 | oc apply -f -
      sim new machineset two --replicas 0 --instance-type m6i.4xlarge | yq '.spec.template.spec.metadata.labels["topology.k8s.aws/zone-id"] = "use2-az2"' | oc create -f -
      sleep 5s
      sim new autoscaler two --min 0 --max 2 | oc apply -f -
      oc patch clusterautoscaler default --type=merge -p '{"spec":{"balanceSimilarNodeGroups":true}}'
      sim new workload app -n default --cpu 12 --replicas 2 | oc create -f -
  - name: both sets grow
    expect: oc get machineset one two -o jsonpath='{.items[*].spec.replicas}'
    equals: "1 1"
    within: 30s
variants:
  before:
    versions: { openshift: "4.16" }
    breaks: [both sets grow]
  after:
    versions: { openshift: "4.17" }
