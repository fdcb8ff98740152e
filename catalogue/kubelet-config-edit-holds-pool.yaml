format: 1
title: A NodePool is stuck in UpdatingConfig after its KubeletConfig is edited
summary: An edit of a KubeletConfig fails with "field is immutable", and the pool no longer even scales.
category: bug
tickets: [OCPBUGS-85778, openshift/hypershift#8543]
components: [HyperShift]
about: |
  The pool copies the ConfigMap to the control plane's namespace for node tuning, and made that copy immutable. Every
  reconcile then failed to update it. Deleting the copy lets the pool go on.
cluster: hypershift
files:
  old.yaml: |
    apiVersion: machineconfiguration.openshift.io/v1
    kind: KubeletConfig
    metadata: { name: pods }
    spec: { kubeletConfig: { maxPods: 250 } }
  new.yaml: |
    apiVersion: machineconfiguration.openshift.io/v1
    kind: KubeletConfig
    metadata: { name: pods }
    spec: { kubeletConfig: { maxPods: 500 } }
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      oc create configmap extra --from-file=config=old.yaml
      oc patch nodepool web --type merge -p '{"spec":{"config":[{"name":"extra"}]}}'
      sleep 5m
  - say: The KubeletConfig is edited.
    run: |
      oc create configmap extra --from-file=config=new.yaml --dry-run=client -o yaml | oc replace -f -
      sleep 30s
  - name: the config is valid
    expect: oc get nodepool web -o jsonpath='{.status.conditions[?(@.type=="ValidMachineConfig")].status}'
    equals: 'True'
  - name: a second machine comes
    expect: oc get machine -n clusters-demo -o name | wc -l
    equals: '2'
settle: 10s
variants:
  before:
    versions: { openshift: '4.19' }
    breaks: [the config is valid, a second machine comes]
  after:
    versions: { openshift: '4.20' }
