format: 1
title: The second MachineConfig in a NodePool's ConfigMap is ignored
summary: Only the first YAML document of a ConfigMap reaches the nodes.
category: bug
tickets: [OCPBUGS-30282, openshift/hypershift#3695]
components: [HyperShift]
about: |
  Each ConfigMap was decoded as one manifest, and what followed the first document was dropped without a word.
cluster: hypershift
files:
  one.yaml: |
    apiVersion: machineconfiguration.openshift.io/v1
    kind: MachineConfig
    metadata: { name: first }
    spec: { kernelArguments: [quiet] }
  two.yaml: |
    apiVersion: machineconfiguration.openshift.io/v1
    kind: MachineConfig
    metadata: { name: first }
    spec: { kernelArguments: [quiet] }
    ---
    apiVersion: machineconfiguration.openshift.io/v1
    kind: MachineConfig
    metadata: { name: second }
    spec: { kernelArguments: [nosmt] }
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      oc create configmap extra --from-file=config=one.yaml
      oc patch nodepool web --type merge -p '{"spec":{"config":[{"name":"extra"}]}}'
      sleep 5m
  - say: A second MachineConfig is added to the ConfigMap.
    run: |
      OLD=$(oc get machine -n clusters-demo -o name)
      oc create configmap extra --from-file=config=two.yaml --dry-run=client -o yaml | oc replace -f -
      sleep 30s
  - name: the pool updates
    expect: oc get nodepool web -o jsonpath='{.status.conditions[?(@.type=="UpdatingConfig")].status}'
    equals: 'True'
settle: 10s
variants:
  before:
    versions: { openshift: '4.16.0' }
    breaks: [the pool updates]
  after:
    versions: { openshift: '4.16' }
