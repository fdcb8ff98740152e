format: 1
title: A rollout just after a scale-up exceeds maxSurge
summary: The deployment sizes its new set by the old set's former size.
category: bug
tickets: [kubernetes-sigs/cluster-api#12957]
components: [Cluster API]
about: |
  A deployment did not wait for its cache to show a set that it had resized.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
  - say: The deployment's cache is three seconds behind. It grows to three, and gets a new template.
    run: |
      sim lag capi-machinedeployment --kind machineset --by 3s --for 1m
      oc scale machinedeployment web --replicas 3
      sleep 1s
      oc patch machinedeployment web --type merge -p '{"spec":{"template":{"spec":{"bootstrap":{"dataSecretName":"second"}}}}}'
  - name: there are at most four machines
    expect: oc get machine -o json | jq '.items | length <= 4'
    equals: "true"
    throughout: 20s
variants:
  before:
    title: Cluster API 1.11
    versions: { capi: "1.11" }
    breaks: [there are at most four machines]
  after:
    title: Cluster API 1.12
    versions: { capi: "1.12" }
