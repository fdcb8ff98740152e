format: 1
title: Control-plane Machines keep join settings that were removed from the spec
summary: Removing the whole joinConfiguration starts no rollout, and the Machines that joined with it count as up to date.
category: bug
tickets: [kubernetes-sigs/cluster-api#12545]
components: [Cluster API]
about: |
  The comparison overlooked a Machine's joinConfiguration whenever the control plane had none. A change of Go types ended that, since the defaults now give every control plane one.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      sim new controlplane wren --replicas 1 --version v1.33.4 | oc create -f -
      oc patch kcp wren --type merge -p '{"spec":{"replicas":3,"kubeadmConfigSpec":{"joinConfiguration":{"nodeRegistration":{"criSocket":"unix:///run/crio/crio.sock"}}}}}'
      sim settle
  - say: The join settings go back to their defaults.
    run: |
      oc patch kcp wren --type merge -p '{"spec":{"kubeadmConfigSpec":{"joinConfiguration":null}}}'
      sleep 1m
  - name: a replacement is on its way
    expect: |-
      oc get machine -l cluster.x-k8s.io/control-plane -o name | wc -l
    equals: '4'
variants:
  before:
    title: Cluster API 1.10
    versions: { capi: '1.10' }
    breaks: [a replacement is on its way]
  after:
    title: Cluster API 1.11
    versions: { capi: '1.11' }
