format: 1
title: The annotation remediate-machine does nothing
summary: A Machine with cluster.x-k8s.io/remediate-machine is not replaced.
category: bug
tickets: [kubernetes-sigs/cluster-api#10202]
components: [Cluster API]
about: |
  Health checks read this annotation only from Cluster API 1.7.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
      sim new healthcheck web --timeout 1m | oc create -f -
  - run: oc annotate $MACHINE cluster.x-k8s.io/remediate-machine=''
  - name: the machine goes
    expect: oc get $MACHINE --ignore-not-found -o name
    equals: ""
    within: 2m
variants:
  before:
    title: Cluster API 1.6
    versions: { capi: "1.6" }
    breaks: [the machine goes]
  after:
    title: Cluster API 1.7
    versions: { capi: "1.7" }
