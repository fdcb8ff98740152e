format: 1
title: An old MachineSet remediates during a rollout
summary: A health check deletes a Machine of an old set, which the rollout was to replace in its own time.
category: bug
tickets: [kubernetes-sigs/cluster-api#10712]
components: [Cluster API]
about: |
  Every set remediated. Now only the current one does, and under OnDelete the old Machines wait for their user.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
      NODE=$(oc get $MACHINE -o jsonpath='{.status.nodeRef.name}')
      sim new healthcheck web --timeout 1m | oc create -f -
      oc patch machinedeployment web --type merge -p '{"spec":{"strategy":{"type":"OnDelete","rollingUpdate":null}}}'
      oc patch machinedeployment web --type merge -p '{"spec":{"template":{"spec":{"bootstrap":{"dataSecretName":"second"}}}}}'
  - run: |
      sim node $NODE not-ready
      sleep 2m
  - name: the old machine is left to the rollout
    expect: oc get $MACHINE --ignore-not-found -o jsonpath='{.status.phase}'
    equals: "Running"
variants:
  before:
    title: Cluster API 1.7.3
    versions: { capi: "1.7.3" }
    breaks: [the old machine is left to the rollout]
  after:
    title: Cluster API 1.7.4
    versions: { capi: "1.7.4" }
