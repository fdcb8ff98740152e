format: 1
title: Reformatting a ContainerRuntimeConfig replaces every machine
summary: The same settings, laid out otherwise, start a rollout.
category: bug
tickets: [OCPBUGS-31102, openshift/hypershift#3780]
components: [HyperShift]
about: |
  The config's text went into the pool's hash as it was. It is now decoded, given a pool selector, and encoded again.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
files:
  old.yaml: |
    apiVersion: machineconfiguration.openshift.io/v1
    kind: ContainerRuntimeConfig
    metadata: { name: runtime }
    spec: { containerRuntimeConfig: { logLevel: debug } }
  new.yaml: |
    apiVersion: machineconfiguration.openshift.io/v1
    kind: ContainerRuntimeConfig
    metadata: { name: runtime }
    spec:
      containerRuntimeConfig:
        logLevel: debug
steps:
  - setup: true
    run: |
      oc create configmap extra --from-file=config=old.yaml
      sim new nodepool web | yq '.spec.config = [{"name": "extra"}]' | oc create -f -
      sleep 1m
  - say: The config is written again, with the same settings.
    run: |
      oc create configmap extra --from-file=config=new.yaml --dry-run=client -o yaml | oc replace -f -
      sleep 10s
  - name: no rollout starts
    expect: oc get machineset -n clusters-demo -o name | wc -l
    equals: '1'
variants:
  before:
    versions: { openshift: '4.14.10' }
    breaks: [no rollout starts]
  after:
    versions: { openshift: '4.14' }
