format: 1
title: Workers are upgraded before their control plane
summary: A MachineSet creates Machines of a version that the control plane has not reached.
category: bug
tickets: [kubernetes-sigs/cluster-api#11228]
components: [Cluster API]
about: |
  A kubelet must not be newer than any API server. The preflight checks that hold a set back were off by default.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      sim new controlplane wren --replicas 1 --version v1.30.4 | oc create -f -
      sim new machinedeployment web | oc create -f -
      sim settle
  - say: Both versions are raised together.
    run: |
      oc patch kcp wren --type merge -p '{"spec":{"version":"v1.31.1"}}'
      oc patch md web --type merge -p '{"spec":{"template":{"spec":{"version":"v1.31.1"}}}}'
  - name: no new worker is made yet
    expect: |-
      oc get machine -l cluster.x-k8s.io/deployment-name=web -o name | wc -l
    equals: '1'
    throughout: 3m
variants:
  before:
    title: Cluster API 1.8
    versions: { capi: '1.8' }
    breaks: [no new worker is made yet]
  after:
    title: Cluster API 1.9
    versions: { capi: '1.9' }
