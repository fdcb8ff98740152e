format: 1
title: After a rollout restart, the new Machines are never up to date
summary: RollingOut stays True, and each new Machine says "MachineDeployment spec.rolloutAfter expired".
category: bug
tickets: [kubernetes-sigs/cluster-api#13404]
components: [Cluster API]
about: |
  The deployment takes a set made in the very second of `rollout.after` as new. The UpToDate condition took it as old.
cluster: cluster-api
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
  - say: A restart falls due at minute 5.
    run: |
      oc patch machinedeployment web --type merge -p '{"spec":{"rollout":{"after":"2026-01-01T00:05:00Z"}}}'
      sleep 7m
  - name: the rollout ends
    expect: oc get machinedeployment web -o jsonpath='{.status.conditions[?(@.type=="RollingOut")].status}'
    equals: "False"
variants:
  before:
    title: Cluster API 1.12.3
    versions: { capi: "1.12.3" }
    breaks: [the rollout ends]
  after:
    title: Cluster API 1.12.4
    versions: { capi: "1.12.4" }
