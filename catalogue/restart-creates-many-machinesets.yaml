format: 1
title: One rollout restart creates many MachineSets
summary: Setting rolloutAfter to the present makes a new MachineSet on every reconcile of that second.
category: bug
tickets: [kubernetes-sigs/cluster-api#12551, kubernetes-sigs/cluster-api#12261]
components: [Cluster API]
about: |
  Only a set created strictly after `rolloutAfter` counted as new, and both times have whole seconds.
cluster: cluster-api
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 0 | oc create -f -
      sleep 1m
  - say: A restart falls due at minute 2.
    run: |
      oc patch machinedeployment web --type merge -p '{"spec":{"rolloutAfter":"2026-01-01T00:02:00Z"}}'
      sleep 2m
  - name: the restart takes one revision
    expect: oc get machinedeployment web -o json | jq -r '.metadata.annotations["machinedeployment.clusters.x-k8s.io/revision"]'
    equals: "2"
variants:
  before:
    title: Cluster API 1.10.4
    versions: { capi: "1.10.4" }
    breaks: [the restart takes one revision]
  after:
    title: Cluster API 1.10.5
    versions: { capi: "1.10.5" }
