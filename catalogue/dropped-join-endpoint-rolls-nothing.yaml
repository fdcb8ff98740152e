format: 1
title: Control-plane Machines keep an API port that was removed from the spec
summary: Removing joinConfiguration.controlPlane starts no rollout, and the Machines that joined with it count as up to date.
category: bug
tickets: [kubernetes-sigs/cluster-api#12776]
components: [Cluster API]
about: |
  The comparison overlooked a Machine's joinConfiguration.controlPlane whenever the control plane had none. It was meant to overlook only an empty one.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      sim new controlplane wren --replicas 1 --version v1.33.4 | oc create -f -
      oc patch kcp wren --type merge -p '{"spec":{"replicas":3,"kubeadmConfigSpec":{"joinConfiguration":{"controlPlane":{"localAPIEndpoint":{"bindPort":8443}}}}}}'
      sim settle
  - say: The port goes back to its default.
    run: |
      oc patch kcp wren --type merge -p '{"spec":{"kubeadmConfigSpec":{"joinConfiguration":{"controlPlane":null}}}}'
      sleep 1m
  - name: a replacement is on its way
    expect: |-
      oc get machine -l cluster.x-k8s.io/control-plane -o name | wc -l
    equals: '4'
variants:
  before:
    title: Cluster API 1.11
    versions: { capi: '1.11' }
    breaks: [a replacement is on its way]
  after:
    title: Cluster API 1.12
    versions: { capi: '1.12' }
