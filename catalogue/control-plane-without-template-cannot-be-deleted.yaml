format: 1
title: A cluster whose machine template went first cannot be deleted
summary: The KubeadmControlPlane fails on its missing template, and never deletes its Machines.
category: bug
tickets: [kubernetes-sigs/cluster-api#13558]
components: [Cluster API]
about: |
  Deleting everything in a file, or a namespace, removes the template along with the Cluster.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      sim new controlplane wren --replicas 1 --version v1.30.4 | oc create -f -
      sim settle
  - say: The template and the Cluster are deleted together.
    run: |
      oc delete awsmachinetemplate/wren cluster/wren --wait=false
  - name: the Cluster goes
    expect: |-
      oc get cluster -o name
    equals: ''
    within: 5m
variants:
  before:
    title: Cluster API 1.12.5
    versions: { capi: '1.12.5' }
    breaks: [the Cluster goes]
  after:
    title: Cluster API 1.12.6
    versions: { capi: '1.12.6' }
