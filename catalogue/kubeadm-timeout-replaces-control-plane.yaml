format: 1
title: A longer kubeadm timeout replaces every control-plane Machine
summary: A change to controlPlaneComponentHealthCheckSeconds starts a rollout, though it matters only while a Machine starts.
category: bug
tickets: [kubernetes-sigs/cluster-api#13026]
components: [Cluster API]
about: |
  In v1beta1 the field is apiServer.timeoutForControlPlane. With the fix, the next Machine to join gets the new value.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      sim new controlplane wren --replicas 1 --version v1.33.4 | oc create -f -
      sim settle
  - say: kubeadm gets ten minutes to see the control plane's pods healthy.
    run: |
      T='{"timeouts":{"controlPlaneComponentHealthCheckSeconds":600}}'
      oc patch kcp wren --type merge -p '{"spec":{"kubeadmConfigSpec":{"initConfiguration":'$T',"joinConfiguration":'$T'}}}'
      sleep 1m
  - name: no Machine is added
    expect: |-
      oc get machine -l cluster.x-k8s.io/control-plane -o name | wc -l
    equals: '1'
variants:
  before:
    title: Cluster API 1.11.3
    versions: { capi: '1.11.3' }
    breaks: [no Machine is added]
  after:
    title: Cluster API 1.11.4
    versions: { capi: '1.11.4' }
