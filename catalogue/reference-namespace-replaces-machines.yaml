format: 1
title: Leaving out a template's namespace replaces every Machine
summary: The infrastructureRef leads to the same template as before, yet a rollout starts.
category: bug
tickets: [kubernetes-sigs/cluster-api#11361]
components: [Cluster API]
about: |
  A deployment compared its references whole, and no webhook filled in their namespace.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
  - run: |
      oc patch machinedeployment.v1beta1.cluster.x-k8s.io web --type json -p '[{"op":"remove","path":"/spec/template/spec/infrastructureRef/namespace"}]'
      sleep 10s
  - name: there is still one MachineSet
    expect: oc get machineset -o name | wc -l
    equals: "1"
variants:
  before:
    title: Cluster API 1.8
    versions: { capi: "1.8" }
    breaks: [there is still one MachineSet]
  after:
    title: Cluster API 1.9
    versions: { capi: "1.9" }
