format: 1
title: An OnDelete rollout deletes a Machine that nobody deleted
summary: The deployment takes a Machine that it has not yet seen for one that is gone.
category: bug
tickets: [kubernetes-sigs/cluster-api#12830]
components: [Cluster API]
about: |
  A deployment shrank an old set to the Machines in its own cache. It now goes by the set's status.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      oc patch machinedeployment.v1beta1.cluster.x-k8s.io web --type merge -p '{"spec":{"strategy":{"type":"OnDelete","rollingUpdate":null}}}'
  - say: The deployment's cache of Machines is behind. It grows to two, and gets a new template.
    run: |
      OLD=$(oc get machineset -o name)
      sim lag capi-machinedeployment --kind machine --by 30s --for 1m
      oc scale machinedeployment web --replicas 2
      sleep 5s
      oc patch machinedeployment web --type merge -p '{"spec":{"template":{"spec":{"bootstrap":{"dataSecretName":"second"}}}}}'
      sleep 10s
  - name: the old set keeps both machines
    expect: oc get $OLD -o jsonpath='{.spec.replicas}'
    equals: "2"
variants:
  before:
    title: Cluster API 1.11
    versions: { capi: "1.11" }
    breaks: [the old set keeps both machines]
  after:
    title: Cluster API 1.12
    versions: { capi: "1.12" }
